"""The results folder. A file in it is replaced or removed only if corefkit wrote it and it is unchanged since."""

import hashlib
import json
import re
import shutil
import time
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from corefkit.corpora.download import sha256
from corefkit.support.errors import CorefkitError, bad_input, warn
from corefkit.support.files import PENDING, RECORD, UNKNOWN, clear_parts, replacing, write_atomically, written_in

FAILED = "failed.ipynb"
LOCK = ".corefkit.lock"
UNFINISHED = ".unfinished-"


def _checksum(path: Path) -> str:
    """SHA-256. That of run.json stands in the file itself, so it is taken with that value left empty."""
    if path.name == RECORD:
        return hashlib.sha256(re.sub(rb'(?<="run\.json": ")[0-9a-f]{64}', b"", path.read_bytes())).hexdigest()
    return sha256(path)


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _is_staging(path: Path) -> bool:
    if re.fullmatch(rf"\{UNFINISHED}[0-9a-z_]{{8}}", path.name):  # version 0.1's name, which a user's might match
        own = r"responses/[^/]+/(dev)?test/[^/]+\.conll|notebooks/\d\d_\w+\.(ipynb|html)|scores\.csv|report\.html"
        begun = path.is_dir() and ((path / "responses").is_dir() or not any(path.iterdir()))
        return begun and all(re.fullmatch(rf"{own}|run\.json|(.*/)?\.[0-9a-f]{{32}}\.part", n) for n in _files(path))
    return bool(re.fullmatch(rf"\{UNFINISHED}[0-9a-f]{{32}}", path.name))


class ResultsFolder:
    """A run writes into `staging`, and `publish` puts all that is there in place of the earlier run's files.

    Earlier files in the `spared` subfolders are neither replaced nor removed, unless they are `planned`.
    """

    def __init__(self, out: Path, planned: Collection[str] = (), spared: Collection[str] = ()) -> None:
        self.out = out
        self.staging = self._unfinished()
        self._planned, self._spared = planned, spared

    def stamps_left_alone(self) -> dict[str, str | None]:
        """For each notebook that stays, the stamp of the run that executed it; None if it has changed since."""
        record = {}
        with suppress(OSError, ValueError):
            record = json.loads((self.out / RECORD).read_bytes())
        stamps = {}
        for name in self._left_alone():
            if (path := Path(name)).suffix == ".ipynb":
                unchanged = record.get("checksums", {}).get(name) == _checksum(self.out / name)
                stamps[path.name] = record.get("notebooks", {}).get(path.name) if unchanged else None
        return stamps

    def _left_alone(self) -> dict[str, str]:
        """The earlier files that stay, each with the checksum that it had when it was written."""
        found = {}
        for name, checksums in sorted(written_in(self.out).items()):
            if self._spares(name) and checksums and (self.out / name).is_file():
                now = _checksum(self.out / name)
                found[name] = now if now in checksums else min(checksums)
        return found

    def expect(self, names: Iterable[str]) -> None:
        """Fail now, rather than after the work, if publishing files of these names would lose something."""
        if obstacles := self._survey({*names, *self._outdated(), RECORD})[0]:
            remedy = "move or delete what is named, or choose another --out"
            raise CorefkitError(f"{'; '.join(obstacles)}. It would be lost; {remedy}")

    def publish(self, run: Mapping[str, object]) -> None:
        """`run` becomes run.json, with `files` and `checksums` added. A run that cannot be published is set aside."""
        names, staying = _files(self.staging), self._left_alone()
        checksums = {name: _checksum(self.staging / name) for name in names}
        for _ in range(2):  # the first writing gives the record's own checksum
            checksums[RECORD] = _checksum(self.staging / RECORD) if RECORD in checksums else ""
            record = {**run, "files": sorted({*names, *staying}), "checksums": staying | checksums}
            write_atomically(self.staging / RECORD, json.dumps(record, indent=2, ensure_ascii=False) + "\n")
        try:
            self.expect(names)
            self._replace(checksums, self._outdated() - set(checksums))
        except (CorefkitError, OSError) as error:
            aside = self.staging.rename(self._unused("unpublished"))
            raise CorefkitError(f"{error}. The finished run is in {aside}") from error
        except KeyboardInterrupt:
            aside = self.staging.rename(self._unused("unpublished"))
            warn(f"{self.out} may hold files of two runs until the next one ends; the finished run is in {aside}")
            raise
        (self.out / PENDING).unlink()

    def keep_failed(self, notebook: Path) -> Path:
        """Keep a notebook that failed, beside the earlier run's files, and return its place."""
        name = FAILED
        if self._survey([FAILED])[0]:  # the user has put one there during the run
            name = self._unused("failed", ".ipynb").name
        self._replace({name: _checksum(notebook.rename(self.staging / name))}, ())
        return self.out / name

    def _spares(self, name: str) -> bool:
        return name.partition("/")[0] in self._spared and name not in self._planned

    def _outdated(self) -> set[str]:
        return {FAILED, *(name for name in written_in(self.out) if not self._spares(name))}

    def _survey(self, names: Iterable[str]) -> tuple[list[str], list[str]]:
        """What must not be touched and why, and the files of which corefkit cannot tell whether they were changed."""
        written, obstacles, uncertain = written_in(self.out), [], []
        for name in sorted(names):
            path, checksums = self.out / name, written.get(name, set())
            above = [self.out / parent for parent in Path(name).parents[:-1]]
            if link := next((place for place in (*above[::-1], path) if place.is_symlink()), None):
                obstacles.append(f"{link} is a link that corefkit did not make")
            elif file := next((place for place in above if place.is_file()), None):
                obstacles.append(f"{file} is a file where the run needs a folder")
            elif not path.exists() or (path.is_file() and _checksum(path) in checksums):
                continue
            elif not path.is_file():
                obstacles.append(f"{path} is not a file that corefkit wrote")
            elif UNKNOWN in checksums or (name == FAILED and not checksums and _ran_in_staging(path)):
                uncertain.append(name)
            else:
                cause = "has changed since corefkit wrote it" if checksums else "is not the result of an earlier run"
                obstacles.append(f"{path} {cause}")
        return list(dict.fromkeys(obstacles)), uncertain

    def _replace(self, checksums: Mapping[str, str], stale: Collection[str]) -> None:
        """Wherever this is killed, each file is the old one or the new one, and both are on record."""
        self._keep_copies(self._survey([*checksums, *stale])[1])
        pending = {name: sums - {UNKNOWN} for name, sums in written_in(self.out).items()}
        for name, checksum in checksums.items():
            pending.setdefault(name, set()).add(checksum)
        write_atomically(self.out / PENDING, json.dumps({name: sorted(sums) for name, sums in pending.items() if sums}))
        for name in stale:
            (self.out / name).unlink(missing_ok=True)
            _remove_empty(self.out / parent for parent in Path(name).parents[:-1])
        for name in checksums:  # copied, so that the run is still whole if a file cannot be replaced; the record last
            with replacing(self.out / name) as temporary:
                shutil.copyfile(self.staging / name, temporary)

    def _keep_copies(self, names: Collection[str]) -> None:
        if not names:
            return
        copies, kept = self._unfinished(), self._unused("kept")
        for name in names:
            (copies / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.out / name, copies / name)
        write_atomically(copies / PENDING, json.dumps(dict.fromkeys(names, [])))  # so they are never read as a corpus
        copies.rename(kept)
        warn(f"{self.out} held earlier results without checksums, which you may have changed; a copy is in {kept}")

    def _unfinished(self) -> Path:
        return self.out / f"{UNFINISHED}{uuid.uuid4().hex}"

    def _unused(self, stem: str, suffix: str = "") -> Path:
        paths = (self.out / f"{stem}-{time.strftime('%Y-%m-%d')}-{number}{suffix}" for number in count(1))
        return next(path for path in paths if not path.exists() and not path.is_symlink())


def _ran_in_staging(notebook: Path) -> bool:
    """Version 0.1 kept no record of failed.ipynb, but papermill notes in it where it ran."""
    return bool(re.search(rb'"output_path": ".*\.unfinished-', notebook.read_bytes()))


def _clear_unfinished(out: Path) -> None:
    for path in out.glob(f"{UNFINISHED}*"):
        if _is_staging(path):
            shutil.rmtree(path, ignore_errors=True)  # which leaves a link or a file alone


def _remove_lock(out: Path) -> None:
    with suppress(OSError):  # on Windows it is open, and filelock removes it
        (out / LOCK).unlink()


@contextmanager
def results_folder(out: Path, planned: Collection[str], spared: Collection[str] = ()) -> Iterator[ResultsFolder]:
    """Lock `out`, check that the `planned` files can be written there, and clear what a killed run left."""
    if out.exists() and not out.is_dir():
        raise bad_input(out, None, "is a file; --out names a folder")
    with ExitStack() as on_leaving:
        on_leaving.callback(_remove_empty, [path for path in (out, *out.parents) if not path.exists()])
        out.mkdir(parents=True, exist_ok=True)
        try:
            on_leaving.enter_context(FileLock(out / LOCK, timeout=0))
        except Timeout:
            raise bad_input(out, None, "another run is writing here; wait for it, or choose another --out") from None
        on_leaving.callback(_remove_lock, out)
        folder = ResultsFolder(out, planned, spared)
        folder.expect(planned)
        _clear_unfinished(out)
        for place in {out, *((out / name).parent for name in written_in(out))}:
            clear_parts(place)
        on_leaving.callback(_clear_unfinished, out)
        folder.staging.mkdir()
        yield folder
