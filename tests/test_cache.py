"""The cache is never wrong, keeps what an edit cannot have changed, and does not grow for ever."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import grimp
import pytest

from corefkit import corpora, evaluate, load_corpus, write
from corefkit.support import cache, source
from corefkit.support.errors import CorefkitWarning, held_warnings, warn
from corefkit.text import first_use, obstacle
from tests.tracing import files_not_keyed_on

DAY = 24 * 60 * 60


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
    monkeypatch.setattr(cache, "_generation", lambda part: "other code")
    assert ask("a") == 5


def test_a_cached_result_repeats_its_warnings():
    for compute in (lambda: warn("look out"), pytest.fail):
        with pytest.warns(CorefkitWarning, match="look out"):
            cache.cached("a", compute)


def test_an_edit_during_the_work_stores_nothing(monkeypatch, tmp_path):
    cache.cached("a", lambda: monkeypatch.setattr(source, "AT_IMPORT", {}))
    assert not (tmp_path / "cache").exists()


def test_a_corpus_is_described_as_the_manifest_is_now(monkeypatch):
    entry = corpora.manifest()["gum"]._replace(files=())
    monkeypatch.setattr("corefkit.corpora.gum.read", lambda folder: corpora.Splits([], [], [], {}))
    for description in ("old", "new"):
        monkeypatch.setattr(corpora, "manifest", {"gum": entry._replace(description=description)}.copy)
        assert load_corpus("gum").description == description


@pytest.fixture
def own_corpus(sample, tmp_path):
    with held_warnings():  # of what the format has no place for
        write(tmp_path / "mine.conll", sample.train[:2])
    return tmp_path / "mine.conll"


@pytest.mark.slow
def test_a_part_holds_all_that_it_imports():
    """Also within functions. Files that keep entries import more, to make keys and tables: the next test has those."""
    graph = grimp.build_graph("corefkit", cache_dir=None)
    keeping = ("experiment/", "text/first_use.py", "beyond/encoder/pretrained.py")

    def module(file):
        return f"corefkit/{file}".removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    for part in source.PARTS.keys() - {"all"}:
        files = [file for file in source.files_of(part) if file.endswith(".py")]
        importers = [module(file) for file in files if not file.startswith(keeping)]
        imported = set().union(*map(graph.find_modules_directly_imported_by, importers))
        assert imported - set(map(module, files)) == {"corefkit"}, part  # for its version, which every key has


@pytest.mark.slow
def test_a_part_holds_all_that_runs_for_its_entries(own_corpus):
    with files_not_keyed_on() as outside:
        corpus = load_corpus(own_corpus, "en")
        evaluate(["singletons", "string-match", "base+synt", "luo04", "best"], corpus)
    assert outside == {"corpora": set(), "paper": set(), "beyond": set()}


@pytest.mark.slow
def test_a_part_holds_all_that_runs_on_first_use(lacking, monkeypatch):
    if reason := obstacle("en"):
        lacking(reason)
    monkeypatch.setattr(first_use, "CORPUS", "sample")
    with files_not_keyed_on() as outside:
        first_use.for_plain_text("string-match")
    assert outside == {"first-use": set(), "beyond": set()}


WORK = """
import pathlib, corefkit
from corefkit.support.cache import cached

def entries():
    return {entry: entry.stat().st_mtime_ns for entry in pathlib.Path("cache").glob("runs/*/*")}

def do(name, work):
    before, result = entries(), work()
    if entries().items() - before.items():
        print(name)
    return result

corpus = do("corpus", lambda: corefkit.load_corpus("mine.conll", "en"))
do("paper", lambda: corefkit.evaluate({"x": corefkit.make_system("base+synt", log_alpha=-0.8)}, corpus))
do("best", lambda: corefkit.evaluate(["best"], corpus))
do("vectors", lambda: cached("a text", list, "vectors"))
do("other", lambda: cached("anything", list))
"""


@pytest.mark.slow
def test_an_edit_throws_away_only_what_it_can_change(own_corpus, tmp_path):
    shutil.copytree(source.FOLDER, tmp_path / "corefkit")

    def computed_after_editing(*patterns, added=b"# edited\n"):
        for pattern in patterns:
            file = min((tmp_path / "corefkit").glob(pattern))
            file.write_bytes(file.read_bytes() + added)
        variables = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", WORK], cwd=tmp_path, env=variables, text=True).split()

    assert computed_after_editing() == ["corpus", "paper", "best", "vectors", "other"]
    assert computed_after_editing("display/*.py", "batch/*.py", "cli/*.py", "study/*.py", "teaching/*.py") == ["other"]
    assert computed_after_editing("beyond/ranker.py") == ["best", "other"]
    assert computed_after_editing("features/binding.py") == ["paper", "best", "other"]
    assert computed_after_editing("languages/*.gz", added=b"\0") == ["corpus", "paper", "best", "other"]


@pytest.fixture
def generation(tmp_path):
    """Call it with a name and the days since its last use, to get a folder of runs/ with an entry in it."""
    cache.cached("first", list)
    (entry,) = (tmp_path / "cache").glob("runs/*/*")

    def make(name, days):
        folder = tmp_path / "cache" / "runs" / name
        folder.mkdir(exist_ok=True)
        (folder / ("0" * 32)).write_bytes(entry.read_bytes())
        os.utime(folder, (time.time() - days * DAY,) * 2)
        return folder

    cache._prune.cache_clear()  # as in a new process
    return make


def test_two_spare_generations_of_each_part_are_kept_for_a_week(generation):
    kept = [generation(f"paper-{days:016}", days) for days in (1, 2)]
    kept += [
        generation(f"corpora-{6:016}", 6),
        generation(f"{6:016}", 6),
        generation(cache._generation("vectors"), 400),
    ]
    removed = [generation(f"paper-{3:016}", 3), generation(f"corpora-{8:016}", 8), generation(f"{8:016}", 8)]
    cache.cached("new", list)
    assert [folder for folder in kept + removed if folder.exists()] == kept


def test_reading_a_generation_keeps_it_from_another_checkout(generation, monkeypatch):
    ours = generation(cache._generation("all"), 30)
    cache.cached("first", pytest.fail)
    monkeypatch.setattr(cache, "_generation", lambda part: f"{part}-{0:016}")
    cache.cached("new", list)
    assert ours.exists()


def test_pruning_leaves_what_corefkit_did_not_write(generation, tmp_path):
    mixed, named, linked = generation("a" * 16, 30), generation("mine", 30), generation("../corpora", 30)
    (mixed.parent / ("b" * 16)).symlink_to(linked)
    own = [mixed / "notes.txt", mixed / ("1" * 32), mixed / ("2" * 32) / "metrics", mixed.parent / ("c" * 16)]
    for file in own:
        file.parent.mkdir(exist_ok=True)
        file.write_text("the user's own " * 10, encoding="utf-8")
    for path in (mixed, own[-1]):
        os.utime(path, (0, 0))
    cache.cached("new", list)
    assert all(file.exists() for file in [*own, named / ("0" * 32), linked / ("0" * 32)])
    assert not (mixed / ("0" * 32)).exists()


def test_several_can_prune_at_once(generation):
    old = [generation(f"{number:016}", 30) for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(cache._prune.__wrapped__, [old[0].parent] * 4))
    cache.cached("new", list)
    assert not any(folder.exists() for folder in old)
    assert cache.is_cached("first")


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
