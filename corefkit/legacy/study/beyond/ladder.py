"""From string matching to `best`, a step at a time. These need only the runs that `reproduce` makes anyway."""

from collections.abc import Sequence
from itertools import pairwise

import pandas as pd

from corefkit.beyond.best import BestResolver
from corefkit.metrics.significance import Difference
from corefkit.study import verdicts

from .. import plots
from ..results import Result
from ..runs import Study
from ..tables import table

direction = verdicts.direction
RANKER = "best's ranker"
STEPS = ("string-match", "b-dist", "base", "base+synt", RANKER, "best")


def _ranker_alone(study: Study) -> Result:
    resolver = study.resolver("best")
    assert isinstance(resolver, BestResolver)
    return study.score(resolver.without_reranker().predict(study.split("devtest")))


def result(study: Study, step: str) -> Result:
    return study.cached(RANKER, lambda: _ranker_alone(study)) if step == RANKER else study.result(step)


def steps(studies: Sequence[Study]) -> pd.DataFrame:
    """Each step's devtest F, and its gain over the step before."""
    rows = []
    for study in studies:
        for before, step in pairwise(["", *STEPS]):
            gain = result(study, step).gain_over(result(study, before)) if before else None
            rows.append({"corpus": study.title, "system": step, "F": result(study, step).f(), "step": gain})
    return table(rows, "corpus", "system")


def plot(studies: Sequence[Study]) -> None:
    figure, axes = plots.panels([study.title for study in studies], sharey=True)
    for ax, study in zip(axes, studies, strict=True):
        for row, step in enumerate(STEPS):
            colour, label = (
                (plots.COLOURS[2], "beyond the paper") if "best" in step else (plots.OURS, "up to the paper")
            )
            low, high = result(study, step).interval()
            ax.plot(result(study, step).f(), row, "o", color=colour, label=label)
            if high - low < 100:
                ax.hlines(row, low, high, color=colour)
        ax.set_yticks(range(len(STEPS)), STEPS)
        ax.set_xlabel("devtest F")
    plots.finish(figure)


def gain(study: Study, mention_type: str = "ALL") -> Difference:
    """What `best` gains over the paper's full system."""
    return study.result("best").gain_over(study.result("base+synt"), mention_type)
