"""Checks a reader's answer to an exercise, and says in words where it fails. It never stops a notebook."""

import traceback
from collections.abc import Callable
from copy import deepcopy
from math import isclose
from numbers import Real
from typing import Any

from corefkit.display.view import GREEN, GREY, RED, View, note
from corefkit.teaching.cases import EXERCISES, Case

__all__ = ["check"]


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) else value


def _same(answer: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        alike = isinstance(answer, list | tuple) and len(answer) == len(expected)
        return alike and all(map(_same, answer, expected))
    if isinstance(expected, float):
        return isinstance(answer, Real) and isclose(answer, expected, abs_tol=1e-9)
    return isinstance(answer, Real) and answer == expected


def _written(value: Any, digits: int) -> str:
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(_written(v, digits) for v in value))
    return f"{value:.{digits}g}" if isinstance(value, float) else repr(value)


def _rounded(value: Any, places: int) -> Any:
    return [_rounded(v, places) for v in value] if isinstance(value, list | tuple) else round(value, places)


def _hint(answer: Any, case: Case) -> str:
    """A slip that any exercise allows, or else how the right answer to this case comes about."""
    if answer is None:
        return "Is a `return` missing?"
    if any(_same(answer, _rounded(case.expected, places)) for places in range(2, 9)):
        return "That is close: do not round."
    if isinstance(case.expected, float) and _same(answer, 100 * case.expected):
        return "Give a fraction of 1, not a percentage."
    return case.hint


def _raised(error: Exception) -> str:
    """With the last line of the learner's own file or cell that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if not own:
        return f"cannot be called: {error}. Keep the arguments that the exercise gives it."
    line = f", `{own[-1].line}`" if own[-1].line else ""
    return f"raises {type(error).__name__} ({error}) in line {own[-1].lineno}{line}."


def _verdict(function: Callable[..., Any]) -> tuple[str, str]:
    name = getattr(function, "__name__", "")
    if name not in EXERCISES:
        return RED, f"Pass the function itself, under the name that its exercise gives it: {', '.join(EXERCISES)}."
    cases = list(EXERCISES[name]())
    for case in cases:
        try:
            answer = _plain(function(*deepcopy(case.arguments)))
        except NotImplementedError:
            return GREY, f"Not solved yet: write {name}, and run this cell again."
        except Exception as error:  # whatever a learner's code does, the notebook goes on
            return RED, f"Not yet. For {case.words}, {name} {_raised(error)}"
        if not _same(answer, case.expected):
            digits = 12 if _written(answer, 4) == _written(case.expected, 4) else 4
            outcome = f"gives {_written(answer, digits)}, but should give {_written(case.expected, digits)}"
            return RED, f"Not yet. For {case.words}, {name} {outcome}. {_hint(answer, case)}"
    return GREEN, f"Correct: {name} passes all {len(cases)} cases."


def check(function: Callable[..., Any]) -> View:
    """Try the function on the cases of the exercise that has its name, the plainest first."""
    colour, verdict = _verdict(function)
    return View(f'<div style="border-left:4px solid {colour};padding-left:10px">{note(verdict).html}</div>', verdict)
