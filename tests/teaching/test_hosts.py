"""Binder and Colab, as far as they can be tested without either. `.ci/run` also installs among Colab's versions."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIRED = {requirement.name: requirement.specifier for requirement in map(Requirement, PROJECT["dependencies"])}


def test_the_requirements_admit_what_colab_has():
    lines = Path(__file__).with_name("colab.txt").read_text(encoding="utf-8").splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    absent = {"jupyterlab", "libarchive-c", "papermill", "py3langid", "pycountry", "rapidfuzz"}
    assert REQUIRED.keys() - colab.keys() == absent
    assert not [name for name in REQUIRED.keys() & colab.keys() if colab[name] not in REQUIRED[name]]


def test_binder_finds_an_environment_that_installs_the_package_and_no_nbgrader():
    assert not (ROOT / "binder").exists() and not (ROOT / ".binder").exists()  # either hides the files at the top
    assert not (ROOT / "Dockerfile").exists()  # which would win over environment.yml
    environment = yaml.safe_load((ROOT / "environment.yml").read_bytes())
    *packages, from_pip = environment["dependencies"]
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    assert {"python", "pip", "jupyterlab"} <= {package.partition("=")[0] for package in packages}
    assert "--editable ." in from_pip["pip"]
    assert "nbgrader" not in str([environment, REQUIRED, PROJECT["optional-dependencies"]["test"]])


@pytest.mark.slow
def test_a_binder_session_runs_on_the_sample(tmp_path):
    variables = {"COREFKIT_CACHE": str(tmp_path), "COREFKIT_MIRROR": "", "COREFKIT_OFFLINE": ""}
    session = [ROOT / "start", sys.executable, "-c"]

    def said(script):
        return subprocess.check_output([*session, script], env=os.environ | variables, cwd=ROOT, encoding="utf-8")

    assert said("import os; print(os.environ['COREFKIT_OFFLINE'])") == "1\n"  # first, so that nothing can be fetched
    choice = "from corefkit.batch.parameters import Parameters; print(Parameters().one_corpus()['name_or_path'])"
    assert said(choice).endswith("sample\n")
