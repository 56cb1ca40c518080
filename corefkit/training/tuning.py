"""The choice of the start penalty, by cross-validation on the training documents."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from corefkit.maxent import Maxent
from corefkit.metrics.ceaf import most_shared
from corefkit.search import BellTree
from corefkit.support.arrays import Ints
from corefkit.support.progress import spread
from corefkit.support.splitters import Split, each_held_out
from corefkit.training.events import Triples
from corefkit.training.fitting import pair_scores

Fitter = Callable[[Sequence[Triples]], Maxent]
LOG_ALPHAS = tuple(step / 10 for step in range(-24, 3))
UNTUNED = -0.8  # Luo et al.'s start penalty, for training data too small to hold any out
PREFERRED = {"sampled": UNTUNED, "all": LOG_ALPHAS[-1]}  # a model of all triples gains most from a higher one


class Tuning(NamedTuple):
    """Cross-validated F, in percent, at each start penalty, and its standard error."""

    log_alphas: tuple[float, ...]
    f: tuple[float, ...]
    error: float = 0.0
    preferred: float = UNTUNED

    def _chosen(self) -> int:
        """The curve's peak, or a higher value that is within one standard error of it and nearer to the preferred one.

        A beam links more readily than the greedy search that draws the curve, so a lower value never serves it.
        The curve is jagged on a few long documents, so neighbours vote.
        """
        votes = np.array([1, 2, 3, 4, 5, 4, 3, 2, 1])
        smooth = np.convolve(np.pad(self.f, 4, mode="edge"), votes, mode="valid") / votes.sum()
        peak = int(smooth.argmax())
        as_good = [place for place in range(peak, len(smooth)) if smooth[place] >= smooth[peak] - self.error]
        return min(as_good, key=lambda place: abs(self.log_alphas[place] - self.preferred))

    @property
    def log_alpha(self) -> float:
        return self.log_alphas[self._chosen()]

    @property
    def best_f(self) -> float:
        """At `log_alpha`."""
        return self.f[self._chosen()]


def common_log_alpha(tunings: Sequence[Tuning | None]) -> float:
    """The start penalty for several systems together. None stands for one that could not be tuned."""
    if not (tuned := [tuning for tuning in tunings if tuning]):
        return UNTUNED
    _, curves, errors, preferred = zip(*tuned, strict=True)
    return Tuning(LOG_ALPHAS, tuple(np.mean(curves, axis=0).tolist()), fmean(errors), fmean(preferred)).log_alpha


def _fit_and_try(fit: Fitter, split: Split[Triples]) -> tuple[Maxent, Ints]:
    """A model, and the held-out mentions that greedy search gets right with it at each start penalty."""
    model = fit(split.train)
    right = np.zeros(len(LOG_ALPHAS), int)
    for t, scores in zip(split.held_out, pair_scores(model, split.held_out), strict=True):
        tree = BellTree(t.path.links, scores, model.odds_with(t.own, t.mentions))
        key = t.path.labels.tolist()
        responses = list(map(tuple, tree.greedy_at(LOG_ALPHAS)))
        shared = {response: most_shared(Counter(zip(key, response, strict=True))) for response in set(responses)}
        right += [shared[response] for response in responses]
    return model, right


def _can_learn(triples: Sequence[Triples]) -> bool:
    return any(t.path.linked.any() for t in triples) and not all(t.path.linked.all() for t in triples)


def fit_and_tune(fit: Fitter, triples: list[Triples], folds: Sequence[int], jobs: int) -> tuple[Maxent, Tuning | None]:
    """The model of all documents, and the curve from leaving out each fold in turn, if there are two or more."""
    splits = [split for split in each_held_out(triples, folds).values() if _can_learn(split.train)]
    calls = [(fit, split) for split in (Split(triples, []), *splits)]
    (model, _), *tried = spread(_fit_and_try, calls, jobs, "fitting")
    mentions = sum(len(t.path.labels) for split in splits for t in split.held_out)
    if not mentions:
        return model, None
    f = 100 * np.sum([right for _, right in tried], axis=0) / mentions
    error = sqrt(f.max() * (100 - f.max()) / mentions)  # F is the share of the mentions that are right
    return model, Tuning(LOG_ALPHAS, tuple(f.tolist()), error, PREFERRED[triples[0].kind])
