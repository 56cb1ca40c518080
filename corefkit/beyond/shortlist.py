"""Each mention's likeliest partial entities, as the system itself has built them. The reranker chooses among these."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.beyond.discourse import Situated
from corefkit.beyond.ranker import odds_of, run_starts
from corefkit.features.pairs import Pairs
from corefkit.support.arrays import Floats, Ints

LONGEST = 8
FAINT = 0.01  # an entity with less probability than this is not looked at again, unless it is the likeliest


class Shortlist:
    """A row is a mention m and a partial entity e. Rows are ordered by m, the likeliest e first.

    `labels` names each mention's entity after its first mention; e is those of one label that come before m.
    """

    def __init__(self, pairs: Pairs[Situated], scores: Floats, labels: Ints) -> None:
        self.pairs, self.scores, self.labels = pairs, scores, labels
        self.size = size = len(labels)
        odds = odds_of(scores)
        self.new = 1 / (1 + np.bincount(pairs.second, odds, size))  # for each mention, the probability of a start
        self.link = odds * self.new[pairs.second]  # for each pair, its probability

        # Gather the pairs of each mention by entity, the best member first.
        keys = pairs.second * size + labels[pairs.first]
        self._order = np.lexsort((-pairs.first, -scores, keys))
        self._starts = run_starts(keys[self._order])
        mass, mention = np.add.reduceat(odds[self._order], self._starts), pairs.second[self._order[self._starts]]
        ranked, rank = np.lexsort((-mass, mention)), np.arange(len(mention)) - np.searchsorted(mention, mention)
        kept = (rank == 0) | ((rank < LONGEST) & (mass[ranked] * self.new[mention] > FAINT))
        self._kept, self.rank = ranked[kept], rank[kept]

        self.pair: Ints = self._order[self._starts[self._kept]]  # the row of `pairs` that holds e's best member
        self.member, self.mention = pairs.first[self.pair], pairs.second[self.pair]
        self.entity = labels[self.member]
        self.score: Floats = np.log(mass[self._kept])  # the ranker's, for all of e's members together

        # With the mentions lined up by entity, each e is one stretch of the line.
        self._line = np.argsort(labels, kind="stable")
        self._keys = labels[self._line] * size + self._line
        self._low, self._high = self._place(0), self._place(self.mention)
        self.latest = self._line[self._high - 1]

    def _place(self, mention: Ints | int) -> Ints:
        return np.asarray(np.searchsorted(self._keys, self.entity * self.size + mention))

    def over_pairs(self, reduce: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """A value of the pairs, reduced over those members of e that are candidates of m."""
        return np.asarray(reduce.reduceat(values[self._order], self._starts)[self._kept])

    def since(self, mention: Ints | int) -> Ints:
        """How many members e has from this mention on."""
        return self._high - self._place(np.maximum(mention, 0))

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """A value of the mentions, summed over the members of e."""
        sums = np.append(0, np.cumsum(values[self._line]))
        return np.asarray(sums[self._high] - sums[self._low])

    def alike(self, codes: Ints) -> Ints:
        """How many members of e have m's code. Codes are counted from 0."""
        kinds = int(codes.max(initial=0)) + 1
        keys = np.sort((self.labels * kinds + codes) * self.size + np.arange(self.size))
        asked = (self.entity * kinds + codes[self.mention]) * self.size
        return np.asarray(np.searchsorted(keys, asked + self.mention) - np.searchsorted(keys, asked))

    def choose(self, scores: Floats) -> Ints:
        """The labels when each mention follows the best member of its best row, if that scores above a start."""
        order = np.lexsort((-scores, self.mention))
        best = order[run_starts(self.mention)]
        best, labels = best[scores[best] > 0], list(range(self.size))
        for m, member in zip(self.mention[best].tolist(), self.member[best].tolist(), strict=True):
            labels[m] = labels[member]
        return np.array(labels, np.intp)
