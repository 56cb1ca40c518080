"""Entity-level features. They read e and m but not m', so their part of a score adds to the pair's."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from corefkit.syntax.anchors import Anchored

LEVELS = ("PRO", "PRE", "NOM", "NAM")
SIZES = ("", "1", "2", "3", "4-5", "4-5", "6+")


class Entity(NamedTuple):
    """All that the features know of a partial entity. A mention alone is an entity of size one."""

    genders: frozenset[str]
    numbers: frozenset[str]
    persons: frozenset[str]
    level: str  # the most informative type among its mentions
    size: int  # counted as far as the last bin

    @staticmethod
    def of(m: Anchored) -> "Entity":
        return _alone(m.gender, m.number, m.person, m.type)


@cache
def _alone(gender: str, number: str, person: str, type: str) -> Entity:
    return Entity(frozenset({gender} - {""}), frozenset({number} - {""}), frozenset({person} - {""}), type, 1)


@cache
def joined(e: Entity, m: Entity) -> Entity:
    level, size = max(e.level, m.level, key=LEVELS.index), min(e.size + m.size, len(SIZES) - 1)
    return Entity(e.genders | m.genders, e.numbers | m.numbers, e.persons | m.persons, level, size)


@cache
def _compare(of_entity: frozenset[str], of_mention: frozenset[str]) -> str:
    return f"{'/'.join(sorted(of_entity)) or '?'} with {'/'.join(of_mention) or '?'}"


def entity_gender(e: Entity, m: Entity) -> str:
    """The genders in the entity so far, then the gender and type of m2: `m with f PRO` for "Mr. Lee" and "she"."""
    return f"{_compare(e.genders, m.genders)} {m.level}"


def entity_number(e: Entity, m: Entity) -> str:
    """The numbers in the entity so far, then the number and type of m2: `sg with pl PRO` for "Ann" and "they"."""
    return f"{_compare(e.numbers, m.numbers)} {m.level}"


def entity_person(e: Entity, m: Entity) -> str:
    """The entity's level and persons, then the person and type of m2: `PRO 1 with 2 PRO` for "I" and "you"."""
    return f"{e.level} {_compare(e.persons, m.persons)} {m.level}"


def entity_level(e: Entity, m: Entity) -> str:
    """The entity's most informative type, then that of m2: `NAM with PRO` for "Ann", "she" and then "her"."""
    return f"{e.level} with {m.level}"


def entity_size(e: Entity, m: Entity) -> str:
    """How many mentions the entity has so far, then the type of m2: `2 with PRO` for "Ann", "she" and then "her"."""
    return f"{SIZES[e.size]} with {m.level}"


FEATURES: dict[str, Callable[[Entity, Entity], str]] = {
    feature.__name__: feature for feature in (entity_gender, entity_number, entity_person, entity_level, entity_size)
}


@lru_cache(20_000)
def values(e: Entity, m: Entity) -> dict[str, str]:
    """Of all the features. Every model meets the same few thousand cases."""
    return {name: feature(e, m) for name, feature in FEATURES.items()}


def score(weights: Mapping[str, Mapping[tuple[str, ...], float]], e: Entity, m: Entity) -> float:
    """These features' part of the log odds, from the `weights` of each one's values."""
    found = values(e, m)
    return sum(own.get((found[name],), 0.0) for name, own in weights.items())
