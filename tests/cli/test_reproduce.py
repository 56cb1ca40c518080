"""`reproduce` and `notebooks`, as a user runs them."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from corefkit import read, score_corpus, write
from corefkit.batch import runner
from corefkit.batch.folder import results_folder
from corefkit.cli import main
from corefkit.files import PENDING, write_atomically
from corefkit.systems import SYSTEMS
from tests.batch.runs import RUN, leave_part

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


def reproduce(folder, *arguments, **variables):
    """From an empty cache, with no corpus to be had."""
    variables = {"COREFKIT_CACHE": str(folder / "cache"), "COREFKIT_MIRROR": "", **variables}
    command = [sys.executable, "-m", "corefkit", "reproduce", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8")


def scores(results):
    with open(results / "scores.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def assert_responses_give_the_scores(results):
    totals = [row for row in scores(results) if row["mention_type"] == "ALL"]
    assert totals
    for row in totals:
        folder = results / "responses" / row["corpus"] / row["split"]
        key, response = ([a.entities for a in read(folder / f"{name}.conll")] for name in ("key", row["system"]))
        assert 100 * score_corpus(key, response).ceafm.f1 == pytest.approx(float(row["f"]), abs=1e-3)


def test_a_wheel_reproduces_on_the_sample_anywhere(tmp_path):
    """Offline, in a folder with an awkward name, for a user whose own Python kernel is broken."""
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", *install, ROOT], check=True)
    assert (tmp_path / "site" / "corefkit" / "bundled" / "data_manifest.yaml").is_file()
    kernel = tmp_path / "jupyter" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text('{"argv": ["absent"], "display_name": "x", "language": "python"}', "utf-8")
    folder = tmp_path / "my {café}"
    folder.mkdir()
    done = reproduce(folder, PYTHONPATH=str(tmp_path / "site"), JUPYTER_PATH=str(tmp_path / "jupyter"))
    assert done.returncode == 0, done.stderr
    results = folder / "results"
    report = (results / "report.html").read_text(encoding="utf-8")
    assert "This is not the reproduction" in done.stderr
    assert report.index("This is not the reproduction") < report.index("<h2")
    assert "<b>inconclusive</b></td>" in report
    assert "<b>holds</b></td>" not in report
    assert not re.search('src="(?!data:)', report)
    assert all((results / link).is_file() for link in re.findall('href="([^"#]+)"', report))
    assert len(list(results.glob("notebooks/*.html"))) == len(list(results.glob("notebooks/*.ipynb"))) == 12
    assert list(scores(results)[0]) == ["corpus", "language", "split", "system", "mention_type", "mentions", "f"]
    assert {row["system"] for row in scores(results)} == set(SYSTEMS)
    assert {row["split"] for row in scores(results)} == {"devtest", "test"}
    assert_responses_give_the_scores(results)
    run = json.loads((results / "run.json").read_bytes())
    assert list(run["not_run"]) == ["gum", "qurana", "mmc", "openboek"]
    assert run["corpora"]["sample"]["checksums"]


def test_an_ace_release(ace_release, tmp_path):
    release = ["--corpus", ace_release.path, "--extra-train", ace_release.earlier, "--test", ace_release.evaluation]
    done = reproduce(tmp_path, *release, "--trees", ace_release.trees)
    assert done.returncode == 0, done.stderr
    assert "licensed" in done.stderr
    assert {(row["language"], row["split"]) for row in scores(tmp_path / "results")} == {
        (language, split) for language in ("en", "ar", "zh") for split in ("devtest", "test")
    }
    assert_responses_give_the_scores(tmp_path / "results")


def test_a_users_corpus_with_changed_settings(sample, tmp_path):
    """In a language without a profile, and without entity types or dates."""
    for name, documents in {"train": sample.train, "dev": sample.devtest[:1], "test": sample.test}.items():
        write(tmp_path / "=my <b>corpus" / name / "all.conll", documents, response=True)
    options = ["--corpus", "=my <b>corpus", "--language", "xx", "--out", "out", "-p", "beam", "3"]
    done = reproduce(tmp_path, *options, "-p", "systems", "base,string-match")
    assert done.returncode == 0, done.stderr
    found = {(row["split"], row["system"]) for row in scores(tmp_path / "out")}
    assert found == {("devtest", "base"), ("devtest", "string-match")}
    assert json.loads((tmp_path / "out" / "run.json").read_bytes())["settings"]["beam"] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-p", "baem", "3"], "did you mean beam?"),
        (["-p", "beam", "wide"], "whole number"),
        (["-p", "systems", "+synt"], "one or more of"),
        (["--corpus", "gum"], "gum"),
        (["--corpus", "gmu"], "did you mean gum?"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(arguments, message, tmp_path):
    done = reproduce(tmp_path, *arguments)
    assert done.returncode == 1
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "results").exists()


@pytest.fixture
def run_one_cell(monkeypatch, tmp_path):
    def run(code, *options):
        cells = [nbformat.v4.new_markdown_cell("# Trial"), *map(nbformat.v4.new_code_cell, ["x = 1", code])]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": runner.STORED_KERNEL})
        runner.write(tmp_path / "07_trial.ipynb", notebook)
        monkeypatch.setattr(runner, "notebooks", lambda: [tmp_path / "07_trial.ipynb"])
        arguments = ["--corpus", "sample", "--language", "zh", "--jobs", "1", "--out", str(tmp_path / "out")]
        return main(["reproduce", *arguments, "-p", "systems", *(options or ["base"])])

    return run


@pytest.mark.parametrize("code", ["1 / 0", "import sys; sys.exit(0)", "import os; os._exit(1)"])
def test_a_failure_names_the_notebook_and_the_cell(code, run_one_cell, tmp_path, capsys):
    with results_folder(tmp_path / "out", []) as folder:
        (folder.staging / "scores.csv").write_text("earlier", encoding="utf-8")
        folder.publish(RUN)
    assert run_one_cell(code) == 1
    assert f"07_trial.ipynb, cell 3 (`{code}`)" in capsys.readouterr().err
    assert {path.name for path in (tmp_path / "out").iterdir()} == {PENDING, "failed.ipynb", "run.json", "scores.csv"}
    assert (tmp_path / "out" / "scores.csv").read_text(encoding="utf-8") == "earlier"


def test_a_rerun_replaces_its_own_files_and_no_others(run_one_cell, tmp_path, capsys, monkeypatch):
    assert run_one_cell("x", "base") == 0
    (tmp_path / "out" / "notes.txt").write_text("mine", encoding="utf-8")
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    left = leave_part(tmp_path / "cache" / "runs" / "of-other-code")
    assert run_one_cell("x", "singletons") == 0
    assert not left.exists()
    assert {path.stem for path in (tmp_path / "out").rglob("*.conll")} == {"key", "singletons"}
    assert (tmp_path / "out" / "notes.txt").exists()
    (tmp_path / "out" / "run.json").unlink()
    assert run_one_cell("x") == 1
    assert "would be lost" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["scores.csv", "report.html", "notebooks/07_trial.html", "responses/sample/devtest/base.conll"]
)
def test_a_file_in_the_way_stops_the_run_before_anything_is_fitted(name, run_one_cell, tmp_path, capsys):
    write_atomically(tmp_path / "out" / name, "mine")
    assert run_one_cell("x") == 1
    said = capsys.readouterr().err
    assert f"{tmp_path / 'out' / name} is not the result of an earlier run" in said
    assert "fitting" not in said


def test_notebooks_are_copied_but_never_over_a_students_work(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in runner.notebooks()]
    (tmp_path / "02_metrics.ipynb").write_text("my answers", encoding="utf-8")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / "02_metrics.ipynb").read_text(encoding="utf-8") == "my answers"
    assert "is kept" in capsys.readouterr().err
