"""A user's own features: plain functions of (m1, m2), or of an entity so far and a mention, (e, m)."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from numbers import Integral, Real
from typing import Any

from corefkit.features.columns import Column, encode
from corefkit.features.conjunctions import Conjunction
from corefkit.features.pairs import Pairs
from corefkit.support.errors import CorefkitError, warn
from corefkit.syntax.anchors import Anchored, copied

GROUP = "own"
Members = tuple[Anchored, ...]
PairFunction = Callable[[Anchored, Anchored], object]
EntityFunction = Callable[[Members, Anchored], object]


def own_conjunctions(
    features: Sequence[PairFunction], taken: Collection[str], entity_features: Sequence[EntityFunction] = ()
) -> list[Conjunction]:
    """Each counts alone, and a pair feature also with the types of the two mentions."""
    for setting, functions in (("features", features), ("entity_features", entity_features)):
        if not isinstance(functions, Collection) or not all(map(callable, functions)):
            raise CorefkitError(f"{setting} is {functions!r}, but must be a list of functions, as in {setting}=[mine]")
    names = [getattr(function, "__name__", "") for function in (*features, *entity_features)]
    for name in names:
        if not name.isidentifier() or name in taken or names.count(name) > 1:
            raise CorefkitError(f"the feature {name!r} needs a name of its own; define it with def, under a new name")
    of_pairs = [(f.__name__, *others) for f in features for others in ((), ("type1", "type2"))]
    return [*of_pairs, *((f.__name__,) for f in entity_features)]


def ask(function: Callable[[Any, Anchored], object], cases: Iterable[tuple[Any, Anchored]]) -> list[object]:
    try:
        return [function(earlier, m) for earlier, m in cases]
    except StopIteration as error:  # a loop further out would take it for its own end
        raise CorefkitError(f"the feature {function.__name__} raised StopIteration; give `next` a default") from error


def _is_fraction(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_is_fraction, value))
    return isinstance(value, Real) and not isinstance(value, Integral)


def _in_order(value: object) -> Any:
    """The value with each set in it as a sorted list. Python orders a set differently in each process."""
    if isinstance(value, Set):
        items = sorted(map(_in_order, value), key=repr)
        return value if len(items) < 2 and items == list(value) else items
    if isinstance(value, Mapping):
        return {key: _in_order(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(map(_in_order, value))
    return value


def as_text(function: Callable[..., object], value: object) -> str:
    """What a value is called in a model. It is the same in every process."""
    text = str(value)
    if "{" in text and (ordered := _in_order(value)) != value:
        text = str(ordered)
    if not isinstance(value, str) and re.search(r" at 0x|=(frozenset\()?{", text):
        raise CorefkitError(
            f"the feature {function.__name__} returns {text[:80]}, which reads differently in each run; "
            "return text, a number, or a tuple or a set of them"
        )
    return text


def column_of(function: Callable[[Any, Anchored], object], cases: Iterable[tuple[Any, Anchored]]) -> Column:
    values = ask(function, cases)
    codes = encode(values).codes
    distinct = dict(zip(codes.tolist(), values, strict=True))  # in the order of the codes, but for 0
    if any(map(_is_fraction, distinct.values())):
        warn(
            f"the feature {function.__name__} returns floats, and each distinct value gets a weight of its own; "
            "put them into a few bins, as with int(5 * x)"
        )
    return encode([None, *(as_text(function, value) for code, value in distinct.items() if code)]).take(codes)


def on_every_pair(function: PairFunction, pairs: Pairs) -> Column:
    first, second = pairs.both(copied, object)
    return column_of(function, zip(first.tolist(), second.tolist(), strict=True))
