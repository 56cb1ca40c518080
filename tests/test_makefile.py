"""`make env`, with stand-ins for conda and Python that record how they were called."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
# Like an older conda, it has no --yes; like any conda that is told yes, it wipes the prefix that it creates.
CONDA = """#!/bin/sh
echo "conda $1 $2" >> calls
case "$*" in *--yes*) exit 2;; esac
[ "$CONDA_ALWAYS_YES" = true ] || exit 2
action=$2
while [ "$1" != --prefix ]; do shift; done
[ "$action" = update ] || rm -rf "$2"
[ -z "$FAIL" ] && mkdir -p "$2/conda-meta"
"""
PYTHON = """#!/bin/sh
echo "python $2" >> calls
[ -z "$FAIL" ] || exit 1
case $2 in
  venv) mkdir -p .venv/bin && cp "$0" .venv/bin/python && touch .venv/bin/pip;;
  ensurepip) touch .venv/bin/pip;;
esac
"""
EXISTING = [
    (["conda-meta/history", "bin/pip"], "conda", ["conda env update"]),
    (["conda-meta/history", "bin/pip"], None, ["python pip"]),
    (["pyvenv.cfg", "bin/pip"], "conda", ["python pip"]),
    (["pyvenv.cfg", "bin/pip"], None, ["python pip"]),
    (["pyvenv.cfg"], "conda", ["python ensurepip", "python pip"]),
]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my clone"
    folder.mkdir()
    for name in ("Makefile", "environment.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def make(clone, tmp_path, lacking):
    """Call it with the conda that is on PATH, if any, to get whether `make env` succeeded and what it called."""
    tools = tmp_path / "my tools"
    script(tools / "python3", PYTHON)
    for name in ("make", "sed", "touch", "mkdir", "cp", "rm", "test", "echo"):
        (tools / name).symlink_to(shutil.which(name) or lacking(f"{name} is not installed"))

    def run(conda, **variables):
        if conda:
            script(tools / conda, CONDA)
        (clone / "calls").write_bytes(b"")
        done = subprocess.run([tools / "make", "env"], cwd=clone, env={"PATH": str(tools), **variables})
        return done.returncode == 0, (clone / "calls").read_text(encoding="utf-8").splitlines()

    return run


@pytest.mark.parametrize("conda", ["conda", "mamba", "micromamba", None])
def test_a_new_environment_is_built_once(make, conda):
    assert make(conda) == (True, ["conda env create"] if conda else ["python venv", "python pip"])
    assert make(conda) == (True, [])


@pytest.mark.parametrize("files, conda, calls", EXISTING)
def test_an_existing_environment_survives_a_failure_and_is_then_updated(make, clone, files, conda, calls):
    paths = [clone / ".venv" / name for name in [*files, "bin/python", "lib/mine.py"]]
    for path in paths:
        script(path, PYTHON)
    assert make(conda, FAIL="1") == (False, calls[:1])
    assert make(conda) == (True, calls)
    assert all(path.read_text(encoding="utf-8") == PYTHON for path in paths)


def test_a_folder_that_is_no_environment_keeps_its_files(make, clone):
    script(clone / ".venv" / "mine", "")
    assert make("conda") == (True, ["python venv", "python pip"])
    assert (clone / ".venv" / "mine").exists()


def test_pip_gets_every_version_that_conda_does(make, clone):
    make(None)
    pins = dict(line.split("==") for line in (clone / ".venv" / "pins.txt").read_text(encoding="utf-8").splitlines())
    *packages, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    versions = dict(package.split("=") for package in packages if not package.startswith("spacy-model"))
    versions |= dict(package.split("==") for package in from_pip["pip"] if "==" in package)
    del versions["python"], versions["pip"]
    assert list(pins.values()) == list(versions.values())
    assert {"libarchive-c", "matplotlib", "nbconvert"} <= pins.keys()
