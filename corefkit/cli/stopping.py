"""Ctrl-C and SIGTERM end a command promptly. joblib then kills its workers, with all that they have started."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

GRACE = 3.0  # seconds that a stopped program has to tidy up


class Terminated(KeyboardInterrupt):
    """SIGTERM, in the form that libraries already clean up after."""


@contextmanager
def stoppable(is_program: bool) -> Iterator[None]:
    """In this block either signal raises `KeyboardInterrupt`. Only a process that `is_program` is made to exit."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if received:  # a second Ctrl-C would cut the tidying short
            return
        received.append(number)
        if is_program:  # Python would wait for a thread that is stuck in a download
            timer = threading.Timer(GRACE, os._exit, [128 + number])
            timer.daemon = True
            timer.start()
        raise Terminated if number == signal.SIGTERM else KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()  # no other is told of signals
    heeded = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, stop) for number in heeded if is_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:  # whatever the loss of the workers has raised on the way
            raise Terminated if received == [signal.SIGTERM] else KeyboardInterrupt
