"""What is asked of the Hugging Face hub, against a mock of it on this machine."""

import json
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

pytestmark = pytest.mark.slow
FIRST, SECOND = "1" * 40, "2" * 40

# The hub's client reads its address when it is imported, so each user gets a process, which can reach only the mock.
USER = """
import sys

def only_the_mock(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        print("tried to reach", arguments[0])
        raise OSError("only the mock may be reached")

sys.addaudithook(only_the_mock)
import scipy.optimize
from corefkit import CorefkitError, Resolver, load_corpus, make_system

documents = load_corpus("sample").train[:1]

def train(name):
    try:
        return make_system("encoder", encoder=name).fit(documents)
    except CorefkitError as error:
        print(error)
"""


class Hub(BaseHTTPRequestHandler):
    """The server's `commits` give each repository's folders by commit. The last of them is `main`."""

    def do_GET(self):
        self.server.requests.append(f"{self.command} {self.path}")
        found = re.fullmatch(
            r"(?:/api/models)?/(mock/\w+)(?:/(resolve|revision|tree)/(\w+)/?([^?]*))?(\?.*)?", self.path
        )
        if not found:
            return self.answer(404, b"", "")
        name, action, revision, file, _ = found.groups()
        commits = self.server.commits[name]
        commit = revision if revision in commits else list(commits)[-1]
        files = {path.name: path.read_bytes() for path in Path(commits[commit]).iterdir()}
        if file:
            return self.answer(200 if file in files else 404, files.get(file, b""), commit)
        listing = [{"type": "file", "path": path, "size": len(data), "oid": commit} for path, data in files.items()]
        self.answer(200, json.dumps(listing if action == "tree" else {"id": name, "sha": commit}).encode(), commit)

    do_HEAD = do_POST = do_GET

    def answer(self, status, body, commit):
        self.send_response(status)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        if status == 404:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tiny, tmp_path):
    pickled = shutil.copytree(tiny, tmp_path / "pickled")
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = []
        server.commits = {"mock/tiny": {FIRST: tiny}, "mock/pickled": {FIRST: pickled}}
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_model_keeps_its_revision_and_nothing_more_is_asked(hub, make_encoder, tmp_path):
    def run(code, offline, cache):
        """What the code prints. Each run has a new home, where the hub's client remembers no earlier answer."""
        hub.requests.clear()
        variables = {name: value for name, value in os.environ.items() if not re.match("(?i)HF_|.*_proxy", name)}
        variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "COREFKIT_OFFLINE": offline}
        variables |= {"HF_HOME": str(tmp_path / f"home {cache} {offline}"), "HF_HUB_CACHE": str(tmp_path / cache)}
        command = [sys.executable, "-c", USER + code, tmp_path / "model"]
        said = subprocess.run(command, env=variables, stdout=subprocess.PIPE, text=True, check=True).stdout
        assert "tried to reach" not in said
        return said

    said = run("train('mock/tiny').save(sys.argv[1]); train('mock/pickled')", "0", "trainer")
    assert json.loads((tmp_path / "model").read_bytes())["encoder"]["revision"] == FIRST
    assert re.fullmatch(r"cannot load the encoder mock/pickled \(.*model\.safetensors.*\n", said)
    assert not [line for line in hub.requests if re.search("POST|discussions|commits|pytorch_model", line)]

    resolve = "print(Resolver.load(sys.argv[1]).predict(documents));"
    hub.commits["mock/tiny"][SECOND] = make_encoder(tmp_path / "second", seed=1)
    response = run(resolve, "0", "another user")
    assert f"GET /mock/tiny/resolve/{FIRST}/model.safetensors" in hub.requests

    said = run(resolve + "train('mock/tiny'); train('mock/pickled'); train('mock/absent')", "1", "trainer")
    assert hub.requests == []
    again, pickled, absent = said.splitlines()
    assert again == response.strip() and "model.safetensors" in pickled and "COREFKIT_OFFLINE forbids" in absent
