"""ACE: the annotation in ``<id>.apf.xml``, and its text in ``<id>.sgm`` beside it."""

from corefkit.formats.ace.reader import parse

__all__ = ["parse"]
