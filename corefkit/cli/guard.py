"""What a command checks before its work, so that writing its output loses nothing."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corefkit.formats.detect import files_in
from corefkit.support.errors import CorefkitError, bad_input
from corefkit.support.files import writable, written_in


def check_outputs(outputs: Iterable[Path], inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse an output that cannot be written, or that is an input or a file of an input folder, by any name."""
    targets = {out: writable(out) for out in outputs}
    replaced = {out: target for out, target in targets.items() if target.exists()}
    if not replaced:
        return
    paths = _existing(inputs)
    folders = [path.resolve() for path in paths if path.is_dir()]
    named = {_identity(path) for path in paths}
    listed = {_identity(file) for folder in folders for file in files_in(folder) if file.exists()}
    for out, target in replaced.items():
        is_in_folder = _identity(target) in listed or any(map(target.is_relative_to, folders))
        if _identity(target) in named or (is_in_folder and not _is_own_page(target)):
            raise bad_input(out, None, "is among the inputs and would be lost; choose an --out outside them")


def check_results(out: Path, inputs: Iterable[str | Path | None]) -> None:
    """The same for the files of an earlier run in `out`. That may lie in a corpus, whose reader passes over them."""
    from corefkit.corpora import selection

    earlier = [out / name for name in sorted(written_in(out)) if (out / name).is_file()]
    check_outputs(earlier, (file for path in _existing(inputs) for file in selection.files_in(path)))


def check_empty_input(source: Path, out: Path) -> None:
    """For an input without words, which may make a new file but must not empty one."""
    target = writable(out)
    if target.exists() and target.stat().st_size:
        raise bad_input(source, None, f"is empty, so {out} is left as it is; check the input, or choose another --out")


@contextmanager
def keeping_original(path: Path) -> Iterator[None]:
    """For a block that writes over its input, which is first copied to NAME.orig."""
    original = path.with_name(f"{path.name}.orig")
    if os.path.lexists(original):
        raise bad_input(original, None, "holds an earlier original; move it away, or choose another --out")
    shutil.copy2(path, original)
    try:
        yield
    except CorefkitError:  # nothing was written
        original.unlink()
        raise
    print(f"Kept the original as {original}")


def _existing(inputs: Iterable[str | Path | None]) -> list[Path]:
    spellings = [spelling for path in inputs if path for spelling in (path, os.path.expanduser(path))]
    return [Path(path) for path in dict.fromkeys(map(str, spellings)) if os.path.exists(path)]


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _is_own_page(path: Path) -> bool:
    """A page that corefkit wrote beside its texts is never read, so the next run may renew it."""
    if path.suffix.lower() not in (".html", ".htm"):
        return False
    from corefkit.display.view import OPENING

    return path.read_bytes().startswith(OPENING.encode())
