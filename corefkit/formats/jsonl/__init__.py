"""JSON Lines: one document a line. It is read in several layouts, and written in e2e-coref's."""

from corefkit.formats.jsonl.reader import parse
from corefkit.formats.jsonl.writer import HOLDS, render

__all__ = ["HOLDS", "parse", "render"]
