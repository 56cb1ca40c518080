from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.metrics import score, score_corpus
from corefkit.support.errors import CorefkitError, CorefkitWarning

KEY = ["12345", "67", "89ABC"]
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea")


def grouped(entity_of):
    return [{m for m in entity_of if entity_of[m] == entity} for entity in sorted(set(entity_of.values()))]


clusters = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(grouped)


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (["12345", "6789ABC"], (0.947, 0.865, 0.833, 0.733)),
        (["1234589ABC", "67"], (0.947, 0.737, 0.583, 0.667)),
        (["123456789ABC"], (0.900, 0.545, 0.417, 0.294)),
        (list("123456789ABC"), (0, 0.400, 0.250, 0.178)),
    ],
)
def test_the_table_of_luo_2005(response, expected):
    scores = score(KEY, response)
    assert [getattr(scores, name).f1 for name in METRICS[:4]] == pytest.approx(expected, abs=5e-4)
    assert scores.conll == pytest.approx((expected[0] + expected[1] + expected[3]) / 3, abs=5e-4)


def test_the_papers_example_with_predicted_mentions():
    assert score(["1", "23", "4"], ["12", "3", "5", "6"]).ceafm == (2, 4, 2, 5)


def test_lea_on_the_example_of_moosavi_and_strube():
    lea = score(["abc", "defg"], ["ab", "cd", "fghi"]).lea
    assert (lea.recall, lea.precision) == pytest.approx(((1 + 4 / 6) / 7, (2 + 4 / 6) / 8))


def links(entities):
    return {frozenset(link) for entity in entities for link in combinations(entity, 2)}


def slow_recalls(key, response):
    """Each numerator as its paper defines it."""
    mentions = set().union(*key)
    parts = response + [{m} for m in mentions.difference(*response)]
    padded = response + [set()] * (len(key) - len(response))

    def lea_links(entity):
        return links([entity]) or {frozenset(entity)}

    def apart(entities):
        return links([set().union(*entities)]) - links(entities)

    def aligned(similarity):
        return max(sum(map(similarity, key, order)) for order in permutations(padded))

    found = set().union(*map(lea_links, response))
    return [
        sum(len(k) - sum(1 for part in parts if k & part) for k in key),
        sum(len(k & r) / len(k) for k in key for m in k for r in response if m in r),
        aligned(lambda k, r: len(k & r)),
        aligned(lambda k, r: 2 * len(k & r) / (len(k) + len(r))),
        len(links(key) & links(response)),
        len(apart(key) & apart(response)),
        sum(len(k) * len(lea_links(k) & found) / len(lea_links(k)) for k in key),
    ]


@given(clusters, clusters)
def test_every_numerator_equals_its_slow_definition(key, response):
    counts = score(key, response).counts()[4:]
    assert counts[0::4] == pytest.approx(slow_recalls(key, response))
    assert counts[2::4] == pytest.approx(slow_recalls(response, key))


@given(clusters.filter(lambda key: any(len(entity) > 1 for entity in key)))
def test_a_key_scores_one_against_itself(key):
    scores = score(key, key)
    assert [getattr(scores, name).f1 for name in METRICS] + [scores.conll] == pytest.approx([1] * 7)


@pytest.mark.slow
@given(st.lists(st.tuples(clusters, clusters), max_size=4), st.randoms())
def test_scores_do_not_depend_on_any_order(documents, chance):
    def shuffled(items):
        return chance.sample(list(items), len(items))

    mixed = [[[shuffled(entity) for entity in shuffled(side)] for side in sides] for sides in shuffled(documents)]
    before, after = (score_corpus([d[0] for d in corpus], [d[1] for d in corpus]) for corpus in (documents, mixed))
    assert after.counts() == pytest.approx(before.counts(), rel=1e-14)


def test_counts_are_summed_before_dividing():
    assert score_corpus([["ab"], ["cdefgh"]], [["ab"], list("cdefgh")]).ceafm.f1 == 3 / 8


@pytest.mark.parametrize(("key", "response"), [([], []), (["ab"], []), ([], ["ab"]), ([[]], [[]])])
def test_nothing_over_nothing_is_zero(key, response):
    scores = score(key, response)
    assert {(s.recall, s.precision, s.f1) for s in scores} == {(0, 0, 0)}


def test_a_mention_that_is_listed_twice_is_kept_once():
    with pytest.warns(CorefkitWarning, match="response lists 1"):
        assert score(["ab", "c"], ["ab", "bc"]) == score(["ab", "c"], ["ab", "c"])


def test_spans_may_be_lists_as_json_gives_them():
    assert score([[[0, 1], [3, 3]]], [[(0, 1), (3, 3)]]).muc.f1 == 1


def test_a_corpus_needs_as_many_responses_as_keys():
    with pytest.raises(CorefkitError, match="2 keys but 1 responses"):
        score_corpus([["a"], ["b"]], [["a"]])
