"""Finished work on disk, keyed by its inputs, the code that does it and the libraries' versions."""

import hashlib
import json
import os
import pickle
import platform
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar, cast

from corefkit import __version__
from corefkit.document import Annotated
from corefkit.support import source
from corefkit.support.errors import held_warnings, warn
from corefkit.support.files import cache_folder
from corefkit.support.progress import collecting_rarely

Value = TypeVar("Value")
LIBRARIES = ("numpy", "scipy", "scikit-learn", "rapidfuzz", "pandas", "matplotlib", "nltk", "papermill")
LIMIT = "8G"  # beyond this, the entries that were used longest ago are removed
EVERYTHING = ("",)


@cache
def library_versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "corefkit": __version__}
    models = sorted(metadata.entry_points(group="spacy_models").names)
    for name in (*LIBRARIES, "spacy", "spacy-pkuseg", *models):
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


@cache
def source_digest(files: tuple[str, ...] = EVERYTHING) -> str:
    """The SHA-256 of the package's files whose names begin so. It is the same in a checkout and in a wheel."""
    digest = hashlib.sha256()
    for name in sorted(name for name in source.FILES if name.startswith(files)):
        digest.update(name.encode() + Path(source.FOLDER, name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _private_folder() -> Path:
    """Entries quote the corpora and are pickles, so nobody else may read or write them."""
    user = os.getuid() if os.name == "posix" else 0  # on Windows, a user's cache folder is private already
    folder = cache_folder() / f"work-{user}"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    status = folder.lstat()
    if os.name == "posix" and (status.st_uid != user or status.st_mode & 0o077):
        raise PermissionError(f"{folder} is not yours alone, so delete it")
    return folder


def _entry(digest: str, content: bytes | None) -> bytes | None:
    """What joblib remembers. It gets finished pickles, as its own pickler is many times slower on a corpus."""
    return content


def _entries() -> Any:
    from joblib import Memory

    return Memory(_private_folder(), verbose=0).cache(_entry, ignore=["content"])


@cache
def _make_room(folder: Path) -> None:
    from joblib import Memory

    Memory(folder, verbose=0).reduce_size(LIMIT)


def _digest(key: object, files: tuple[str, ...]) -> str:
    data = json.dumps([key, source_digest(files), library_versions()], sort_keys=True, default=int)
    return hashlib.sha256(data.encode()).hexdigest()


def is_cached(key: object, files: tuple[str, ...] = EVERYTHING) -> bool:
    with suppress(OSError):
        return key is not None and not source.change() and _entries().check_call_in_cache(_digest(key, files), None)
    return False


def _stored(digest: str) -> bytes | None:
    with suppress(OSError):
        entries = _entries()
        if entries.check_call_in_cache(digest, None):
            return cast(bytes | None, entries(digest, None))
    return None


def cached(key: object, compute: Callable[[], Value], files: tuple[str, ...] = EVERYTHING) -> Value:
    """What `compute` gives and warns of, from the cache if it is there. `key` is plain data; None keeps nothing.

    `files` are how the names begin of the package's files that the result depends on.
    """
    if key is None:
        return compute()
    if change := source.change():
        warn(f"{change}, so nothing is cached and all runs in this process")
        return compute()
    digest = _digest(key, files)
    if content := _stored(digest):
        with collecting_rarely():
            value, said = pickle.loads(content)
    else:
        with held_warnings() as said:
            value = compute()
        if not source.change():  # it may have come about during the work
            _store(digest, pickle.dumps((value, said), pickle.HIGHEST_PROTOCOL))
    for message in said:
        warn(message)
    return cast(Value, value)


def _store(digest: str, content: bytes) -> None:
    try:
        _make_room(_private_folder())
        _entries().call(digest, content)
    except OSError as error:
        warn(f"nothing is cached: {error.strerror or error}; COREFKIT_CACHE names another folder")


def digests(documents: Iterable[Annotated]) -> list[object]:
    """All that a fit may depend on, as part of a key."""
    return [(a.document.digest, a.entities.entities, a.source) for a in documents]
