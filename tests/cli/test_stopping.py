"""After Ctrl-C or SIGTERM nothing that a command started lives on."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest

from corefkit.cli import data, main
from tests.batch.runs import put, write_notebook

signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to a process")
REPRODUCE = "reproduce --corpus sample --language zh -p systems base"
PROGRAM = """
import pathlib, signal, sys
import stall
from corefkit.batch import fits, runner
from corefkit.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
runner.notebooks = lambda: sorted(pathlib.Path().glob("*.ipynb"))
{stall}
sys.exit(main())
"""
STALL = "import pathlib, time\ndef stall(*_): pathlib.Path('busy').touch(); time.sleep(600)\n"


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def started(folder, arguments, stall):
    put(folder, {"stall.py": STALL})
    command = [sys.executable, "-c", PROGRAM.format(stall=stall), *arguments.split()]
    variables = os.environ | {"COREFKIT_CACHE": str(folder / "cache")}
    process = psutil.Popen(command, cwd=folder, env=variables, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for survivor in [*process.children(recursive=True), process]:
                survivor.kill()


@signals
@pytest.mark.slow
@pytest.mark.parametrize(
    ("stall", "send", "number"),
    [
        ("fits.read = stall.stall", "kill", signal.SIGINT),
        ("fits.fit_pair = stall.stall", "kill", signal.SIGTERM),
        ("sys.argv += ['--jobs', '1']", "kill", signal.SIGINT),
        ("", "kill", signal.SIGTERM),
        ("", "killpg", signal.SIGINT),
    ],
)
def test_workers_and_kernels_end_with_the_run(stall, send, number, tmp_path):
    for name in ("01.ipynb", "02.ipynb", "03.ipynb"):
        write_notebook(tmp_path / name, "import stall; stall.stall()")
    with started(tmp_path, REPRODUCE, stall) as process:
        wait_until((tmp_path / "busy").exists)
        children = process.children(recursive=True)
        assert children
        getattr(os, send)(process.pid, number)
        assert process.wait(10) == 128 + number
        wait_until(lambda: all(map(is_gone, children)), seconds=10)
    assert not (tmp_path / "results").exists()


@signals
@pytest.mark.slow
def test_a_thread_that_is_stuck_does_not_hold_up_the_exit(tmp_path):
    stall = "from concurrent.futures import ThreadPoolExecutor; from corefkit.cli import data\n"
    stall += "data.fetch = lambda _: ThreadPoolExecutor().submit(stall.stall).result()"
    with started(tmp_path, "data --fetch", stall) as process:
        wait_until((tmp_path / "busy").exists)
        process.terminate()
        assert process.wait(90) == 143


@signals
def test_a_caller_keeps_its_handlers_and_its_own_processes(monkeypatch):
    before = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    monkeypatch.setattr(data, "run", lambda _: signal.raise_signal(signal.SIGTERM))
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as own:
        assert main(["data"]) == 143
        own.communicate(b"\n")
    assert own.returncode == 0
    assert [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)] == before


def test_a_command_runs_in_any_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(main, ["data"]).result() == 0
