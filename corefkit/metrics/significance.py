"""Whether a difference is more than chance, where both the documents and the seeds of training could have been others.

One standard error gives both the interval and p, through Student's t, so the two cannot disagree. Its square is the
jackknife's variance over documents, plus what the seeds differ by beyond that. Both systems always lose the same
document.
"""

from collections.abc import Callable
from math import hypot, inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corefkit.metrics.counts import ratio
from corefkit.support.arrays import Floats

FEWEST_DOCUMENTS = 3
"""With fewer, their spread says nothing: the interval is the whole range, and p is 1."""

Statistic = Callable[[Any], Any]
"""From summed counts, in the order of a document's row, to a fraction of 1. Each count may be an array."""


class Difference(NamedTuple):
    difference: float  # the second system minus the first, as a fraction of 1
    low: float
    high: float
    p: float


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error; infinite where the documents are too few
    freedom: float  # its degrees of freedom

    def tested(self, comparisons: int = 1) -> Difference:
        """As one of so many `comparisons`, whose intervals all hold at once in 95% of cases (Bonferroni)."""
        from scipy.special import stdtr, stdtrit  # Student's t; scipy.stats takes five times as long to import

        mean, error, freedom = self
        reach = error * float(stdtrit(freedom, 1 - 0.025 / comparisons))
        p = 2 * float(stdtr(freedom, -abs(mean) / error)) if error else 1.0
        return Difference(mean, max(mean - reach, -1.0), min(mean + reach, 1.0), min(p * comparisons, 1.0))

    def minus(self, other: "Estimate") -> "Estimate":
        """Less an estimate from other documents (Welch)."""
        error, freedom = hypot(self.error, other.error), 1.0
        if 0 < error < inf:
            freedom = error**4 / (self.error**4 / self.freedom + other.error**4 / other.freedom)
        return Estimate(self.mean - other.mean, error, freedom)


def share(counts: Any) -> Any:
    return ratio(counts[0], counts[1])


def paired(a: ArrayLike, b: ArrayLike, totals: ArrayLike) -> Difference:
    """Compare two systems, given each document's numerators `a` and `b` over the common denominators `totals`."""
    return compare(np.column_stack([a, totals]), np.column_stack([b, totals]), share)


def compare(a: ArrayLike, b: ArrayLike, statistic: Statistic) -> Difference:
    """Compare two systems by any metric: the difference, averaged over the seeds, with its 95% interval and p.

    `a` and `b` have a row of counts for each document, or else for each document and seed. The second count of a row
    is the document's size in the key.
    """
    return estimate(a, b, statistic).tested()


def estimate(a: ArrayLike, b: ArrayLike, statistic: Statistic) -> Estimate:
    """What `compare` tests."""
    from scipy.special import stdtrit

    if not np.size(a):
        return Estimate(0.0, inf, 1.0)
    first, second = _in_order(by_seed(a), by_seed(b))
    total1, total2 = first.sum(axis=0), second.sum(axis=0)
    of_seeds = statistic(total2.T) - statistic(total1.T)
    mean = round(float(np.mean(of_seeds)), 14) + 0.0
    if len(first) < FEWEST_DOCUMENTS:
        return Estimate(mean, inf, 1.0)
    without_each = statistic((total2 - second).T) - statistic((total1 - first).T)
    error, freedom = _standard_error(of_seeds, without_each, first[:, 0, 1])
    if error < 1e-12:  # every document gives the same difference; the error is then that which the sign test implies
        error = abs(mean / float(stdtrit(freedom, 0.5 ** min(len(first), 100))))
    return Estimate(mean, error, freedom)


def by_seed(counts: ArrayLike) -> Floats:
    """Documents by seeds by counts, also where there is one row for each document."""
    rows = np.asarray(counts, float)
    return rows.reshape(len(rows), -1, rows.shape[-1])


def _standard_error(of_seeds: Floats, without_each: Floats, sizes: Floats) -> tuple[float, float]:
    """That of the mean difference, and its degrees of freedom. `without_each` is seeds by left-out documents."""
    seeds, documents = without_each.shape
    moves = without_each - without_each.mean(axis=1, keepdims=True)
    by_documents = (documents - 1) * np.mean(moves.mean(axis=0) ** 2)
    # Where a few long documents hold most mentions, the spread is known from those few (Kish's effective number).
    freedom = max(sizes.sum() ** 2 / max(np.sum(sizes**2), 1e-12) - 1, 1.0)
    if seeds == 1:
        return float(np.sqrt(by_documents)), float(freedom)
    # A seed that moves each document on its own also spreads the documents, and must not be counted twice.
    counted = (documents - 1) * np.mean(moves.var(axis=0, ddof=1)) / seeds
    among_seeds = of_seeds.var(ddof=1) / seeds
    by_seeds = max(among_seeds - counted, 0.0)
    if variance := by_documents + by_seeds:
        freedom = variance**2 / (by_documents**2 / freedom + by_seeds**2 / (seeds - 1))  # Satterthwaite
    return float(np.sqrt(variance)), float(freedom)


def _in_order(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The documents that have any counts, sorted by them, so that the order in which they came cannot show."""
    rows = np.hstack([first + second, np.abs(second - first), first]).reshape(len(first), -1)
    order = np.lexsort(rows.T[::-1])
    order = order[rows[order].any(axis=1)]
    return first[order], second[order]
