"""Whether a difference is more than chance. Documents are the units, and both systems always get the same ones.

The interval is the middle 95% of the differences when documents are drawn with replacement. The p-value is two-sided,
from approximate randomisation: how often the difference is as large when each document's two results may be swapped.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corefkit.metrics.counts import ratio

RESAMPLES = 10_000
FEWEST_DOCUMENTS = 3
"""With fewer, resampling says nothing, and the interval is the whole range."""

Floats = NDArray[np.float64]
Statistic = Callable[[Any], Any]
"""From summed counts, in the order of a document's row, to a fraction of 1. Each count may be an array."""


class Difference(NamedTuple):
    difference: float  # the second system minus the first, as a fraction of 1
    low: float
    high: float
    p: float


def paired(a: ArrayLike, b: ArrayLike, totals: ArrayLike, seed: int = 0) -> Difference:
    """Compare two systems, given each document's numerators `a` and `b` over the common denominators `totals`."""
    return compare(np.column_stack([a, totals]), np.column_stack([b, totals]), _share, seed)


def interval(numerators: ArrayLike, totals: ArrayLike, seed: int = 0) -> tuple[float, float]:
    """The 95% interval of one system's score."""
    counts = np.column_stack([numerators, totals]).astype(float)
    counts, _ = _in_order(counts, counts)
    if len(counts) < FEWEST_DOCUMENTS:
        return 0.0, 1.0
    return _middle(_share(_sums(_draws(len(counts), seed)[0], counts)))


def compare(a: ArrayLike, b: ArrayLike, statistic: Statistic, seed: int = 0) -> Difference:
    """Compare two systems by any metric. `a` and `b` have a row of counts for each document."""
    first, second = _in_order(np.asarray(a, dtype=float), np.asarray(b, dtype=float))
    if not len(first):
        return Difference(0.0, -1.0, 1.0, 1.0)
    drawn, swapped = _draws(len(first), seed)
    first_sum, second_sum = first.sum(axis=0), second.sum(axis=0)
    difference = float(statistic(second_sum) - statistic(first_sum))
    moved = _sums(swapped, second - first)
    by_chance = statistic(second_sum[:, None] - moved) - statistic(first_sum[:, None] + moved)
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(difference) - 1e-12)
    p = float((as_large + 1) / (RESAMPLES + 1))
    if len(first) < FEWEST_DOCUMENTS:
        return Difference(difference, -1.0, 1.0, p)
    return Difference(difference, *_middle(statistic(_sums(drawn, second)) - statistic(_sums(drawn, first))), p)


def _share(counts: Any) -> Any:
    return ratio(counts[0], counts[1])


def _in_order(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The documents that have any counts, sorted by them, so that the order in which they came cannot show."""
    if not len(first):
        return first, second
    rows = np.hstack([first + second, np.abs(second - first), first])
    order = np.lexsort(rows.T[::-1])
    order = order[rows[order].any(axis=1)]
    return first[order], second[order]


@lru_cache(maxsize=16)
def _draws(documents: int, seed: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """For each resample, how often each document is drawn, and whether its two results are swapped."""
    random = np.random.default_rng(seed)
    chances = np.full(documents, 1 / documents)
    drawn = [random.multinomial(documents, chances, size=RESAMPLES // 20).astype(np.uint8) for _ in range(20)]
    return np.vstack(drawn), random.integers(2, size=(RESAMPLES, documents), dtype=np.uint8)


def _sums(times: NDArray[np.uint8], counts: Floats) -> Floats:
    """A row for each count and a column for each resample. Taken in blocks, to bound the memory."""
    return np.vstack([block.astype(float) @ counts for block in np.split(times, 20)]).T


def _middle(values: Floats) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975])
    return float(low), float(high)
