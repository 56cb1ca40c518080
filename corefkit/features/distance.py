"""Distance features: the tokens, sentences and mentions between the two, in bins."""

import numpy as np

from corefkit.features.candidates import Pairs
from corefkit.features.columns import Column, binned, column, named


def tokens(pairs: Pairs) -> Column:
    end1, end2 = pairs.both(lambda m: m.end)
    start1, start2 = pairs.both(lambda m: m.start)
    codes, bins = binned(start2 - end1, (0, 1, 2, 3, 4, 6, 9, 14, 22, 35, 60, 120, 300))
    nested = np.select([start1 == start2, end2 < end1], [len(bins) + 1, len(bins) + 2], len(bins) + 3)
    return column(np.where(start2 < end1, nested, codes), [*bins, "m2 opens m1", "m2 inside m1", "m2 ends m1"])


def sentences(pairs: Pairs) -> Column:
    first, second = pairs.both(lambda m: m.sentence)
    return binned(second - first, (0, 1, 2, 3, 5, 9, 20))


def mentions(pairs: Pairs) -> Column:
    return binned(pairs.second - pairs.first - 1, (0, 1, 2, 3, 5, 8, 13, 21, 40, 80))


def rivals(pairs: Pairs) -> Column:
    """The mentions between the two that are candidates too: those of the same entity type."""
    return binned(pairs.offsets[pairs.second + 1] - 1 - np.arange(len(pairs)), (0, 1, 2, 3, 5, 8, 13, 25))


def agreeing(pairs: Pairs) -> Column:
    """The candidates between the two that have m2's person, number and gender."""
    return binned(pairs.nearer(pairs.same(lambda m: (m.person or "3", m.number, m.gender))), (0, 1, 2, 3, 5, 9))


FEATURES = named(tokens, sentences, mentions, rivals, agreeing)
