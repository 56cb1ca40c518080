"""Fetches a corpus into the cache. A file gets its name only once it is whole and verified.

`pooch.retrieve` would make files that only their owner can read, and so could not fill a cache for a class.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from corefkit.corpora.manifest import Entry, File
from corefkit.support.errors import Unavailable
from corefkit.support.files import as_path, cache_folder, offline, sha256, write_atomically
from corefkit.support.progress import progress

if TYPE_CHECKING:
    from requests import Session
    from urllib3 import BaseHTTPResponse, Retry

CONNECTIONS = 6
TIMEOUT = (5, 30)  # seconds to connect, and to wait for more data
RETRIES = 5
BACKOFF = 1.0  # seconds; where the server names no wait, the pauses are about 0, 2, 4, 8 and 16 times this
LONG_WAIT = 5  # seconds of Retry-After that the user is told of
LONGEST_WAIT = 3600  # seconds of Retry-After beyond which the download fails
REMEDY = "try again later, or set COREFKIT_MIRROR to a copy (`corefkit data --mirror DIR`)"
LOOPBACK = ("localhost", "127.0.0.1", "::1")


def downloads() -> Path:
    """The folder of fetched files. It has the layout of a mirror."""
    return cache_folder() / "corpora"


def mirror_folder() -> Path | None:
    """What ``COREFKIT_MIRROR`` names, unless that is a server."""
    mirror = os.environ.get("COREFKIT_MIRROR", "").strip()
    if mirror.startswith("file:"):
        from urllib.request import url2pathname

        return Path(url2pathname(urlsplit(mirror).path))
    return as_path(mirror) if mirror and not re.match("(?i)https?://", mirror) else None


def lacking(entry: Entry, root: Path) -> list[File]:
    """The corpus's files that are absent from `root` or damaged."""
    return [file for file in entry.files if not (root / file.path).is_file() or sha256(root / file.path) != file.sha256]


def fetch(entry: Entry) -> Path:
    """The folder that holds the corpus's verified files, after fetching those that it lacks."""
    root = downloads()
    if files := lacking(entry, root):
        try:
            _fetch_all(entry, files, root)
        except Unavailable as error:
            raise Unavailable(f"cannot get the corpus {entry.name}: {error}") from error
    return root


def write_mirror(entry: Entry, folder: Path) -> None:
    """Put the corpus into a folder that can serve as ``COREFKIT_MIRROR``."""
    root, files = fetch(entry), lacking(entry, folder)
    if files and entry.notice:
        print(f"About to mirror {entry.name}. {entry.notice}", file=sys.stderr)
    for file in files:
        write_atomically(folder / file.path, (root / file.path).read_bytes())


def _fetch_all(entry: Entry, files: list[File], root: Path) -> None:
    from multiprocessing.pool import ThreadPool

    from requests import Session
    from requests.adapters import HTTPAdapter

    first, *others = [(file, _source(file)) for file in files]
    if entry.notice:
        print(f"About to fetch {entry.name}. {entry.notice}", file=sys.stderr)
    retry = _retry(entry.name)
    adapter = HTTPAdapter(max_retries=retry.new(connect=0, other=0, read=1))
    # The pool is not waited for after a failure or an interrupt, so its threads only read, and this one writes.
    with Session() as session, ThreadPool(CONNECTIONS) as pool:
        session.mount("http://", adapter)
        session.mount("https://", adapter)
        file, content = _get(session, *first)  # alone, so that a machine without a network tries one connection
        write_atomically(root / file.path, content)
        adapter.max_retries = retry
        fetched = pool.imap_unordered(lambda other: _get(session, *other), others)
        for file, content in progress(fetched, f"fetching {entry.name}", len(others)):
            write_atomically(root / file.path, content)


def _retry(corpus: str) -> "Retry":
    from urllib3 import Retry

    class Announced(Retry):
        def sleep_for_retry(self, response: "BaseHTTPResponse") -> bool:
            wait = self.get_retry_after(response) or 0
            if wait > LONGEST_WAIT:
                raise Unavailable(f"the server answered {response.status} and asks to wait over an hour; {REMEDY}")
            if wait >= LONG_WAIT and wait not in told:
                told.add(wait)
                advice = "If you stop now, the next run goes on from here."
                print(f"Waiting {wait:.0f} s to fetch {corpus}, as the server asks. {advice}", file=sys.stderr)
            return super().sleep_for_retry(response)

    told: set[float] = set()  # one thread speaks for all that wait
    busy = (429, 500, 502, 503, 504)
    return Announced(
        RETRIES, status_forcelist=busy, backoff_factor=BACKOFF, backoff_jitter=BACKOFF, raise_on_status=False
    )


def _source(file: File) -> Path | str:
    """Where a file is to come from: a path in a mirror, or a URL."""
    mirror = os.environ.get("COREFKIT_MIRROR", "").strip()
    if folder := mirror_folder():
        if not folder.is_dir():
            raise Unavailable(f"COREFKIT_MIRROR is {mirror}, which is neither a folder nor an http(s) URL; correct it")
        return folder / file.path
    url = f"{mirror.rstrip('/')}/{file.path}" if mirror else file.url
    if offline() and not _local(url):
        raise Unavailable("COREFKIT_OFFLINE forbids downloading it; unset that, or set COREFKIT_MIRROR to a folder")
    return url


def _local(url: str) -> bool:
    try:
        return urlsplit(url).hostname in LOOPBACK
    except ValueError as error:
        raise Unavailable(f"{url} is not a valid URL; correct COREFKIT_MIRROR") from error


def _get(session: "Session", file: File, source: Path | str) -> tuple[File, bytes]:
    """The file and its verified content."""
    try:
        content = _download(session, source) if isinstance(source, str) else source.read_bytes()
    except OSError as error:
        remedy = "write the mirror with `corefkit data --mirror DIR`"
        raise Unavailable(f"the mirror has no readable {source}; {remedy}") from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise Unavailable(
            f"{source} does not have the SHA-256 that the manifest gives, so it was not kept; "
            "try again, or set COREFKIT_MIRROR to a sound copy"
        )
    return file, content


def _download(session: "Session", url: str) -> bytes:
    from requests import RequestException, Response

    def ask() -> Response:
        proxies = {"no_proxy": ",".join(LOOPBACK)} if _local(url) else None
        answer = session.get(url, stream=True, timeout=TIMEOUT, proxies=proxies)
        if not answer.ok:
            answer.close()
            raise Unavailable(f"{url} answered {answer.status_code} {answer.reason}; {REMEDY}")
        return answer

    try:
        answer = ask()
        with suppress(RequestException):  # `Retry` ends with the headers, so a body that breaks off is asked for here
            return answer.content
        return ask().content
    except (RequestException, ValueError) as error:  # the second: urllib3 cannot parse the host
        raise Unavailable(f"{url} could not be downloaded ({type(error).__name__}); {REMEDY}") from error
