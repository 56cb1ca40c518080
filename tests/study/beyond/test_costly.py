"""The costly studies on the sample, and their stored results on GUM."""

from dataclasses import replace

import pytest
from corefkit.study.beyond import costly, ladder
from corefkit.study.beyond.findings import Findings
from corefkit.study.settings import Settings

from corefkit.formats import write
from corefkit.splitters import last_quarter


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COREFKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield Settings().sample("en")


@pytest.fixture(scope="module")
def findings(study):
    return Findings.of(study)


def test_the_studies_meet_in_the_full_system(study, findings):
    full = study.result("base+synt").f()
    assert findings.column("groups", "with")["binding, added last"] == full
    assert findings.column("splits", "with")["the devtest"] == full
    assert list(findings.column("learning", "base+synt").values())[-1] == full
    for name in ("syntax", "groups", "entities", "splits"):
        for row in findings.rows[name]:
            assert row["gain"].difference == pytest.approx(row["with"] - row["without"])


def test_what_is_written_is_read_and_marked_as_stored(findings, tmp_path):
    findings.write(tmp_path / "stored.json")
    stored = Findings.read(tmp_path / "stored.json")
    assert stored.title == f"stored run on {findings.title}"
    assert stored.column("syntax")["best"] == pytest.approx(findings.column("syntax")["best"], abs=1e-4)
    assert list(stored.column("learning", "best")) == sorted(findings.column("learning", "best"))


def test_the_stored_run_has_the_studies_of_this_code(findings):
    stored = Findings.read()
    assert list(stored.rows) == list(findings.rows)
    for name in ("syntax", "groups", "entities", "splits"):
        assert stored.frame(name).index.equals(findings.frame(name).index)
    assert all(stored.rows.values())


@pytest.mark.parametrize("count", range(1, 10))
def test_the_fourth_quarter_is_the_devtest(count, sample):
    documents = [replace(sample.train[0], date=str(day), source=source) for source in "ab" for day in range(count)]
    quarters = costly.quarters(documents)
    assert quarters.count(4) == len(last_quarter(documents)[1])
    assert quarters[:count] == sorted(quarters[count:])
    assert set(quarters) <= {1, 2, 3, 4}


def test_the_steps_of_the_ladder_add_up(study):
    steps = ladder.steps([study])
    assert sum(gain.difference for gain in steps["step"][1:]) == pytest.approx(steps["F"].iloc[-1] - steps["F"].iloc[0])
    assert len(study.resolver("best").reranker_.forest.roots) > 0  # the ranker's step left the cached model whole


def test_one_training_document_leaves_out_the_studies_that_need_more(study, tmp_path):
    for split in ("train", "dev"):
        (tmp_path / split).mkdir()
        write(tmp_path / split / "one.conll", study.split("train" if split == "train" else "devtest")[:1])
    findings = Findings.of(Settings(corpus=str(tmp_path), language="en").available()[0])
    assert not findings.rows["sources"]
    assert len(findings.rows["learning"]) == 1
    assert set(findings.summary()["verdict"]) == {"no clear difference"}
