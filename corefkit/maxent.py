"""The maximum entropy link model.

    (2) P(L | e, m', m) = exp(sum_i lambda_i g_i(e, m', m, L)) / Z(e, m', m)

With two outcomes this is logistic regression, and a Gaussian prior is its L2 penalty.
"""

import warnings
from collections.abc import Sequence
from functools import cached_property, partial
from math import sqrt

import numpy as np

from corefkit.features import entity
from corefkit.features.columns import Table, fires, height
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index, Value
from corefkit.features.own import EntityFunction, Members, as_text, ask
from corefkit.search import EntityOdds, OwnOdds
from corefkit.support.arrays import Bools, Floats
from corefkit.support.errors import CorefkitError
from corefkit.support.lean import Lean
from corefkit.syntax.anchors import Anchored, copied

MOST = 1000  # passes
FEW = 10_000  # events


def enough_passes(prior: float, firing: float, events: int) -> int:
    """The passes that bring the objective within about 0.5% of its optimum, if `firing` features fire in an event.

    SAGA closes the gap by a fixed factor in every few passes (Defazio et al. 2014). It takes more under a wide prior,
    and with few events. Its own test waits for the very last weight to settle, which takes several times as long.

    >>> enough_passes(0.08, 67, 200_000)
    5
    """
    passes = round(2.5 + prior * firing / 2)
    return min(3 * passes if events < FEW else passes, MOST)


class Maxent(Lean):
    """The weights lambda_i of the features in `index`. A score is the log odds of a link."""

    def __init__(self, index: Index, weights: Floats, bias: float) -> None:
        self.index, self.weights, self.bias = index, weights, bias

    @classmethod
    def fit(
        cls,
        events: Table,
        linked: Bools,
        conjunctions: Sequence[Conjunction],
        cutoff: int,
        prior: float,
        seed: int,
        passes: int | None = None,
    ) -> "Maxent":
        """Fit the features that fire in `cutoff` events or more, under a Gaussian prior of variance `prior`.

        The solver makes `passes` passes over the events, by default `enough_passes`.
        """
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        if linked.all() or not linked.any():
            raise CorefkitError("the training data needs both mentions that corefer and mentions that do not")
        index = Index.count(events, conjunctions, cutoff)
        # The solver's prior has the variance 1. On features of this size, that is `prior` on features of size 1.
        size = sqrt(prior)
        matrix = index.matrix(events, bias=True, size=size)
        passes = passes or enough_passes(prior, matrix.nnz / len(linked), len(linked))
        # SAGA needs no BLAS library, so it gives the same weights on every machine. Its own intercept learns slowly.
        model = LogisticRegression(solver="saga", fit_intercept=False, tol=1e-6, max_iter=passes, random_state=seed)
        with warnings.catch_warnings(action="ignore" if passes < MOST else None, category=ConvergenceWarning):
            model.fit(matrix, linked)
        weights = size * model.coef_[0]
        return cls(index, weights[:-1], float(weights[-1]))

    def scores(self, table: Table) -> Floats:
        """The score of each row, from the features that the table has."""
        return self.index.total(table, self.weights) + self.bias

    def contributions(self, table: Table) -> list[list[tuple[str, str, float]]]:
        """For each row, the name, value and weight of each feature that fires. They add up to its score."""
        fired = [[("bias", "", self.bias)] for _ in range(height(table))]
        for rows, features in self.index.active(table):
            for row, feature in zip(np.arange(len(fired))[rows], features, strict=True):
                if feature:
                    conjunction, value = self.index.features[feature]
                    fired[row].append((" & ".join(conjunction), " & ".join(value), float(self.weights[feature])))
        return fired

    def weights_of(self, conjunction: Conjunction) -> dict[Value, float]:
        weights = self.weights[self.index.numbers[conjunction]]
        return dict(zip(self.index.values_of(conjunction), weights.tolist(), strict=True))

    @cached_property
    def entity_odds(self) -> EntityOdds:
        """The part of the built-in entity features, for the search."""
        weights = {names[0]: self.weights_of(names) for names in self.index.numbers if names[0] in entity.FEATURES}
        return EntityOdds(partial(entity.score, weights))

    def odds_with(self, own: Sequence[EntityFunction], mentions: Sequence[Anchored]) -> EntityOdds | OwnOdds:
        """`entity_odds` with a user's entity features, for the document that has these mentions."""
        weights = {f: self.weights_of((f.__name__,)) for f in own if (f.__name__,) in self.index.numbers}
        if not weights:
            return self.entity_odds

        def score(e: Members, m: Anchored) -> float:
            values = {function: ask(function, [(e, m)])[0] for function in weights}
            return sum(weights[f].get((as_text(f, value),), 0.0) for f, value in values.items() if fires(value))

        highest = sum(max([0.0, *own.values()]) for own in weights.values())
        return OwnOdds(self.entity_odds, list(map(copied, mentions)), score, highest)
