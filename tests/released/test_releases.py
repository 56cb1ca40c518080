"""The notebooks and the docs' examples of each release, taken from its commit, against today's package."""

import pkgutil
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
from corefkit.text import first_use, obstacle

ROOT = Path(__file__).parents[2]
RELEASE = "ba3f862"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cache_folder(tmp_path_factory):
    """It has no corpora. The releases share it, since they ask for much the same fits."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def released(cache_folder, tmp_path_factory, lacking, sample):
    """A folder with that version's notebooks and docs, and with the files that its examples name."""
    folder = tmp_path_factory.mktemp("released")
    listed = subprocess.run(
        ["git", "ls-tree", "-r", "--name-only", RELEASE, "notebooks", "docs", "README.md"],
        cwd=ROOT,
        capture_output=True,
    )
    if listed.returncode:
        lacking(f"this checkout lacks the commit {RELEASE}")
    for name in listed.stdout.decode().split():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(subprocess.check_output(["git", "show", f"{RELEASE}:{name}"], cwd=ROOT))
    files = "my/files/a.conllu my/folder/a.conll corpus/a.conll gold/a.conll dev.conllu key.conll old.conll new.conll"
    for name in [*files.split(), "a.conll", "b.jsonl", "key.conllu", "out.conllu", "response.conll", "response.jsonl"]:
        write(folder / name, sample.train, response=True)
    for place in ("my/parses", "parses"):
        (folder / place).mkdir()
        for document in (a.document for a in sample.train):
            trees = "\n".join(format_tree(sentence.tree) for sentence in document.sentences)
            (folder / place / f"{document.name}.ptb").write_text(trees, encoding="utf-8")
    (folder / "story.txt").write_text("Ann fed her cat.", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch, runner.own_kernel():
        patch.setenv("COREFKIT_CACHE", str(cache_folder))
        patch.setenv("COREFKIT_MIRROR", "")
        yield folder


def pages(released):
    return [path.read_text("utf-8") for path in (released / "README.md", *sorted(released.glob("docs/*.md")))]


def test_its_python_examples_run(released):
    """Those of one page are one script, with the sample in the place of GUM."""
    scripts = [re.findall(r"```python\n(.*?)```", page, re.DOTALL) for page in pages(released)]
    scripts = ["\n".join(map(textwrap.dedent, blocks)) for blocks in scripts if blocks]
    assert len(scripts) >= 6
    for script in scripts:
        script = script.replace('"gum"', '"sample"').replace('"python3"', repr(runner.KERNEL))
        script = script.replace("Client(threads", 'Client(host="127.0.0.1", dashboard_address=None, threads')
        if obstacle("en"):
            script = re.sub(r"(?m)^corefkit\.resolve_text.*", "", script)
        script = f"import corefkit.text.first_use\ncorefkit.text.first_use.CORPUS = 'sample'\n{script}"
        (released / "example.py").write_text(script, encoding="utf-8")
        done = subprocess.run([sys.executable, "example.py"], cwd=released, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[-3000:]


def test_its_commands_run(released, monkeypatch):
    """Those of `encoder` are in tests/encoder."""
    monkeypatch.chdir(released)
    monkeypatch.setattr(first_use, "CORPUS", "sample")
    lines = re.findall(r"(?m)^corefkit ((?:train|resolve|score|convert|analyse) .*)", "\n".join(pages(released)))
    assert len(lines) >= 8
    for line in lines:
        if "encoder" not in line and not (re.search("text-model|story", line) and obstacle("en")):
            line = line.replace("analyse gum", "analyse key.conll").replace(" gum ", " sample ")
            assert main(shlex.split(line, comments=True)) == 0, line


def test_its_public_names_are_there(released):
    """Those of each `__all__`, and those that the manual listed."""
    listed = subprocess.check_output(["git", "grep", "-l", "^__all__", RELEASE, "--", "corefkit"], cwd=ROOT, text=True)
    names = []
    for file in listed.split():
        module = file.partition(":")[2].removesuffix(".py").removesuffix("/__init__").replace("released/", "")
        source = subprocess.check_output(["git", "show", file], cwd=ROOT, encoding="utf-8")
        offered = re.search(r"(?s)(?:__all__ = \[|_HOMES = {)(.*?)[]}]", source)[1]
        names += [f"{module.replace('/', '.')}.{name}" for name in re.findall(r'(?<!: )"(\w+)"', offered)]
    table = (released / "docs" / "usage.md").read_text("utf-8").partition("## Public names")[2]
    for module, *offered in (re.findall(r"`([\w.]+)`", row) for row in table.splitlines() if row[:3] == "| `"):
        names += [f"{module}.{name}" for name in offered]
    assert len(names) > 40
    assert [name for name in names if pkgutil.resolve_name(name) is None] == []
