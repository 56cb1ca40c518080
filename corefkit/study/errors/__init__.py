"""Error analysis: what goes wrong, what syntax changes, and what the syntactic features see."""

from corefkit.study.errors.changes import Change, find_changes, walkthrough
from corefkit.study.errors.firing import binding_pairs, conversion_agreement, firings, syntactic_values
from corefkit.study.errors.kinds import Error, error_table, find_errors, mended

__all__ = [
    "Change",
    "Error",
    "binding_pairs",
    "conversion_agreement",
    "error_table",
    "find_changes",
    "find_errors",
    "firings",
    "mended",
    "syntactic_values",
    "walkthrough",
]
