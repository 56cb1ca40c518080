"""Checks a reader's answer to an exercise, and says in words where it fails. It never stops a notebook."""

import ctypes
import inspect
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from math import isclose, isnan
from numbers import Real
from typing import Any

from corefkit.display.view import GREEN, GREY, RED, View, note
from corefkit.support.errors import CorefkitError
from corefkit.teaching import solutions
from corefkit.teaching.cases import EXERCISES, Case

__all__ = ["check"]

Function = Callable[..., Any]
PATIENCE = 5  # seconds for one case


@dataclass(frozen=True, repr=False)
class Verdict(View):
    """It is true only if the answer is correct, so that a test can assert it."""

    is_correct: bool

    def __bool__(self) -> bool:
        return self.is_correct


class _OutOfTime(BaseException):
    """A learner's `except Exception` does not catch it."""


def _in_time(function: Function, case: Case) -> Any:
    """A timer raises `_OutOfTime` in this thread. A signal would not work on Windows."""
    thread, error = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_OutOfTime)

    def stop() -> None:
        while is_running:  # again and again, since a bare `except` in the loop can catch it
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            time.sleep(0.01)

    is_running, timer = True, threading.Timer(PATIENCE, stop)
    timer.start()
    try:
        return function(*case)
    finally:
        is_running = False
        timer.cancel()


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers, and pandas's tables, as Python's."""
    value = value.to_dict() if hasattr(value, "to_dict") else value.tolist() if hasattr(value, "tolist") else value
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) else value


def _same(answer: Any, expected: Any) -> bool:
    answer, expected = _plain(answer), _plain(expected)
    if type(expected) in (list, tuple):
        return isinstance(answer, list | tuple) and len(answer) == len(expected) and all(map(_same, answer, expected))
    if isinstance(expected, dict) and isinstance(answer, dict) and answer.keys() == expected.keys():
        return all(_same(answer[key], expected[key]) for key in expected)
    if isinstance(expected, float) and isinstance(answer, Real):
        return isclose(answer, expected, abs_tol=1e-9) or (isnan(answer) and isnan(expected))
    return bool(answer == expected)


def _written(value: Any, digits: int = 4) -> str:
    if type(value) is list:
        return f"[{', '.join(_written(part, digits) for part in value)}]"
    if type(value) is tuple:
        return f"({', '.join(_written(part, digits) for part in value)}{',' * (len(value) == 1)})"
    if hasattr(value, "pformat"):  # an nltk tree
        return str(value.pformat(margin=sys.maxsize))
    return f"{value:.{digits}g}" if isinstance(value, float) else repr(value)


def _rounded(value: Any, places: int) -> Any:
    if type(value) in (list, tuple):
        return [_rounded(part, places) for part in value]
    return round(value, places) if isinstance(value, float) else value


def _slip(answer: Any, expected: Any) -> str:
    """One that any exercise allows, if the answer shows it."""
    if answer is None:
        return "Is a `return` missing?"
    if any(_same(answer, _rounded(expected, places)) for places in range(2, 9)):
        return "That is close: do not round."
    is_percentage = isinstance(expected, float) and 0 < expected <= 1 and _same(answer, 100 * expected)
    return "Give a fraction of 1, not a percentage." if is_percentage else ""


def _raised(error: BaseException) -> str:
    """With the last line of the learner's own file or cell that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    if not frames:
        return f"cannot be called: {error}. Keep the arguments that the exercise gives it."
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    line = f"line {last.lineno}, `{last.line}`" if last.line else f"line {last.lineno}"
    if isinstance(error, _OutOfTime):
        return f"was stopped after {PATIENCE} seconds in {line}. Does a loop never end?"
    return f"raises {type(error).__name__} ({error}) in {line}."


def _given(solution: Function, case: Case) -> str:
    try:
        arguments = inspect.signature(solution).bind(*case).arguments
    except ValueError:  # a built-in such as max does not name its arguments
        return ", ".join(_written(value, 12) for value in case)
    return ", ".join(f"{name} = {_written(value, 12)}" for name, value in arguments.items())


def _verdict(function: Function, solution: Function, cases: list[Case], hint: Function | None) -> tuple[str, str]:
    name = getattr(function, "__name__", "your answer")
    results, again = ([_plain(solution(*deepcopy(case))) for case in cases] for _ in range(2))
    if all(result is None for result in results) or not _same(again, results):
        raise CorefkitError("check compares what is returned; the solution must return a value, equal each time")
    for case, expected in zip(cases, results, strict=True):
        opening = f"Not yet. For {_given(solution, case)}, {name}"
        try:
            answer = _plain(_in_time(function, deepcopy(case)))
        except NotImplementedError:
            return GREY, f"Not solved yet: write {name}, and run this cell again."
        except (Exception, SystemExit, _OutOfTime) as error:  # whatever a learner's code does, the notebook goes on
            return RED, f"{opening} {_raised(error)}"
        if not _same(answer, expected):
            digits = 12 if _written(answer) == _written(expected) else 4
            outcome = f"gives {_written(answer, digits)}, but should give {_written(expected, digits)}"
            return RED, f"{opening} {outcome}. {_slip(answer, expected) or (hint(*case) if hint else '')}".strip()
    return GREEN, f"Correct: {name} passes all {len(cases)} cases."


def check(
    function: Function, solution: Function | None = None, cases: Iterable[Any] = (), hint: Function | None = None
) -> Verdict:
    """Try an answer against a solution, and show the first case that fails. The result is true if none does.

    function: the answer. Alone, it is tried on the built-in exercise that has its name.
    solution: a function that gives the right results.
    cases: the arguments of each call as a tuple, the plainest case first.
    hint: a function of a case's arguments that says how the right result comes about.

    >>> check(abs, solution=lambda x: x * x, cases=[(1,), (3,)])
    Not yet. For x = 3, abs gives 3, but should give 9.
    """
    name, cases = getattr(function, "__name__", ""), [case if isinstance(case, tuple) else (case,) for case in cases]
    if bool(solution) != bool(cases):
        raise CorefkitError("an exercise needs a solution and cases, as in check(answer, square, cases=[(2,), (3,)])")
    if not all(callable(each) for each in (solution, hint) if each):
        raise CorefkitError("solution and hint are functions of a case's arguments, as in hint=lambda x: 'Square it.'")
    if not solution and name in EXERCISES:
        built_in_cases, hint = EXERCISES[name]
        return check(function, getattr(solutions, name), built_in_cases(), hint)
    unknown = f"Pass the function itself, under the name that its exercise gives it: {', '.join(EXERCISES)}."
    colour, verdict = _verdict(function, solution, cases, hint) if solution else (RED, unknown)
    html = f'<div style="border-left:4px solid {colour};padding-left:10px">{note(verdict).html}</div>'
    return Verdict(html, verdict, colour == GREEN)
