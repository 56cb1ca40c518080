"""What the corpora say together: a random-effects estimate, in which each corpus has a true gain of its own."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from corefkit.corpora import Corpus

FEWEST_CORPORA = 3


class Pooled(NamedTuple):
    gain: float  # the mean of the true gains, with its 95% interval
    low: float
    high: float
    next_low: float  # the 95% prediction interval, for the true gain in a further corpus
    next_high: float
    corpora: int


def distinct(corpora: Sequence[Corpus]) -> list[str]:
    """The titles of the corpora, but of several that are made from the same files only the first by name."""
    by_name = sorted(corpora, key=lambda corpus: corpus.name, reverse=True)
    first = {(c.language, *sorted(c.checksums.values() or [c.name])): c.title for c in by_name}
    return [corpus.title for corpus in corpora if corpus.title in first.values()]


def pool(gains: pd.DataFrame) -> Pooled:
    """From a row of gain, low and high for each corpus. It is NaN unless three of them have an interval.

    The variance between corpora is DerSimonian and Laird's. The mean's error is Hartung and Knapp's, but never less
    than the plain one. A row's own error is read from its interval, so one that rests on few documents weighs less.
    """
    gains = gains[(gains.high - gains.low).between(0, 200, inclusive="neither")].sort_values(["gain", "low"])
    if (count := len(gains)) < FEWEST_CORPORA:
        return Pooled(nan, nan, nan, nan, nan, count)
    each, within = gains.gain.to_numpy(), ((gains.high - gains.low).to_numpy() / (2 * stats.norm.ppf(0.975))) ** 2

    def spread(weights: np.ndarray) -> float:
        return float(np.sum(weights * (each - np.average(each, weights=weights)) ** 2))

    plain = 1 / within
    between = max(spread(plain) - (count - 1), 0) / (plain.sum() - np.sum(plain**2) / plain.sum())
    weights = 1 / (within + between)
    mean, variance = float(np.average(each, weights=weights)), max(spread(weights) / (count - 1), 1) / weights.sum()
    reach = float(stats.t.ppf(0.975, count - 1) * np.sqrt(variance))
    further = float(stats.t.ppf(0.975, count - 2) * np.sqrt(variance + between))
    return Pooled(mean, mean - reach, mean + reach, mean - further, mean + further, count)
