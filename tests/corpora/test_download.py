"""Downloads come from a server of the test's own, on loopback."""

import hashlib
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3

from corefkit.corpora import download
from corefkit.corpora.manifest import Entry, File
from corefkit.support.errors import CorefkitError, Unavailable

CONTENTS = {f"owner/repo/data/{number:02}.txt": f"file {number}\n".encode() * 500 for number in range(40)}
FIRST, SECOND = list(CONTENTS)[:2]


def entry_at(origin, notice=""):
    files = tuple(File(path, f"{origin}/{path}", hashlib.sha256(data).hexdigest()) for path, data in CONTENTS.items())
    return Entry("toy", "en", "A toy.", "MIT", "Nobody", "None.", notice, files)


def held(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.lstrip("/")
        self.server.asked.append(path)
        fault = self.server.faults[path].pop() if self.server.faults.get(path) else None
        if isinstance(fault, int):
            return self.send_error(fault)
        if fault == "dropped":
            return
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            self.send_header("Retry-After", fault[1])
            return self.end_headers()
        body = CONTENTS[path].upper() if fault == "altered" else CONTENTS[path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COREFKIT_MIRROR", raising=False)
    monkeypatch.setattr(download, "BACKOFF", 0)
    return tmp_path / "cache" / "corpora"


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults, server.url = [], {}, f"http://127.0.0.1:{server.server_port}"
        server.socket.listen(64)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def waits(monkeypatch):
    """The seconds that urllib3 would have slept."""
    waits = []
    monkeypatch.setattr(urllib3.util.retry, "time", SimpleNamespace(sleep=waits.append, time=time.time))
    return waits


def fetching(entry, **options):
    """Another process, which fetches the entry."""
    code = "import pickle, sys; from corefkit.corpora.download import fetch; fetch(pickle.load(sys.stdin.buffer))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    process = subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, env=environment, **options)
    with process.stdin:
        pickle.dump(entry, process.stdin)
    return process


def test_each_file_is_downloaded_once(server, cache):
    entry = entry_at(server.url)
    assert download.fetch(entry) == download.fetch(entry) == cache
    assert held(cache) == CONTENTS
    assert sorted(server.asked) == list(CONTENTS)


def test_a_download_can_be_read_by_whoever_may_read_any_new_file(server, cache, tmp_path):
    download.fetch(entry_at(server.url))
    (tmp_path / "new").touch()
    assert (cache / FIRST).stat().st_mode == (tmp_path / "new").stat().st_mode


def test_a_damaged_file_in_the_cache_is_fetched_again(server, cache):
    download.fetch(entry_at(server.url))
    (cache / SECOND).write_bytes(b"damaged")
    download.fetch(entry_at(server.url))
    assert held(cache) == CONTENTS
    assert server.asked[len(CONTENTS) :] == [SECOND]


@pytest.mark.parametrize("path", [FIRST, SECOND])
@pytest.mark.parametrize(
    "fault, cause", [("altered", "SHA-256"), ("cut", "could not be downloaded"), (404, "404"), (429, "429")]
)
def test_a_failure_leaves_only_sound_files_and_the_next_run_finishes(server, cache, path, fault, cause):
    server.faults[path] = [fault] * (download.RETRIES + 1)
    with pytest.raises(Unavailable, match=f"toy: .*{path} .*{cause}"):
        download.fetch(entry_at(server.url))
    kept = held(cache)
    assert path not in kept
    assert kept.items() <= CONTENTS.items()
    assert (FIRST in kept) == (path != FIRST)
    server.faults.clear()
    download.fetch(entry_at(server.url))
    assert held(cache) == CONTENTS
    assert all(server.asked.count(path) == 1 for path in kept)


@pytest.mark.parametrize("path", [FIRST, SECOND])
def test_a_passing_fault_is_retried(server, cache, path):
    server.faults[path] = ["cut", "dropped", 503, 429, 502]
    download.fetch(entry_at(server.url))
    assert held(cache) == CONTENTS


@pytest.mark.parametrize("path", [FIRST, SECOND])
@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed_and_a_long_wait_is_announced(server, cache, waits, capsys, path, status):
    server.faults[path] = [(status, "90"), (status, "60"), (status, "1")]
    download.fetch(entry_at(server.url))
    assert (held(cache), waits) == (CONTENTS, [1, 60, 90])
    told = [line.partition(",")[0] for line in capsys.readouterr().err.splitlines()]
    assert told == ["Waiting 60 s to fetch toy", "Waiting 90 s to fetch toy"]


def test_a_wait_of_hours_is_refused(server, waits):
    server.faults[FIRST] = [(429, "7200")]
    with pytest.raises(Unavailable, match="429 and asks to wait over an hour.*COREFKIT_MIRROR"):
        download.fetch(entry_at(server.url))
    assert waits == []


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_an_interrupt_ends_a_wait(server, cache):
    server.faults = {path: [(429, "3000")] for path in CONTENTS if path != FIRST}
    ignored = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on SIG_IGN
    process = fetching(entry_at(server.url), stderr=subprocess.PIPE)
    signal.signal(signal.SIGINT, ignored)
    with process:
        try:
            assert b"Waiting 3000 s" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            process.wait(60)
        finally:
            process.kill()
        assert b"Waiting" not in process.stderr.read()
    assert list(held(cache)) == [FIRST]


@pytest.mark.parametrize("reached, attempts", [(0, 1), (1, download.RETRIES + 1)])
def test_a_connection_is_retried_only_once_the_server_has_answered(server, closed_port, monkeypatch, reached, attempts):
    addresses, connect = [], urllib3.util.connection.create_connection

    def counted(address, *arguments, **options):
        addresses.append(address)
        return connect(address, *arguments, **options)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", counted)
    files = (
        entry_at(server.url).files[:1] + entry_at(closed_port).files[1:2] if reached else entry_at(closed_port).files
    )
    with pytest.raises(Unavailable, match="could not be downloaded.*COREFKIT_MIRROR"):
        download.fetch(entry_at(closed_port)._replace(files=files))
    assert len(addresses) == reached + attempts


@pytest.mark.parametrize("offline, cause", [("1", "COREFKIT_OFFLINE forbids"), ("0", "mock"), ("", "mock")])
def test_offline_forbids_all_but_loopback(closed_port, monkeypatch, offline, cause):
    def mock(session, url):
        raise Unavailable("mock")

    monkeypatch.setattr(download, "_download", mock)
    monkeypatch.setattr(download, "LOOPBACK", ())  # so that our own port counts as the network
    monkeypatch.setenv("COREFKIT_OFFLINE", offline)
    with pytest.raises(Unavailable, match=cause):
        download.fetch(entry_at(closed_port))


def test_a_mirror_may_be_a_url(server, closed_port, cache, monkeypatch):
    monkeypatch.setenv("COREFKIT_MIRROR", f"{server.url}/")
    monkeypatch.setenv("http_proxy", closed_port)  # a proxy cannot reach a server on this machine
    download.fetch(entry_at(closed_port))
    assert held(cache) == CONTENTS


@pytest.mark.parametrize("spell", [str, lambda folder: folder.as_uri()])
def test_a_written_mirror_serves_an_empty_cache(server, closed_port, tmp_path, monkeypatch, spell):
    mirror = tmp_path / "salle d'été"
    download.write_mirror(entry_at(server.url), mirror)
    assert held(mirror) == CONTENTS
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "second"))
    monkeypatch.setenv("COREFKIT_MIRROR", spell(mirror))
    assert held(download.fetch(entry_at(closed_port))) == CONTENTS


@pytest.mark.parametrize(
    "content, cause", [(None, "neither a folder nor"), ({}, "no readable"), ({FIRST: b"other"}, "SHA-256")]
)
def test_a_bad_mirror_is_named_and_the_origin_is_not_tried(server, tmp_path, cache, monkeypatch, content, cause):
    mirror = tmp_path / "mirror"
    if content is not None:
        (mirror / FIRST).parent.mkdir(parents=True)
        for path, data in content.items():
            (mirror / path).write_bytes(data)
    monkeypatch.setenv("COREFKIT_MIRROR", str(mirror))
    with pytest.raises(Unavailable, match=cause) as error:
        download.fetch(entry_at(server.url))
    assert str(mirror) in str(error.value)
    assert (server.asked, held(cache)) == ([], {})


def test_a_notice_comes_before_the_first_request_and_only_then(server, capsys):
    entry = entry_at(server.url, notice="No licence.")
    server.faults[FIRST] = [404]
    with pytest.raises(Unavailable):
        download.fetch(entry)
    assert "No licence." in capsys.readouterr().err
    download.fetch(entry)
    capsys.readouterr()
    download.fetch(entry)
    assert capsys.readouterr() == ("", "")


def test_a_cache_that_cannot_be_written_is_our_own_error(server, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file")
    with pytest.raises(CorefkitError, match="cannot be written"):
        download.fetch(entry_at(server.url))


@pytest.mark.slow
def test_two_processes_share_a_cache(server, cache):
    processes = [fetching(entry_at(server.url)) for _ in "ab"]
    assert [process.wait() for process in processes] == [0, 0]
    assert held(cache) == CONTENTS
