"""The columns of the CoNLL-2012 shared task, with coreference in the last."""

from corefkit.formats.conll.reader import parse
from corefkit.formats.conll.writer import HOLDS, render

__all__ = ["HOLDS", "parse", "render"]
