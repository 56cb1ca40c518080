"""What notebooks write into the folder of the parameter `out`."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from corefkit import evaluate, load_corpus, make_system
from corefkit.batch import provenance, tables
from corefkit.batch.outputs import write_scores, write_table
from corefkit.batch.parameters import Parameters
from corefkit.support.errors import CorefkitError, CorefkitWarning

pytestmark = pytest.mark.filterwarnings("error::corefkit.support.errors.CorefkitWarning")


@pytest.fixture(scope="module")
def runs():
    """Two corpora, each with a result on its devtest and on its blind test."""
    sample = load_corpus("sample")
    systems = {"base": make_system("string-match"), "base+synt": make_system("singletons")}  # only the names matter
    corpora = {"all": sample, "people": sample.select(entity_types=["person"])}
    return {(n, split): (c, evaluate(systems, c, split)) for n, c in corpora.items() for split in ("devtest", "test")}


def notebook(out, results, held_out=(), **parameters):
    """As ba3f862's notebook 05 writes, or with `held_out` today's."""
    settings = Parameters.of({"out": str(out), "corpora": "sample", **parameters})
    tuning = pd.DataFrame({"corpus": results[0][0].name, "system": ["base"], "log_alpha": -1.5})
    write_table(settings.out, "tuning.csv", tuning.set_index(["corpus", "system"]))
    write_scores(settings.out, results, held_out=held_out)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.name[0] != "."}


def test_rows_of_the_same_settings_are_collected(runs, tmp_path):
    corpus, result = runs["all", "devtest"]
    notebook(tmp_path, [(corpus, result)], [(corpus, "quarters", result)], seeds=3)
    first = tables.figures(tmp_path / "gains.csv")
    for _ in range(2):
        notebook(tmp_path, [runs["people", "devtest"], runs["people", "test"]], blind_test=True)
    places = {("sample", "devtest"), ("sample-person", "devtest"), ("sample-person", "test")}
    assert {(key[0], key[2]) for key in tables.figures(tmp_path / "scores.csv")} == places
    gains = tables.figures(tmp_path / "gains.csv")
    assert {(key[0], key[2]) for key in gains} == {*places, ("sample", "quarters")}
    assert gains.items() > first.items()
    row = gains["sample", "en", "devtest", "base+synt", "base", "ALL"]
    assert [row["gain"], row["low"], row["high"]] == pytest.approx(
        list(result.gains("base+synt", "base").loc["ALL"])[:3], abs=1e-3
    )
    assert (
        tmp_path / "tuning.csv"
    ).read_bytes() == b"corpus,system,log_alpha\nsample,base,-1.5\nsample-person,base,-1.5\n"
    run = provenance.read(tmp_path)
    assert list(run["corpora"]) == ["sample", "sample-person"]
    assert run["settings"].items() >= {"seeds": 3, "beam": 20}.items()


def test_rows_of_other_settings_are_kept_apart(runs, tmp_path):
    notebook(tmp_path, [runs["all", "devtest"]])
    before = contents(tmp_path)
    with pytest.warns(CorefkitWarning, match="beam 20 against 3"):
        notebook(tmp_path, [runs["people", "devtest"]], beam=3)
    (kept,) = tmp_path.glob("kept-*")
    assert contents(kept) == before and contents(tmp_path).keys() == before.keys()
    assert {key[0] for key in tables.figures(tmp_path / "scores.csv")} == {"sample-person"}


def test_held_out_rows_of_other_seeds_are_kept_apart(runs, tmp_path):
    corpus, result = runs["all", "devtest"]
    notebook(tmp_path, [(corpus, result)], [(corpus, "quarters", result)], seeds=3)
    with pytest.warns(CorefkitWarning, match="seeds 3 against 2"):
        notebook(tmp_path, [(corpus, result)], [(corpus, "quarters", result)], seeds=2)
    assert provenance.read(tmp_path)["settings"]["seeds"] == 2


@pytest.mark.parametrize("after_a_notebook", [False, True])
@pytest.mark.parametrize(("name", "text"), [("scores.csv", "mine"), ("run.json", '{"mine": 1}')])
def test_a_file_of_the_users_is_kept(name, text, after_a_notebook, runs, tmp_path):
    if after_a_notebook:
        notebook(tmp_path, [runs["all", "devtest"]])
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.warns(CorefkitWarning, match="were moved to"):
        notebook(tmp_path, [runs["all", "test"]])
    assert [path.read_text(encoding="utf-8") for path in tmp_path.glob(f"kept-*/{name}")] == [text]


def test_a_folder_of_reproduce_is_left_alone(runs, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored" / "results-ba3f862.zip", tmp_path)
    before = contents(tmp_path)
    for write in (write_scores, notebook):
        with pytest.raises(CorefkitError, match="holds the results of `corefkit reproduce`"):
            write(tmp_path, [runs["all", "devtest"]])
    assert contents(tmp_path) == before
    write_table(tmp_path, "mine.csv", pd.DataFrame({"a": [1]}))
    assert contents(tmp_path) == before | {"mine.csv": b"index,a\n0,1\n"}


def test_rows_of_unknown_settings_never_join_a_notebooks(runs, tmp_path):
    notebook(tmp_path / "out", [runs["all", "devtest"]])
    copy = shutil.copytree(tmp_path / "out", tmp_path / "copy")
    with pytest.raises(CorefkitError, match="holds the rows of notebooks"):
        write_scores(copy, [runs["all", "test"]])
    assert contents(copy) == contents(tmp_path / "out")
