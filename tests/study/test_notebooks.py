"""Each notebook alone under papermill, the rules for what is stored, and the sweep of docs/batch.md."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from corefkit.batch import runner

NOTEBOOKS = runner.notebooks()
each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


def papermill(notebook, folder, *options, **variables):
    """From an empty cache, in a folder of its own, with no corpus to be had."""
    variables = {"COREFKIT_CACHE": str(folder / "cache"), "COREFKIT_MIRROR": "", **variables}
    command = [sys.executable, "-m", "papermill", notebook, "out.ipynb", "--kernel", runner.KERNEL, *options]
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module", autouse=True)
def kernel():
    with runner.own_kernel():
        yield


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """Two at a time, and without spaCy: an entry of None in sys.modules makes a package look absent."""
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text("import sys\nsys.modules['spacy'] = None\n", encoding="utf-8")
    folders = [tmp_path_factory.mktemp(notebook.stem) for notebook in NOTEBOOKS]
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(lambda notebook, folder: papermill(notebook, folder, PYTHONPATH=str(site)), NOTEBOOKS, folders)
        return dict(zip(NOTEBOOKS, zip(runs, folders, strict=True), strict=True))


@each_notebook
def test_it_runs_alone_on_the_sample(notebook, alone):
    done, folder = alone[notebook]
    assert done.returncode == 0, done.stderr[-3000:]
    outputs = [output for cell in runner.read(folder / "out.ipynb").cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    said = str(outputs)
    assert ("This is not the reproduction" in said) == bool({"corpus", "corpora"} & set(runner.declared(notebook)))
    assert notebook.stem != "11_your_own" or "Skipped: this needs spaCy" in said


@each_notebook
def test_what_is_stored(notebook):
    code = [cell for cell in runner.read(notebook).cells if cell.cell_type == "code"]
    assert sum("parameters" in runner.tags(cell) for cell in code) == 1
    assert all(cell.execution_count for cell in code), "run `make notebooks`"
    assert not any(cell.outputs for cell in code if "quotes-corpus" in runner.tags(cell))
    assert "This is not the reproduction" not in notebook.read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "value", "message"), [("beem", "3", "did you mean beam"), ("beam", "0", "from 1")])
def test_plain_papermill_checks_parameters_too(name, value, message, tmp_path):
    done = papermill(NOTEBOOKS[6], tmp_path, "-p", name, value)
    assert done.returncode != 0
    assert message in done.stderr


def test_the_sweep_in_the_docs(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "batch.md").read_text(encoding="utf-8")
    script = re.search(r"## A sweep.*?```python\n(.*?)```", page, re.DOTALL)[1]
    script = script.replace('"gum"', '"sample"').replace('"python3"', repr(runner.KERNEL))
    assert '"sample"' in script
    subprocess.run([sys.executable, "-m", "corefkit", "notebooks", "notebooks"], cwd=tmp_path, check=True)
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    ranking = pd.read_csv(tmp_path / "sweep" / "ranking.csv")
    assert len(ranking) == 2 * ranking["prior"].nunique() > 2
    assert ranking["cross_validated_f"].is_monotonic_decreasing
    assert not any((pd.read_csv(path)["split"] == "test").any() for path in tmp_path.glob("sweep/*/scores.csv"))
