"""What can be checked on Linux of the route for Windows and macOS."""

import ast
import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
UNIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


def test_the_workflow_installs_as_start_says_on_both_systems():
    job = yaml.safe_load((ROOT / ".github" / "workflows" / "checks.yml").read_bytes())["jobs"]["laptop"]
    route = re.findall(r"(?m)^python -m (?:pip|spacy) .*", (ROOT / "docs" / "start.md").read_text(encoding="utf-8"))
    assert job["strategy"]["matrix"]["os"] == ["windows-latest", "macos-latest"]
    assert route == [step["run"] for step in job["steps"] if "run" in step][:2] and "en_core_web_sm" in route[1]


def test_the_package_imports_nothing_that_windows_lacks():
    nodes = [node for path in ROOT.glob("corefkit/**/*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    imported = {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert not imported & UNIX_ONLY
