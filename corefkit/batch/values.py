"""What each parameter may be. papermill passes on whatever it is given, so every name and value is checked here."""

import math
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from corefkit import languages
from corefkit.features import BASE, SYNTACTIC
from corefkit.support.checks import RANGES, check_names, wanted
from corefkit.support.errors import CorefkitError
from corefkit.systems import NAMES as ALL_SYSTEMS
from corefkit.systems import make_system
from corefkit.training.events import EVENTS


def _text(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise ValueError("a name or a path (with papermill, -r keeps a value such as 001 as text)")
    return str(value)


def _texts(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and not os.path.exists(value):
        value = [part.strip(" '\"") for part in value.strip("[]").split(",")]
    items = value if isinstance(value, list | tuple) else [value]
    if not items:
        raise ValueError("a list that is not empty")
    return tuple(dict.fromkeys(map(_text, items)))


def _some_of(known: tuple[str, ...], value: object) -> tuple[str, ...]:
    if not set(names := _texts(value)) <= set(known):
        raise ValueError(f"one or more of {', '.join(known)}")
    return names


def _number(name: str, value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if number.is_integer() and name not in ("prior", "log_alpha", "prune"):
        number = int(number)
    if rule := wanted(name, number):
        raise ValueError(rule)
    return number


def _features(value: object) -> tuple[str, ...]:
    names = () if value in ([], ()) else _texts(value)
    make_system("base", without=names)  # which refuses an unknown one
    return names


def _events(value: object) -> object:
    if value not in EVENTS:
        raise ValueError(" or ".join(EVENTS))
    return value


def _flag(value: object) -> bool:
    answers = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    if str(value).lower() not in answers:
        raise ValueError("true or false")
    return answers[str(value).lower()]


CHECKS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(["corpus", "language", "trees", "parser", "test", "out"], _text),
    **dict.fromkeys(["corpora", "extra_train"], _texts),
    **dict.fromkeys(["blind_test", "costly", "entity_types"], _flag),
    "systems": partial(_some_of, ALL_SYSTEMS),
    "groups": partial(_some_of, BASE + SYNTACTIC),
    "without": _features,
    "events": _events,
    **{name: partial(_number, name) for name in RANGES},
}


def checked(values: Mapping[str, object]) -> dict[str, Any]:
    """Each value in its proper type. Those that are None are left out."""
    check_names(values, CHECKS, "parameter")
    given = {}
    for name, value in values.items():
        try:
            if value not in (None, "None"):
                given[name] = CHECKS[name](value)
        except ValueError as rule:
            raise CorefkitError(f"the parameter {name} is {value!r}, but must be {rule}") from None
    if "language" in given:
        languages.checked(given["language"])
    return given
