"""Today's code against the stored results. After a change that is meant, `make notebooks` renews them."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from corefkit import compare, evaluate, read
from corefkit.batch import runner
from corefkit.batch.outputs import GAINS, gain_rows, names_of, write_responses, write_scores
from corefkit.batch.parameters import Parameters
from corefkit.corpora import NAMES, load_corpus
from corefkit.display import with_interval
from corefkit.study import design, encoder, headline
from corefkit.systems import SYSTEMS
from tests.firing import firing_counts

ROOT = Path(__file__).parents[2]
FLOORS = {"gum": (77.0, 78.5), "qurana": (68.5, 68.5), "mmc": (77.0, 77.0), "openboek": (56.0, 56.0)}
ON_QUARTERS = {"narc": 83.0, "democrat": 67.3, "korkor": 63.2, "korkor-overt": 69.4}  # the floors of `base`


@pytest.mark.parametrize("name", [*NAMES, "sample"])
def test_each_feature_fires_as_often_as_stored(name, real_corpus):
    stored = json.loads((ROOT / "tests" / "stored" / "feature_counts.json").read_bytes())
    corpora = [load_corpus(name, code) for code in ("en", "ar", "zh")] if name == "sample" else [real_corpus(name)]
    for corpus in corpora:
        assert firing_counts(corpus.devtest) == stored[names_of(corpora)[corpus.title]]


@pytest.mark.parametrize("name", NAMES)
def test_scores_are_those_stored(name, real_corpus, tmp_path):
    """Within 0.2, since another build of a library may round otherwise."""
    corpus = real_corpus(name)
    write_scores(
        tmp_path, [(corpus, evaluate(SYSTEMS, corpus, split)) for split in ("devtest", "test")[: 1 + bool(corpus.test)]]
    )
    stored = pd.read_csv(ROOT / "docs" / "scores.csv").query("corpus == @name").reset_index(drop=True)
    assert len(stored) >= 21
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "scores.csv"), stored, atol=0.2)


SHORT = pytest.mark.xfail(reason="on the two novels of this devtest, `base` falls short of its floor", strict=True)


@pytest.mark.parametrize("name", [pytest.param(name, marks=[SHORT] * (name == "openboek")) for name in FLOORS])
def test_scores_reach_their_floors(name, real_corpus):
    base, synt, best = evaluate(["base", "base+synt", "best"], real_corpus(name)).table().ALL
    assert base >= FLOORS[name][0]
    assert synt >= FLOORS[name][1]
    assert best >= (81.5 if name == "gum" else synt)


@pytest.mark.parametrize("name", ON_QUARTERS)
def test_base_reaches_its_floor_on_quarters(name, real_corpus):
    assert design.held_out(real_corpus(name), Parameters()).table().ALL["base"] >= ON_QUARTERS[name]


@pytest.mark.parametrize("name", ON_QUARTERS)
def test_the_gains_on_quarters_are_those_stored(name, real_corpus):
    result = design.held_out(corpus := real_corpus(name), Parameters())
    found = pd.DataFrame(gain_rows(name, corpus, "quarters", result, ("base", "base+synt")), columns=GAINS)
    stored = pd.read_csv(ROOT / "docs" / "gains.csv").query("corpus == @name and splits == 'quarters'")
    pd.testing.assert_frame_equal(found, stored.reset_index(drop=True), atol=0.2)


def test_the_page_of_results_gives_the_stored_scores():
    scores = pd.read_csv(ROOT / "docs" / "scores.csv").query("split == 'devtest' and mention_type == 'ALL'")
    f, lines = scores.set_index(["corpus", "system"]).f, (ROOT / "docs" / "results.md").read_text("utf-8").splitlines()
    for name in NAMES:
        (line,) = (line for line in lines if line.startswith(f"| `{name}`"))
        assert line.split(" | ")[1:4] == [f"{f[name, system]:.1f}" for system in ("base", "base+synt", "best")]


def test_the_docs_give_the_stored_figures_of_the_encoder_and_of_plain_text():
    study, results = encoder.stored(), (ROOT / "docs" / "results.md").read_text(encoding="utf-8").replace("`", "")
    f, conll = study["scores"].ALL, study["plain text"].CoNLL
    gain = with_interval(study["syntax, ALL"].loc["encoder", ["gain", "low", "high"]], 2)
    assert f"reaches {f['encoder']:.1f}, and syntax adds only {gain}" in results
    assert [name for name, score in conll.items() if f"| {name} | {score:.1f} |" not in results] == []


@pytest.mark.parametrize("page", ["README.md", "docs/results.md"])
def test_the_results_lead_with_the_whole_table_of_the_stored_gains(page):
    table = headline.from_gains(pd.read_csv(ROOT / "docs" / "gains.csv").itertuples(index=False))
    assert table.shape == (9, 4) and "not run" not in table.to_numpy()
    rows = [line for line in (ROOT / page).read_text(encoding="utf-8").splitlines() if line.startswith("| ")]
    assert rows[1:10] == [f"| {' | '.join([*labels, *row])} |" for labels, row in table.iterrows()]


def test_the_readme_gives_the_reports_mean_gain():
    (cell,) = (cell for cell in runner.read(runner.notebooks()[0]).cells if "in findings(runs)" in cell.source)
    mean = re.search(r"the mean gain from syntax is .*? points", cell.outputs[1].data["text/plain"])[0]
    assert mean in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_docs_give_the_figures_of_notebook_12():
    cells = runner.read(ROOT / "notebooks" / "12_which_features.ipynb").cells
    (cell,) = (cell for cell in cells if "def in_words" in cell.source)
    explored, blind, litbank = (re.findall(r"\S+ \[.*?\]", output.data["text/plain"]) for output in cell.outputs)
    results = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    assert all(f"| {overall} | {pronouns} |" in results for overall, pronouns in (explored, blind, litbank))


@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
@pytest.mark.parametrize("name", ON_QUARTERS)
def test_the_response_files_hold_discontinuous_and_empty_mentions_too(name, real_corpus, tmp_path):
    result = evaluate(["string-match"], corpus := real_corpus(name))
    write_responses(tmp_path, corpus, "devtest", {"mine": result.responses["string-match"]["devtest", 0]})
    again = compare(read(tmp_path / "key.conll"), {"string-match": read(tmp_path / "mine.conll")})
    assert (again.mentions().ALL, *again.table().ALL) == (result.mentions().ALL, *result.table().ALL)
