"""The choice of the start penalty, by cross-validation on the training documents."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefkit.maxent import Maxent
from corefkit.metrics.ceaf import most_shared
from corefkit.search import BellTree
from corefkit.support.arrays import Ints
from corefkit.support.progress import spread
from corefkit.support.splitters import Split, each_held_out
from corefkit.training.events import Triples
from corefkit.training.fitting import Training, pair_scores

LOG_ALPHAS = tuple(step / 10 for step in range(-24, 3))
UNTUNED = -0.8  # Luo et al.'s start penalty, for training data too small to hold any out


class Tuning(NamedTuple):
    """Cross-validated F, in percent, at each start penalty."""

    log_alphas: tuple[float, ...]
    f: tuple[float, ...]

    def _best(self) -> int:
        # Neighbours vote, since the curve is jagged and its noise can exceed the effect of syntax.
        return int(np.convolve(np.pad(self.f, 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid").argmax())

    @property
    def log_alpha(self) -> float:
        return self.log_alphas[self._best()]

    @property
    def best_f(self) -> float:
        return self.f[self._best()]


def common_log_alpha(tunings: Sequence[Tuning | None]) -> float:
    """The start penalty that is best for several systems together. None stands for one that could not be tuned."""
    curves = [tuning.f for tuning in tunings if tuning]
    return Tuning(LOG_ALPHAS, tuple(np.mean(curves, axis=0).tolist())).log_alpha if curves else UNTUNED


def _fit_and_try(training: Training, split: Split[Triples]) -> tuple[Maxent, Ints]:
    """A model, and the held-out mentions that greedy search gets right with it at each start penalty."""
    model = training.link_model(split.train)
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


def fit_and_tune(
    training: Training, triples: list[Triples], folds: Sequence[int], jobs: int
) -> tuple[Maxent, Tuning | None]:
    """The model of all documents, and the curve from leaving out each fold in turn, if there are two or more."""
    splits = [split for split in each_held_out(triples, folds).values() if _can_learn(split.train)]
    calls = [(training, split) for split in (Split(triples, []), *splits)]
    (model, _), *tried = spread(_fit_and_try, calls, jobs, "fitting")
    mentions = sum(len(t.path.labels) for split in splits for t in split.held_out)
    if not mentions:
        return model, None
    f = 100 * np.sum([right for _, right in tried], axis=0) / mentions
    return model, Tuning(LOG_ALPHAS, tuple(f.tolist()))
