"""Annotated files: CoNLL-2012, CorefUD CoNLL-U, JSON Lines, ACE and brat, each in a module of its own."""

from corefkit.formats.reading import is_annotated, read
from corefkit.formats.spans import annotate
from corefkit.formats.writing import check_target, write

__all__ = ["annotate", "check_target", "is_annotated", "read", "write"]
