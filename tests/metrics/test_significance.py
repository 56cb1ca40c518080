from itertools import product

import numpy as np
import pytest

from corefkit.metrics.significance import compare, interval, paired, share

chance = np.random.default_rng(1)
TOTALS = chance.integers(50, 400, size=40)
A = chance.binomial(TOTALS, 0.75)
B = A + chance.integers(-7, 10, size=40)


def gain(a, b, totals, axis=-1):
    return (b.sum(axis) - a.sum(axis)) / totals.sum(axis)


def test_the_intervals_equal_an_obvious_bootstrap():
    drawn = chance.integers(40, size=(20_000, 40))
    found = paired(A, B, TOTALS)
    assert found.difference == pytest.approx(gain(A, B, TOTALS))
    assert found[1:3] == pytest.approx(np.quantile(gain(A[drawn], B[drawn], TOTALS[drawn]), [0.025, 0.975]), abs=5e-4)
    alone = np.quantile(gain(0 * A[drawn], A[drawn], TOTALS[drawn]), [0.025, 0.975])
    assert interval(A, TOTALS) == pytest.approx(alone, abs=1e-3)


def test_p_counts_every_way_to_swap_the_responses():
    a, b, totals = A[:12], B[:12], TOTALS[:12]
    as_large = [abs(np.dot(signs, b - a)) >= abs(sum(b - a)) for signs in product((1, -1), repeat=12)]
    assert paired(a, b, totals).p == pytest.approx(np.mean(as_large))


def test_the_order_of_documents_does_not_show_but_the_seed_does():
    assert paired(A[::-1], B[::-1], TOTALS[::-1]) == paired(A, B, TOTALS) != paired(A, B, TOTALS, seed=1)
    assert interval(A[::-1], TOTALS[::-1]) == interval(A, TOTALS)


def test_a_system_does_not_differ_from_itself():
    assert paired(A, A, TOTALS) == (0, 0, 0, 1)


def test_documents_without_mentions_change_nothing():
    assert paired([*A, 0], [*B, 0], [*TOTALS, 0]) == paired(A, B, TOTALS)
    assert paired([0], [0], [0]) == paired([], [], []) == (0, -1, 1, 1)


def test_one_or_two_documents_prove_nothing():
    assert paired([5], [9], [10]) == pytest.approx((0.4, -1, 1, 1))
    assert paired([5, 5], [9, 9], [10, 10]) == pytest.approx((0.4, -1, 1, 0.5), abs=0.02)
    assert interval([5, 6], [10, 10]) == (0, 1)


@pytest.mark.parametrize("documents", [2, 3, 13, 14, 40])
def test_the_commands_quick_way_equals_scipys(documents):
    """Loosely where p is sampled, since another release of SciPy may draw otherwise."""
    a, b = (np.column_stack([right, TOTALS])[:documents] for right in (A, B))
    quick, scipys = compare(a, b, share, quick=True), compare(a, b, share)
    assert quick[:3] == pytest.approx(scipys[:3], abs=1e-3)
    assert quick.p == pytest.approx(scipys.p, abs=1e-12 if documents <= 13 else 0.02)
