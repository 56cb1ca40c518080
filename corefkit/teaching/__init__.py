"""Checks a reader's answer to an exercise, and says in words where it fails. It never stops a notebook."""

from collections.abc import Callable
from copy import deepcopy
from math import isclose
from numbers import Real
from typing import Any

from corefkit.display.view import GREEN, GREY, RED, View, note
from corefkit.teaching.cases import EXERCISES

__all__ = ["check"]


def _same(answer: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        return isinstance(answer, list | tuple) and len(answer) == len(expected) and all(map(_same, answer, expected))
    if isinstance(expected, float):
        return isinstance(answer, Real) and isclose(answer, expected, abs_tol=1e-9)
    return type(answer) is not list and bool(answer == expected)


def _written(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(_written, value)))
    return f"{value:.4g}" if isinstance(value, float) else repr(value)


def _verdict(function: Callable[..., Any]) -> tuple[str, str]:
    name = getattr(function, "__name__", "")
    if name not in EXERCISES:
        return RED, f"Pass the function itself, under the name that its exercise gives it: {', '.join(EXERCISES)}."
    cases = list(EXERCISES[name]())
    for case in cases:
        try:
            answer = function(*deepcopy(case.arguments))
            if _same(answer, case.expected):
                continue
            outcome = f"gives {_written(answer)}"
        except NotImplementedError:
            return GREY, f"Not solved yet: write {name}, and run this cell again."
        except Exception as error:  # whatever a learner's code does, the notebook goes on
            outcome = f"raises {error!r}"
        return (
            RED,
            f"Not yet. For {case.words}, {name} {outcome}, but should give {_written(case.expected)}. {case.hint}",
        )
    return GREEN, f"Correct: {name} passes all {len(cases)} cases."


def check(function: Callable[..., Any]) -> View:
    """Try the function on the cases of the exercise that has its name, the plainest first."""
    colour, verdict = _verdict(function)
    return View(f'<div style="border-left:4px solid {colour};padding-left:10px">{note(verdict).html}</div>', verdict)
