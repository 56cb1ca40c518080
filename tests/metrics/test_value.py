import pytest

from corefkit.document import Partition
from corefkit.metrics import AceValue, ace_value
from corefkit.support.errors import CorefkitError

KEY = ["abc", "de"]
TYPES = {"a": "NAM", "b": "PRO", "c": "NOM", "d": "NAM", "e": "PRO"}


@pytest.mark.parametrize(
    ("response", "mention", "level"),
    [
        (["abcde"], 59.3, 50.0),
        (list("abcde"), 74.1, 76.7),
        (["ac", "bde"], 96.3, 96.9),
        (["ab", "c", "de"], 81.5, 84.4),
        (KEY, 100, 100),
    ],
)
def test_the_values_of_the_2005_scorer(response, mention, level):
    value = ace_value(KEY, response, TYPES)
    assert (100 * value.mention, 100 * value.level) == pytest.approx((mention, level), abs=0.05)


def test_weights_can_be_set():
    assert ace_value(KEY, ["ac", "bde"], TYPES, weights={"PRO": 0.01}).mention == pytest.approx(2.51 / 2.52)
    assert ace_value(["be"], ["b", "e"], TYPES, weights={"PRO": 0}) == (0, 0, 0, 0)


def test_only_specific_entities_have_value():
    key, response = Partition.from_labels("xxyy"), Partition.from_labels("xxyz")
    assert ace_value(key, response, ["NAM"] * 4, ["SPC", "SPC", "GEN", "GEN"]).mention == 1
    assert ace_value(key, response, ["NAM"] * 4).mention == 0.75


def test_documents_are_summed_before_dividing():
    documents = [ace_value(["ad"], ["a", "d"], TYPES), ace_value(["c"], ["c"], TYPES)]
    assert AceValue.total(documents).mention == 1.5 / 2.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((KEY, ["abc"], TYPES), "same mentions"),
        ((KEY, KEY, TYPES | {"a": ""}), "a type for every mention"),
        ((KEY, KEY, TYPES, (), {"PRON": 1}), "not a mention type"),
        ((KEY, KEY, TYPES, (), {"PRO": -1}), "from 0 up"),
        ((KEY, KEY, TYPES, (), {"PRO": float("nan")}), "from 0 up"),
    ],
)
def test_what_cannot_be_valued_is_refused(arguments, cause):
    with pytest.raises(CorefkitError, match=cause):
        ace_value(*arguments)
