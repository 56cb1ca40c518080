import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from corefkit.metrics.significance import compare, paired, share

chance = np.random.default_rng(1)
TOTALS = chance.integers(50, 400, size=40)
A = chance.binomial(TOTALS, 0.75)
B = A + chance.integers(-7, 10, size=40)


def counts(right, totals):
    """Documents by seeds."""
    return np.stack(np.broadcast_arrays(right, np.asarray(totals)[:, None]), axis=-1)


def test_on_documents_of_one_size_it_is_the_paired_t_test():
    test = stats.ttest_rel(B / 500, A / 500)
    assert paired(A, B, [500] * 40) == pytest.approx((np.mean(B - A) / 500, *test.confidence_interval(), test.pvalue))


def test_where_only_the_seeds_differ_it_is_the_t_test_over_seeds():
    test = stats.ttest_1samp([0.01, 0.02, 0.04], 0)
    found = compare(counts([[70] * 3] * 9, [100] * 9), counts([[71, 72, 74]] * 9, [100] * 9), share)
    assert found[1:] == pytest.approx((*test.confidence_interval(), test.pvalue))


def test_seeds_that_agree_change_nothing():
    thrice = (counts(np.tile(right[:, None], 3), TOTALS) for right in (A, B))
    assert compare(*thrice, share) == pytest.approx(paired(A, B, TOTALS))


@given(st.lists(st.tuples(st.integers(9, 300), *[st.integers(0, 9)] * 4), min_size=1, max_size=12))
def test_the_interval_and_p_never_disagree(rows):
    rows = np.array(rows)
    gain, low, high, p = compare(counts(rows[:, 1:3], rows[:, 0]), counts(rows[:, 3:], rows[:, 0]), share)
    assert low <= gain <= high
    assert (low > 0 or high < 0) == (p < 0.05)


SIZES = {
    "many documents": chance.integers(100, 500, 200),
    "six novels": chance.integers(2000, 3000, 6),
    "three long ones among short ones": np.r_[[3000] * 3, chance.integers(20, 130, 73)],
}


def coverage(sizes, by_document, by_seed, seeds, trials=1000):
    """The true gain is a point. A document and a seed each add their own, and single mentions flip on top of that."""
    random, n, hits = np.random.default_rng(0), sizes[:, None], 0
    for _ in range(trials):
        own = by_document * random.normal(size=n.shape) + by_seed * random.normal(size=seeds)
        flips = np.sqrt(0.05 * n) * (random.normal(size=n.shape) + 0.6 * random.normal(size=(len(n), seeds)))
        before = np.tile(0.7 * n, seeds)
        _, low, high, _ = compare(counts(before, sizes), counts(before + n * (0.01 + own) + flips, sizes), share)
        hits += low <= 0.01 <= high
    return hits / trials


@pytest.mark.slow
@pytest.mark.parametrize("corpus", SIZES)
@pytest.mark.parametrize(("by_document", "by_seed"), [(0, 0), (0.02, 0), (0.01, 0.0015), (0.01, 0.005)])
def test_the_interval_covers_the_true_gain(corpus, by_document, by_seed):
    assert 0.9 <= coverage(SIZES[corpus], by_document, by_seed, seeds=3) <= 0.985


@pytest.mark.slow
def test_one_seed_would_not():
    assert coverage(SIZES["many documents"], 0.01, 0.005, seeds=1) < 0.6


def test_the_order_of_documents_does_not_show():
    assert paired(A[::-1], B[::-1], TOTALS[::-1]) == paired(A, B, TOTALS)


@pytest.mark.parametrize("documents", [3, 5, 6, 40])
def test_documents_that_all_gain_alike_get_the_sign_test(documents):
    _, low, _, p = paired([5] * documents, [9] * documents, [10] * documents)
    assert p == pytest.approx(stats.binomtest(documents, documents).pvalue) and (low > 0) == (documents > 5)


def test_a_system_does_not_differ_from_itself():
    assert paired(A, A, TOTALS) == (0, 0, 0, 1)


def test_documents_without_mentions_change_nothing():
    assert paired([*A, 0], [*B, 0], [*TOTALS, 0]) == paired(A, B, TOTALS)
    assert paired([0], [0], [0]) == paired([], [], []) == (0, -1, 1, 1)


def test_one_or_two_documents_prove_nothing():
    assert paired([5], [9], [10]) == paired([5, 5], [9, 9], [10, 10]) == pytest.approx((0.4, -1, 1, 1))
