"""Checks of settings, names and stored numbers, for Python, the notebooks' parameters and model files alike."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from math import inf
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from corefkit.support.errors import CorefkitError

if TYPE_CHECKING:
    from corefkit.support.arrays import Floats

HEAVIEST = 100
"""No training gives a weight near this: it would mean odds of 10 to the 43rd."""
RANGES: dict[str, tuple[type, float, float]] = {
    "cutoff": (Real, 1, inf),
    "prior": (Real, 1e-12, 1e12),
    "log_alpha": (Real, -20, 20),
    "beam": (Integral, 1, inf),
    "prune": (Real, 0, 1),
    "window": (Integral, 1, inf),
    "passes": (Integral, 1, inf),
    "seed": (Integral, 0, 2**32 - 1),
    "seeds": (Integral, 1, 100),
    "jobs": (Integral, 1, 1000),
}


def wanted(name: str, value: Any) -> str:
    """What a setting must be, if this value is not that; otherwise ""."""
    kind, low, high = RANGES[name]
    number: Any = value
    if isinstance(value, kind) and not isinstance(value, bool) and low <= number <= high:
        return ""
    return f"a {'whole number' if kind is Integral else 'number'} from {low} {'up' if high == inf else f'to {high}'}"


def check_range(name: str, value: Any) -> None:
    if rule := wanted(name, value):
        raise CorefkitError(f"{name} is {value!r}, but must be {rule}")


def check_names(given: Iterable[str], known: Collection[str], what: str) -> None:
    """Refuse a name that is not known, with the one that was probably meant."""
    for name in given:
        if name not in known:
            guess = "".join(f" did you mean {close}?" for close in get_close_matches(str(name), known, 1))
            raise CorefkitError(f"there is no {what} {name!r};{guess} choose from: {', '.join(known) or 'none'}")


def check_list(name: str, value: Any, example: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise CorefkitError(f"{name} is {value!r}, but must be a list, as in {example}")
    return value


def bounded(numbers: Any, what: str, limit: float = HEAVIEST) -> "Floats":
    """Numbers from a model file, which must lie within a limit of 0."""
    import numpy as np

    array = np.array(numbers, float)
    if not (np.abs(array) <= limit).all():
        raise ValueError(f"{what} is out of range or not a number")
    return array
