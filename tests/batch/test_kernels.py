"""A kernel starts whatever else wants ports, is tried again if it does not, and says why it died."""

import asyncio
from pathlib import Path

import pytest
from jupyter_client.provisioning import LocalProvisioner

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
        with runner.side_by_side() as kernels:
            runner.execute(write_notebook(tmp_path / "00.ipynb", code), tmp_path / "out" / "00.ipynb", {}, kernels)
        return runner.read(tmp_path / "out" / "00.ipynb").cells[-1].outputs[0].data["text/plain"]

    return execute


def test_no_port_is_chosen_before_the_kernel_binds_it(execute):
    take_the_port = """
import json, os, socket, sys
file = sys.orig_argv[sys.orig_argv.index("-f") + 1]
if os.path.exists(file):
    taken = socket.create_server(("127.0.0.1", json.load(open(file))["shell_port"]))
"""
    assert execute("1", first=take_the_port) == "1"


def test_a_kernel_may_be_ready_before_its_launcher_goes_on(execute, monkeypatch):
    async def launch_slowly(self, command, **options):
        launched = await launch(self, command, **options)
        while not Path(self.parent.connection_file).exists():
            await asyncio.sleep(0.05)
        return launched

    launch = LocalProvisioner.launch_kernel
    monkeypatch.setattr(LocalProvisioner, "launch_kernel", launch_slowly)
    monkeypatch.setattr(runner, "ATTEMPTS", 1)
    assert execute("1") == "1"


def test_a_kernel_that_fails_to_start_is_tried_again(execute, tmp_path):
    fail_once = "import os\nif not os.path.exists('tried'): os.mkdir('tried'); os._exit(1)"
    assert execute("6 * 7", first=fail_once) == "42"
    assert (tmp_path / "tried").exists()


def test_a_kernel_that_never_starts_gives_its_cause(execute):
    with pytest.raises(runner.NotebookFailed, match="00.ipynb: the kernel failed: .*no room left") as failure:
        execute("1", first="import os; os.write(2, b'at length\\nno room left\\n'); os._exit(1)")
    assert "at length" in runner.read(failure.value.notebook).cells[-1].source


def test_a_notebook_that_began_is_not_run_twice(execute, tmp_path):
    with pytest.raises(runner.NotebookFailed, match="cell 2"):
        execute("import os; os.write(os.open('runs', os.O_CREAT | os.O_WRONLY | os.O_APPEND), b'x'); os._exit(1)")
    assert (tmp_path / "runs").read_bytes() == b"x"
