"""What the parameters need of the kernel in which a notebook runs: its variables, and its cells."""

import json
import os
from collections.abc import Mapping
from functools import cache
from numbers import Number
from typing import Any

from corefkit.batch import runner
from corefkit.batch.values import CHECKS
from corefkit.display import say
from corefkit.support.checks import check_names

SKIPPED = "Skipped: this example uses GUM and the default settings, and this run does not. Change it, and it runs."
_parameters: dict[str, object] = {}  # as they were last found


def _is_plain(value: object) -> bool:
    """Whether papermill could have passed it."""
    if isinstance(value, list | tuple | dict):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return value is None or isinstance(value, str | Number | os.PathLike)


def parameters_in(namespace: Mapping[str, Any]) -> dict[str, object]:
    """Those among a notebook's variables. A reader may use such a name for something else, as for a loaded corpus."""
    cells = namespace.get("In", [])
    if len(cells) > 2 and cells[-2].startswith("# Parameters\n") and (declared := runner.assigned(cells[-3])):
        check_names(runner.assigned(cells[-2]), declared, "parameter")  # papermill put them after the notebook's own
    names = [name for name in CHECKS if name in namespace]
    for name in names:
        if _is_plain(namespace[name]):
            _parameters[name] = namespace[name]
        else:
            kept = _parameters.setdefault(name, None)
            say(f"`{name}` is a variable of your own, so the parameter of that name stays `{kept!r}`.", notice=True)
    return {name: _parameters[name] for name in names}


@cache
def _examples() -> set[str]:
    """The code of the built-in notebooks' cells that are tagged `standalone`."""
    cells = [cell for path in runner.notebooks() for cell in json.loads(path.read_bytes())["cells"]]
    return {"".join(cell["source"]).strip() for cell in cells if "standalone" in cell["metadata"].get("tags", [])}


def _skip_if_example(lines: list[str]) -> list[str]:
    """IPython hands it the lines of each cell, and runs those that it gives back."""
    return [f"print({SKIPPED!r})\n"] if "".join(lines).strip() in _examples() else lines


def skip_examples(skip: bool) -> None:
    """From now on, whether an unchanged `standalone` cell only says that it is skipped.

    Such a cell loads GUM, which a run on other data may lack. papermill cannot leave a cell out, and the cell cannot
    ask the parameters, since it must also run in an empty notebook.
    """
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():  # type: ignore[no-untyped-call, unused-ignore]
        hooks = shell.input_transformers_cleanup
        if _skip_if_example in hooks:
            hooks.remove(_skip_if_example)
        if skip:
            hooks.insert(0, _skip_if_example)
