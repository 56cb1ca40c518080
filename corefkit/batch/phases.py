"""A run is a few phases, one after another. joblib does the tasks of a phase side by side, under one bar."""

import os
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from tqdm import tqdm

from corefkit.support.errors import CorefkitError, warn
from corefkit.support.progress import in_worker, quiet, replacing_workers_quietly

BAR = "{n}/{total} |{bar:20}| {elapsed} {desc}"


def tell(message: str) -> None:
    """On standard error, above the bar."""
    tqdm.write(message, sys.stderr)


def _end_workers() -> None:
    """Idle workers would hold their memory, and a caller's may have another working folder."""
    get_reusable_executor(reuse=True).shutdown(kill_workers=True)


@dataclass
class Phases:
    """A warning names a file of `staging` as it will be once the run is published."""

    jobs: int
    staging: Path
    seconds: dict[str, float] = field(default_factory=dict)  # by phase

    def run(
        self, phase: str, tasks: Mapping[str, Callable[[], Any]], news: Callable[[Any], str] = lambda _: ""
    ) -> dict[str, Any]:
        """What each task gives, by its label. They start in order, and the `news` of each is told once it is done."""
        if not tasks:
            return {}
        _end_workers()
        started, done = monotonic(), dict[str, Any]()
        calls = (delayed(in_worker)(label, work, (), os.getpid()) for label, work in tasks.items())
        # Even one job works in another process, since a solver does not hear Ctrl-C.
        workers = Parallel(max(self.jobs, 2), return_as="generator_unordered", pre_dispatch=self.jobs, batch_size=1)
        has_bar = sys.stderr.isatty() and not quiet()

        def at_work() -> str:
            return f"{phase}: {', '.join([label for label in tasks if label not in done][: self.jobs])}"

        bar = tqdm(None, at_work(), len(tasks), leave=False, bar_format=BAR, dynamic_ncols=True, disable=not has_bar)
        with bar, replacing_workers_quietly():
            try:
                for label, result, said in workers(calls):
                    done[label] = result
                    for message in said:
                        bar.clear()
                        warn(message.replace(f"{self.staging}{os.sep}", ""))
                    if text := news(result):
                        tell(text)
                    bar.update()
                    bar.set_description_str(at_work())
                    if not has_bar and not quiet():
                        tell(f"Done {len(done)} of {len(tasks)} after {monotonic() - started:.0f} s: {label}")
            except BrokenExecutor:
                remedy = "if memory ran out, try --jobs 1. The fits that were finished are in the cache"
                raise CorefkitError(f"a process died while {at_work()}; {remedy}") from None
            finally:
                _end_workers()
        self.seconds[phase] = round(self.seconds.get(phase, 0) + monotonic() - started, 1)
        return {label: done[label] for label in tasks}
