"""The paper's tables, and how tables are shown and written."""

import pandas as pd
import pytest

from corefkit import evaluate, load_corpus
from corefkit.batch import outputs
from corefkit.display import table_view, with_interval
from corefkit.display.tables import sentence
from corefkit.study import paper


@pytest.mark.parametrize("number", [2, 3])
def test_each_total_of_the_paper_is_the_weighted_mean_of_its_row(number):
    table, mentions = paper.table(number), paper.table("types")
    for (title, _), row in table.drop("mentions", level=1, errors="ignore").astype(float).iterrows():
        assert (row * mentions.loc[title]).drop("ALL").sum() / mentions.ALL[title] == pytest.approx(row.ALL, abs=0.11)


def test_the_papers_tables_agree_with_each_other():
    assert paper.table(1).mentions.to_dict() == paper.table("types").ALL.to_dict()
    assert paper.gains("en").tolist() == [0, 1.9, -0.9, 2.8, 1.2] and paper.gains("nl").isna().all()
    assert paper.table(6).F.unstack().diff(axis=1)["base+synt"].round(1).tolist() == [1.4, 0, 1.4]
    counts = paper.table(4)
    assert (counts.events / counts.pronouns).tolist() == pytest.approx(counts.per_pronoun.tolist(), abs=0.03)


def test_our_rows_stand_beside_the_papers_in_their_language():
    ours = pd.DataFrame({"mentions": [1, 2]}, ["Dutch (openboek)", "English (gum)"])
    assert paper.beside(ours, 1).mentions.tolist() == [1, 2, 7008, 11358, 8524]


def test_a_table_is_rounded_for_the_eye():
    frame = pd.DataFrame({"n": [1200, 3], "gain": [-0.04, None], "p": [0.0001, 0.0457]}, ["a", "b"])
    assert table_view(frame).text.split() == "n gain p a 1200 0.0 < 0.001 b 3 – 0.046".split()  # noqa: SIM905
    assert with_interval((1.23, -0.01, 2, 0.5)) == "+1.2 [+0.0, +2.0]"
    assert with_interval((1, -100, 100, 1)) == "+1.0 [too few documents]"
    untested = pd.DataFrame({"gain": [1.0], "low": -100.0, "high": 100.0, "p": 1.0})
    assert table_view(untested).text.split()[4:] == ["1.0", "–", "–", "–"]


def test_text_stays_text(tmp_path):
    frame = pd.DataFrame({"<b>x": ["<b>x" * 20]}, index=["<b>x"])
    for html in (view._repr_html_() for view in (sentence("<b>x"), table_view(frame, "<b>x"))):
        assert "<b>x" not in html and "&lt;b&gt;x" in html and "mathjax_ignore" in html
    outputs.write_table(tmp_path, "t.csv", pd.DataFrame({"a": ["=SUM(1)"], "b": -1.5}).set_index("a"))
    assert (tmp_path / "t.csv").read_text(encoding="utf-8") == "a,b\n'=SUM(1),-1.5\n"


def test_scores_csv_names_the_samples_languages_and_has_no_row_without_mentions(tmp_path):
    corpora = [load_corpus("sample", code) for code in ("ar", "zh")]
    results = [(corpus, evaluate(["singletons"], corpus, "test")) for corpus in corpora]
    outputs.write_scores(tmp_path, results)
    written = pd.read_csv(tmp_path / "scores.csv").set_index(["corpus", "split", "mention_type"])
    assert written.mentions.min() > 0 and len(written) < 10
    entities, mentions = sum(len(a.entities) for a in corpora[1].test), written.mentions["sample-zh", "test", "ALL"]
    assert written.f["sample-zh", "test", "ALL"] == round(100 * entities / mentions, 4)
