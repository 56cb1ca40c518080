"""Coreference metrics. Only `significance` imports NumPy, so that scoring starts at once."""

from corefkit.metrics.counts import Blanc, Score, Scores
from corefkit.metrics.standard import score, score_corpus
from corefkit.metrics.value import AceValue, ace_value

__all__ = ["AceValue", "Blanc", "Score", "Scores", "ace_value", "score", "score_corpus"]
