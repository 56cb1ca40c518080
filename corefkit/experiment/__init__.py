"""Experiments: fit and score any systems on any splits of a corpus, or score responses from anywhere."""

from corefkit.experiment.comparison import compare
from corefkit.experiment.evaluation import cached_fit, evaluate
from corefkit.experiment.gains import Change, Gain
from corefkit.experiment.result import Result

__all__ = ["Change", "Gain", "Result", "cached_fit", "compare", "evaluate"]
