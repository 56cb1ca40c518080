"""The release's notebooks, examples and public names, taken from its commit, against today's package."""

import io
import os
import pkgutil
import re
import shlex
import subprocess
import sys
import textwrap
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from corefkit import write
from corefkit.batch import runner
from corefkit.cli import main
from corefkit.formats.brackets import format_tree
from corefkit.text import first_use, obstacle
from tests.batch.runs import put
from tests.public import public_names

ROOT = Path(__file__).parents[2]
RELEASE = "ba3f862"
ANNOTATED = """my/files/a.conllu my/folder/a.conll corpus/a.conll gold/a.conll dev.conllu key.conll old.conll new.conll
a.conll b.jsonl key.conllu out.conllu response.conll response.jsonl"""
EXPORT = """[{"id": 7, "data": {"text": "Noor ran."}, "annotations": [{"result": [
{"id": "a", "type": "labels", "value": {"start": 0, "end": 4}}]}]}]"""
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def archive(lacking):
    command = ["git", "archive", "--format=zip", RELEASE, "notebooks", "docs", "README.md"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        lacking(f"this checkout lacks the commit {RELEASE}")
    return zipfile.ZipFile(io.BytesIO(done.stdout))


@pytest.fixture(scope="module")
def cache_folder(tmp_path_factory):
    """It has no corpora. The tests share it, since they ask for much the same fits."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def released(archive, cache_folder, tmp_path, monkeypatch):
    """The working folder, with the release's notebooks and docs."""
    archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFKIT_CACHE", str(cache_folder))
    monkeypatch.setenv("COREFKIT_MIRROR", "")
    return tmp_path


@pytest.fixture
def pages(released, sample, lacking):
    """Their texts by their paths. The files that their examples name are there too."""
    if reason := obstacle("en"):
        lacking(reason)
    paths = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]
    texts = {path.as_posix(): path.read_text("utf-8") for path in paths}
    for name in ANNOTATED.split():
        write(name, sample.train, response=True)
    for document in (annotated.document for annotated in sample.train):
        trees = "\n".join(format_tree(sentence.tree) for sentence in document.sentences)
        put(released, {f"{place}/{document.name}.ptb": trees for place in ("my/parses", "parses")})
    put(released, dict.fromkeys(["story.txt", "my/texts/a.txt"], "Ann fed her cat."))
    (table,), (answer,) = (blocks(texts["docs/annotations.md"], language) for language in ("csv", "text"))
    put(released, {"mentions.csv": table, "answer.txt": answer, "export.json": EXPORT})
    put(released, {"texts/kite.txt": "Noor folded her kite. She took it home."})
    return texts


def blocks(page, language):
    return [textwrap.dedent(block) for block in re.findall(rf"(?s)```{language}\n(.*?)```", page)]


def test_its_notebooks_run(released):
    import papermill  # noqa: F401  (two threads that import it at once can find it half made)

    def stderr(source):
        target = released / "executed" / source.name
        runner.execute(source, target, {"out": "tables", "seeds": 1})
        outputs = [output for cell in runner.read(target).cells for output in cell.get("outputs", [])]
        return "".join(output.text for output in outputs if output.get("name") == "stderr")

    notebooks = sorted(released.glob("notebooks/*.ipynb"), reverse=True)  # the long ones first
    with runner.own_kernel(), ThreadPoolExecutor(2) as pool:
        assert list(pool.map(stderr, notebooks)) == [""] * 16
    assert {"scores.csv", "tuning.csv"} <= set(os.listdir("tables"))


def test_its_python_examples_run(pages):
    """Those of one page are one script, with the sample in the place of GUM. One process runs them all."""
    scripts = {name: "\n".join(blocks(page, "python")) for name, page in pages.items() if "```python" in page}
    assert len(scripts) == 17
    lines = ["import runpy, corefkit.text.first_use", "corefkit.text.first_use.CORPUS = 'sample'"]
    for name, script in scripts.items():
        script = script.replace('"gum"', '"sample"').replace('"python3"', repr(runner.KERNEL))
        script = script.replace("Client(threads", 'Client(host="127.0.0.1", dashboard_address=None, threads')
        script = script.replace("in [1, 20]", "in [1]").replace("in [True, False]", "in [False]")  # a short sweep
        Path(f"{name}.py").write_text(script, encoding="utf-8")
        lines.append(f"runpy.run_path('{name}.py', run_name='__main__')")
    with runner.own_kernel():
        done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]


def test_its_commands_run(pages, monkeypatch):
    """Left out are those of `encoder`, and those that read what an earlier `reproduce` or recipe wrote."""
    monkeypatch.setattr(first_use, "CORPUS", "sample")
    shell = "".join(block for page in pages.values() for block in blocks(page, "sh"))
    lines = re.findall(r"(?m)^(?:\.venv/bin/)?corefkit ((?:train|resolve|score|convert|analyse|notebooks) .*)", shell)
    lines = [line for line in dict.fromkeys(lines) if not re.search(r"encoder|results/|key\.jsonl", line)]
    assert len(lines) > 20
    for line in lines:
        line = line.replace("analyse gum", "analyse key.conll").replace(" gum ", " sample ")
        line = line.replace("notebooks notebooks", "notebooks copies")
        assert main(shlex.split(line, comments=True)) == 0, line


def test_its_public_names_are_there(released):
    names = public_names(released / "docs")
    assert len(names) > 100
    assert [name for name in names if pkgutil.resolve_name(name) is None] == []
