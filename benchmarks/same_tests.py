"""`make test` as in a fresh clone, on the tests that both this version and the release have.

Those are the doctests, the notebooks, and each test function whose name both have, with all of its cases. The release
runs its tests in turn, so its time for them is its whole time less that of the other functions.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from measuring import RELEASE, Cost, measure

RENAMED = {"test_its_twelve_notebooks_run": "test_its_notebooks_run"}


def make_test(version: Path, arguments: str = "") -> Cost:
    """In this interpreter's environment, from an empty cache and without corpora."""
    command = ["make", "test", f"PYTHON={sys.executable}", "READY=", f"ARGS={arguments}"]
    with tempfile.TemporaryDirectory() as cache:
        return measure(command, version=version, cores=2, COREFKIT_CACHE=cache, COREFKIT_MIRROR="")


def by_function(version: Path) -> dict:
    """The seconds of the whole run, and those of each test function."""
    with tempfile.NamedTemporaryFile() as report:
        seconds = make_test(version, f"--junit-xml {report.name}").seconds
        return {"seconds": seconds, "functions": functions_in(report.name)}


def functions_in(report: str) -> dict[str, float]:
    seconds = Counter()
    for case in ElementTree.parse(report).iter("testcase"):
        if case.get("name").startswith("test_"):
            seconds[case.get("name").partition("[")[0]] += float(case.get("time"))
    return seconds


def compare(version: Path, released: dict) -> tuple[float, float, str]:
    """The version's seconds, the release's, and how much of the release's suite that is."""
    theirs = {RENAMED.get(name, name): seconds for name, seconds in released["functions"].items()}
    listed = measure([sys.executable, "-m", "pytest", "--collect-only", "--quiet", "tests"], version=version).printed()
    same = {test: name for test, name in re.findall(r"(?m)^(tests/\S+\.py::(\w+))", listed) if name in theirs}
    gone = theirs.keys() - same.values()
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as chosen:
        # The release did not test that its own models, or later ones, keep working.
        print(*same, "corefkit", "notebooks", "-k", f"not {RELEASE} and not ba3f862", sep="\n", file=chosen, flush=True)
        seconds = make_test(version, f"@{chosen.name}").seconds
    share = f"{len(theirs) - len(gone)} of the release's {len(theirs)} test functions"
    return seconds, released["seconds"] - sum(theirs[name] for name in gone), share
