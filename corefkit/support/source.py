"""Whether the code that runs is the code in the package's files. Only then may its work be cached, or sent to workers.

A file can be edited under a running kernel, and a notebook can replace any function, method or constant. So the files
are noted when corefkit is imported, and what each module holds is noted as soon as that module is.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

FOLDER = os.path.dirname(os.path.dirname(__file__))
_FILE = re.compile(r"\w[\w. -]*\.\w+")  # code or data, but no editor's backup or lock
_ADDED_BY_PYTHON = ("__warningregistry__", "__slotnames__", "__doc__", "__annotat")  # how their names begin


def _stamps() -> dict[str, tuple[int, int, int]]:
    stamps = {}
    for folder, folders, names in os.walk(FOLDER):
        folders[:] = [name for name in folders if name[0] != "." and name not in ("__pycache__", "bundled")]
        for path in (os.path.join(folder, name) for name in names if _FILE.fullmatch(name)):
            status = os.stat(path)
            name = path.removeprefix(FOLDER + os.sep).replace(os.sep, "/")
            stamps[name] = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return stamps


FILES = _stamps()
_noted: dict[str, list[tuple[Any, list[Any]]]] = {}  # by module: all in it that can be changed, each with its parts
_stale: set[str] = set()  # the modules that were found patched at the last look
_importing: list[set[int]] = []  # for each import under way, the identities of the patches that were in place


def _parts(thing: Any) -> list[Any]:
    """What a module, a class, a function, a table or an object consists of just now."""
    if isinstance(thing, FunctionType):
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__]
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    if isinstance(thing, list | set | tuple):
        return list(thing)
    held = sorted(vars(thing).items())
    return [part for name, part in held if not name.startswith(_ADDED_BY_PYTHON) and type(part) is not ModuleType]


def _within(thing: Any, module: str, seen: set[int]) -> Iterator[tuple[Any, list[Any]]]:
    """The thing and all within it that belongs to this module. A table that starts empty is state, and no constant."""
    parts = _parts(thing)
    if not isinstance(thing, tuple):
        yield thing, parts
    for part in parts:
        if isinstance(part, str) or id(part) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, dict | list | set | tuple):
            follow = bool(part) and part is not vars(sys.modules["builtins"])
        elif isinstance(part, FunctionType | type):
            follow = part.__module__ == module
        else:
            follow = type(part).__module__.startswith("corefkit.") and hasattr(part, "__dict__")
        if follow:
            yield from _within(part, module, seen)


class _Noting(SourceFileLoader):
    """Imports corefkit's modules as Python would, and notes each."""

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith("corefkit.") else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        """A patch that it imports by name outlives the patch's undoing, so that is never noted as the module's own."""
        _importing.append(patches := _importing[-1] if _importing else _patches())
        try:
            super().exec_module(module)
        finally:
            _importing.pop()
        held = _within(module, self.name, {id(self)})
        _noted.setdefault(self.name, [(thing, [p for p in parts if id(p) not in patches]) for thing, parts in held])


def _is_as_noted(thing: Any, parts: list[Any]) -> bool:
    now = _parts(thing)
    return len(now) == len(parts) and all(map(is_, now, parts))


def _patches() -> set[int]:
    """The identities of what has been put into the modules themselves."""
    changed = [noted[0] for noted in list(_noted.values()) if not _is_as_noted(*noted[0])]
    return {patch for module, parts in changed for patch in {*map(id, _parts(module))} - {*map(id, parts)}}


sys.meta_path.insert(0, _Noting)


def _patched() -> list[str]:
    """The modules in which something has been replaced."""
    found = [name for name, noted in list(_noted.items()) if not all(_is_as_noted(*each) for each in noted)]
    if found or _stale:  # a function that remembers its answers must forget them with a patch, and again after it
        for (_, parts), *_ in list(_noted.values()):
            for part in parts:
                getattr(part, "cache_clear", bool)()
    _stale.clear()
    _stale.update(found)
    return found


def change() -> str:
    """How the code that runs departs from the files, or "" if it does not."""
    if _stamps() != FILES:  # a module may have been reloaded, or first imported, since
        return "corefkit's source was edited after it was imported"
    if patched := _patched():
        return f"something in {patched[0]} has been replaced"
    return ""
