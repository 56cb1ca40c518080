"""`compare` against worked examples and against `corefkit score`."""

import json
import warnings
from math import nan

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corefkit import CorefkitError, Partition, ace_value, compare, read, score
from corefkit.cli import main
from corefkit.document import Mention as M
from corefkit.document import Sentence, Token
from corefkit.formats.mentions import assemble
from corefkit.support.errors import CorefkitWarning

WORDS = ["Ann", "she", "her", "Bo", "he", "cat", "it"]
TYPES = ["NAM", "PRO", "PRO", "NAM", "PRO", "NOM", "PRO"]


def story(*entities, name="story", typed=True):
    listed = [(M(((i, i + 1),), mention_type=TYPES[i] * typed), n) for n, e in enumerate(entities) for i in e]
    return assemble(name, [Sentence(tuple(map(Token, WORDS[:3]))), Sentence(tuple(map(Token, WORDS[3:])))], listed, "f")


def test_a_types_f_counts_its_mentions_in_the_one_alignment():
    result = compare([story([0, 1, 2], [3, 4])], {"a": [story([0, 1], [2, 3, 4], typed=False)]})
    assert result.table().loc["a"].tolist() == pytest.approx([100, nan, nan, 200 / 3, 80], nan_ok=True)
    (row,) = result.errors("a").itertuples()
    assert (row.document, row.text, row.type, row.kind, row.joined_to) == ("story", "her", "PRO", "conflated", "Bo")
    assert (row.mention, row.distance) == (2, 1)


def test_sides_with_different_mentions():
    result = compare([story([0, 1, 2], [3, 4], [6])], {"a": [story([0, 1], [2], [4, 5], [6])]})
    assert result.table().at["a", "ALL"] == pytest.approx(100 * 2 * 4 / (6 + 6))
    found = result.errors("a")
    assert list(found)[:7] == ["split", "seed", "document", "text", "type", "kind", "joined_to"]
    assert dict(zip(found.text, found.kind, strict=True)) == {"her": "divided", "Bo": "missing", "cat": "extra"}


def test_documents_are_paired_by_name_and_a_lacking_one_is_missed():
    key = [story([0, 1], [3], name="a"), story([0, 2], [5], name="b")]
    with pytest.warns(CorefkitWarning, match="half lacks 1 document"):
        result = compare(key, {"whole": key[::-1], "half": key[1:]})
    assert result.table().ALL.tolist() == pytest.approx([100, 200 / 3])
    assert result.gains("half", over="whole").loc["ALL", "gain":"high"].tolist() == pytest.approx([-100 / 3, -100, 100])


def test_singletons_on_one_side():
    key, response = [story([0, 1], [3])], {"a": [story([0, 1])]}
    with pytest.warns(CorefkitWarning, match="drop_singletons=True"):
        assert compare(key, response).table().at["a", "ALL"] == pytest.approx(80)
    assert compare(key, response, drop_singletons=True).table().at["a", "ALL"] == 100


labellings = st.lists(st.integers(-1, 2), min_size=7, max_size=7)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
@given(st.lists(st.tuples(labellings, labellings, labellings), min_size=1, max_size=4), st.booleans())
def test_it_agrees_with_the_command(tmp_path_factory, documents, drop):
    from contextlib import redirect_stdout
    from io import StringIO

    assume(any(key.count(entity) > drop for key, _, _ in documents for entity in range(3)))
    paths = [tmp_path_factory.getbasetemp() / f"{name}.jsonl" for name in "kab"]
    for side, path in enumerate(paths):
        clusters = [[[[i, i] for i in range(7) if d[side][i] == e] for e in set(d[side]) - {-1}] for d in documents]
        lines = [json.dumps({"doc_key": f"d{n}", "sentences": [WORDS], "clusters": c}) for n, c in enumerate(clusters)]
        path.write_text("\n".join(lines), encoding="utf-8")
    with redirect_stdout(StringIO()) as printed:
        assert main(["score", *map(str, paths), "--json", *["--drop-singletons"] * drop]) == 0
    expected = json.loads(printed.getvalue())
    result = compare(read(paths[0]), {"a": read(paths[1]), "b": read(paths[2])}, drop_singletons=drop)
    for metric in ("ceafm", "blanc", "conll"):
        assert result.table(metric).at["a", "ALL"] == pytest.approx(100 * expected["first"][metric]["f1"])
        assert result.change("b", "a", metric=metric).gain().gain == pytest.approx(
            100 * expected["difference"][metric]["difference"]
        )


def test_partitions_over_different_mentions_are_not_scored_in_silence():
    key, response = story([0], [1, 2]), story([1, 2], [3])
    with pytest.warns(CorefkitWarning, match="matched by their spans.*corefkit.compare"):
        assert score(key.entities, response.entities).muc.f1 == 1
    with pytest.raises(CorefkitError, match="not over the same mentions"):
        score(key.entities, Partition([[0, 1]]))
    with pytest.raises(CorefkitError, match="same mentions"):
        ace_value(key.entities, response.entities, TYPES)
    with pytest.raises(CorefkitError, match="does not hold each mention"):
        compare([key], {"a": [response.entities]})
    with warnings.catch_warnings(action="error"):
        score(key.entities, story([0, 1], [2]).entities)
        score(key.entities, Partition([[0, 1, 2]]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda key: compare("key.conll", {"a": key}), "corefkit.read"),
        (lambda key: compare(key, key), "a dict with labels"),
        (lambda key: compare(key, {"a": "a.conll"}), "must be a list"),
        (lambda key: compare(key, {"ours": key}).gains("our", "ours"), "no system 'our', but 'ours'"),
        (lambda key: compare(key, {"a": key}).table("b3"), "choose from: mentions, muc"),
    ],
)
def test_a_wrong_call_is_explained(call, message):
    with pytest.raises(CorefkitError, match=message):
        call([story([0, 1])])


def test_a_prediction_knows_its_mentions_too(fitted):
    key, other = story([0], [1], [2]), story([0], [1], [3])
    (response,) = fitted("singletons").predict([other])
    with pytest.raises(CorefkitError, match="other mentions"):
        compare([key], {"a": [response]})
    with pytest.warns(CorefkitWarning, match="different mentions"):
        assert score(key.entities, response).ceafm.f1 == pytest.approx(2 / 3)
