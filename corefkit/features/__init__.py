"""The paper's features, one module a group. A system is a choice of groups."""

from collections.abc import Collection, Sequence

from corefkit.errors import CorefkitError
from corefkit.features import apposition, attributes, binding, dependency, distance, entity, lexical
from corefkit.features.candidates import Pairs
from corefkit.features.columns import Feature, PairFunction, Table, on_every_pair
from corefkit.features.conjunctions import CONJUNCTIONS, Conjunction

BASE = ("lexical", "distance", "attributes", "entity")
SYNTACTIC = ("binding", "dependency", "apposition")
PAIR_FEATURES = {
    "lexical": lexical.FEATURES,
    "distance": distance.FEATURES,
    "attributes": attributes.FEATURES,
    "binding": binding.FEATURES,
    "dependency": dependency.FEATURES,
    "apposition": apposition.FEATURES,
}
GROUP_OF = {name: group for group, features in PAIR_FEATURES.items() for name in features}
GROUP_OF |= dict.fromkeys(entity.FEATURES, "entity")


def conjunctions_of(groups: Collection[str], extra: Sequence[PairFunction] = ()) -> list[Conjunction]:
    """What a system with these groups weighs. A user's feature counts alone and with the two mention types."""
    if unknown := sorted(set(groups) - {*BASE, *SYNTACTIC}):
        raise CorefkitError(f"there is no feature group {unknown[0]!r}; choose from {', '.join(BASE + SYNTACTIC)}")
    names = [getattr(function, "__name__", "") for function in extra]
    for name in names:
        if not name.isidentifier() or name in GROUP_OF or names.count(name) > 1:
            raise CorefkitError(f"the feature {name!r} needs a name of its own; define it with def, under a new name")
    every = [*CONJUNCTIONS, *((name,) for name in entity.FEATURES)]
    chosen = [conjunction for conjunction in every if all(GROUP_OF[name] in groups for name in conjunction)]
    return chosen + [conjunction for name in names for conjunction in ((name,), (name, "type1", "type2"))]


def pair_table(pairs: Pairs, conjunctions: Collection[Conjunction], extra: Sequence[PairFunction] = ()) -> Table:
    """The columns of the pair features that these conjunctions are made of."""
    features: dict[str, Feature] = {name: f for group in PAIR_FEATURES.values() for name, f in group.items()}
    features |= {function.__name__: on_every_pair(function) for function in extra}
    needed = {"type1", "type2"}.union(*conjunctions)
    return {name: feature(pairs) for name, feature in features.items() if name in needed}
