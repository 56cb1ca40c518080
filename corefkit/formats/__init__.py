"""Annotated files: CoNLL-2012, CorefUD CoNLL-U, JSON Lines and ACE, each in a module of its own."""

from corefkit.formats.reading import is_annotated, read
from corefkit.formats.writing import check_target, not_held, write

__all__ = ["check_target", "is_annotated", "not_held", "read", "write"]
