"""Where things are kept, and how they are written so that nothing is ever left half done."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corefkit.errors import bad_input


def bundled(name: str) -> Path:
    """``notebooks`` or ``data_manifest.yaml``: inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).parent
    installed = package / "bundled" / name
    return installed if installed.exists() else package.parent / name


def cache_folder() -> Path:
    """The user's cache folder, or ``COREFKIT_CACHE``. It holds the downloads and the finished runs."""
    if chosen := os.environ.get("COREFKIT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import pooch

    return Path(pooch.os_cache("corefkit"))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` only if the block succeeds."""
    temporary = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield temporary
            os.replace(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise bad_input(path, None, f"cannot be written: {error.strerror or error}") from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8 with LF on every platform."""
    with replacing(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)
