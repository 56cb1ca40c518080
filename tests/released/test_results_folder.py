"""A results folder that the release wrote. Never write it again: it stands for those that users have.

It is from `corefkit reproduce --corpus sample --notebook none -p seeds 1 -p systems base,base+synt`.
"""

import json
import zipfile

import pytest

from corefkit.cli import main
from corefkit.support.files import written_in
from tests.batch.runs import contents, put
from tests.stored_answers import STORED

AGAIN = "reproduce --corpus sample --notebook none -p seeds 1 -p systems base,base+synt --jobs 1 --out"


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    with zipfile.ZipFile(STORED / "results-ba3f862.zip") as archive:
        archive.extractall(tmp_path / "results")
    return tmp_path / "results"


@pytest.mark.slow
def test_a_new_run_takes_it_as_its_own_and_loses_nothing(results):
    before = contents(results)
    assert written_in(results).keys() == before.keys()
    mine = {"notes.txt": "Mine.", "responses/sample/devtest/mine.conll": "Mine too."}
    put(results, mine)
    assert main([*AGAIN.split(), str(results)]) == 0
    after = contents(results)
    assert after.keys() == written_in(results).keys() | mine.keys()
    assert after.keys() >= before.keys() and after.items() >= mine.items()
    old, new = (json.loads(files["run.json"]) for files in (before, after))
    assert new.keys() >= old.keys() and new["stamp"] != old["stamp"]
    for name in ("scores.csv", "held_out.csv", "gains.csv"):
        assert after[name].startswith(before[name].partition("\n")[0])


@pytest.mark.slow
def test_a_file_that_was_changed_since_is_kept(results, capsys):
    put(results, {"scores.csv": "Mine."})
    assert main([*AGAIN.split(), str(results)]) == 0
    (kept,) = results.glob("kept-*")
    assert str(kept) in capsys.readouterr().err
    assert contents(kept) == {"scores.csv": "Mine."}
