"""Where things are kept, and how they are written so that nothing is ever left half done."""

import csv
import hashlib
import io
import json
import os
import stat
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from corefkit.support.errors import bad_input

RECORD = "run.json"  # of a results folder: the last finished run, with its files and their checksums
FAILED = "failed.ipynb"  # and the notebook that stopped a later run


def bundled(name: str) -> Path:
    """``notebooks`` or ``data_manifest.yaml``: inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "bundled" / name
    return installed if installed.exists() else package.parent / name


def offline() -> bool:
    """Whether downloading is forbidden."""
    return os.environ.get("COREFKIT_OFFLINE", "").lower() not in ("", "0", "false", "no")


def cache_folder() -> Path:
    """The user's cache folder, or ``COREFKIT_CACHE``. It holds the downloads and the finished runs."""
    if chosen := os.environ.get("COREFKIT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import pooch

    return Path(pooch.os_cache("corefkit"))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def as_path(path: str | Path) -> Path:
    """No shell expands the "~" in a notebook's parameter."""
    return Path(os.path.expanduser(path))


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]], line_end: str = "\n") -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows([header, *(map(inert, row) for row in rows)])
    return text.getvalue()


def written_in(folder: Path) -> dict[str, str]:
    """The files that `reproduce` wrote in a folder, each with its checksum; version 0.1 recorded none."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # no record, or another program's
        run = json.loads((folder / RECORD).read_bytes())
        if run["versions"]["corefkit"] and run.keys() >= {"settings", "corpora", "not_run", "files"}:
            checksums = run.get("checksums", {})
            inside = [path for path in map(Path, run["files"]) if path.name and not path.anchor]
            names = [path.as_posix() for path in inside if ".." not in path.parts]
            return {name: checksums.get(name, "") for name in [*names, RECORD]}
    return {}


def writable(path: Path) -> Path:
    """The file that writing to `path` makes or replaces, with links followed. An error if it must not or cannot be."""
    target = Path(os.path.realpath(path))  # new/../a.jsonl is a.jsonl, even while there is no folder new
    folder = next((parent for parent in target.parents if os.path.lexists(parent)), target)
    if os.path.isdir(target):
        raise bad_input(path, None, "is a folder; name a file")
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK | os.X_OK):
        raise bad_input(path, None, f"cannot be written: {folder} is not a folder that you can write in")
    if not os.path.lexists(target):
        return target
    if not os.path.isfile(target):
        raise bad_input(path, None, "is not an ordinary file; name another")
    if not target.stat().st_mode & stat.S_IWUSR or not os.access(target, os.W_OK):  # root has access to anything
        raise bad_input(path, None, "is read-only; make it writable, or name another file")
    return target


def _make_like(old: Path, new: Path) -> None:
    """An empty file with the old one's mode and, as far as the system allows, its owner and group."""
    status = old.stat()
    new.touch(0o600)  # nobody else may open it before it has its mode
    with suppress(OSError, AttributeError):  # Windows has no chown
        os.chown(new, status.st_uid, status.st_gid)
    new.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place and the mode of `path` only if the block succeeds."""
    target = writable(path)
    temporary = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():
                _make_like(target, temporary)
            yield temporary
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise bad_input(path, None, f"cannot be written: {error.strerror or error}") from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8 with LF on every platform."""
    with replacing(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)
