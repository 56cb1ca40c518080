"""A notebook's exercises as a source notebook for nbgrader.

The lesson is left out, so that marking reads no corpus and fits no model.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from corefkit.teaching import hidden, solutions
from corefkit.teaching.cases import EXERCISES

VISIBLE_POINTS, HIDDEN_POINTS = 1, 2
STUB = "    raise NotImplementedError\n"
INTRODUCTION = """{title}: exercises

These are the exercises of `{lesson}`, which explains what they need. Work through it first, and write your answers
here. Each exercise earns {visible} point for the checker's cases, and {hidden} points for further tests that you cannot
see. Before you hand this notebook in, restart the kernel and run all cells. Keep its name, and copy no cells."""
IMPORTS = "from math import isclose\n\nfrom corefkit.teaching import check\n"
TREES = 'from nltk import Tree\n\nlikes = Tree.fromstring("(S (NP (NNP John)) (VP (V likes) (NP (PRP himself))))")\n'


def _body(function: Callable[..., Any]) -> str:
    return inspect.getsource(function).partition(":\n")[2]


def _definition(function: Callable[..., Any]) -> str:
    """Without annotations, whose names the notebook lacks."""
    return f"def {function.__name__}({', '.join(inspect.signature(function).parameters)}):\n{_body(function)}"


def _solution(name: str) -> str:
    """It holds its helpers, so that they leave the student's version with it."""
    body, helpers = _body(getattr(solutions, name)), ""
    for called in sorted(set(re.findall(r"(\w+)\(", body)) & vars(solutions).keys() - EXERCISES.keys()):
        helper = getattr(solutions, called)
        is_own = helper.__module__ == solutions.__name__
        helpers += f"{_definition(helper)}\n" if is_own else f"from {helper.__module__} import {called}\n\n"
    return f"    ### BEGIN SOLUTION\n{indent(helpers, '    ')}{body}    ### END SOLUTION\n"


def _code(name: str, source: str, solution: bool = False, points: int = 0) -> Any:
    role = {"grade_id": name, "solution": solution, "locked": not solution, "grade": points > 0, "task": False}
    marks = {"points": points} if points else {}
    return new_code_cell(source.strip(), id=name, metadata={"nbgrader": {"schema_version": 3, **role, **marks}})


def _exercise(stub: str) -> Iterator[Any]:
    """The cells of the answer, the visible test and the hidden tests."""
    (name,) = (name for name in EXERCISES if f"def {name}(" in stub)
    yield _code(name, stub.replace(STUB, _solution(name)), solution=True)
    visible = f"verdict = check({name})\nassert verdict, verdict"
    yield _code(f"{name}-visible", visible, points=VISIBLE_POINTS)
    tests = f"### BEGIN HIDDEN TESTS\n{dedent(_body(getattr(hidden, name)))}### END HIDDEN TESTS"
    yield _code(
        f"{name}-hidden", f"# Further tests of {name} run here when it is marked.\n{tests}", points=HIDDEN_POINTS
    )


def source_notebook(lesson: Path) -> str | None:
    """The text of the source notebook, which is the same every time. None if the lesson has no exercises."""
    original, cells = nbformat.read(lesson, 4), []
    for place, cell in enumerate(original.cells):
        if "exercise" in cell.metadata.get("tags", []):
            task = list(takewhile(lambda before: before.cell_type == "markdown", reversed(original.cells[:place])))
            cells += [*reversed(task), *_exercise(cell.source)]
    if not cells:
        return None
    title = original.cells[0].source.partition("\n")[0]
    introduction = INTRODUCTION.format(title=title, lesson=lesson.name, visible=VISIBLE_POINTS, hidden=HIDDEN_POINTS)
    trees = TREES if any("Tree.fromstring" in cell.source for cell in cells) else ""  # nltk is slow to import
    setup = _code("setup", f"{IMPORTS}{trees}\n\n{_definition(hidden.plain)}")
    cells = [new_markdown_cell(introduction, id="introduction"), setup, *cells]
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=original.metadata))}\n"
