"""The JSON file that holds a model of any kind. Reading one runs no code."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from corefkit.features.index import Index
from corefkit.formats.text import read_text
from corefkit.languages import GENERAL
from corefkit.maxent import Maxent
from corefkit.support.checks import bounded
from corefkit.support.errors import CorefkitError, bad_input
from corefkit.support.files import writable, write_atomically
from corefkit.training.fitting import OtherClassifier

FORMAT, VERSION = "corefkit model", 2


def _plain(value: object) -> object:
    if not isinstance(value, np.generic):
        raise CorefkitError(f"a model file is JSON and cannot hold {type(value).__name__}; see `Resolver._state`")
    return value.item()


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_plain)


def require_plain(values: dict[str, Any]) -> None:
    """Refuse what JSON would give back as something else, such as a Counter or a dict with numbers as keys."""

    def plain(value: Any) -> bool:
        if type(value) is dict:
            return all(type(key) is str and plain(item) for key, item in value.items())
        return (
            all(map(plain, value)) if type(value) is list else isinstance(value, str | float | int | np.generic | None)
        )

    for name in (name for name, value in values.items() if not plain(value)):
        raise CorefkitError(
            f"JSON cannot hold {name} as it is; keep to numbers, text, lists and plain dicts with text keys, "
            "or give your class a `_state` and a `_from_state`"
        )


def check_target(path: str | Path) -> None:
    """A model may replace another model or an empty file, and nothing else."""
    target = writable(Path(path))
    if target.exists() and target.stat().st_size:
        try:
            read(target)
        except CorefkitError:
            raise bad_input(path, None, "is no corefkit model and would be lost; name another file") from None


def write(path: str | Path, state: dict[str, Any]) -> None:
    check_target(path)
    write_atomically(Path(path), as_json({"format": FORMAT, "version": VERSION, **state}) + "\n")


def read(path: str | Path) -> dict[str, Any]:
    try:
        state = json.loads(read_text(Path(path)))
    except (ValueError, RecursionError) as error:
        raise bad_input(path, getattr(error, "lineno", None), "not a corefkit model, or a damaged one") from None
    if not isinstance(state, dict) or state.get("format") != FORMAT:
        raise bad_input(path, None, "not a corefkit model; make one with `corefkit train`")
    if state.get("version") not in range(1, VERSION + 1):
        raise bad_input(path, None, f"model format {state.get('version')!r} is not 1 to {VERSION}; upgrade corefkit")
    return state


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """A state of format 1 with what format 2 adds: the profile, and the settings under which it would be refitted."""
    if "profile" in state:
        return state
    settings = dict(state.get("settings", {}))
    settings["entity_types"] = bool(state["entity_types"])
    if "log_alpha" in state:
        settings["log_alpha"] = None if state["tuning"] else state["log_alpha"]
    profile = state["language"] if state["language"] in ("en", "ar", "zh", "nl") else GENERAL
    return {**state, "profile": profile, "settings": settings}


def maxent_state(model: Maxent) -> dict[str, Any]:
    """Weights as plain data: for each conjunction, rows of its values followed by their weight."""
    if isinstance(model, OtherClassifier):
        raise CorefkitError(
            f"a model with a {type(model.classifier).__name__} cannot be saved, since a model file holds no code; "
            "fit it again where you need it, or leave out `classifier`"
        )
    rows = {
        " & ".join(conjunction): [[*value, weight] for value, weight in model.weights_of(conjunction).items()]
        for conjunction in model.index.numbers
    }
    counts = model.index.counts
    return {"bias": model.bias, "weights": rows} | ({} if counts is None else {"counts": counts.tolist()})


def maxent_from(state: dict[str, Any]) -> Maxent:
    rows = state["weights"]
    values = {tuple(name.split(" & ")): [tuple(row[:-1]) for row in rows[name]] for name in rows}
    weights = bounded([0.0, *(row[-1] for name in rows for row in rows[name])], "a weight")
    counts = bounded(state["counts"], "a count", 2**53).astype(int) if "counts" in state else None
    if counts is not None and counts.shape != weights[1:].shape:  # someone has added or removed weights
        counts = None
    return Maxent(Index(values, counts), weights, float(bounded(state["bias"], "the bias")))
