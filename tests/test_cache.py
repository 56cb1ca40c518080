"""The cache is never wrong."""

import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from corefkit.support import cache, source
from corefkit.support.errors import CorefkitWarning, warn


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))


def test_an_entry_belongs_to_its_key_and_its_code(monkeypatch, tmp_path):
    values = count()

    def ask(key):
        return cache.cached(key, lambda: next(values))

    assert [ask("a"), ask("a"), ask("b"), ask(None), ask(None)] == [0, 0, 1, 2, 3]
    for entry in (tmp_path / "cache").glob("runs/*/*"):
        entry.write_bytes(entry.read_bytes()[:-1] + b"!")
    assert ask("a") == 4
    monkeypatch.setattr(cache, "source_digest", lambda: "other code")
    assert ask("a") == 5


def test_a_cached_result_repeats_its_warnings():
    for compute in (lambda: warn("look out"), pytest.fail):
        with pytest.warns(CorefkitWarning, match="look out"):
            cache.cached("a", compute)


def test_an_edit_during_the_work_stores_nothing(monkeypatch, tmp_path):
    cache.cached("a", lambda: monkeypatch.setattr(source, "AT_IMPORT", {}))
    assert not (tmp_path / "cache").exists()


SESSION = """
import pathlib, sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
def run(code):
    shell.run_cell(code).raise_error()

ask = '''
result = corefkit.evaluate({"x": system}, corefkit.load_corpus("sample"), seeds=2, jobs=2)
print("appos" in set(result.models["x"]["devtest", 1].weights().feature))'''
run("%load_ext autoreload\\n%autoreload 2")
run("import corefkit; system = corefkit.make_system('base+synt', log_alpha=-0.8)")
path = pathlib.Path("corefkit/features/apposition.py")
before = path.read_text(encoding="utf-8")
if "first" in sys.argv:
    run(ask)
if "edit" in sys.argv:
    path.write_text(before.replace("    parse = m1.parse\\n", "    return None\\n", 1), encoding="utf-8")
    run(ask)
    path.write_text(before, encoding="utf-8")
"""


@pytest.mark.slow
def test_autoreload_gives_the_new_result_and_poisons_nothing(tmp_path):
    shutil.copytree(source.FOLDER, tmp_path / "corefkit")

    def session(*steps):
        variables = os.environ | {"PYTHONPATH": str(tmp_path), "IPYTHONDIR": str(tmp_path / "ipython")}
        command = [sys.executable, "-c", SESSION, *steps]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.split(), "source was edited" in done.stderr

    assert session("edit") == (["False"], True)
    assert session("first", "edit") == (["True", "False"], True)
    assert session("first") == (["True"], False)
