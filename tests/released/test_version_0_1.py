"""The notebooks and the docs' examples of version 0.1, taken from its commit, against today's package."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from corefkit import write
from corefkit.batch import runner
from corefkit.cli import main
from corefkit.formats.brackets import format_tree
from corefkit.text import obstacle

COMMIT = "9e5c63c"
PAGES = ["usage", "scoring", "formats", "corpora", "languages", "batch"]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def released(tmp_path_factory, lacking, sample):
    """A folder with that version's notebooks and docs, and with the files that its examples name."""
    folder, root = tmp_path_factory.mktemp("released"), Path(__file__).parents[2]
    listed = subprocess.run(
        ["git", "ls-tree", "-r", "--name-only", COMMIT, "notebooks", "docs"], cwd=root, capture_output=True
    )
    if listed.returncode:
        lacking(f"this checkout lacks the commit {COMMIT}")
    for name in listed.stdout.decode().split():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(subprocess.check_output(["git", "show", f"{COMMIT}:{name}"], cwd=root))
    files = "my/files/a.conllu my/folder/a.conll corpus/a.conll gold/a.conll dev.conllu key.conll old.conll new.conll"
    for name in [*files.split(), "response.conll", "response.jsonl"]:
        write(folder / name, sample.train, response=True)
    for place in ("my/parses", "parses"):
        (folder / place).mkdir()
        for document in (a.document for a in sample.train):
            trees = "\n".join(format_tree(sentence.tree) for sentence in document.sentences)
            (folder / place / f"{document.name}.ptb").write_text(trees, encoding="utf-8")
    (folder / "story.txt").write_text("Ann fed her cat.", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch, runner.own_kernel():
        patch.setenv("COREFKIT_CACHE", str(folder / "cache"))
        patch.setenv("COREFKIT_MIRROR", "")
        yield folder


def test_its_twelve_notebooks_run(released, monkeypatch):
    notebooks = sorted((released / "notebooks").glob("*.ipynb"))
    monkeypatch.setattr(runner, "notebooks", lambda: notebooks)
    seconds = runner.execute_all(released / "executed", {"out": str(released / "tables")}, 2, lambda path: None)
    assert len(seconds) == 12
    cells = [cell for path in (released / "executed").glob("*.ipynb") for cell in runner.read(path).cells]
    said = "".join(o.text for cell in cells for o in cell.get("outputs", []) if o.get("name") == "stderr")
    assert said.count("Warning") == said.count("has no place for these")  # notebook 11 writes entity types to CoNLL
    assert sorted(os.listdir(released / "tables")) == ["scores.csv", "tuning.csv"]


@pytest.mark.parametrize("page", PAGES)
def test_its_python_examples_run(page, released):
    blocks = re.findall(r"```python\n(.*?)```", (released / "docs" / f"{page}.md").read_text("utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        block = block.replace('"gum"', '"sample"').replace('"python3"', repr(runner.KERNEL))
        block = block.replace("Client(threads", 'Client(host="127.0.0.1", dashboard_address=None, threads')
        (released / "example.py").write_text(textwrap.dedent(block), encoding="utf-8")
        done = subprocess.run([sys.executable, "example.py"], cwd=released, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES[:3])
def test_its_commands_run(page, released, monkeypatch):
    monkeypatch.chdir(released)
    lines = re.findall(r"(?m)^corefkit (.*)", (released / "docs" / f"{page}.md").read_text("utf-8"))
    lines = [line for line in lines if re.match("train|resolve|score|convert", line)]
    assert lines
    for line in lines:
        if "text-model" not in line or not obstacle("en"):
            assert main(shlex.split(line.replace(" gum ", " sample "), comments=True)) == 0, line
