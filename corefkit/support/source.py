"""Whether the package's source files are still those that this process started with."""

import os

FOLDER = os.path.dirname(os.path.dirname(__file__))


def _stamps() -> dict[str, tuple[int, int, int]]:
    stamps = {}
    for folder, folders, names in os.walk(FOLDER):
        folders[:] = [name for name in folders if name.isidentifier() and name != "__pycache__"]
        for path in (os.path.join(folder, name) for name in names if name.endswith(".py") and name[0] != "."):
            status = os.stat(path)
            stamps[path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return stamps


AT_IMPORT = _stamps()


def edited() -> bool:
    """If so, nobody can tell which code runs: a module may have been reloaded, or first imported, since the edit."""
    return _stamps() != AT_IMPORT
