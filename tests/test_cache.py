"""The cache is never wrong, is private, and does not grow for ever."""

import os
import shutil
import stat
import subprocess
import sys
from itertools import count

import pytest

from corefkit import corpora, evaluate, load_corpus, make_system
from corefkit.features import binding, entity
from corefkit.languages import english
from corefkit.resolver import MaxentResolver
from corefkit.support import cache, source
from corefkit.support.errors import CorefkitWarning, warn


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))


def test_an_entry_belongs_to_its_key_and_is_computed_again_if_damaged(tmp_path):
    values = count()

    def ask(key):
        return cache.cached(key, lambda: next(values))

    assert [ask("a"), ask("a"), ask("b"), ask(None), ask(None)] == [0, 0, 1, 2, 3]
    for entry in (tmp_path / "cache").rglob("output.pkl"):
        entry.write_bytes(entry.read_bytes()[:-9])
    assert [ask("a"), ask("a")] == [4, 4]


def test_a_folder_that_fails_between_finding_an_entry_and_loading_it_only_costs_the_work(monkeypatch):
    def deleted(*_):
        raise FileNotFoundError

    cache.cached("a", lambda: "stored")
    monkeypatch.setattr(type(cache._entries()), "__call__", deleted)
    assert cache.cached("a", lambda: "anew") == "anew"


def test_a_cached_result_repeats_its_warnings():
    for compute in (lambda: warn("look out"), pytest.fail):
        with pytest.warns(CorefkitWarning, match="look out"):
            cache.cached("a", compute)


def test_an_edit_during_the_work_stores_nothing(monkeypatch, tmp_path):
    cache.cached("a", lambda: monkeypatch.setattr(source, "FILES", {}))
    assert not list(tmp_path.rglob("output.pkl"))


def test_a_corpus_is_described_as_the_manifest_is_now(monkeypatch, spying):
    entry = corpora.manifest()["gum"]._replace(files=())
    monkeypatch.setattr("corefkit.corpora.gum.read", lambda folder: ([], [], [], {}))
    for description in ("old", "new"):
        monkeypatch.setattr(corpora, "manifest", {"gum": entry._replace(description=description)}.copy)
        assert load_corpus("gum").description == description


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_nobody_else_can_read_the_entries_and_none_are_loaded_that_others_could_write(tmp_path):
    cache.cached("a", lambda: "mine")
    (folder,) = (tmp_path / "cache").iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    folder.chmod(0o777)
    with pytest.warns(CorefkitWarning, match="is not yours alone"):
        assert cache.cached("a", lambda: "anew") == "anew"
    folder.chmod(0o700)
    folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    assert not cache.is_cached("a")


def test_the_oldest_entries_make_room(monkeypatch, spying, tmp_path):
    for key in "abc":
        cache.cached(key, lambda: bytes(10_000))
    oldest = min(tmp_path.rglob("output.pkl"), key=lambda entry: entry.stat().st_mtime_ns)
    os.utime(oldest, (0, 0))
    monkeypatch.setattr(cache, "LIMIT", "25K")
    cache._make_room.cache_clear()  # as in a new process
    cache.cached("d", list)
    assert not oldest.exists() and sum(map(cache.is_cached, "abcd")) == 3


PATCHES = {
    "function": lambda patch: patch.setattr(binding, "_commanding", lambda m1, m2: None),
    "code": lambda patch: patch.setattr(binding._commanding, "__code__", (lambda m1, m2: None).__code__),
    "constant": lambda patch: patch.setattr(entity, "SIZES", ("", "1", "many")),
    "table": lambda patch: patch.setitem(entity.FEATURES, "entity_size", lambda e, m: "any"),
    "inherited method": lambda patch: patch.setattr(MaxentResolver, "fit", fit_on_half, raising=False),
    "behind a memo": lambda patch: patch.setitem(english.PRONOUNS, "she", english.PRONOUNS["they"]),
}


def fit_on_half(self, documents, jobs):
    return super(MaxentResolver, self).fit(documents[::2])


@pytest.mark.slow
@pytest.mark.parametrize("patch_first", [True, False])
@pytest.mark.parametrize("name", PATCHES)
def test_a_patch_takes_effect_and_never_meets_the_cache(name, patch_first, sample):
    system = make_system("base+synt", log_alpha=-0.8)
    clean = system.unfitted().fit(sample.train).state()

    def fitted():
        return evaluate({"x": system}, sample, seeds=2, jobs=1 + (not patch_first)).models["x"]["devtest", 0].state()

    assert patch_first or fitted() == clean
    with pytest.MonkeyPatch.context() as patch, pytest.warns(CorefkitWarning, match="has been replaced"):
        PATCHES[name](patch)
        assert fitted() != clean
    assert not source.change() and fitted() == clean


UNDONE = """
from unittest import mock
from corefkit.features import candidates
from corefkit.support import source

with mock.patch.object(candidates, "candidates", print):
    import corefkit.protocol.reading
print(source.change())
"""


def test_a_patch_counts_for_as_long_as_a_module_that_imported_it_holds_it():
    assert "corefkit.protocol.reading has been replaced" in subprocess.check_output(
        [sys.executable, "-c", UNDONE], text=True
    )


WORK = """
from corefkit.support.cache import cached
cached("a", lambda: print("all"))
cached("a", lambda: print("part"), ("features/",))
"""


@pytest.mark.slow
def test_an_edit_of_code_or_data_discards_what_depends_on_it(tmp_path):
    shutil.copytree(source.FOLDER, tmp_path / "corefkit")

    def computed_after_editing(*names):
        for file in (tmp_path / "corefkit" / name for name in names):
            file.write_bytes(file.read_bytes() + b"\n")
        variables = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", WORK], cwd=tmp_path, env=variables, text=True).split()

    assert computed_after_editing() == ["all", "part"]
    assert computed_after_editing() == []
    assert computed_after_editing("languages/english_words.json.gz") == ["all"]
    assert computed_after_editing("features/binding.py") == ["all", "part"]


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
