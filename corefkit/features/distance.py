"""Distance features: the tokens, sentences and mentions between the two, in bins."""

import numpy as np

from corefkit.features.columns import Column, binned, column
from corefkit.features.pairs import Pairs, named


def tokens04(pairs: Pairs) -> Column:
    """The words between the two, as `luo04` counts them: 1 in "John likes him", and 0 if m2 lies within m1."""
    end1, _ = pairs.both(lambda m: m.end)
    _, start2 = pairs.both(lambda m: m.start)
    return binned(start2 - end1, (0, 1, 2, 3, 4, 6, 9, 14, 22, 35, 60, 120, 300))


def tokens(pairs: Pairs) -> Column:
    """The words between the two: 1 in "John likes him". If m2 lies within m1, where it does: `m2 opens m1` for "her
    dog" and "her".
    """
    end1, end2 = pairs.both(lambda m: m.end)
    start1, start2 = pairs.both(lambda m: m.start)
    codes, bins = tokens04(pairs)
    nested = np.select([start1 == start2, end2 < end1], [len(bins) + 1, len(bins) + 2], len(bins) + 3)
    return column(np.where(start2 < end1, nested, codes), [*bins, "m2 opens m1", "m2 inside m1", "m2 ends m1"])


def sentences(pairs: Pairs) -> Column:
    """How many sentences apart the two are: 1 for "Ann" and "She" in "Ann left. She smiled." """
    first, second = pairs.both(lambda m: m.sentence)
    return binned(second - first, (0, 1, 2, 3, 5, 9, 20))


def mentions(pairs: Pairs) -> Column:
    """The mentions between the two: 2 for "Ann" and "she" in "Ann met Bo in Rome, and she smiled"."""
    return binned(pairs.second - pairs.first - 1, (0, 1, 2, 3, 5, 8, 13, 21, 40, 80))


def rivals(pairs: Pairs) -> Column:
    """The mentions between the two that have their entity type: 1 for "Ann" and "she" in "Ann met Bo in Rome, and she
    smiled".
    """
    return binned(pairs.offsets[pairs.second + 1] - 1 - np.arange(len(pairs)), (0, 1, 2, 3, 5, 8, 13, 25))


def agreeing(pairs: Pairs) -> Column:
    """The candidates between the two that have m2's person, number and gender: 1 for "Ann" and "her" in "Ann said she
    lost her key".
    """
    return binned(pairs.nearer(pairs.same(lambda m: (m.person or "3", m.number, m.gender))), (0, 1, 2, 3, 5, 9))


FEATURES = named(tokens, tokens04, sentences, mentions, rivals, agreeing)
