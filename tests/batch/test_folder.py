"""The results folder never loses a user's file."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from corefkit.batch.folder import results_folder
from corefkit.corpora.layout import files_in
from corefkit.support.errors import CorefkitError, CorefkitWarning
from corefkit.support.files import clear_parts, replacing
from tests.batch.runs import RUN, contents, leave_part, put, run, run_released

OLD = {"scores.csv": "old", "notebooks/05.ipynb": "old", "responses/a/test/key.conll": "old"}
NEW = {"scores.csv": "new", "notebooks/05.ipynb": "new", "figures/gains.pdf": "new"}


def results(out):
    return {name: text for name, text in contents(out).items() if name != "run.json" and not name.startswith("kept-")}


def assert_refused(out, path, cause=""):
    before = contents(out)
    with pytest.raises(CorefkitError, match=re.escape(f"{path} {cause}")), results_folder(out, NEW):
        pytest.fail("the work began")
    assert contents(out) == before


def fail(out, content="failed"):
    with results_folder(out, []) as folder:
        put(folder.staging, {"notebooks/05.ipynb": content})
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
    assert_refused(tmp_path, tmp_path / "notebooks/07.ipynb", "has changed")
    (tmp_path / "notebooks/07.ipynb").unlink()
    run(tmp_path, NEW)
    assert results(tmp_path) == NEW


@pytest.mark.parametrize("name", [*OLD, "run.json", "failed.ipynb"])
def test_a_changed_file_stops_the_run(name, tmp_path):
    run(tmp_path, OLD)
    fail(tmp_path)
    put(tmp_path, {name: contents(tmp_path)[name] + " "})
    assert_refused(tmp_path, tmp_path / name, "has changed")


@pytest.mark.parametrize("name", [*NEW, "run.json", "failed.ipynb", "figures"])
def test_a_users_file_of_the_same_name_stops_the_run(name, tmp_path):
    put(tmp_path, {name: "mine"})
    assert_refused(tmp_path, tmp_path / name)


def test_a_users_folder_of_the_same_name_stops_the_run(tmp_path):
    put(tmp_path, {"scores.csv/mine": "mine"})
    assert_refused(tmp_path, tmp_path / "scores.csv")


@pytest.mark.parametrize("record", [{"files": ["thesis.tex"]}, {**RUN, "versions": {}, "files": ["thesis.tex"]}, []])
def test_another_programs_record_is_not_believed(record, tmp_path):
    put(tmp_path, {"run.json": json.dumps(record), "thesis.tex": "mine"})
    assert_refused(tmp_path, tmp_path / "run.json", "is not the result")


@pytest.mark.filterwarnings("ignore:.*a copy is in")
def test_a_record_does_not_reach_outside_its_folder(tmp_path):
    run_released(tmp_path / "out", {"../thesis.tex": "mine", str(tmp_path / "notes"): "mine"})
    run(tmp_path / "out", NEW)
    assert (tmp_path / "thesis.tex").exists() and (tmp_path / "notes").exists()


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
@pytest.mark.parametrize("dangling", [False, True])
@pytest.mark.parametrize("name", ["scores.csv", "run.json", "notebooks", "responses/a"])
def test_a_link_is_neither_replaced_nor_followed(name, dangling, tmp_path):
    run(tmp_path / "out", OLD)
    moved = (tmp_path / "out" / name).rename(tmp_path / "moved")
    (tmp_path / "out" / name).symlink_to(tmp_path / "nowhere" if dangling else moved)
    assert_refused(tmp_path / "out", tmp_path / "out" / name, "is a link")


@pytest.mark.parametrize("name", ["scores.csv", "responses/a/test/key.conll", "figures/gains.pdf"])
def test_a_change_during_the_run_loses_neither_the_file_nor_the_run(name, tmp_path):
    run(tmp_path, OLD)
    with results_folder(tmp_path, []) as folder:
        put(folder.staging, NEW)
        put(tmp_path, {name: "mine"})
        with pytest.raises(CorefkitError, match=re.escape(str(tmp_path / name))) as refusal:
            folder.publish(RUN)
    aside = Path(str(refusal.value).rpartition("The finished run is in ")[2])
    assert results(aside) == NEW
    shutil.rmtree(aside)
    assert results(tmp_path) == {**OLD, name: "mine"}


def test_a_failed_notebook_gives_way_to_one_made_during_the_run(tmp_path):
    with results_folder(tmp_path, []) as folder:
        put(tmp_path, {"failed.ipynb": "mine"})
        put(folder.staging, {"05.ipynb": "failed"})
        kept = folder.keep_failed(folder.staging / "05.ipynb")
    assert (contents(tmp_path)["failed.ipynb"], contents(tmp_path)[kept.name]) == ("mine", "failed")


@pytest.mark.parametrize("finished", [True, False])
def test_a_folder_without_checksums_is_copied_once(finished, tmp_path):
    if finished:
        run_released(tmp_path, OLD)
    put(tmp_path, {"failed.ipynb": '{"output_path": "/results/.unfinished-8zchhby5/notebooks/05.ipynb"}'})
    before = contents(tmp_path)
    with pytest.warns(CorefkitWarning, match="a copy is in") as said:
        run(tmp_path, NEW)
    run(tmp_path, NEW)
    (kept,) = tmp_path.glob("kept-*")
    assert str(kept) in str(said[0].message)
    assert contents(kept).items() >= before.items()
    assert results(tmp_path) == NEW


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
@pytest.mark.filterwarnings("ignore:.*a copy is in")
@pytest.mark.parametrize("earlier", [run, run_released])
def test_a_run_killed_at_any_step_of_publishing_does_not_block_the_next(earlier, tmp_path):
    for step in range(100):
        out = tmp_path / str(step)
        earlier(out, OLD)
        status = subprocess.run([sys.executable, "-c", KILLED.format(run=RUN), out, str(step)]).returncode
        assert files_in(out) == []
        run(out, NEW)
        assert results(out) == NEW
        assert earlier is run or any(contents(kept).items() >= OLD.items() for kept in out.glob("kept-*"))
        if status != 9:
            break
    assert status == 0 and step > 10


def test_a_second_run_stops_and_leaves_the_first_alone(tmp_path):
    with results_folder(tmp_path, NEW) as folder:
        put(folder.staging, NEW)
        for _ in range(2):
            with pytest.raises(CorefkitError, match="another run is writing here"):
                run(tmp_path, OLD)
        folder.publish(RUN)
    assert results(tmp_path) == NEW


def test_what_a_killed_run_left_is_cleared_and_its_lookalikes_are_not(tmp_path):
    mine = [".unfinished-thoughts/draft.part", ".unfinished-homework/notebooks/01_a.ipynb", ".unfinished-x", ".a.part"]
    mine = dict.fromkeys([*mine, f".{'0' * 32}.part"], "mine")
    left = [f".unfinished-{'0' * 32}/scores.csv", ".unfinished-8zchhby5/responses/gum/test/key.conll"]
    put(tmp_path, {**mine, **dict.fromkeys(left, "left")})
    for name in mine:
        os.utime(tmp_path / name, (0, 0))
    leave_part(tmp_path)
    run(tmp_path, NEW)
    assert results(tmp_path) == {**NEW, **mine}


def test_the_next_writer_clears_a_killed_ones_part(tmp_path):
    left = leave_part(tmp_path)
    put(tmp_path, {"model": "whole"})
    assert not left.exists()


def test_a_part_in_a_shared_cache_stays_while_its_writer_may_live(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path))
    dead = leave_part(tmp_path / "runs")
    unknown = [dead.with_name(f".00000000{dead.name[9:]}"), dead.with_name(f".{'0' * 32}.part")]  # another machine's
    for path in unknown:
        path.touch()
    with replacing(tmp_path / "entry") as live:
        live.touch()
        clear_parts(tmp_path, deep=True)
        assert set(tmp_path.rglob("*.part")) == {live, *unknown}
    for path in unknown:
        os.utime(path, (0, 0))
    clear_parts(tmp_path, deep=True)
    assert list(contents(tmp_path)) == ["entry"]


@pytest.mark.filterwarnings("ignore:.*a copy is in")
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
        put(out, {"scores.csv": "changed"})
        with pytest.raises(CorefkitError, match="The finished run is in"):
            folder.publish(RUN)
    assert files_in(tmp_path) == corpus
    (out / "run.json").unlink()
    assert [file for file in files_in(tmp_path) if file.suffix == ".conll"] == corpus
