"""A user's own features: plain functions of (m1, m2), or of an entity so far and a mention, (e, m)."""

from collections.abc import Callable, Collection, Iterable, Sequence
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


def column_of(function: Callable[[Any, Anchored], object], cases: Iterable[tuple[Any, Anchored]]) -> Column:
    values = ask(function, cases)
    found = encode(values)
    distinct = dict(zip(found.codes.tolist(), values, strict=True)).values()
    if any(map(_is_fraction, distinct)):
        warn(
            f"the feature {function.__name__} returns floats, and each distinct value gets a weight of its own; "
            "put them into a few bins, as with int(5 * x)"
        )
    return found


def on_every_pair(function: PairFunction, pairs: Pairs) -> Column:
    first, second = pairs.both(copied, object)
    return column_of(function, zip(first.tolist(), second.tolist(), strict=True))
