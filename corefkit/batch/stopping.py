"""Ctrl-C and SIGTERM end a command promptly, with every process that it started."""

import os
import signal
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

GRACE = 3.0  # seconds that a stopped program has to tidy up


class Terminated(KeyboardInterrupt):
    """SIGTERM, in the form that libraries already clean up after."""


def _descendants() -> list[Any]:
    """psutil is imported only here, since it would slow the start of every command."""
    import psutil

    return list(psutil.Process().children(recursive=True))


def _terminate(spared: Collection[Any]) -> None:
    """Not `kill`: joblib's resource tracker sits this out, frees what the workers held, and then ends by itself."""
    import psutil

    for process in _descendants():
        with suppress(psutil.Error):
            if not any(p in spared for p in (process, *process.parents())):
                process.terminate()


def kill(processes: Collection[Any]) -> None:
    """psutil's processes, each with all that it has started."""
    import psutil

    for parent in processes:
        with suppress(psutil.Error):
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()


def _exit_soon(status: int) -> None:
    """Python would wait for a thread that is stuck in a download, or for a pool that has lost its workers."""
    time.sleep(GRACE)
    _terminate(())
    os._exit(status)


@contextmanager
def stoppable(is_program: bool) -> Iterator[None]:
    """In this block either signal raises `KeyboardInterrupt` and ends the processes that were started in it.

    Unless the process `is_program`, it is a caller's: it is never made to exit, and its own children are left alone.
    """
    if threading.current_thread() is not threading.main_thread():  # no other is told of signals
        yield
        return
    spared = [] if is_program else _descendants()
    received: list[int] = []
    terminating = threading.Thread(target=_terminate, args=[spared])

    def stop(number: int, _: object) -> None:
        if received:  # a second Ctrl-C would cut the tidying short
            return
        received.append(number)
        # In threads, because the code that was interrupted may be in the middle of importing psutil.
        terminating.start()
        if is_program:
            threading.Thread(target=_exit_soon, args=[128 + number], daemon=True).start()
        raise Terminated if number == signal.SIGTERM else KeyboardInterrupt

    heeded = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        if received:
            terminating.join()
            _terminate(spared)  # any that were just being started
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:  # whatever the loss of the workers has raised on the way
            raise Terminated if received == [signal.SIGTERM] else KeyboardInterrupt
