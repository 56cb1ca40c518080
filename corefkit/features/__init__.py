"""The paper's features, one module a group. A system is a list of their conjunctions."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from corefkit.features import apposition, attributes, binding, dependency, distance, entity, lexical
from corefkit.features.columns import Table
from corefkit.features.conjunctions import CONJUNCTIONS, NOT_IN_LUO04, Conjunction
from corefkit.features.own import EntityFunction, PairFunction, on_every_pair, own_conjunctions
from corefkit.features.pairs import Feature, M, Pairs
from corefkit.support.checks import check_list, check_names
from corefkit.support.errors import CorefkitError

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


def in_full(names: Sequence[str], known: Collection[str], what: str = "feature") -> list[str]:
    """The names, of which "gender" stands for gender1 and gender2. One that is not known is refused."""
    meanings = {name[:-1]: [name, f"{name[:-1]}2"] for name in FEATURES if name.endswith("1")}
    meanings |= {name: [name] for name in known}
    check_names(map(str, names), meanings, what)
    return [meant for name in names for meant in meanings[name]]


def leave_out(conjunctions: Sequence[Conjunction], names: Collection[str]) -> list[Conjunction]:
    """The conjunctions that hold none of these features."""
    return [conjunction for conjunction in conjunctions if set(conjunction).isdisjoint(names)]


def conjunctions_of(groups: Collection[str], baseline: str = "base") -> list[Conjunction]:
    """The built-in conjunctions whose features all belong to these groups."""
    if isinstance(groups, str) or not isinstance(groups, Collection):
        raise CorefkitError(f"groups is {groups!r}, but must be a list, as in groups=['lexical', 'distance']")
    check_names(groups, BASE + SYNTACTIC, "feature group")
    check_names([baseline], ["base", "luo04"], "baseline")
    every = [*CONJUNCTIONS, *((name,) for name in entity.FEATURES)]
    if baseline == "luo04":
        published = leave_out(every, in_full(NOT_IN_LUO04, GROUP_OF))
        every = [tuple("tokens04" if name == "tokens" else name for name in names) for names in published]
    return [conjunction for conjunction in every if all(GROUP_OF[name] in groups for name in conjunction)]


def select(
    groups: Collection[str],
    baseline: str,
    without: Sequence[str],
    conjunctions: Sequence[Sequence[str]],
    features: Sequence[PairFunction],
    entity_features: Sequence[EntityFunction],
) -> list[Conjunction]:
    """What a system with these settings weighs: the built-in conjunctions, and then those that its user has added."""
    chosen = conjunctions_of(groups, baseline) + own_conjunctions(features, GROUP_OF, entity_features)
    of_pairs = [*FEATURES, *(function.__name__ for function in features)]
    example = "conjunctions=[('ccmd', 'tag1')]"
    for names in check_list("conjunctions", conjunctions, example):
        parts = in_full(check_list("a conjunction", names, example), of_pairs, "pair feature")
        if parts and set(parts) not in map(set, chosen):
            chosen.append(tuple(parts))
    known = [*of_pairs, *entity.FEATURES, *(function.__name__ for function in entity_features)]
    unwanted = in_full(check_list("without", without, "without=['ccmd']"), known)
    if "tokens" in unwanted:
        unwanted.append("tokens04")
    return leave_out(chosen, unwanted)


def pair_table(
    pairs: Pairs[M],
    conjunctions: Collection[Conjunction],
    own: Sequence[PairFunction] = (),
    features: Mapping[str, Feature[M]] = FEATURES,
) -> Table:
    """The columns of the pair features that these conjunctions are made of. The pairs keep each for a second use."""
    needed = {"type1", "type2"}.union(*conjunctions)
    table = {name: pairs.column(name, feature) for name, feature in features.items() if name in needed}
    return table | {function.__name__: pairs.column(function, partial(on_every_pair, function)) for function in own}
