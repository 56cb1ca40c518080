"""A kernel is tried again if it does not start, but a notebook is never run twice."""

import pytest

from corefkit.batch import runner
from tests.batch.runs import put, write_notebook

pytestmark = pytest.mark.slow


@pytest.fixture
def execute(tmp_path, monkeypatch):
    """Call it with a notebook's code, and with code that the kernel runs before it starts."""

    def execute(code, first=""):
        put(tmp_path, {"site/sitecustomize.py": first})
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
        monkeypatch.chdir(tmp_path)
        with runner.own_kernel():
            runner.execute(write_notebook(tmp_path / "00.ipynb", code), tmp_path / "out" / "00.ipynb", {})
        return runner.read(tmp_path / "out" / "00.ipynb").cells[-1].outputs[0].data["text/plain"]

    return execute


def test_a_kernel_that_fails_to_start_is_tried_again(execute, tmp_path):
    fail_once = "import os\nif not os.path.exists('tried'): os.mkdir('tried'); os._exit(1)"
    assert execute("6 * 7", first=fail_once) == "42"
    assert (tmp_path / "tried").exists()


def test_a_kernel_that_never_starts_shows_its_cause(execute, capfd):
    with pytest.raises(runner.NotebookFailed, match="00.ipynb: the kernel failed: .*started 3 times"):
        execute("1", first="import os; os.write(2, b'no room left'); os._exit(1)")
    assert "no room left" in capfd.readouterr().err


def test_a_notebook_that_began_is_not_run_twice(execute, tmp_path):
    with pytest.raises(runner.NotebookFailed, match="cell 2"):
        execute("import os; os.write(os.open('runs', os.O_CREAT | os.O_WRONLY | os.O_APPEND), b'x'); os._exit(1)")
    assert (tmp_path / "runs").read_bytes() == b"x"
