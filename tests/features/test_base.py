"""The features of `base`, the candidates, and the index."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import make_system
from corefkit.features import BASE, GROUP_OF, SYNTACTIC, conjunctions_of, index, pair_table
from corefkit.features.candidates import RECALLED, candidates
from corefkit.features.columns import binned, concatenate, encode
from corefkit.prepare import anchor
from corefkit.support.errors import CorefkitError
from tests.sentences import document

EVERY = conjunctions_of(BASE + SYNTACTIC)


def text(column):
    return [column.values[code - 1] if code else None for code in column.codes]


def of_last_pair(*trees, **options):
    table = pair_table(candidates(anchor(document(*trees, **options))), EVERY)
    return {name: text(column)[-1] for name, column in table.items()}


def phrase(words):
    tags = {"the": "DT", "a": "DT", "it": "PRP", "red": "JJ", "blue": "JJ"}
    leaves = (f"({tags.get(word, 'NNP' if word[0].isupper() else 'NN')} {word})" for word in words.split())
    return f"(S (NP* {' '.join(leaves)}) (VP (VBD came)))"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Ann Lee", "ANN LEE", {"match": "exact", "edit_distance": "0", "count2": "2"}),
        ("a car", "the car", {"match": "but for the article", "definiteness1": "indefinite", "overlap": "all"}),
        ("Ann Lee", "Ann", {"match": "prefix", "head_match": "m2's in m1", "capitalised_difference": "1"}),
        ("Ann Lee", "Lee", {"match": "suffix", "head_match": "word", "overlap": "m1 adds", "acronym": None}),
        ("the United Nations", "UN", {"acronym": "True", "match": "prefix", "capitalised_difference": "3-4"}),
        ("the red car", "the blue car", {"overlap": "some", "edit_distance": "50-64", "capitalised_difference": "0"}),
        ("it", "it", {"match": None, "edit_distance": None, "form1": "it", "spelling2": "it", "gender2": "n"}),
    ],
)
def test_lexical_features(first, second, expected):
    values = of_last_pair(phrase(first), phrase(second))
    assert {name: values[name] for name in expected} == expected


def test_distance_counts_what_lies_between():
    values = of_last_pair(phrase("Ann Lee"), "(S (NP*place (NNP Rome)) (VP (VBD fell)))", phrase("it"))
    assert [values[name] for name in ("tokens", "sentences", "mentions", "rivals")] == ["3", "2", "1", "0"]
    assert of_last_pair("(NP* (PRP$* his) (NN dog))")["tokens"] == "m2 opens m1"


def test_syntactic_features_stay_inside_a_sentence():
    values = of_last_pair(phrase("Ann"), phrase("it"))
    assert not any(value for name, value in values.items() if GROUP_OF[name] in SYNTACTIC)


def test_speakers():
    trees = "(NP* (PRP I))", "(NP* (PRP you))"
    assert of_last_pair(*trees, speakers=[("Ann", "Bo"), ("Bo", "Ann")])["speaker"] == "in reply"
    assert of_last_pair(*trees, speakers=[("Ann", ""), ("Ann", "")])["speaker"] == "same"
    assert of_last_pair(*trees)["speaker"] == "unknown"
    assert of_last_pair(*trees)["agreement"] == "person differs"


def test_bins():
    assert text(binned(np.array([0, 1, 2, 3, 99]), (0, 1, 3))) == ["0", "1-2", "1-2", "3+", "3+"]


def test_systems_differ_only_in_their_groups():
    added = set(EVERY) - set(conjunctions_of(BASE))
    assert set(conjunctions_of(BASE)) < set(EVERY)
    assert all(any(GROUP_OF[name] in SYNTACTIC for name in conjunction) for conjunction in added)
    assert {name for c in EVERY for name in c} >= {
        name for name, group in GROUP_OF.items() if group != "attributes"
    } - {"tokens04"}
    assert len(EVERY) == len(set(EVERY))


def test_a_users_feature_needs_its_own_name():
    def ccmd(m1, m2):
        return True

    for feature in (ccmd, lambda m1, m2: True):
        with pytest.raises(CorefkitError, match="name of its own"):
            make_system("base", features=[feature])


def test_candidates_are_a_window_and_what_a_cue_recalls():
    words = ["cat"] * 8 + [f"word{i}" for i in range(20)] + ["cat"]
    pairs = candidates(anchor(document(*map(phrase, words))), window=3)
    assert pairs.first[pairs.second == 28].tolist() == [*range(8 - RECALLED, 8), 25, 26, 27]
    assert pairs.first[pairs.second == 27].tolist() == [24, 25, 26]


def test_entity_types_are_never_mixed():
    pairs = candidates(anchor(document("(NP*person (NN x))", "(NP*place (NN x))", "(NP*person (NN y))")))
    assert (pairs.first.tolist(), pairs.second.tolist()) == ([0], [2])


ROWS = st.lists(st.tuples(*[st.sampled_from([None, None, "a", "b", "c"])] * 2), min_size=1, max_size=30)


@pytest.mark.slow
@pytest.mark.parametrize("dense", [0, index.DENSE])
@given(seen=ROWS, new=ROWS, cutoff=st.integers(1, 3))
def test_the_index_equals_a_dictionary(dense, seen, new, cutoff):
    def table(rows):
        return {name: encode(row[i] for row in rows) for i, name in enumerate("xy")}

    def fired(row):
        return {(c, v) for c, v in [(("x",), row[:1]), (("x", "y"), row)] if None not in v}

    counts = Counter(feature for row in seen for feature in fired(row))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "DENSE", dense)
        found = index.Index.count(concatenate([table(seen[:3]), table(seen[3:])]), [("x",), ("x", "y")], cutoff)
    weights = np.arange(len(found.features), dtype=float)
    matrix = found.matrix(table(new))
    for row, columns in zip(new, matrix.toarray(), strict=True):
        assert {found.features[i] for i in np.flatnonzero(columns)} == {f for f in fired(row) if counts[f] >= cutoff}
    assert found.total(table(new), weights).tolist() == (matrix @ weights).tolist()
