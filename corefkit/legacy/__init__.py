"""The names of earlier releases, frozen. Nothing else in the package imports them.

`corefkit` and `corefkit.study` look here for a module that they lack, so ``events.py`` is `corefkit.events`.
"""
