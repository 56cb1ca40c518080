"""Times a command of one version of corefkit, and keeps what was measured of the release."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "ba3f862"
KEPT = ROOT / "build" / f"speed-{RELEASE}-{platform.node()}.json"  # a ratio needs both times from one machine


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak, summed over the command and all that it starts
    output: dict[float, str]  # what it wrote, by the second at which that was seen

    def printed(self) -> str:
        return "".join(self.output.values())


def measure(*commands: list, version: Path, cores: int = 1, times: int = 1, **variables: object) -> Cost:
    """The median of `times` runs of the commands in turn, in the checkout `version` and with its corefkit."""
    allowed, costs = sorted(os.sched_getaffinity(0))[:cores], []
    environment = os.environ | {name: str(value) for name, value in variables.items()} | {"PYTHONPATH": str(version)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process compiles the package, as no user's does
    options = {"cwd": version, "env": environment, "preexec_fn": lambda: os.sched_setaffinity(0, allowed)}
    for _ in range(times):
        seconds, gigabytes, outputs = zip(*(_run(command, options) for command in commands), strict=True)
        costs.append(Cost(sum(seconds), max(gigabytes), outputs[-1]))
    return sorted(costs, key=lambda cost: cost.seconds)[times // 2]


def _run(command: list, options: dict) -> Cost:
    print(f"  {options['cwd'].name}:", " ".join(map(str, command))[-110:], file=sys.stderr)
    peak, output = 0, {}
    with tempfile.NamedTemporaryFile() as log, open(log.name, encoding="utf-8", errors="replace") as written:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        while not _ends_soon(process):
            peak = max(peak, _memory(process.pid))
            output[time.perf_counter() - started] = written.read()
        seconds = time.perf_counter() - started
        output[seconds] = written.read()
    cost = Cost(seconds, peak / 1e9, output)
    if process.returncode:
        sys.exit(f"error: the command failed after {seconds:.0f} s:\n{cost.printed()[-2000:]}")
    return cost


def _ends_soon(process: subprocess.Popen) -> bool:
    deadline = time.monotonic() + 0.2
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.004)
    return process.returncode is not None


def _memory(pid: int) -> int:
    try:
        return sum(p.memory_info().rss for p in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)])
    except psutil.Error:
        return 0


def working_tree() -> str:
    """A commit of the files that git tracks, as they are now. It changes neither them nor the list of stashes."""
    return subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip() or "HEAD"


def clone(commit: str, folder: Path) -> Path:
    """Both versions run from a fresh clone, so that neither has compiled files or caches that the other lacks."""
    subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=folder, check=True)
    if commit == RELEASE:  # hide today's entry points, or spaCy would look in the release for a module that it lacks
        (folder / "corefkit-0.dist-info").mkdir()
        (folder / "corefkit-0.dist-info" / "METADATA").write_text("Name: corefkit\nVersion: 0\n", encoding="utf-8")
    return folder


def kept(name: str, measure_release: Callable[[], dict]) -> dict:
    """The release's figures of that name, which are measured only if this machine has none yet."""
    figures = json.loads(KEPT.read_bytes()) if KEPT.exists() else {}
    if name in figures:
        print(f"  {RELEASE}: {name}, as kept in {KEPT.relative_to(ROOT)}", file=sys.stderr)
    else:
        figures[name] = measure_release()
        KEPT.parent.mkdir(exist_ok=True)
        KEPT.write_text(json.dumps(figures, indent=1), encoding="utf-8")
    return figures[name]
