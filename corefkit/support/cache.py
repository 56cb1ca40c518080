"""Finished work on disk, keyed by its inputs, the code that does it and the libraries' versions."""

import hashlib
import json
import os
import pickle
import platform
import re
import time
from collections import defaultdict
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
from corefkit.support.files import cache_folder, clear_parts, write_atomically
from corefkit.support.progress import collecting_rarely

Value = TypeVar("Value")
LIBRARIES = ("numpy", "scipy", "scikit-learn", "rapidfuzz", "pandas", "matplotlib", "nltk", "papermill")
EDITED = "corefkit's source was edited after it was imported, so nothing is cached and all runs in this process"
SPARE_GENERATIONS = 2  # of each part, for another checkout or for an edit that is taken back
SPARE_SECONDS = 7 * 24 * 60 * 60
_GENERATION = re.compile(r"(?P<part>[a-z-]+-)?[0-9a-f]{16}")  # earlier releases named no part
_ENTRY = re.compile(r"[0-9a-f]{32}")
_PROTOCOL = 5  # of the pickles, in every release


@cache
def library_versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "corefkit": __version__}
    models = sorted(metadata.entry_points(group="spacy_models").names)
    for name in (*LIBRARIES, "spacy", "spacy-pkuseg", *models):
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _files_digest(names: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        digest.update(name.encode() + Path(source.FOLDER, name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@cache
def source_digest() -> str:
    """The SHA-256 of the package's Python files, which is the same in a checkout and in a wheel."""
    return _files_digest(name for name in source.files_of("all") if name.endswith(".py"))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=int).encode()).hexdigest()


@cache
def _generation(part: str) -> str:
    """The name of the folder for what this part of the package computes, as its files and the libraries are now."""
    return f"{part}-{_digest([_files_digest(source.files_of(part)), library_versions()])[:16]}"


def _entry(key: object, part: str) -> Path | None:
    if key is None or source.edited():
        return None
    return cache_folder() / "runs" / _generation(part) / _digest(key)[:32]


def is_cached(key: object, part: str = "all") -> bool:
    return bool((path := _entry(key, part)) and path.exists())


def cached(key: object, compute: Callable[[], Value], part: str = "all") -> Value:
    """What `compute` gives and warns of, from the cache if it is there. `key` is plain data; None keeps nothing.

    `part` names the code that the result depends on, from `source.PARTS`. An edit of any other file keeps the entry.
    """
    if not (path := _entry(key, part)):
        if key is not None:
            warn(f"{EDITED}; restart the kernel to have the cache and `jobs` back")
        return compute()
    found = None
    with suppress(OSError):
        content = memoryview(path.read_bytes())
        if hashlib.sha256(content[32:]).digest() == content[:32]:  # a damaged entry is computed again
            with collecting_rarely():
                found = pickle.loads(content[32:])
        os.utime(path.parent)  # the generation is in use
    if not found:
        with held_warnings() as said:
            found = compute(), said
        if not source.edited():  # the work may have imported a module that was edited meanwhile
            _store(path, pickle.dumps(found, _PROTOCOL))
    for message in found[1]:
        warn(message)
    return cast(Value, found[0])


def _store(path: Path, content: bytes) -> None:
    _prune(path.parents[1])
    try:
        write_atomically(path, hashlib.sha256(content).digest() + content)
    except CorefkitError as error:
        warn(f"nothing is cached: {str(error).rpartition(': ')[2]}; COREFKIT_CACHE names another folder")


@cache
def _prune(runs: Path) -> None:
    """Remove the generations of other code, but for those of each part that were used last, and lately.

    It takes no lock: a process that loses an entry computes it again.
    """
    own = set(map(_generation, source.PARTS))
    others = defaultdict(list)
    with suppress(OSError):
        for folder in runs.iterdir():
            if (name := _GENERATION.fullmatch(folder.name)) and folder.name not in own and not folder.is_symlink():
                others[name["part"]].append((folder.stat().st_mtime, folder))
    for generations in others.values():
        for place, (used, folder) in enumerate(sorted(generations, reverse=True)):
            if place >= SPARE_GENERATIONS or time.time() - used > SPARE_SECONDS:
                _remove(folder)


def _is_entry(path: Path) -> bool:
    """By its name and by the pickle that follows its checksum, since COREFKIT_CACHE may name a folder of the user's."""
    if not (_ENTRY.fullmatch(path.name) and path.is_file()):
        return False
    with path.open("rb") as file:
        return file.read(34)[32:] == pickle.PROTO + bytes([_PROTOCOL])


def _remove(generation: Path) -> None:
    with suppress(OSError):  # another process was quicker, or the folder holds something else too
        for entry in filter(_is_entry, generation.iterdir()):
            entry.unlink()
        clear_parts(generation)
        generation.rmdir()


def digests(documents: Iterable[Annotated]) -> list[object]:
    """All that a fit may depend on, as part of a key."""
    return [(a.document.digest, a.entities.entities, a.source) for a in documents]
