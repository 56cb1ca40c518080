"""Today's code against the stored results. After a change that is meant, `make notebooks` renews them."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest

from corefkit import evaluate
from corefkit.batch.outputs import names_of, write_scores
from corefkit.corpora import NAMES, load_corpus
from corefkit.systems import SYSTEMS
from tests.firing import firing_counts

ROOT = Path(__file__).parents[2]
FLOORS = {"gum": (77.0, 78.5), "qurana": (68.5, 68.5), "mmc": (77.0, 77.0), "openboek": (56.0, 56.0)}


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
    write_scores(tmp_path, [(corpus, evaluate(SYSTEMS, corpus, split)) for split in ("devtest", "test")])
    stored = pd.read_csv(ROOT / "docs" / "scores.csv").query("corpus == @name").reset_index(drop=True)
    assert len(stored) >= 42
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "scores.csv"), stored, atol=0.2)


@pytest.mark.parametrize("name", NAMES)
def test_scores_reach_their_floors(name, real_corpus):
    base, synt, best = evaluate(["base", "base+synt", "best"], real_corpus(name)).table().ALL
    assert base >= FLOORS[name][0]
    assert synt >= FLOORS[name][1]
    assert best >= (81.5 if name == "gum" else synt)


def test_the_readme_gives_the_stored_scores():
    with open(ROOT / "docs" / "scores.csv", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if (row["split"], row["mention_type"]) == ("devtest", "ALL")]
    f = {(row["corpus"], row["system"]): f"{float(row['f']):.1f}" for row in rows}
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    for name in NAMES:
        (line,) = (line for line in lines if line.startswith(f"| `{name}`"))
        assert line.split(" | ")[1:4] == [f[name, system] for system in ("base", "base+synt", "best")]
