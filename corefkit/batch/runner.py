"""Runs a notebook under papermill, in this interpreter, whatever kernels the user has."""

import ast
import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corefkit.errors import CorefkitError
from corefkit.files import bundled, write_atomically

KERNEL = "corefkit-runner"
STORED_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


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


def assigned(source: str) -> list[str]:
    """The names that a parameters cell sets."""
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name))
    return [node.id for node in nodes if isinstance(node.ctx, ast.Store)]


def declared(path: Path) -> list[str]:
    """A notebook's parameters."""
    return [name for cell in read(path).cells if "parameters" in tags(cell) for name in assigned(cell.source)]


@contextmanager
def own_kernel() -> Iterator[None]:
    """While this lasts, Jupyter knows a kernel that runs this very interpreter."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
    variables = {"COREFKIT_QUIET": "1", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    spec = {
        "argv": [*command, "--HistoryManager.enabled=False"],
        "display_name": KERNEL,
        "language": "python",
        "env": variables,
    }
    before = os.environ.get("JUPYTER_PATH")
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(Path(folder, "kernels", KERNEL, "kernel.json"), json.dumps(spec))
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [folder, before]))
        try:
            yield
        finally:
            del os.environ["JUPYTER_PATH"]
            if before is not None:
                os.environ["JUPYTER_PATH"] = before


def execute(source: Path, target: Path, parameters: Mapping[str, object]) -> float:
    """Run a notebook inside `own_kernel`, with the parameters that it declares, and return the seconds taken."""
    import papermill

    started, names = time.monotonic(), declared(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    wanted = {name: value for name, value in parameters.items() if name in names}
    failure = ""
    try:
        papermill.execute_notebook(
            _literal(source),
            _literal(target),
            wanted,
            kernel_name=KERNEL,
            progress_bar=False,
        )
    except papermill.PapermillExecutionError as error:
        failure = f"{error.ename}: {error.evalue}"
    except RuntimeError as error:
        failure = f"the kernel failed: {error}"
    if not target.exists():
        raise CorefkitError(f"{source.name}: {failure}")
    notebook = read(target)
    notebook.metadata.kernelspec = STORED_KERNEL
    write(target, notebook)
    cells = [cell for cell in notebook.cells if not any("papermill-error" in t or "injected" in t for t in tags(cell))]
    begun = [(n, c) for n, c in enumerate(cells, 1) if c.cell_type == "code" and c.metadata.papermill.start_time]
    # papermill takes sys.exit(0) for a success, and a dead kernel leaves no error in its cell.
    raised = [(n, c) for n, c in begun if any(output.output_type == "error" for output in c.outputs)]
    if raised or failure:
        place = "".join(f", cell {n} (`{c.source.splitlines()[0][:60]}`)" for n, c in raised[:1] or begun[-1:])
        raise CorefkitError(f"{source.name}{place}: {failure or 'it stopped before the end'}")
    return time.monotonic() - started


def _literal(path: Path) -> str:
    """papermill treats a path as a format string."""
    return str(path.absolute()).replace("{", "{{").replace("}", "}}")
