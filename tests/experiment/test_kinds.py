"""Errors by kind, and what correcting them is worth."""

from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corefkit import Partition, compare, read, write
from corefkit.document import Annotated, Document, Mention, Sentence, Token
from corefkit.experiment.analysis import changes, genre
from corefkit.metrics import score
from corefkit.scoring.kinds import KINDS

pytestmark = pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")


def side(entity_at):
    """From a dict of spans, or of single words, to entities."""
    spans = {span if isinstance(span, tuple) else (span, span + 1): entity for span, entity in entity_at.items()}
    mentions = sorted((Mention((span,)) for span in spans), key=Mention.position)
    document = Document("d", (Sentence((Token("w"),) * 20),), tuple(mentions))
    return [Annotated(document, Partition.from_labels(spans[m.pieces[0]] for m in mentions))]


KEY = {(0, 2): "a", 2: "a", 3: "a", 4: "b", 5: "b"}


@pytest.mark.parametrize(
    ("kind", "response", "mentions"),
    [
        ("wrong span", {1: "a", 2: "a", 3: "a", 4: "b", 5: "b"}, 1),
        ("missing mention", {2: "a", 3: "a", 4: "b", 5: "b"}, 1),
        ("extra mention", KEY | {9: "a"}, 1),
        ("missing entity", {(0, 2): "a", 2: "a", 3: "a"}, 2),
        ("extra entity", KEY | {8: "c", 9: "c"}, 2),
        ("divided entity", KEY | {(0, 2): "c"}, 1),
        ("conflated entity", KEY | {4: "a", 5: "a"}, 2),
    ],
)
def test_one_error_of_each_kind_is_worth_all_that_is_lost(kind, response, mentions):
    result = compare(side(KEY), {"r": side(response)})
    table, lost = result.error_kinds("r"), [100 - result.table(metric).ALL["r"] for metric in ("ceafm", "conll")]
    assert table.loc[kind].tolist() == pytest.approx([1, mentions, *lost]) and min(lost) > 0
    assert not table.drop(kind).any(axis=None)


spans = st.builds(lambda start, length: (start, start + length), st.integers(0, 9), st.integers(1, 2))
sides = st.dictionaries(spans, st.integers(0, 3), max_size=14)


@given(sides, sides, st.booleans())
def test_correcting_every_kind_gives_the_key_and_no_kind_loses_a_mention(key, response, drop):
    assume(len(key) > len({*key.values()}) if drop else key)  # a key with nothing to score is refused
    (answer,) = compare(side(key), {"r": side(response)}, drop_singletons=drop)._answers["r"]
    diagnosis, true = answer.diagnosis, answer.key.entities
    assert Partition(diagnosis.corrected([])) == Partition(answer.entities)
    assert Partition(diagnosis.corrected(KINDS)) == Partition(true)
    assert bool(diagnosis.errors) == (Partition(answer.entities) != Partition(true))
    for kind in KINDS if not diagnosis.stands_for else ["wrong span"]:
        assert score(true, diagnosis.corrected([kind])).ceafm.recall >= score(true, answer.entities).ceafm.recall


def test_what_the_second_mended_and_broke():
    first, second = KEY | {3: "c", 8: "a", 9: "b"}, {(0, 2): "a", 2: "a", 3: "a", 4: "b", 7: "a", 9: "b"}
    table = changes(*compare(side(KEY), {1: side(first), 2: side(second)})._answers.values())
    assert table[table.any(axis=1)].T.to_dict("list") == {
        "missing mention": [0, 1],
        "extra mention": [1, 1],
        "divided entity": [1, 0],
        "any kind": [2, 2],
    }


def test_types_are_derived_from_a_files_trees_or_tags(sample, tmp_path):
    write(tmp_path / "key.conll", sample.devtest, response=True)
    true = compare(sample.devtest, {"r": sample.devtest}).mentions()
    with_trees, tagged = (read(tmp_path / "key.conll", trees=trees) for trees in (True, False))
    assert compare(with_trees, {"r": with_trees}).mentions().equals(true)
    found = compare(tagged, {"r": tagged}).mentions()
    assert pytest.approx(true.PRO, rel=0.05) == found.PRO and found.PRE == 0  # "each other" needs a tree
    assert abs(found.NAM - true.NAM) <= true.PRE


@pytest.mark.parametrize(("name", "expected"), [("bc/cctv/00/a", "bc"), ("GUM_news_x", "news"), ("story_1", "")])
def test_a_genre_from_a_name(name, expected):
    (annotated,) = side(KEY)
    assert genre(replace(annotated, document=replace(annotated.document, name=name))) == expected


def test_an_interval_does_not_depend_on_which_response_comes_first():
    def documents(*entities):
        return [replace(a, document=replace(a.document, name=str(n))) for n, (a,) in enumerate(map(side, entities))]

    few, many = {2: "a", 3: "a"}, KEY | dict.fromkeys(range(8, 19), "c")
    result = compare(documents(*[KEY] * 4), {"a": documents(few, few, many, KEY), "b": documents(KEY, many, few, KEY)})
    there, back = result.change("b", "a").gain(), result.change("a", "b").gain()
    assert there == pytest.approx((-back.gain, -back.high, -back.low, back.p)) and there.gain
