"""`by`, `changes`, `comparisons` and `to_latex`."""

from dataclasses import replace
from math import nan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from corefkit import CorefkitError, Partition, compare, evaluate, make_system, read, write
from corefkit.display.latex import escaped
from corefkit.document import Mention, Sentence, Token
from corefkit.experiment import Change
from corefkit.formats.mentions import assemble
from corefkit.metrics.significance import share
from corefkit.prepare import anchor
from tests.experiment.test_compare import WORDS, story


def pronoun(m):
    return m.text if m.type == "PRO" else None


@pytest.fixture(scope="module")
def result(sample):
    systems = {"base": make_system("base", log_alpha=-0.8), "match": "string-match", "alone": "singletons"}
    return evaluate(systems, sample, "quarters", seeds=2)


@pytest.fixture
def worked():
    """ "old" gives "her" to Bo, and "new" leaves "he" alone."""
    responses = {"old": [Partition([[0, 1], [2, 3, 4]])], "new": [Partition([[0, 1, 2], [3], [4]])]}
    return compare([story([0, 1, 2], [3, 4])], responses)


def test_a_worked_example(worked):
    assert worked.table(by=pronoun).to_dict("index") == {
        "old": {"he": 100, "her": 0, "she": 100},
        "new": {"he": 0, "her": 100, "she": 100},
    }
    gains = worked.gains("new", over="old", by=pronoun)
    assert list(gains) == ["gain", "low", "high", "p", "mentions"]
    assert (gains.gain.to_dict(), gains.mentions.tolist()) == ({"he": -100, "her": 100, "she": 0}, [1, 1, 1])
    assert worked.changes("new", over="old").to_csv(index=False).splitlines() == [
        "split,seed,document,text,type,sentence,change,mention,system,over",
        "all,0,story,her,PRO,Ann she her,mended,2,new,old",
        "all,0,story,he,PRO,Bo he cat it,broken,4,new,old",
    ]


def test_by_type_gives_the_usual_figures(result):
    types = result.mentions()[lambda counts: counts > 0].index.drop("ALL")
    pd.testing.assert_frame_equal(result.table(by=lambda m: m.type), result.table()[types])
    usual = result.gains("base", "match").loc[types].assign(mentions=result.mentions())
    pd.testing.assert_frame_equal(result.gains("base", "match", by="type"), usual, check_names=False)


def test_by_source_gives_the_figures_of_those_documents(result):
    gains = result.gains("base", "match", by="source")
    for source, part in result.by("source").items():
        assert gains.loc[source].tolist()[:4] == pytest.approx(part.gains("base", "match").loc["ALL"].tolist())


def test_the_function_sees_what_a_feature_sees(result, sample):
    def described(m):
        return m.id, m.text, m.type, m.entity_type, m.role, m.person, m.speaker, m.count, str(m.phrase)

    seen = []
    assert result.table(by=lambda m: seen.append((m.document, m.source, described(m)))).shape == (3, 0)
    documents = sample.train + sample.devtest
    assert sorted(seen) == sorted(
        (a.document.name, a.source, described(m)) for a in documents for m in anchor(a.document)
    )


def test_a_key_from_a_file_gives_what_it_can(sample, tmp_path, worked):
    write(tmp_path / "key.conll", sample.devtest, response=True)
    from_file, prepared = (compare(key, {"a": key}) for key in (read(tmp_path / "key.conll"), sample.devtest))
    assert from_file.mentions(by="role").equals(prepared.mentions(by="role"))
    with pytest.raises(CorefkitError, match="role needs a tree, and story has none"):
        worked.table(by="role")


def test_values_of_any_kind(worked):
    assert worked.mentions(by=lambda m: 5 * m.start).index.tolist() == [0, 5, 10, 15, 20]
    assert worked.mentions(by=lambda m: m.type == "PRO" and "ALL").to_dict() == {"ALL": 3, False: 2}
    assert worked.mentions(by=lambda m: nan if m.start else "").to_dict() == {"": 1}
    assert worked.gains("new", "old", by=lambda m: (m.type, m.start > 2)).loc[("PRO", True), "gain"] == -100
    assert worked.gains("new", "old", by=lambda m: None).empty


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda r: r.table("muc", by=pronoun), "only the metric ceafm"),
        (lambda r: r.table(by=["he"]), "must be a function of a mention"),
        (lambda r: r.table(by="sorce"), "did you mean source"),
        (lambda r: r.table(by=lambda m: [m.text]), "must return a text"),
        (lambda r: r.change("new", "old", "him", by=pronoun), r"no mention the value 'him'; choose from: \['he', "),
        (lambda r: r.gains("new", "old", comparisons=0), "comparisons is 0"),
        (lambda r: r.changes("new", "odl"), "no system 'odl'"),
        (lambda r: r.to_latex("odl"), "no system 'odl'"),
    ],
)
def test_a_mistake_is_named(worked, call, message):
    with pytest.raises(CorefkitError, match=message):
        call(worked)


def net(changes):
    return (changes.change == "mended").sum() - (changes.change == "broken").sum()


partitions = st.lists(st.integers(0, 3), min_size=len(WORDS), max_size=len(WORDS)).map(Partition.from_labels)


@given(st.lists(st.tuples(partitions, partitions, partitions), min_size=1, max_size=3))
def test_mended_less_broken_is_the_gain(documents):
    key, old, new = zip(*documents, strict=True)
    result = compare([story(*entities, name=f"d{n}") for n, entities in enumerate(key)], {"old": old, "new": new})
    changes, gains, mentions = result.changes("new", "old"), result.gains("new", "old").gain.dropna(), result.mentions()
    for type, gain in gains.items():
        rows = changes if type == "ALL" else changes[changes.type == type]
        assert 100 * net(rows) / mentions[type] == pytest.approx(gain)


def test_so_it_is_over_splits_and_seeds(result):
    changes = result.changes("base", over="match")
    assert 100 * net(changes) / 2 / result.mentions().ALL == pytest.approx(result.gains("base", "match").gain.ALL)
    assert all(text in sentence for text, sentence in zip(changes.text, changes.sentence, strict=True))
    assert list(result.changes("base", "base")) == list(changes)


@pytest.mark.parametrize(
    "mention, text, sentence",
    [
        (Mention(((2, 4),)), "! Go", "Oh hi! Go"),
        (Mention(((3, 3),), empty_nodes=("3.1",)), "∅", "Oh hi!"),
        (Mention(((3, 3),), empty_nodes=("0.1",)), "∅", "Go"),
        (Mention(((4, 4),), empty_nodes=("1.1",)), "∅", "Go"),
    ],
)
def test_a_sentence_is_spaced_as_it_was_written(mention, text, sentence):
    tokens = [Token(word, characters=(i, i + len(word))) for word, i in [("Oh", 0), ("hi", 3), ("!", 5), ("Go", 7)]]
    sentences = [Sentence(tuple(tokens[:3])), Sentence(tuple(tokens[3:]))]
    key = assemble("d", sentences, [(Mention(((0, 1),)), 0), (mention, 0)], "f")
    changes = compare([key], {"old": [Partition([[0], [1]])], "new": [key.entities]}).changes("new", "old")
    assert changes[["text", "sentence"]].to_numpy().tolist() == [[text, sentence]]


def change_of(gains, names):
    """Documents of 100 mentions, each of which gains so many."""
    before, after = np.array([[50.0, 100]] * len(gains)), np.array([[50.0 + gain, 100] for gain in gains])
    return Change(before, after, share, tuple(names))


@pytest.mark.parametrize("comparisons", [1, 6])
def test_on_documents_of_one_size_the_tests_are_students_and_welchs(comparisons):
    many, few, again = [3, 5, 1, 4, 6, 2], [0, -2, 3, 1], [1, 1, 0, 3, 2, 2]
    first = change_of(many, "abcdef")
    cases = [
        (first.gain(comparisons), stats.ttest_1samp(many, 0)),
        (first.exceeds(change_of(again, "abcdef"), comparisons), stats.ttest_rel(many, again)),
        (first.exceeds(change_of(few, "wxyz"), comparisons), stats.ttest_ind(many, few, equal_var=False)),
    ]
    for ours, theirs in cases:
        expected = *theirs.confidence_interval(1 - 0.05 / comparisons), min(comparisons * theirs.pvalue, 1)
        assert ours[1:] == pytest.approx(expected)
    assert first.exceeds(change_of([1, 2], "yz"))[1:] == (-100, 100, 1)


def test_two_sources_of_one_result_are_compared_unpaired(result):
    news, stories = (result.change("base", "match", source, by="source") for source in ("news", "story"))
    apart = {source: part.change("base", "match") for source, part in result.by("source").items()}
    gain, low, high, p = news.exceeds(stories)
    assert apart["story"].exceeds(apart["news"]) == pytest.approx((-gain, -high, -low, p))


def test_the_table_of_a_worked_example():
    key = [story([0, 1, 2], [3, 4], name=f"d{n}") for n in range(300)]
    some, none = [Partition([[0, 1], [2, 3, 4]])] * 300, [Partition([[0], [1], [2], [3], [4]])] * 300
    assert compare(key, {"a_1": some, "b": key, "[c]": none}).to_latex(over="a_1").splitlines()[3:] == [
        r"\begin{tabular}{lrrrrr}",
        r"  \toprule",
        r"  System & NAM & NOM & PRE & PRO & ALL \\",
        r"  \midrule",
        r"  Mentions & 600 & -- & -- & 900 & 1,500 \\",
        r"  \midrule",
        r"  a\_1 & 100.0 & -- & -- & 66.7 & 80.0 \\",
        r"  b & 100.0 & -- & -- & 100.0\rlap{$^{*}$} & 100.0\rlap{$^{*}$} \\",
        r"  {[}c{]} & 100.0 & -- & -- & 0.0\rlap{$^{\dagger}$} & 40.0\rlap{$^{\dagger}$} \\",
        r"  \bottomrule",
        r"\end{tabular}",
        r"\caption{Mention F (CEAF-m) in percent. $^{*}$ marks a significant gain over a\_1, and $^{\dagger}$ a "
        r"significant loss ($p < 0.05$).}",
        r"\end{table}",
    ]


def test_the_table_can_give_each_gain_with_its_interval(result, worked):
    lines = result.to_latex("match", intervals=True).splitlines()
    gain, low, high, _ = result.gains("base", "match").loc["ALL"]
    place = next(n for n, line in enumerate(lines) if line.startswith("  base &"))
    assert lines[place + 1].startswith(r"  \quad gain") and lines[place + 1].endswith(rf"& ${gain:+.1f}$ \\")
    assert lines[place + 2].endswith(rf"& [${low:+.1f}$, ${high:+.1f}$] \\")
    assert sum("interval" in line for line in lines) == 2
    assert r"interval & -- & -- & -- & -- & -- \\" in worked.to_latex("old", intervals=True)  # one document
    with pytest.raises(CorefkitError, match="name the system to compare with"):
        result.to_latex(intervals=True)


def test_the_table_under_other_settings(result, sample, worked):
    assert "rlap" not in result.to_latex() + worked.to_latex("old")
    assert "on English (sample), averaged over 2 seeds." in result.by("split")[1].to_latex()
    assert r"System & ALL \\" in result.to_latex("match", "conll")
    assert r"System & he & her & she \\" in worked.to_latex("old", by=pronoun)
    assert r"(my\_texts)" in evaluate(["singletons"], replace(sample, name="my_texts")).to_latex()


def test_every_special_character_is_escaped():
    assert escaped("\\input{x} #$%&_\n~^<>|") == (
        r"\textbackslash{}input\{x\} \#\$\%\&\_ \textasciitilde{}\textasciicircum{}\textless{}\textgreater{}\textbar{}"
    )
