"""``corefkit notebooks DIR``"""

from argparse import Namespace
from pathlib import Path

from corefkit.support.errors import warn
from corefkit.support.files import bundled, write_atomically


def _write(folder: Path, notebooks: dict[str, bytes]) -> int:
    """How many of them were new."""
    written = 0
    for name, content in notebooks.items():
        target = folder / name
        if not target.exists():
            write_atomically(target, content)
            written += 1
        elif target.read_bytes() != content:
            warn(f"{target} has been changed and is kept; delete it to get a fresh copy")
    return written


def run(options: Namespace) -> None:
    lessons = sorted(bundled("notebooks").glob("*.ipynb"))
    if options.graded:
        from corefkit.teaching.graded import source_notebook

        sources = {f"{path.stem}_exercises.ipynb": text.encode() for path in lessons if (text := source_notebook(path))}
        written = _write(options.folder, sources)
        advice = "they hold the solutions, so hand out what `nbgrader generate_assignment` makes of them"
        print(f"Wrote {written} source notebooks to {options.folder}; {advice}")
    else:
        copied = _write(options.folder, {path.name: path.read_bytes() for path in lessons})
        print(f"Copied {copied} notebooks to {options.folder}; open them with `jupyter lab`")
