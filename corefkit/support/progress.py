"""Long work shows progress, and can be spread over processes without changing its result."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

from corefkit.support import source
from corefkit.support.errors import held_warnings, warn

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds before a bar appears
REDRAW_EVERY = 0.2  # seconds
LOG_EVERY = 10.0  # seconds between the lines that take its place in a log


def quiet() -> bool:
    """Whether progress is hidden."""
    return bool(os.environ.get("COREFKIT_QUIET"))


def _logged(items: Iterable[Item], label: str, total: int, done: int) -> Iterator[Item]:
    last = monotonic()
    for count, item in enumerate(items, done + 1):
        yield item
        if count < total and monotonic() - last > LOG_EVERY:
            print(f"{label}: {count} of {total}", file=sys.stderr, flush=True)
            last = monotonic()


def _displayed(items: Iterable[Item], label: str, total: int, done: int) -> Iterator[Item]:
    """In an output that is emptied at the end. A widget would be saved with the notebook even after it is closed."""
    from IPython.display import display
    from tqdm import tqdm

    def meter(count: int) -> dict[str, str]:
        return {"text/plain": tqdm.format_meter(count, total, monotonic() - started, prefix=label, initial=done)}

    started = last = monotonic()
    output = display(meter(done), raw=True, display_id=True)
    try:
        for count, item in enumerate(items, done + 1):
            yield item
            if monotonic() - last > REDRAW_EVERY:
                output.update(meter(count), raw=True)
                last = monotonic()
    finally:
        output.update({}, raw=True)


def _bar(items: Iterable[Item], label: str, total: int, done: int = 0) -> Iterator[Item]:
    if quiet():
        yield from items
    elif "ipykernel" in sys.modules and sys.modules["IPython"].get_ipython():  # a script may import ipykernel too
        yield from _displayed(items, label, total, done)
    elif sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(items, label, total, initial=done, leave=False, mininterval=REDRAW_EVERY)
    else:
        yield from _logged(items, label, total, done)


def progress(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """The items, with a bar once the work has taken a while. COREFKIT_QUIET=1 hides it."""
    started, remaining = monotonic(), iter(items)
    for done, item in enumerate(remaining, 1):
        yield item
        if done < total and monotonic() - started > PATIENCE:
            yield from _bar(remaining, label, total, done)


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """A corpus is millions of tuples without cycles, and Python would spend a third of its time looking for some."""
    before = gc.get_threshold()
    gc.set_threshold(5_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def replacing_workers_quietly() -> Iterator[None]:
    """joblib replaces a worker that has grown, and warns, though nothing is lost."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "A worker stopped while")
        yield


def in_worker(
    place: Any, function: Callable[..., Item], call: tuple[Any, ...], caller: int
) -> tuple[Any, Item, list[str]]:
    """The call's place among the others, its result, and the warnings that the `caller` process is to repeat."""
    if os.getpid() == caller:
        return place, function(*call), []
    gc.collect()  # what the worker's last call left
    os.environ["COREFKIT_QUIET"] = "1"  # the one bar is the caller's
    with collecting_rarely(), held_warnings() as said:
        return place, function(*call), said


def spread(function: Callable[..., Item], calls: Sequence[tuple[Any, ...]], jobs: int, label: str) -> list[Item]:
    """``[function(*call) for call in calls]``, in `jobs` workers of joblib's current backend."""
    if jobs == 1 or len(calls) < 2 or source.change():  # a worker would run the code in the files
        return [function(*call) for call in progress(calls, label, len(calls))]
    from joblib import Parallel, delayed

    tasks = (delayed(in_worker)(place, function, call, os.getpid()) for place, call in enumerate(calls))
    workers = Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    with replacing_workers_quietly():
        finished = sorted(_bar(workers(tasks), label, len(calls)), key=lambda outcome: outcome[0])
    for message in dict.fromkeys(message for _, _, said in finished for message in said):
        warn(message)
    return [result for _, result, _ in finished]
