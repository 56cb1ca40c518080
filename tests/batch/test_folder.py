"""The results folder never loses a user's file."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from corefkit.batch.folder import results_folder
from corefkit.corpora.selection import files_in
from corefkit.support.errors import CorefkitError, CorefkitWarning
from tests.batch.runs import RUN, contents, put, run, run_released

OLD = {"scores.csv": "old", "notebooks/05.ipynb": "old", "responses/a/test/key.conll": "old"}
NEW = {"scores.csv": "new", "notebooks/05.ipynb": "new", "figures/gains.pdf": "new"}


def results(out):
    return {name: text for name, text in contents(out).items() if name != "run.json" and not name.startswith("kept-")}


def rerun(out):
    """Gives the folder with what was in the way."""
    with pytest.warns(CorefkitWarning, match="in the way") as said:
        run(out, NEW)
    (kept,) = out.glob("kept-*")
    assert str(kept) in str(said[0].message)
    return kept


def fail(out, content="failed"):
    with results_folder(out, []) as folder:
        put(folder.staging, {"notebooks/05.ipynb": json.dumps({"cells": [content], "metadata": {}})})
        return folder.keep_failed(folder.staging / "notebooks/05.ipynb")


def test_a_rerun_replaces_and_removes_its_own_files_only(tmp_path):
    run(tmp_path, OLD)
    put(tmp_path, {"notebooks/mine.ipynb": "mine"})
    fail(tmp_path)
    fail(tmp_path, "failed again")
    run(tmp_path, NEW)
    assert results(tmp_path) == {**NEW, "notebooks/mine.ipynb": "mine"}
    assert {path.name for path in tmp_path.iterdir()} == {"figures", "notebooks", "run.json", "scores.csv"}
    assert json.loads((tmp_path / "run.json").read_bytes())["files"] == sorted(NEW)


def test_the_results_of_other_notebooks_stay_and_stay_on_record(tmp_path):
    others = {"notebooks/06.ipynb": "old", "notebooks/07.ipynb": "old", "figures/other.pdf": "old"}
    with results_folder(tmp_path, []) as folder:
        put(folder.staging, {**OLD, **others, "figures/dropped.pdf": "old"})
        folder.publish({**RUN, "notebooks": dict.fromkeys(["05.ipynb", "06.ipynb", "07.ipynb"], "stamp")})
    put(tmp_path, edited := {"notebooks/07.ipynb": "edited"})
    with results_folder(tmp_path, [*NEW, "figures/dropped.pdf"], spared=["notebooks", "figures"]) as folder:
        assert folder.stamps_left_alone() == {"06.ipynb": "stamp", "07.ipynb": None}
        put(folder.staging, NEW)
        folder.publish(RUN)
    assert results(tmp_path) == {**NEW, **others, **edited}
    assert contents(rerun(tmp_path)) == edited
    assert results(tmp_path) == NEW


@pytest.mark.parametrize("name", [*OLD, "run.json", "failed.ipynb"])
def test_a_changed_file_is_kept(name, tmp_path):
    run(tmp_path, OLD)
    fail(tmp_path)
    put(tmp_path, changed := {name: contents(tmp_path)[name] + " "})
    assert contents(rerun(tmp_path)) == changed
    assert results(tmp_path) == NEW


@pytest.mark.parametrize("name", [*NEW, "run.json", "failed.ipynb", "figures", "scores.csv/mine"])
def test_a_users_file_or_folder_in_the_way_is_kept(name, tmp_path):
    put(tmp_path, {name: "mine"})
    assert contents(rerun(tmp_path)) == {name: "mine"}
    assert results(tmp_path) == NEW


@pytest.mark.parametrize("record", [{"files": ["thesis.tex"]}, {**RUN, "versions": {}, "files": ["thesis.tex"]}, []])
def test_another_programs_record_is_not_believed(record, tmp_path):
    put(tmp_path, {"run.json": json.dumps(record), "thesis.tex": "mine"})
    assert contents(rerun(tmp_path)) == {"run.json": json.dumps(record)}


def test_a_record_does_not_reach_outside_its_folder(tmp_path):
    run_released(tmp_path / "out", {"../thesis.tex": "mine", str(tmp_path / "notes"): "mine"})
    assert list(contents(rerun(tmp_path / "out"))) == ["run.json"]


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
@pytest.mark.parametrize("dangling", [False, True])
@pytest.mark.parametrize("name", ["scores.csv", "run.json", "notebooks", "responses/a"])
def test_a_link_is_kept_and_not_followed(name, dangling, tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    run(out, OLD)
    elsewhere.mkdir()
    moved = (out / name).rename(elsewhere / "moved")
    (out / name).symlink_to(tmp_path / "nowhere" if dangling else moved)
    before = contents(elsewhere)
    assert (rerun(out) / name).is_symlink()
    assert contents(elsewhere) == before
    assert results(out).items() >= NEW.items()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_result_stays_private(tmp_path):
    run(tmp_path, OLD)
    for name in ("scores.csv", "notebooks"):
        (tmp_path / name).chmod(0o700)
    run(tmp_path, NEW)
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in ("scores.csv", "notebooks")} == {0o700}


def test_a_failed_notebook_keeps_the_one_that_was_edited(tmp_path):
    put(tmp_path, {"failed.ipynb": "mine"})
    with pytest.warns(CorefkitWarning, match="in the way"):
        assert json.loads(fail(tmp_path).read_bytes())["cells"] == ["failed"]
    assert [contents(kept) for kept in tmp_path.glob("kept-*")] == [{"failed.ipynb": "mine"}]


def test_a_folder_without_checksums_is_kept_once(tmp_path):
    run_released(tmp_path, OLD)
    before = contents(tmp_path)
    kept = rerun(tmp_path)
    run(tmp_path, NEW)
    assert (contents(kept), results(tmp_path)) == (before, NEW)


@pytest.mark.filterwarnings("ignore:.*in the way")
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("earlier", [run, run_released])
def test_a_failure_at_any_step_of_publishing_leaves_the_earlier_results_whole(earlier, fault, tmp_path, monkeypatch):
    def failing(operation, step, steps):
        def attempt(*arguments, **options):
            if next(steps) == step:
                raise fault
            return operation(*arguments, **options)

        return attempt

    for step in itertools.count():
        out, steps = tmp_path / str(step), itertools.count()
        earlier(out, OLD)
        put(out, {"notebooks/05.ipynb": "edited", "figures": "mine"})
        before = contents(out)
        with results_folder(out) as folder, monkeypatch.context() as patch:
            put(folder.staging, NEW)
            for name in ("write_bytes", "mkdir", "rename", "chmod"):
                patch.setattr(Path, name, failing(getattr(Path, name), step, steps))
            try:
                folder.publish(RUN)
                break
            except (CorefkitError, KeyboardInterrupt) as error:
                said = str(error)
        if isinstance(fault, OSError):
            (aside,) = out.glob("unpublished-*")
            assert "No space left" in said and str(aside) in said and results(aside) == NEW
            shutil.rmtree(aside)
        assert contents(out) == before and not list(out.glob("kept-*"))
    assert next(steps) <= step and step > 15
    assert results(out) == NEW


KILLED = """
import os, pathlib, sys, warnings
from corefkit.batch.folder import results_folder
warnings.simplefilter("ignore")
steps = int(sys.argv[2])
def die(event, _):
    global steps
    if event in ("os.rename", "os.remove") and (steps := steps - 1) < 0:
        os._exit(9)
with results_folder(pathlib.Path(sys.argv[1]), []) as folder:
    for name in ("scores.csv", "only-here.csv"):
        (folder.staging / name).write_bytes(b"killed")
    sys.addaudithook(die)
    folder.publish({run})
"""


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*in the way")
@pytest.mark.parametrize("earlier", [run, run_released])
def test_a_run_killed_at_any_step_of_publishing_does_not_block_the_next(earlier, tmp_path):
    for step in range(100):
        out = tmp_path / str(step)
        earlier(out, OLD)
        status = subprocess.run([sys.executable, "-c", KILLED.format(run=RUN), out, str(step)]).returncode
        assert files_in(out) == []
        assert len({text for name, text in results(out).items() if not name.startswith(".")}) <= 1
        run(out, NEW)
        assert results(out) == NEW
        assert earlier is run or list(contents(out).values()).count("old") == len(OLD)
        if status != 9:
            break
    assert status == 0 and step > 6


def test_a_second_run_stops_and_leaves_the_first_alone(tmp_path):
    with results_folder(tmp_path, NEW) as folder:
        put(folder.staging, NEW)
        for _ in range(2):
            with pytest.raises(CorefkitError, match="another run is writing here"):
                run(tmp_path, OLD)
        folder.publish(RUN)
    assert results(tmp_path) == NEW


def test_what_a_killed_run_left_is_cleared_and_its_lookalikes_are_not(tmp_path):
    mine = dict.fromkeys([".unfinished-thoughts/draft.part", ".unfinished-x", ".a.part"], "mine")
    put(tmp_path, {**mine, f".unfinished-{'0' * 32}/scores.csv": "left"})
    run(tmp_path, NEW)
    assert results(tmp_path) == {**NEW, **mine}


@pytest.mark.filterwarnings("ignore:.*in the way")
@pytest.mark.parametrize("out", ["results", "some/other name", "train", "."])
def test_results_inside_a_corpus_are_never_part_of_it(out, tmp_path):
    put(tmp_path, dict.fromkeys(["a.conll", "responses/survey.conll", "train/b.conll"], "corpus"))
    corpus, out = files_in(tmp_path), tmp_path / out
    assert len(corpus) == 3
    fail(out)
    assert files_in(tmp_path) == corpus
    run_released(out, OLD)
    assert files_in(tmp_path) == corpus
    run(out, {**OLD, **NEW})
    with results_folder(out, []) as folder:
        put(folder.staging, OLD)
        assert files_in(tmp_path) == corpus
        put(out, {"responses/a/test/key.conll": "changed"})
        folder.publish(RUN)
    assert files_in(tmp_path) == corpus
    (out / "run.json").unlink()
    assert [file for file in files_in(tmp_path) if file.suffix == ".conll"] == corpus
