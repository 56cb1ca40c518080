"""How the tests are spread over the cores, and which notebooks nbval can compare here."""

import os
from functools import cache
from importlib.util import find_spec

import pytest

os.environ["COREFKIT_OFFLINE"] = "1"  # tests never download
os.environ["COREFKIT_QUIET"] = "1"  # nbval would take a progress bar for an output
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core has a worker already
collect_ignore = [
    *([] if find_spec("spacy") else ["corefkit/text/component.py"]),
    "corefkit/beyond/encoder",  # it has no doctests, and cannot be imported without PyTorch
    "notebooks/12_which_features.ipynb",  # it takes long, so its stored outputs are compared only if it is named
]

# These start first, so that no core is left waiting for one of them at the end.
LONGEST = [
    "test_reproduce",
    "test_releases",
    "test_notebooks",
    "test_readme",
    "11_your_own",
    "test_stored",
    "test_stopping",
    "test_jupyterlab",
]


def pytest_xdist_auto_num_workers(config):
    """No worker for a single file, which would not be divided."""
    from joblib import cpu_count

    return 0 if len(config.args) == 1 and os.path.isfile(config.args[0].partition("::")[0]) else cpu_count()


@cache
def what_is_lacking(path):
    """The stored outputs come from the real corpora."""
    from corefkit.batch import runner
    from corefkit.batch.parameters import Parameters
    from corefkit.corpora import NAMES
    from corefkit.support.errors import Unavailable
    from corefkit.text import obstacle

    parameters = runner.declared(path)
    if "corpus" in parameters:
        needed = ["gum", "qurana"] if "corpora" in parameters else ["gum"]
    else:
        needed = NAMES if "corpora" in parameters else []
    try:
        Parameters(corpora=tuple(needed)).obtainable() if needed else None
    except Unavailable as error:
        return str(error)
    return obstacle("en") if "obstacle(" in path.read_text(encoding="utf-8") else ""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a kernel, a real corpus, a browser or the plain-text model is slow."""
    for item in items:
        if item.path.suffix == ".ipynb" or {"real_corpus", "browser", "plain"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: LONGEST.index(item.path.stem) if item.path.stem in LONGEST else len(LONGEST))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb" and (reason := what_is_lacking(item.path)):
        if os.environ.get("COREFKIT_REQUIRE_DATA") == "1":
            pytest.fail(f"{reason} (COREFKIT_REQUIRE_DATA=1)")
        pytest.skip(f"stored outputs not compared: {reason}")
