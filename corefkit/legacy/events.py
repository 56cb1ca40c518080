"""`corefkit.events` is now `corefkit.training.events`."""

from corefkit.training.events import Events, Triples

__all__ = ["Events", "Triples"]
