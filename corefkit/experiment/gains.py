"""The test of a difference between two systems' counts."""

from numbers import Integral
from typing import NamedTuple

import numpy as np

from corefkit.metrics import significance
from corefkit.metrics.significance import Estimate, Statistic
from corefkit.support.arrays import Floats
from corefkit.support.errors import CorefkitError


class Gain(NamedTuple):
    """A difference in points, its 95% interval, and the two-sided p. Under three documents the interval is ±100."""

    gain: float
    low: float
    high: float
    p: float


class Change(NamedTuple):
    """The counts of each document and seed under two systems."""

    before: Floats
    after: Floats
    statistic: Statistic
    documents: tuple[str, ...] = ()  # the `wording` of each

    def gain(self, comparisons: int = 1) -> Gain:
        """By how much the second system is ahead. `comparisons` is as in `Result.gains`."""
        return _gain(self._estimate(), comparisons)

    def exceeds(self, other: "Change", comparisons: int = 1) -> Gain:
        """By how much this gain is greater than another: paired on the same documents, unpaired if they share none.

        A document is known by its words, and not by its name.
        """
        mine, theirs = self._scored(), other._scored()
        if mine and theirs and mine.isdisjoint(theirs):
            return _gain(self._estimate().minus(other._estimate()), comparisons)
        other = other._in_order_of(self.documents)
        sides = [significance.by_seed(side) for side in (self.before, other.before, self.after, other.after)]
        if self.documents != other.documents or sides[0].shape[:2] != sides[1].shape[:2]:
            raise CorefkitError(
                "two gains can be compared only on the same documents, with as many seeds, or on wholly different ones"
            )
        before, after, cut = np.dstack(sides[:2]), np.dstack(sides[2:]), sides[0].shape[2]
        return Change(before, after, lambda n: self.statistic(n[:cut]) - other.statistic(n[cut:])).gain(comparisons)

    def _in_order_of(self, documents: tuple[str, ...]) -> "Change":
        """If these are its own documents."""
        if self.documents == documents or sorted(self.documents) != sorted(documents):
            return self
        rows = np.argsort(self.documents, kind="stable")[np.argsort(documents, kind="stable").argsort()]
        return Change(self.before[rows], self.after[rows], self.statistic, documents)

    def _estimate(self) -> Estimate:
        return significance.estimate(self.before, self.after, self.statistic)

    def _scored(self) -> set[str]:
        """The documents in which anything was counted."""
        return {wording for wording, counts in zip(self.documents, self.before, strict=False) if np.any(counts)}


def _gain(estimate: Estimate, comparisons: int) -> Gain:
    if not isinstance(comparisons, Integral) or comparisons < 1:
        raise CorefkitError(f"comparisons is {comparisons!r}, but must be a whole number from 1 up")
    difference, low, high, p = estimate.tested(comparisons)
    return Gain(100 * difference, 100 * low, 100 * high, p)
