"""The one progress bar of a run, with the time that is left. A log gets a plain line for each task instead."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from corefkit.batch.schedule import Task
from corefkit.support.errors import warn
from corefkit.support.progress import quiet

TRUST = 0.05  # a kind's pace starts from the sizes, as if this share of its work had gone as they say
TAIL = 0.2  # a task that runs is taken to need at least this share of its seconds so far


def seconds_left(tasks: Sequence[Task], jobs: int) -> float:
    """Each kind has a pace of its own, so that fits that come from the cache say nothing about the notebooks."""
    left = [0.0]
    for kind in {task.kind for task in tasks}:
        own = [task for task in tasks if task.kind == kind]
        assumed = TRUST * sum(task.size for task in own)
        timed = [task for task in own if task.ended or task.seconds > task.size]
        pace = (assumed + sum(task.seconds for task in timed)) / (assumed + sum(task.size for task in timed))
        left += [max(pace * task.size - task.seconds, TAIL * task.seconds) for task in own if not task.ended]
    return max(sum(left) / jobs, *left)


def _roughly(seconds: float) -> str:
    return f"about {seconds / 60:.0f} min left" if seconds > 90 else f"about {10 * int(seconds / 10 + 1)} s left"


class Meter:
    """It shows the share of the time that has passed, once it has been told to `expect` all the tasks."""

    def __init__(self, jobs: int, staging: Path) -> None:
        self._jobs, self._staging = jobs, staging
        self._expected: Sequence[Task] = ()
        self._logged: set[Task] = set()
        self._logs = not quiet() and not sys.stderr.isatty()
        layout = "{percentage:3.0f}% |{bar:20}| {elapsed} {desc}"
        self._bar = tqdm(total=1, bar_format=layout, leave=False, dynamic_ncols=True, disable=quiet() or self._logs)

    def expect(self, tasks: Sequence[Task]) -> None:
        self._expected = tasks

    def show(self, tasks: Sequence[Task]) -> None:
        estimate = []
        if not all(task.ended for task in self._expected):
            left = seconds_left(self._expected, self._jobs)
            spent = sum(task.seconds for task in self._expected) / self._jobs
            self._bar.n = max(self._bar.n, spent / (spent + left))
            estimate = [_roughly(left)]
        running = ", ".join(task.label for task in tasks if task.started and not task.ended)
        self._bar.set_description_str(": ".join(filter(None, [*estimate, running])))
        for task in tasks:
            if self._logs and task.ended and task not in self._logged:
                self._logged.add(task)
                self.tell("; ".join([f"Done in {task.seconds:.0f} s: {task.label}", *estimate]))

    def warn(self, message: str) -> None:
        """A file is named as it will be once the run is published."""
        with tqdm.external_write_mode(sys.stderr):
            warn(message.replace(f"{self._staging}{os.sep}", ""))

    def tell(self, message: str) -> None:
        """On standard error, above the bar."""
        tqdm.write(message, sys.stderr)

    def close(self) -> None:
        self._bar.close()
