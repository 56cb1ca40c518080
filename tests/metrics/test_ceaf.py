import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from corefkit.document import Partition
from corefkit.metrics import ceaf
from corefkit.metrics.matching import Matching, components

labels = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.booleans()), max_size=12)


def best_alignments(key, response):
    """By brute force: for each best alignment, which mentions it matches."""
    pairs = list(zip(key.labels(), response.labels(), strict=True))
    every = [[order[k] == r for k, r in pairs] for order in permutations(range(max(len(key), len(response))))]
    most = max(map(sum, every))
    return [matched for matched in every if sum(matched) == most]


def matched(key, response):
    aligned = set(ceaf.align(key, response))
    return [pair in aligned for pair in zip(key.labels(), response.labels(), strict=True)]


def partitions(rows):
    return Partition.from_labels(row[0] for row in rows), Partition.from_labels(row[1] for row in rows)


@given(labels)
def test_the_alignment_is_the_best_one_that_matches_the_earliest_mentions(rows):
    key, response = partitions(rows)
    best = best_alignments(key, response)
    assert ceaf.most_shared(ceaf.overlaps(key, response)) == sum(best[0])
    assert matched(key, response) == max(best)


@given(labels)
def test_tie_range_equals_brute_force(rows):
    key, response = partitions(rows)
    chosen = [row[2] for row in rows]
    counts = [sum(np.logical_and(matched, chosen)) for matched in best_alignments(key, response)]
    assert ceaf.tie_range(key, response, chosen) == (min(counts), max(counts))


@pytest.mark.slow
@given(labels, st.randoms())
def test_the_order_of_entities_does_not_break_ties(rows, chance):
    def aligned(key, response):
        return {(frozenset(key[k]), frozenset(response[r])) for k, r in ceaf.align(key, response)}

    sides = [list(side) for side in partitions(rows)]
    shuffled = [[chance.sample(e, len(e)) for e in chance.sample(side, len(side))] for side in sides]
    assert aligned(*shuffled) == aligned(*sides)


def test_mentions_need_no_order_of_their_own():
    assert ceaf.align([[1, "a"], [None]], [[None], ["a", 1]]) == [(0, 1), (1, 0)]


@pytest.mark.parametrize("seed", range(5))
def test_a_long_document_is_aligned_by_the_same_rule(seed):
    chance = random.Random(seed)
    key, response = partitions([(chance.randrange(600), chance.randrange(600)) for _ in range(1500)])
    overlap = ceaf.overlaps(key, response)
    bits = len(overlap)  # the obvious way to break ties: a binary digit for each pair, the first pair's the highest
    weights = {pair: (size << bits) + (1 << (bits - rank)) for rank, (pair, size) in enumerate(overlap.items(), 1)}
    assert ceaf.align(key, response) == Matching(weights).pairs()


@pytest.mark.parametrize("seed", range(40))
def test_matching_equals_scipy(seed):
    chance = np.random.default_rng(seed)
    shape = chance.integers(1, 60, size=2)
    values = chance.random(shape) if seed % 2 else chance.integers(1, 4, size=shape)
    table = values * (chance.random(shape) < chance.uniform(0.02, 0.5))
    pairs = Matching({(int(k), int(r)): table[k, r] for k, r in np.argwhere(table)}).pairs()
    assert len({k for k, _ in pairs}) == len({r for _, r in pairs}) == len(pairs)
    assert sum(table[pair] for pair in pairs) == pytest.approx(table[linear_sum_assignment(table, True)].sum())


def test_components_share_no_row_or_column():
    assert components([(0, 0), (1, 1), (2, 0), (3, 2), (2, 2)]) == [[(0, 0), (2, 0), (3, 2), (2, 2)], [(1, 1)]]


@pytest.mark.slow
def test_forty_thousand_mentions_in_one_chain_of_ties():
    key, response = partitions([(mention // 2, (mention + 1) // 2) for mention in range(40_000)])
    assert matched(key, response) == [True, False] * 20_000
