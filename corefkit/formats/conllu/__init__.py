"""CoNLL-U, with or without CorefUD's entities."""

from corefkit.formats.conllu.reader import parse, read

__all__ = ["parse", "read"]
