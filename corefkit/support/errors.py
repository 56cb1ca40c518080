"""Errors, warnings and their wording. The command line prints each as one line, without a traceback."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any


class CorefkitError(Exception):
    """Something that the user can put right. The message gives the cause and the remedy."""


class Unavailable(CorefkitError):
    """A corpus, or the parser that it needs, cannot be had on this machine."""


class CorefkitWarning(UserWarning):
    """Something was dropped, assumed or done without."""


def bad_input(path: str | PathLike[str], line: int | None, cause: str) -> CorefkitError:
    """The error for a fault in a file: ``dev.conll:1042: entity 17 is closed here but was never opened``."""
    return CorefkitError(f"{path}: {cause}" if line is None else f"{path}:{line}: {cause}")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def excerpt(text: str) -> str:
    """Text from a file, quoted and cut short so that a message stays on one line."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def warn(message: str) -> None:
    warnings.warn(message, CorefkitWarning, stacklevel=3)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Collects corefkit's warnings in place of showing them, each once. Other libraries' are shown as ever."""
    held: list[str] = []

    def hold(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if not issubclass(category, CorefkitWarning):
            show(message, category, *place)
        elif str(message) not in held:
            held.append(str(message))

    with warnings.catch_warnings(action="always", category=CorefkitWarning):
        show, warnings.showwarning = warnings.showwarning, hold  # type: ignore[assignment]
        yield held
