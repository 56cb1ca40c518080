"""Runs a notebook under papermill, in this interpreter, whatever kernels the user has."""

import ast
import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from corefkit.support.errors import CorefkitError, bad_input
from corefkit.support.files import as_path, bundled, write_atomically

ATTEMPTS = 3  # at starting a kernel, which dies if another program takes the ports that Jupyter chose for it
KERNEL = "corefkit-runner"
ON_REQUEST = "on-request"  # a cell's tag; a built-in notebook that has it runs only if it is named
STORED_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class NotebookFailed(CorefkitError):
    """`notebook` is the file, executed as far as it got."""

    notebook: Path


def notebooks() -> list[Path]:
    return sorted(bundled("notebooks").glob("[0-9]*.ipynb"))


def read(path: Path) -> Any:
    import nbformat

    return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)


def write(path: Path, notebook: Any) -> None:
    import nbformat

    write_atomically(path, nbformat.writes(notebook) + "\n")


def tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def has_tag(path: Path, tag: str) -> bool:
    return any(tag in tags(cell) for cell in read(path).cells)


def assigned(source: str) -> list[str]:
    """The names that a parameters cell sets."""
    from IPython.core.inputtransformer2 import TransformerManager

    nodes = ast.walk(ast.parse(TransformerManager().transform_cell(source)))  # it may have magics
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def declared(path: Path) -> list[str]:
    """A notebook's parameters."""
    return [name for cell in read(path).cells if "parameters" in tags(cell) for name in assigned(cell.source)]


def _named(name: str) -> Path:
    path = as_path(name)
    if path.suffix != ".ipynb" or not path.is_file():
        fitting = [path for path in notebooks() if path.name.startswith(name)]
        if len(fitting) == 1:
            return fitting[0]
        names = ", ".join(path.stem for path in fitting or notebooks())
        fault = "fits several built-in notebooks" if fitting else "is neither an .ipynb file nor a built-in notebook"
        raise CorefkitError(f"--notebook {name!r} {fault}; give a path, none, or the start of one of {names}")
    try:
        declared(path)
    except SyntaxError as error:
        raise bad_input(path, None, f"its parameters cell is not valid Python: {error.msg}") from None
    except Exception as error:  # nbformat raises what it likes
        cause = str(error).partition("\n")[0]
        raise bad_input(path, None, f"cannot be read as a notebook: {cause}") from None
    return path


def chosen(names: Sequence[str | Path] | None) -> list[Path]:
    """The notebooks that --notebook names, in the order of their file names. None stands for the usual ones."""
    if names is None:
        return [path for path in notebooks() if not has_tag(path, ON_REQUEST)]
    if "none" in names:
        if set(names) != {"none"}:
            raise CorefkitError("--notebook none runs no notebook, so it cannot stand beside another --notebook")
        return []
    found: dict[str, Path] = {}
    for path in (_named(str(name)) for name in names):
        if not (other := found.setdefault(path.name.casefold(), path)).samefile(path):
            raise CorefkitError(f"{other} and {path} would have the same name in the results; rename one")
    return sorted(found.values(), key=lambda path: path.name)


@contextmanager
def own_kernel(within: Path | None = None) -> Iterator[None]:
    """While this lasts, Jupyter knows a kernel that runs this very interpreter. Its files lie `within`."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
    command += ["--HistoryManager.enabled=False"]
    command += ["--InlineBackend.figure_formats=png", "--InlineBackend.figure_formats=pdf"]  # for figures/
    command += ["--InlineBackend.rc=pdf.fonttype=42"]  # many publishers refuse matplotlib's Type 3 fonts
    variables = {"COREFKIT_QUIET": "1", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    variables["SOURCE_DATE_EPOCH"] = "0"  # or a PDF holds the time
    spec = {"argv": command, "display_name": KERNEL, "language": "python", "env": variables}
    with tempfile.TemporaryDirectory(dir=within) as folder:
        write_atomically(Path(folder, "kernels", KERNEL, "kernel.json"), json.dumps(spec))
        searched = os.pathsep.join(filter(None, [folder, os.environ.get("JUPYTER_PATH")]))
        with patch.dict(os.environ, JUPYTER_PATH=searched):
            yield


def execute(source: Path, target: Path, parameters: Mapping[str, object]) -> None:
    """Run a notebook inside `own_kernel`, with the parameters that it declares."""
    names = declared(source)
    wanted = {name: value for name, value in parameters.items() if name in names}
    target.parent.mkdir(parents=True, exist_ok=True)
    for _ in range(ATTEMPTS):
        failure = _attempt(source, target, wanted)
        notebook = read(target)
        cells = [c for c in notebook.cells if not any("papermill-error" in t or "injected" in t for t in tags(c))]
        begun = [(n, c) for n, c in enumerate(cells, 1) if c.cell_type == "code" and c.metadata.papermill.start_time]
        if begun or not failure:
            break
    else:
        failure += f"; it was started {ATTEMPTS} times, so check that `{sys.executable} -m ipykernel` runs"
    notebook.metadata.kernelspec = STORED_KERNEL
    write(target, notebook)
    # papermill takes sys.exit(0) for a success, and a dead kernel leaves no error in its cell.
    raised = [(n, c) for n, c in begun if any(output.output_type == "error" for output in c.outputs)]
    if raised or failure:
        place = "".join(f", cell {n} (`{c.source.splitlines()[0][:60]}`)" for n, c in raised[:1] or begun[-1:])
        error = NotebookFailed(f"{source.name}{place}: {failure or 'it stopped before the end'}")
        error.notebook = target
        raise error


def _attempt(source: Path, target: Path, parameters: Mapping[str, object]) -> str:
    """What went wrong, if anything did."""
    import papermill

    paths = (str(path.absolute()).replace("{", "{{").replace("}", "}}") for path in (source, target))  # format strings
    try:
        papermill.execute_notebook(*paths, parameters, kernel_name=KERNEL, language="python", progress_bar=False)
    except papermill.PapermillExecutionError as error:
        return f"{error.ename}: {error.evalue}"
    except RuntimeError as error:
        return f"the kernel failed: {error}"
    return ""
