"""Fetches a corpus into the cache. A file gets its name only once it is whole and verified."""

import hashlib
import os
import re
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from corefkit.corpora.manifest import Entry, File
from corefkit.errors import Unavailable
from corefkit.files import cache_folder, replacing
from corefkit.progress import progress

CONNECTIONS = 6
TIMEOUT = (5, 30)  # seconds to connect, and to wait for more data
PAUSES = (2, 10)  # seconds before each new attempt at a file, once the server has been seen to work
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _Failed(Exception):
    """Why one file could not be had."""


class _Passing(_Failed):
    """A failure that another attempt may not meet."""


def downloads() -> Path:
    """The folder of fetched files. It has the layout of a mirror."""
    return cache_folder() / "corpora"


def mirror_folder() -> Path | None:
    """What ``COREFKIT_MIRROR`` names, unless that is a server."""
    mirror = os.environ.get("COREFKIT_MIRROR", "").strip()
    if mirror.startswith("file:"):
        from urllib.request import url2pathname

        return Path(url2pathname(urlsplit(mirror).path))
    return Path(os.path.expanduser(mirror)) if mirror and not re.match("(?i)https?://", mirror) else None


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def lacking(entry: Entry, root: Path) -> list[File]:
    """The corpus's files that are absent from `root` or damaged."""
    return [file for file in entry.files if not (root / file.path).is_file() or sha256(root / file.path) != file.sha256]


def fetch(entry: Entry) -> Path:
    """The folder that holds the corpus's verified files, after fetching those that it lacks."""
    root = downloads()
    if files := lacking(entry, root):
        try:
            _fetch_all(entry, files, root)
        except _Failed as error:
            raise Unavailable(f"cannot get the corpus {entry.name}: {error}") from error
    return root


def write_mirror(entry: Entry, folder: Path) -> None:
    """Put the corpus into a folder that can serve as ``COREFKIT_MIRROR``."""
    root = fetch(entry)
    for file in lacking(entry, folder):
        with replacing(folder / file.path) as temporary:
            shutil.copyfile(root / file.path, temporary)


def _fetch_all(entry: Entry, files: list[File], root: Path) -> None:
    from concurrent.futures import ThreadPoolExecutor

    sources = [_source(file) for file in files]
    if entry.notice:
        print(f"About to fetch {entry.name}. {entry.notice}", file=sys.stderr)
    _fetch_one(files[0], sources[0], root)  # alone, so that a machine without a network makes one attempt
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        # The first failure, or an interrupt, cancels what `map` has not yet begun.
        fetched = pool.map(lambda file, source: _persevere(file, source, root), files[1:], sources[1:])
        for _ in progress(fetched, f"fetching {entry.name}", len(files) - 1):
            pass


def _source(file: File) -> Path | str:
    """Where a file is to come from: a path in a mirror, or a URL."""
    mirror = os.environ.get("COREFKIT_MIRROR", "").strip()
    if folder := mirror_folder():
        if not folder.is_dir():
            raise _Failed(f"COREFKIT_MIRROR is {mirror}, which is neither a folder nor an http(s) URL; correct it")
        return folder / file.path
    url = f"{mirror.rstrip('/')}/{file.path}" if mirror else file.url
    if os.environ.get("COREFKIT_OFFLINE", "").lower() not in ("", "0", "false", "no") and not _local(url):
        raise _Failed("COREFKIT_OFFLINE forbids downloading it; unset that, or set COREFKIT_MIRROR to a folder")
    return url


def _local(url: str) -> bool:
    try:
        return urlsplit(url).hostname in LOOPBACK
    except ValueError as error:
        raise _Failed(f"{url} is not a valid URL; correct COREFKIT_MIRROR") from error


def _persevere(file: File, source: Path | str, root: Path) -> None:
    for pause in PAUSES:
        try:
            return _fetch_one(file, source, root)
        except _Passing:
            time.sleep(pause)
    _fetch_one(file, source, root)


def _fetch_one(file: File, source: Path | str, root: Path) -> None:
    with replacing(root / file.path) as temporary:
        if isinstance(source, str):
            _download(source, temporary)
        elif source.is_file() and os.access(source, os.R_OK):
            shutil.copyfile(source, temporary)
        else:
            raise _Failed(f"the mirror has no readable {source}; write the mirror with `corefkit data --mirror DIR`")
        if sha256(temporary) != file.sha256:
            raise _Failed(
                f"{source} does not have the SHA-256 that the manifest gives, so it was not kept; "
                "try again, or set COREFKIT_MIRROR to a sound copy"
            )


def _download(url: str, target: Path) -> None:
    import pooch
    import requests

    download = pooch.HTTPDownloader(timeout=TIMEOUT, proxies={"no_proxy": ",".join(LOOPBACK)} if _local(url) else None)
    remedy = "try again later, or set COREFKIT_MIRROR to a copy (`corefkit data --mirror DIR`)"
    try:
        download(url, str(target), None)
    except requests.RequestException as error:
        if (answer := error.response) is None:
            raise _Passing(f"{url} could not be downloaded ({type(error).__name__}); {remedy}") from error
        failure = _Passing if answer.status_code == 429 or answer.status_code >= 500 else _Failed
        raise failure(f"{url} answered {answer.status_code} {answer.reason}; {remedy}") from error
