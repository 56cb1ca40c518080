"""The whole primer, as a student changes it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.batch import runner
from corefkit.support.files import bundled

pytestmark = pytest.mark.slow
STORY = [
    'Mention("Tom", 0, "person", "m")',
    'Mention("the baker", 0, "person", "")',
    'Mention("her", 0, "person", "f", pronoun=True)',
    'Mention("Ann", 1, "person", "f")',
    'Mention("the buns", 1, "object", "n", number="pl")',
    'Mention("herself", 1, "person", "f", pronoun=True)',
    *(f'Mention("thing {n}", {n}, "event", "n")' for n in range(2, 8)),
]


def run(*changes):
    """The names that the primer leaves, once each pattern in its code has been replaced."""
    cells = runner.read(bundled("notebooks") / "00_primer.ipynb").cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for pattern, typed in changes:
        code, count = re.subn(pattern, typed, code)
        assert count
    exec(code, names := {})
    return names


@pytest.mark.parametrize("with_key", [True, False])
@pytest.mark.parametrize("size", [2, 6, 12])
def test_a_story_of_ones_own_in_the_first_step_and_in_the_last(size, with_key, capsys):
    story = r"(?ms)^((?:my_)?story) = \[.*?^\]", rf"\1 = [{', '.join(STORY[:size])}]"
    key = r"(?m)^key = .*", f"key = {[[0, 1], *([m] for m in range(2, size))]}"
    names = run(story, key) if with_key else run(story)
    said = capsys.readouterr().out
    assert "✗" not in said and ("`key` must hold" in said) != with_key
    assert re.search(r"(?m)^Tom #0", said) and not re.search(r"(?m)^Tom #0.*her", said)
    assert f"each of the {min(1000, {2: 2, 6: 203, 12: 4_213_597}[size])} responses" in said
    assert len(names["my_story"]) == size


def test_a_further_feature_and_a_further_sentence(capsys):
    feature = '"any pair",', '"any pair", "length differs" if len(m1.words) != len(m2.words) else "same length",'
    sentence = r"(?m)^examples = \{", """\\g<0>"mine": example("[S [NP Ann] [VP [V saw] [NP her]]]", "Ann", "her"),"""
    names = run(feature, sentence)
    assert "✗" not in capsys.readouterr().out
    assert "pronoun: length differs" in names["weights"] and "mine" in names["likelihood"]["with syntax"]


def test_a_step_that_departs_from_corefkit_gets_a_note(capsys):
    run((r"mention\.words\.lower\(\)", "mention.kind"))
    assert re.search("✗.*Our rule gives corefkit's entities", capsys.readouterr().out)


@pytest.fixture(scope="module")
def primer():
    return run()


@pytest.mark.parametrize("slip", [{"gender": "female"}, {"number": "plural"}, {"kind": "Person"}, {"pronoun": "pl"}])
def test_a_fact_in_another_spelling_is_refused(primer, slip):
    with pytest.raises(ValueError, match=f"The {next(iter(slip))} of 'Ann' must be one of"):
        primer["Mention"](**{"words": "Ann", "sentence": 0, "kind": "person", "gender": "f"} | slip)


@given(st.lists(st.tuples(st.sampled_from(["m", "f", ""]), st.booleans()), max_size=12))
def test_no_entity_has_two_genders(primer, typed):
    story = [primer["Mention"]("Al", m // 3, "person", gender, pronoun) for m, (gender, pronoun) in enumerate(typed)]
    for system in primer["contenders"].values():
        assert all(
            {story[m].gender for m in entity} & {"m", "f"} != {"m", "f"} for entity in primer["resolve"](story, *system)
        )
