"""What the parameters need of the kernel in which a notebook runs: its variables, and its cells."""

import os
from collections.abc import Mapping
from numbers import Number
from typing import Any

from corefkit.batch import runner
from corefkit.batch.values import CHECKS, check_known
from corefkit.display import say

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
        check_known(runner.assigned(cells[-2]), declared)  # papermill has injected that cell after the notebook's own
    names = [name for name in CHECKS if name in namespace]
    for name in names:
        if _is_plain(namespace[name]):
            _parameters[name] = namespace[name]
        else:
            kept = _parameters.setdefault(name, None)
            say(f"`{name}` is a variable of your own, so the parameter of that name stays `{kept!r}`.", notice=True)
    return {name: _parameters[name] for name in names}


def _without_examples(lines: list[str]) -> list[str]:
    source = "".join(lines).strip()
    if "import corefkit" in source:  # few cells have that, so the notebooks are seldom read
        cells = (cell for path in runner.notebooks() for cell in runner.read(path).cells)
        if source in (cell.source.strip() for cell in cells if "standalone" in runner.tags(cell)):
            return [f"print({SKIPPED!r})\n"]
    return lines


def skip_examples(skip: bool) -> None:
    """A cell tagged `standalone` loads GUM, which a run on other data may lack. papermill cannot leave a cell out."""
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():  # type: ignore[no-untyped-call, unused-ignore]
        others = [each for each in shell.input_transformers_cleanup if each is not _without_examples]
        shell.input_transformers_cleanup[:] = [_without_examples] * skip + others
