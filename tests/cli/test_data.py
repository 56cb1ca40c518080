import hashlib

import pytest

from corefkit.cli import data, main
from corefkit.corpora.manifest import Entry, File, manifest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COREFKIT_MIRROR", str(tmp_path / "mirror"))
    return tmp_path / "cache" / "corpora"


@pytest.fixture
def toys(tmp_path, monkeypatch):
    """Two corpora of one file each. The mirror has only the second."""
    checksum = hashlib.sha256(b"text").hexdigest()
    entries = {
        name: Entry(name, "en", "A toy.", "MIT", "Nobody", "None.", "Ask.", (File(f"owner/{name}/a", "", checksum),))
        for name in ("absent", "toy")
    }
    monkeypatch.setattr(data, "manifest", lambda: entries)
    (tmp_path / "mirror/owner/toy").mkdir(parents=True)
    (tmp_path / "mirror/owner/toy/a").write_bytes(b"text")


def test_the_list_gives_each_licence_and_fetches_nothing(capsys, cache):
    assert main(["data"]) == 0
    out = " ".join(capsys.readouterr().out.split())
    for name, entry in manifest().items():
        assert f"{name} ({entry.language}): not here" in out and entry.licence in out and entry.credit in out
    assert "sample (ar, en, zh): built in" in out
    assert not cache.exists()


def test_fetching_gets_what_it_can_and_then_fails_for_the_rest(toys, capsys):
    main(["data"])
    assert "toy (en): in the mirror" in capsys.readouterr().out
    assert main(["data", "--fetch"]) == 1
    assert "error: cannot get the corpus absent" in capsys.readouterr().err
    main(["data"])
    assert "toy (en): here" in capsys.readouterr().out


def test_a_notice_is_given_for_a_mirror_of_what_is_here_already(toys, capsys, tmp_path):
    assert main(["data", "--fetch", "toy"]) == main(["data", "toy", "--mirror", str(tmp_path / "copy")]) == 0
    assert "About to mirror toy. Ask." in capsys.readouterr().err


def test_verify_names_a_damaged_file_and_fetch_mends_it(toys, capsys, cache):
    assert main(["data", "--verify"]) == 1
    assert main(["data", "--verify", "toy"]) == main(["data", "--fetch", "toy"]) == 0
    (cache / "owner/toy/a").write_bytes(b"tampered")
    assert main(["data", "--verify", "toy"]) == 1
    assert f"damaged: {cache / 'owner/toy/a'}" in capsys.readouterr().out
    assert main(["data", "--fetch", "toy"]) == main(["data", "--verify", "toy"]) == 0


def test_a_mirror_is_written(toys, tmp_path):
    assert main(["data", "toy", "--mirror", str(tmp_path / "stick")]) == 0
    assert (tmp_path / "stick/owner/toy/a").read_bytes() == b"text"


def test_an_unknown_corpus_is_refused(capsys):
    assert main(["data", "--fetch", "gmu"]) == 1
    assert "choose from gum, qurana, mmc, openboek, narc, democrat, korkor, korkor-overt" in capsys.readouterr().err
