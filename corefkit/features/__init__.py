"""The paper's features, one module a group. A system is a choice of groups."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import partial

from corefkit.errors import CorefkitError
from corefkit.features import apposition, attributes, binding, dependency, distance, entity, lexical
from corefkit.features.candidates import M, Pairs
from corefkit.features.columns import Column, Feature, PairFunction, Table
from corefkit.features.conjunctions import CONJUNCTIONS, Conjunction
from corefkit.features.own import on_every_pair, own_conjunctions
from corefkit.settings import check_names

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
FEATURES = {name: feature for features in PAIR_FEATURES.values() for name, feature in features.items()}
GROUP_OF = {name: group for group, features in PAIR_FEATURES.items() for name in features}
GROUP_OF |= dict.fromkeys(entity.FEATURES, "entity")


def conjunctions_of(groups: Collection[str], own: Sequence[PairFunction] = ()) -> list[Conjunction]:
    """What a system with these groups, and with a user's `own` features, weighs."""
    if isinstance(groups, str) or not isinstance(groups, Collection):
        raise CorefkitError(f"groups is {groups!r}, but must be a list, as in groups=['lexical', 'distance']")
    check_names(groups, BASE + SYNTACTIC, "feature group")
    every = [*CONJUNCTIONS, *((name,) for name in entity.FEATURES)]
    chosen = [conjunction for conjunction in every if all(GROUP_OF[name] in groups for name in conjunction)]
    return chosen + own_conjunctions(own, taken=GROUP_OF)


def pair_table(
    pairs: Pairs[M],
    conjunctions: Collection[Conjunction],
    own: Sequence[PairFunction] = (),
    features: Mapping[str, Feature[M]] = FEATURES,
) -> Table:
    """The columns of the pair features that these conjunctions are made of. The pairs keep each for a second use."""
    needed, known = {"type1", "type2"}.union(*conjunctions), pairs.columns

    def column(key: Hashable, feature: Feature[M]) -> Column:
        if key in known:
            return known[key]
        known[key] = found = feature(pairs)
        return found

    table = {name: column(name, feature) for name, feature in features.items() if name in needed}
    return table | {function.__name__: column(function, partial(on_every_pair, function)) for function in own}
