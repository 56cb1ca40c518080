"""The tasks of a phase, their workers, and what is shown of them."""

import os
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from corefkit.batch.phases import Phases
from corefkit.support import progress
from corefkit.support.errors import CorefkitError, CorefkitWarning, warn

slow = pytest.mark.slow


def run(tasks, jobs):
    return Phases(jobs, Path("staging")).run("fitting", tasks)


@slow
def test_one_job_does_one_task_at_a_time_in_order():
    def task():
        started = time.time()
        time.sleep(0.3)
        return started, time.time()

    times = [moment for span in run(dict.fromkeys("abcde", task), jobs=1).values() for moment in span]
    assert times == sorted(times)


@slow
def test_no_worker_outlives_its_phase():
    workers = run(dict.fromkeys("abc", os.getpid), jobs=2).values()
    assert not any(map(psutil.pid_exists, workers))


@slow
def test_a_workers_warning_names_a_file_as_it_will_be_published():
    with pytest.warns(CorefkitWarning, match="^key.conll: careful"):
        run({"gum": partial(warn, f"{Path('staging', 'key.conll')}: careful")}, jobs=1)


@slow
@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (partial(int, "x"), ValueError, "invalid literal"),
        (partial(os._exit, 1), CorefkitError, "a process died while fitting: endless, gum; if memory ran out"),
    ],
)
def test_a_failure_ends_the_other_workers(work, error, message):
    with pytest.raises(error, match=message):
        run({"endless": partial(time.sleep, 3600), "gum": work}, jobs=2)


def test_a_log_gets_plain_lines_unless_it_is_quiet(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setattr(progress, "LOG_EVERY", -1)
    monkeypatch.delitem(progress.sys.modules, "ipykernel", raising=False)
    for quiet, expected in [("", "parsing: 2 of 4\nparsing: 3 of 4\n"), ("1", "")]:
        monkeypatch.setenv("COREFKIT_QUIET", quiet)
        assert list(progress.progress("abcd", "parsing", 4)) == list("abcd")
        assert capsys.readouterr().err == expected
