"""A user's own features: plain functions of (m1, m2)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real

from corefkit.errors import CorefkitError, warn
from corefkit.features.candidates import Pairs
from corefkit.features.columns import Column, PairFunction, encode
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index

GROUP = "own"


def own_conjunctions(features: Sequence[PairFunction], taken: Collection[str]) -> list[Conjunction]:
    """Each counts alone, and with the types of the two mentions."""
    if not isinstance(features, Collection) or not all(map(callable, features)):
        raise CorefkitError(f"features is {features!r}, but must be a list of functions, as in features=[my_feature]")
    names = [getattr(function, "__name__", "") for function in features]
    for name in names:
        if not name.isidentifier() or name in taken or names.count(name) > 1:
            raise CorefkitError(f"the feature {name!r} needs a name of its own; define it with def, under a new name")
    return [conjunction for name in names for conjunction in ((name,), (name, "type1", "type2"))]


def _is_fraction(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_is_fraction, value))
    return isinstance(value, Real) and not isinstance(value, Integral)


def on_every_pair(function: PairFunction, pairs: Pairs) -> Column:
    first, second = pairs.both(replace, object)  # copies: it may change them
    try:
        values = [function(m1, m2) for m1, m2 in zip(first.tolist(), second.tolist(), strict=True)]
    except StopIteration as error:  # a loop further out would take it for its own end
        raise CorefkitError(f"the feature {function.__name__} raised StopIteration; give `next` a default") from error
    found = encode(values)
    if any(map(_is_fraction, dict(zip(found.codes.tolist(), values, strict=True)).values())):
        warn(
            f"the feature {function.__name__} returns floats, and each distinct value gets a weight of its own; "
            "put them into a few bins, as with int(5 * x)"
        )
    return found


def warn_if_idle(features: Sequence[PairFunction], tables: Sequence[Mapping[str, Column]], index: Index) -> None:
    """Say which features the model could learn nothing from. `tables` are those of all its training pairs."""
    for name in (function.__name__ for function in features):
        values = {value for table in tables for value in table[name].values}
        if not values:
            warn(f"the feature {name} never fires: it gave None or False for every pair in the training data")
        elif len(values) == 1 and all(table[name].codes.all() for table in tables):
            warn(f"the feature {name} always has one value, {values.pop()}, so it tells no two pairs apart")
        elif not index.values[name,]:
            warn(f"the feature {name} gets no weight: none of its values fires as often as the cut-off asks")
