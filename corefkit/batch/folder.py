"""The results folder: lock it, write the run beside the earlier one, and publish by renaming.

Whatever is in the way, and is not corefkit's own unchanged file, ends in ``kept-<date>-<n>/``.
"""

import hashlib
import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from corefkit.support.errors import bad_input, warn
from corefkit.support.files import FAILED, RECORD, sha256, written_in

LOCK = ".corefkit.lock"
UNFINISHED = ".unfinished-"
CHANGED = "they were in the way of the results, and you may have made or changed them"


class ResultsFolder:
    """A run writes into `staging`, and `publish` puts all that is there in place of the earlier run's files.

    Earlier files in the `spared` subfolders stay, unless they are `planned`.
    """

    def __init__(self, out: Path, planned: Collection[str] = (), spared: Collection[str] = ()) -> None:
        self.out = out
        self.staging = out / f"{UNFINISHED}{uuid.uuid4().hex}"
        self._planned, self._spared = planned, spared

    def stamps_left_alone(self) -> dict[str, str | None]:
        """For each notebook that stays, the stamp of the run that executed it; None if it has changed since."""
        stamps = {}
        for name, checksum in self._left_alone().items():
            if (path := self.out / name).suffix == ".ipynb":
                stamp = json.loads((self.out / RECORD).read_bytes()).get("notebooks", {}).get(path.name)
                stamps[path.name] = stamp if sha256(path) == checksum else None
        return stamps

    def publish(self, run: Mapping[str, object]) -> None:
        """`run` becomes run.json, with `files` and `checksums` added. After a failure the earlier results are whole."""
        try:
            staged = sorted(path for path in self.staging.rglob("*") if path.is_file())
            new = {path.relative_to(self.staging).as_posix(): sha256(path) for path in staged}
            staying = self._left_alone()
            record = {**run, "files": sorted(staying | new), "checksums": {**staying, **new, RECORD: ""}}
            _write_sealed(self.staging / RECORD, record, record["checksums"])
            written = written_in(self.out) | {RECORD: "", FAILED: ""}  # these two hold their own checksums
            self.exchange([RECORD, *new], written.keys() - staying.keys(), written)
        except OSError as error:
            cause = f"the results cannot be put in place ({error}); put that right, or choose another --out"
            with suppress(OSError):
                cause += f". The finished run is in {self.staging.rename(self._unused('unpublished'))}"
            raise bad_input(self.out, None, cause) from error

    def keep_failed(self, notebook: Path) -> Path:
        """Keep a notebook that failed, beside the earlier run's files, and return its place."""
        content = json.loads(notebook.read_bytes())
        _write_sealed(self.staging / FAILED, content, content["metadata"].setdefault("checksums", {}))
        self.exchange([FAILED], (), {})
        return self.out / FAILED

    def _left_alone(self) -> dict[str, str]:
        """The earlier files that stay, each with the checksum that it had when it was written."""
        return {
            name: checksum
            for name, checksum in sorted(written_in(self.out).items())
            if name.partition("/")[0] in self._spared and name not in self._planned
            if checksum and _is_plain_file(self.out, name)
        }

    def exchange(
        self, names: Collection[str], outdated: Collection[str], own: Mapping[str, str], why: str = CHANGED
    ) -> None:
        """Move out all that is old, then move in the staged `names`, and only then delete what is still its `own`.

        The old record leaves last and the new one comes first. So even a process that is killed here mixes no
        two runs, and leaves no result that the record beside it does not list.

        own: the checksums of corefkit's files.
        why: the reason for which the others are kept.
        """
        kept = self._unused("kept")
        leaving = sorted({*names, *outdated}, key=lambda name: (name == RECORD, name))
        try:
            with ExitStack() as undo:
                for name in leaving:
                    if obstacle := _in_the_way(self.out, name):
                        _move(self.out / obstacle, kept / obstacle, undo)
                for name in names:
                    if _is_plain_file(kept, name):
                        shutil.copymode(kept / name, self.staging / name)
                    _move(self.staging / name, self.out / name, undo)
                undo.pop_all()
            for name in leaving:
                with suppress(OSError):  # the run is published, and a file too many in `kept` does no harm
                    if _is_plain_file(kept, name) and _is_unchanged(kept / name, own.get(name)):
                        (kept / name).unlink()
        finally:
            above = sorted({parent for name in leaving for parent in Path(name).parents}, reverse=True)
            for root in (self.out, kept):
                _remove_empty(root / parent for parent in above if not _is_linked(root, parent))
            if kept.exists():
                warn(f"earlier files were moved to {kept}, since {why}")

    def _unused(self, stem: str) -> Path:
        paths = (self.out / f"{stem}-{time.strftime('%Y-%m-%d')}-{number}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))


def _in_the_way(root: Path, name: str) -> Path | None:
    """What has this name, or stands where a folder above it should be. A link is never followed."""
    for above in reversed(Path(name).parents[:-1]):
        if (root / above).is_symlink() or (root / above).is_file():
            return above
    return Path(name) if os.path.lexists(root / name) else None


def _is_linked(root: Path, name: str | Path) -> bool:
    return Path(os.path.realpath(root / name)) != root.resolve() / name


def _is_plain_file(root: Path, name: str) -> bool:
    return not _is_linked(root, name) and (root / name).is_file()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    undo.callback(_remove_empty, [path for path in (folder, *folder.parents) if not path.exists()])
    folder.mkdir(parents=True, exist_ok=True)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    _make_folder(target.parent, undo)
    undo.callback(_move_back, source, target)  # first, since an interrupt may come right after the renaming
    source.rename(target)


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        target.rename(source)


def _write_sealed(path: Path, content: Mapping[str, Any], checksums: Any) -> None:
    """Write JSON that holds its own SHA-256, taken with that value empty. `checksums` is a dict within `content`."""

    def as_json() -> bytes:
        return (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()

    checksums[path.name] = ""
    checksums[path.name] = hashlib.sha256(as_json()).hexdigest()
    path.write_bytes(as_json())


def _is_unchanged(path: Path, checksum: str | None) -> bool:
    if checksum or path.name not in (RECORD, FAILED):
        return sha256(path) == checksum
    content = path.read_bytes()
    seals = re.findall(rb'"%s": "([0-9a-f]{64})"' % path.name.encode(), content)
    return any(hashlib.sha256(content.replace(seal, b"")).hexdigest() == seal.decode() for seal in seals)


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _remove_lock(out: Path) -> None:
    with suppress(OSError):  # on Windows it is open, and filelock removes it
        (out / LOCK).unlink()


@contextmanager
def results_folder(
    out: Path,
    planned: Collection[str] = (),
    spared: Collection[str] = (),
    patience: float = 0,
    elsewhere: str = "choose another --out",
) -> Iterator[ResultsFolder]:
    """Lock `out`, within `patience` seconds, and clear what a killed run left there. `elsewhere` is the remedy."""
    if out.exists() and not out.is_dir():
        raise bad_input(out, None, f"is a file, and not a folder; {elsewhere}")
    with ExitStack() as on_leaving:
        _make_folder(out, on_leaving)
        try:
            on_leaving.enter_context(FileLock(out / LOCK, timeout=patience))
        except Timeout:
            raise bad_input(out, None, f"another run is writing here; wait for it, or {elsewhere}") from None
        if not patience:  # or another run may be waiting for this very file
            on_leaving.callback(_remove_lock, out)
        for left in out.glob(UNFINISHED + "[0-9a-f]" * 32):
            shutil.rmtree(left, ignore_errors=True)  # which leaves a link or a file alone
        folder = ResultsFolder(out, planned, spared)
        on_leaving.callback(shutil.rmtree, folder.staging, ignore_errors=True)
        folder.staging.mkdir()
        yield folder
