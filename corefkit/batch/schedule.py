"""Does tasks side by side, each as soon as there is room and those that it waits for are done."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import monotonic
from typing import Any

from corefkit.batch.worker import Worker

TICK = 0.5  # seconds between two looks at the tasks that run


@dataclass(eq=False)
class Task:
    label: str
    work: Callable[[], Any]
    kind: str = ""  # the stage of the run that it counts towards
    size: float = 1.0  # roughly its seconds, from an empty cache
    after: Sequence["Task"] = ()
    process: str = ""  # tasks that name the same one hand a worker on to each other; without a name, a thread does it
    then: Callable[[], None] = lambda: None  # in the main thread
    started: float | None = None
    ended: float | None = None
    result: Any = None

    @property
    def seconds(self) -> float:
        """So far."""
        return (self.ended or monotonic()) - self.started if self.started else 0.0


class Schedule:
    """At most `jobs` tasks run at once, and no worker is kept idle. `watch` sees the tasks at every tick."""

    def __init__(self, jobs: int, watch: Callable[[Sequence[Task]], None], warn: Callable[[str], None]) -> None:
        self.jobs, self._watch, self._warn = jobs, watch, warn
        self._threads = ThreadPoolExecutor(jobs)
        self._running: dict[Future[tuple[Any, list[str]]], Task] = {}
        self._workers: dict[Task, Worker] = {}  # each by its latest task

    def run(self, tasks: Sequence[Task], meanwhile: Sequence[Task] = ()) -> None:
        """Do `tasks`, the earlier first. Spare room goes to `meanwhile`, which a later call must finish."""
        while not all(task.ended for task in tasks):
            self._fill([*tasks, *meanwhile])
            for future in wait(self._running, TICK, FIRST_COMPLETED).done:
                task = self._running.pop(future)
                task.result, said = future.result()
                task.ended = monotonic()
                for message in said:
                    self._warn(message)
                task.then()
            self._watch([*tasks, *meanwhile])

    def close(self) -> None:
        """End the workers, and wait for the threads."""
        for task, worker in self._workers.items():
            if task in self._running.values():
                worker.kill()
            else:
                worker.dismiss()
        self._threads.shutdown()

    def _fill(self, tasks: Sequence[Task]) -> None:
        """A task that can take over a worker goes first, since its corpus and features are in memory there."""
        ready = [task for task in tasks if not task.started and all(other.ended for other in task.after)]
        for last in [task for task in self._workers if task.ended]:
            if heir := next((task for task in ready if task.process == last.process), None):
                ready.remove(heir)
                self._workers[heir] = self._workers.pop(last)
                self._start(heir)
            else:
                self._workers.pop(last).dismiss()
        for task in ready[: self.jobs - len(self._running)]:
            if task.process:
                self._workers[task] = Worker()
            self._start(task)

    def _start(self, task: Task) -> None:
        def do() -> tuple[Any, list[str]]:
            return self._workers[task].call(task.work, task.label) if task.process else (task.work(), [])

        task.started = monotonic()
        self._running[self._threads.submit(do)] = task
