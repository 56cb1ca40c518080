"""Tests never download. What needs the corpora is skipped without them, unless COREFKIT_REQUIRE_DATA=1."""

import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("corefkit", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("corefkit")


@pytest.fixture(scope="session")
def lacking():
    """Call it with the reason why a test cannot run here."""

    def skip_or_fail(reason):
        __tracebackhide__ = True
        if os.environ.get("COREFKIT_REQUIRE_DATA") == "1":
            pytest.fail(f"{reason} (COREFKIT_REQUIRE_DATA=1)")
        pytest.skip(reason)

    return skip_or_fail


@pytest.fixture
def spying(monkeypatch):
    """The test patches the package only to watch it, or with a cache of its own. So the cache stays on."""
    monkeypatch.setattr("corefkit.support.source._patched", list)


@pytest.fixture(scope="session")
def scorer_cases(lacking):
    folder = os.environ.get("COREFKIT_SCORER_CASES", "")
    if not folder or not (Path(folder) / "expected.tsv").is_file():
        lacking("COREFKIT_SCORER_CASES does not name the reference scorer's test cases")
    return Path(folder)


@pytest.fixture(scope="session")
def crac_cases(lacking):
    folder = os.environ.get("COREFKIT_CRAC_CASES", "")
    if not folder or not (Path(folder) / "expected.tsv").is_file():
        lacking("COREFKIT_CRAC_CASES does not name the CRAC scorer's test cases")
    return Path(folder)


@pytest.fixture(scope="session")
def real_corpus(lacking):
    """Call it with a corpus's name to get the corpus."""
    from corefkit.corpora import load_corpus
    from corefkit.support.errors import Unavailable

    loaded = {}

    def load(name):
        __tracebackhide__ = True
        if name not in loaded:
            try:
                loaded[name] = load_corpus(name)
            except Unavailable as error:
                lacking(str(error))
        return loaded[name]

    return load


@pytest.fixture(scope="session")
def ace_release(tmp_path_factory):
    """The sample in ACE's layout and three languages: the folders `path`, `earlier`, `evaluation` and `trees`."""
    from tests.ace_release import write_release

    return write_release(tmp_path_factory.mktemp("ace"))


@pytest.fixture(scope="session")
def sample():
    from corefkit.corpora import load_corpus

    return load_corpus("sample")


@pytest.fixture(scope="session")
def fitted(sample):
    """Call it with a system's name to get that system, fitted on the English sample."""
    from corefkit.systems import make_system

    return cache(lambda system: make_system(system).fit(sample.train))
