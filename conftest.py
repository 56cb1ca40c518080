"""Which notebooks nbval can compare here. Their stored outputs come from the real corpora, so it needs those."""

import os
from functools import cache

import pytest

os.environ["COREFKIT_OFFLINE"] = "1"  # tests never download
os.environ["COREFKIT_QUIET"] = "1"  # nbval would take a progress bar for an output
collect_ignore = ["corefkit/beyond/encoder"]  # it has no doctests, and cannot be imported without PyTorch


@cache
def what_is_lacking(path):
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


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb" and (reason := what_is_lacking(item.path)):
        if os.environ.get("COREFKIT_REQUIRE_DATA") == "1":
            pytest.fail(f"{reason} (COREFKIT_REQUIRE_DATA=1)")
        pytest.skip(f"stored outputs not compared: {reason}")
