"""Whether a difference is more than chance. Documents are the units, and both systems always get the same ones.

The interval is the middle 95% of the differences when documents are drawn with replacement. The p-value is two-sided,
from approximate randomisation: how often the difference is as large when each document's two results may be swapped.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from corefkit.arrays import Floats, Ints
from corefkit.metrics.counts import ratio

RESAMPLING = {"n_resamples": 10_000, "batch": 500, "vectorized": True}
FEWEST_DOCUMENTS = 3
"""With fewer, resampling says nothing, and the interval is the whole range."""

Statistic = Callable[[Any], Any]
"""From summed counts, in the order of a document's row, to a fraction of 1. Each count may be an array."""


class Difference(NamedTuple):
    difference: float  # the second system minus the first, as a fraction of 1
    low: float
    high: float
    p: float


def paired(a: ArrayLike, b: ArrayLike, totals: ArrayLike, seed: int = 0) -> Difference:
    """Compare two systems, given each document's numerators `a` and `b` over the common denominators `totals`."""
    return compare(np.column_stack([a, totals]), np.column_stack([b, totals]), share, seed)


def interval(numerators: ArrayLike, totals: ArrayLike, seed: int = 0) -> tuple[float, float]:
    """The 95% interval of one system's score."""
    counts = np.column_stack([numerators, totals]).astype(float)
    counts, _ = _in_order(counts, counts)
    if len(counts) < FEWEST_DOCUMENTS:
        return 0.0, 1.0
    return _bootstrap(len(counts), lambda times: share((times @ counts).T), seed)


def compare(a: ArrayLike, b: ArrayLike, statistic: Statistic, seed: int = 0) -> Difference:
    """Compare two systems by any metric. `a` and `b` have a row of counts for each document."""
    first, second = _in_order(np.asarray(a, dtype=float), np.asarray(b, dtype=float))
    if not len(first):
        return Difference(0.0, -1.0, 1.0, 1.0)
    total1, total2, p = first.sum(axis=0), second.sum(axis=0), 1.0

    def after_swaps(signs: Floats, axis: int) -> Any:
        moved = (signs < 0) @ (second - first)
        return np.abs(statistic((total2 - moved).T) - statistic((total1 + moved).T)).round(12)

    def after_draws(times: Floats) -> Any:
        return statistic((times @ second).T) - statistic((times @ first).T)

    if len(first) > 1:
        options = {"permutation_type": "samples", "alternative": "greater", "rng": seed, **RESAMPLING}
        p = float(stats.permutation_test((np.ones(len(first)),), after_swaps, **options).pvalue)
    low, high = _bootstrap(len(first), after_draws, seed) if len(first) >= FEWEST_DOCUMENTS else (-1.0, 1.0)
    return Difference(float(statistic(total2) - statistic(total1)), low, high, p)


def share(counts: Any) -> Any:
    return ratio(counts[0], counts[1])


def _in_order(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The documents that have any counts, sorted by them, so that the order in which they came cannot show."""
    if not len(first):
        return first, second
    rows = np.hstack([first + second, np.abs(second - first), first])
    order = np.lexsort(rows.T[::-1])
    order = order[rows[order].any(axis=1)]
    return first[order], second[order]


def _bootstrap(documents: int, statistic: Callable[[Floats], Any], seed: int) -> tuple[float, float]:
    """`statistic` is given a row for each resample, which says how often each document was drawn."""

    def of_draws(drawn: Ints, axis: int) -> Any:
        cells = drawn + documents * np.arange(len(drawn))[:, None]
        return statistic(np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype(float))

    found = stats.bootstrap((np.arange(documents),), of_draws, method="percentile", rng=seed, **RESAMPLING)
    return float(found.confidence_interval.low), float(found.confidence_interval.high)
