"""Whether a difference is more than chance. Documents are the units, and both systems always get the same ones.

The interval is the middle 95% of the differences when documents are drawn with replacement. The p-value is two-sided,
from approximate randomisation: how often the difference is as large when each document's two results may be swapped.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corefkit.arrays import Floats, Ints
from corefkit.metrics.counts import ratio

RESAMPLES, BATCH = 10_000, 500
RESAMPLING = {"n_resamples": RESAMPLES, "batch": BATCH, "vectorized": True}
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


def compare(a: ArrayLike, b: ArrayLike, statistic: Statistic, seed: int = 0, *, quick: bool = False) -> Difference:
    """Compare two systems by any metric. `a` and `b` have a row of counts for each document.

    `quick` makes the same draws without SciPy, which takes as long to import as `corefkit score` takes to run.
    """
    first, second = _in_order(np.asarray(a, dtype=float), np.asarray(b, dtype=float))
    if not len(first):
        return Difference(0.0, -1.0, 1.0, 1.0)
    total1, total2, p = first.sum(axis=0), second.sum(axis=0), 1.0

    def after_swaps(signs: Floats, axis: int) -> Any:
        moved = (signs < 0) @ (second - first)
        return np.abs(statistic((total2 - moved).T) - statistic((total1 + moved).T)).round(12)

    def after_draws(times: Floats) -> Any:
        return statistic((times @ second).T) - statistic((times @ first).T)

    if quick and len(first) >= FEWEST_DOCUMENTS:
        drawn, signs = _draws(len(first), seed)
        by_chance = np.concatenate([after_swaps(block, -1) for block in signs])
        sampled = len(by_chance) == RESAMPLES
        p = float((np.sum(by_chance >= after_swaps(np.ones(len(first)), -1)) + sampled) / (len(by_chance) + sampled))
        low, high = np.quantile(np.concatenate([after_draws(block) for block in drawn]), [0.025, 0.975]).tolist()
        return Difference(float(statistic(total2) - statistic(total1)), low, high, p)
    from scipy import stats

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


def _times(drawn: Ints) -> Any:
    """For each resample, how often each document was drawn."""
    cells = drawn + drawn.shape[1] * np.arange(len(drawn))[:, None]
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype(np.uint8)


def _bootstrap(documents: int, statistic: Callable[[Floats], Any], seed: int) -> tuple[float, float]:
    from scipy import stats

    options = {"method": "percentile", "rng": seed, **RESAMPLING}
    found = stats.bootstrap((np.arange(documents),), lambda drawn, axis: statistic(_times(drawn)), **options)
    return float(found.confidence_interval.low), float(found.confidence_interval.high)


@lru_cache(maxsize=1)
def _draws(documents: int, seed: int) -> tuple[list[Any], list[Any]]:
    """In batches: how often each document is drawn, and -1 where its two results are swapped."""
    random, batches = np.random.default_rng(seed), range(RESAMPLES // BATCH)
    drawn = [_times(random.integers(documents, size=(BATCH, documents))) for _ in batches]
    if 2**documents <= RESAMPLES:
        return drawn, [np.array(list(product((1, -1), repeat=documents)))]
    random, unswapped = np.random.default_rng(seed), np.tile(np.array([1, -1], np.int8), (BATCH, documents, 1))
    return drawn, [random.permuted(unswapped, axis=-1)[..., 0] for _ in batches]
