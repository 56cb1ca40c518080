"""What a result was made with, as run.json records it: settings, data, code and libraries."""

import hashlib
import json
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from importlib import metadata
from pathlib import Path
from typing import Any

from corefkit.batch.parameters import Parameters
from corefkit.corpora import Corpus
from corefkit.features import BASE, SYNTACTIC
from corefkit.formats.text import read_text
from corefkit.resolver import MaxentResolver
from corefkit.support.cache import library_versions, source_digest
from corefkit.support.errors import bad_input
from corefkit.support.files import RECORD, as_path, bundled, sha256
from corefkit.syntax.side_trees import tree_files
from corefkit.systems import make_system

Record = dict[str, Any]
"""What run.json holds."""

# These choose which rows there are, and change no figure.
_CHOOSING = ("corpus", "corpora", "language", "systems", "blind_test", "costly")


def used(settings: Parameters) -> dict[str, Any]:
    """Each setting with its default filled in. Only one that names something and was not given stays None."""
    defaults = MaxentResolver.defaults() | {
        "log_alpha": "tuned",
        "passes": "until settled",
        "groups": BASE + SYNTACTIC,
        "events": {name: make_system(name).get_params()["events"] for name in ("base", "luo04")},
        "blind_test": settings.as_finished(),
    }
    names = [field.name for field in fields(settings) if field.init and field.name not in ("out", "jobs")]
    values = {name: defaults.get(name) if (value := getattr(settings, name)) is None else value for name in names}
    values["corpora"] = settings.named() or settings.defaults()
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def commit() -> str | None:
    """That of corefkit's own checkout, with "-dirty" if it has been edited, or the one that pip installed from."""
    top = bundled("data_manifest.yaml").parent  # in a wheel this is inside the package, where no repository begins
    with suppress(OSError, subprocess.CalledProcessError):
        describe = ["git", "--git-dir=.git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        return subprocess.run(describe, cwd=top, check=True, capture_output=True, encoding="utf-8").stdout.strip()
    for installed in metadata.distributions(name="corefkit", path=[str(Path(__file__).parents[2])]):
        with suppress(KeyError):
            return str(json.loads(installed.read_text("direct_url.json") or "{}")["vcs_info"]["commit_id"])
    return None


def _about(corpus: Corpus) -> dict[str, Any]:
    described = {"language": corpus.language, "kind": corpus.kind, "notes": list(corpus.notes)}
    return {**described, "dropped": dict(corpus.dropped), "checksums": dict(corpus.checksums)}


def _trees(settings: Parameters) -> list[str]:
    """The checksums of a parser's trees, which are no part of their corpus."""
    return sorted(map(sha256, tree_files(as_path(settings.trees)))) if settings.trees else []


def record(settings: Parameters, corpora: Mapping[str, Corpus]) -> Record:
    """For run.json, to which a caller may add. `corpora` are by their names in the files, and need no documents."""
    return {
        "settings": used(settings),
        "seed": settings.seed,
        "corpora": {name: _about(corpus) for name, corpus in corpora.items()},
        "trees": _trees(settings),
        "not_run": dict(settings.not_run),
        "versions": library_versions(),
        "source_sha256": source_digest(),
        "commit": commit(),
    }


def read(folder: Path) -> Record:
    """The record of a folder, of any release. It is empty if there is none, or if run.json is another program's."""
    path = folder / RECORD
    try:
        found = json.loads(read_text(path)) if path.is_file() else {}
    except json.JSONDecodeError as error:
        raise bad_input(path, error.lineno, f"this is not JSON ({error.msg}); correct it, or move it away") from None
    parts = ("settings", "corpora", "versions")
    return found if isinstance(found, dict) and all(isinstance(found.get(part), dict) for part in parts) else {}


def _deciding(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that can change a figure. ba3f862 wrote None for a default, and lacked some."""
    given = {name: value for name, value in settings.items() if value is not None}
    return {name: value for name, value in (used(Parameters()) | given).items() if name not in _CHOOSING}


def is_default(settings: Parameters) -> bool:
    """Whether the figures should be the published ones. A choice of corpora or systems changes none of them."""
    return _deciding(used(settings)) == _deciding({})


def _unequal(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    def shown(value: object) -> str:
        return "none" if value in (None, []) else value if isinstance(value, str) else json.dumps(value)

    names = [name for name in {**one, **other} if one.get(name) != other.get(name)]
    return [f"{name} {shown(one.get(name))} against {shown(other.get(name))}" for name in names]


def data_digest(about: Mapping[str, Any]) -> str:
    """One SHA-256 for all files of a corpus in a record. The published record holds no more than this."""
    return (
        about.get("sha256") or hashlib.sha256(json.dumps(about.get("checksums"), sort_keys=True).encode()).hexdigest()
    )


def _code(run: Record) -> str:
    known = {"corefkit": run["versions"].get("corefkit"), "source": run.get("source_sha256", "")[:12]}
    return ", ".join(f"{name} {value}" for name, value in (known | {"commit": run.get("commit")}).items() if value)


def differences(one: Record, other: Record) -> dict[str, list[str]]:
    """What could explain that two runs have other figures, under "settings", "data", "code" and "libraries"."""
    here, there = ({name: data_digest(about) for name, about in run["corpora"].items()} for run in (one, other))
    data = [f"the files of {name} differ" for name in here if name in there and here[name] != there[name]]
    if one.get("trees") and other.get("trees") and one["trees"] != other["trees"]:
        data.append("the files of trees differ")
    libraries = [{name: v for name, v in run["versions"].items() if name != "corefkit"} for run in (one, other)]
    same_code = one.get("source_sha256") == other.get("source_sha256")
    return {
        "settings": _unequal(_deciding(one["settings"]), _deciding(other["settings"])),
        "data": data,
        "code": [] if same_code else [f"{_code(one)} against {_code(other)}"],
        "libraries": _unequal(*libraries),
    }
