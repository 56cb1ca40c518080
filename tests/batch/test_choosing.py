"""What --notebook may name."""

import pytest

from corefkit.batch import runner
from corefkit.support.errors import CorefkitError
from tests.batch.runs import put, write_notebook


def tagged(path, code, tag):
    notebook = runner.read(write_notebook(path, code))
    notebook.cells[-1].metadata.tags = [tag]
    runner.write(path, notebook)
    return path


def test_names_and_paths(tmp_path):
    own = write_notebook(tmp_path / "12_mine.ipynb", "1")
    chosen = runner.chosen([own, "05", "00_p", "05_results.ipynb"])
    assert [path.name for path in chosen] == ["00_primer.ipynb", "05_results.ipynb", own.name]
    assert runner.chosen(["none"]) == []


def test_a_notebook_on_request_runs_only_if_it_is_named(tmp_path, monkeypatch):
    usual, rare = write_notebook(tmp_path / "01.ipynb", "1"), tagged(tmp_path / "02.ipynb", "1", runner.ON_REQUEST)
    monkeypatch.setattr(runner, "notebooks", lambda: [usual, rare])
    assert (runner.chosen(None), runner.chosen(["02"])) == ([usual], [rare])


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["0"], "fits several"),
        (["absent.ipynb"], "neither an .ipynb file nor a built-in notebook"),
        (["none", "05"], "cannot stand beside"),
        (["text.ipynb"], "text.ipynb: cannot be read as a notebook"),
        (["list.ipynb"], "list.ipynb: cannot be read as a notebook"),
        (["broken.ipynb"], "broken.ipynb: its parameters cell is not valid Python"),
        (["05", "05_results.ipynb"], "the same name"),
    ],
)
def test_a_bad_choice_is_refused(names, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path, {"text.ipynb": "words", "list.ipynb": "[]"})
    tagged(tmp_path / "broken.ipynb", "seed =", "parameters")
    write_notebook(tmp_path / "05_results.ipynb", "1")
    with pytest.raises(CorefkitError, match=message):
        runner.chosen(names)
