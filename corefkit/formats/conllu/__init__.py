"""CoNLL-U, with or without CorefUD's entities."""

from corefkit.formats.conllu.reader import parse, read
from corefkit.formats.conllu.writer import HOLDS, render

__all__ = ["HOLDS", "parse", "read", "render"]
