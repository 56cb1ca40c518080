"""Finished work on disk, keyed by its inputs, the package's source and the libraries' versions."""

import hashlib
import json
import pickle
import platform
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TypeVar, cast

from corefkit import __version__
from corefkit.document import Annotated
from corefkit.support import source
from corefkit.support.errors import CorefkitError, held_warnings, warn
from corefkit.support.files import cache_folder, write_atomically
from corefkit.support.progress import collecting_rarely

Value = TypeVar("Value")
LIBRARIES = ("numpy", "scipy", "scikit-learn", "rapidfuzz", "pandas", "matplotlib", "nltk", "papermill")
EDITED = "corefkit's source was edited after it was imported, so nothing is cached and all runs in this process"


@cache
def library_versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "corefkit": __version__}
    models = sorted(metadata.entry_points(group="spacy_models").names)
    for name in (*LIBRARIES, "spacy", "spacy-pkuseg", *models):
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


@cache
def source_digest() -> str:
    """The SHA-256 of the package's Python files, which is the same in a checkout and in a wheel."""
    digest = hashlib.sha256()
    for name in sorted(Path(path).relative_to(source.FOLDER).as_posix() for path in source.AT_IMPORT):
        digest.update(name.encode() + Path(source.FOLDER, name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=int).encode()).hexdigest()


def _entry(key: object) -> Path | None:
    if key is None or source.edited():
        return None
    return cache_folder() / "runs" / _digest([source_digest(), library_versions()])[:16] / _digest(key)[:32]


def is_cached(key: object) -> bool:
    return bool((path := _entry(key)) and path.exists())


def cached(key: object, compute: Callable[[], Value]) -> Value:
    """What `compute` gives and warns of, from the cache if it is there. `key` is plain data; None keeps nothing."""
    if not (path := _entry(key)):
        if key is not None:
            warn(f"{EDITED}; restart the kernel to have the cache and `jobs` back")
        return compute()
    found = None
    with suppress(OSError):
        content = memoryview(path.read_bytes())
        if hashlib.sha256(content[32:]).digest() == content[:32]:  # a damaged entry is computed again
            with collecting_rarely():
                found = pickle.loads(content[32:])
    if not found:
        with held_warnings() as said:
            found = compute(), said
        if not source.edited():  # the work may have imported a module that was edited meanwhile
            _store(path, pickle.dumps(found, pickle.HIGHEST_PROTOCOL))
    for message in found[1]:
        warn(message)
    return cast(Value, found[0])


def _store(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, hashlib.sha256(content).digest() + content)
    except CorefkitError as error:
        warn(f"nothing is cached: {str(error).rpartition(': ')[2]}; COREFKIT_CACHE names another folder")


def digests(documents: Iterable[Annotated]) -> list[object]:
    """All that a fit may depend on, as part of a key."""
    return [(a.document.digest, a.entities.entities, a.source) for a in documents]
