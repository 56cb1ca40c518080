"""Today's code against the stored results. After a change that is meant, `make notebooks` renews them."""

import csv
import json
from pathlib import Path

import pytest
from corefkit.study.settings import Settings

from corefkit.corpora import NAMES
from corefkit.errors import Unavailable
from tests.firing import firing_counts

ROOT = Path(__file__).parents[2]
FLOORS = {"gum": (77.0, 78.5), "qurana": (68.5, 68.5), "mmc": (77.0, 77.0), "openboek": (56.0, 56.0)}


@pytest.fixture
def studies(lacking):
    def of(name):
        try:
            return Settings(corpora=(name,)).available()
        except Unavailable as error:
            lacking(str(error))

    return of


@pytest.mark.parametrize("name", [*NAMES, "sample"])
def test_each_feature_fires_as_often_as_stored(name, studies):
    stored = json.loads((ROOT / "tests" / "stored" / "feature_counts.json").read_bytes())
    for study in studies(name):
        assert firing_counts(study.split("devtest")) == stored[study.name]


@pytest.mark.parametrize("name", NAMES)
def test_scores_are_those_stored(name, studies):
    (study,) = studies(name)
    with open(ROOT / "docs" / "scores.csv", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["corpus"] == name]
    assert len(rows) >= 42
    for row in rows:
        result = study.result(row["system"], row["split"])
        assert result.mentions(row["mention_type"]) == int(row["mentions"])
        assert result.f(row["mention_type"]) == pytest.approx(float(row["f"]), abs=0.2), row


@pytest.mark.parametrize("name", NAMES)
def test_scores_reach_their_floors(name, studies):
    (study,) = studies(name)
    base, synt, best = (study.result(system).f() for system in ("base", "base+synt", "best"))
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
