"""Training events: triples (e, m', m) along the key's own path through the Bell tree, positive where m belongs to e."""

import zlib
from typing import NamedTuple

import numpy as np

from corefkit.document import Partition
from corefkit.features import entity
from corefkit.features.candidates import Bools, Ints, Pairs
from corefkit.features.columns import Table, encode
from corefkit.features.entity import Entity, joined

NEAREST = 4  # wrong entities a mention, the likeliest first
RANDOM = 4  # further wrong pairs a mention, on average


class Events(NamedTuple):
    table: Table
    linked: Bools


def entity_table(pairs: Pairs, partition: Partition) -> Table:
    """The entity features of each pair, where e is m1's entity as `partition` has built it before m2."""
    labels, first, offsets = partition.labels(), pairs.first.tolist(), pairs.offsets.tolist()
    so_far: dict[int, Entity] = {}
    distinct: dict[tuple[Entity, Entity], int] = {}
    codes = []
    for m in pairs.mentions:
        alone, label = Entity.of(m), labels[m.id]
        for member in first[offsets[m.id] : offsets[m.id + 1]]:
            codes.append(distinct.setdefault((so_far[labels[member]], alone), len(distinct)))
        so_far[label] = joined(so_far[label], alone) if label in so_far else alone
    rows = np.array(codes, np.intp)
    return {name: encode(feature(e, m) for e, m in distinct).take(rows) for name, feature in entity.FEATURES.items()}


def _sample(pairs: Pairs, entities: Ints, linked: Bools, random: np.random.Generator) -> Ints:
    """Equation 1 asks only for an entity's best member, so one member stands for it: the latest with m's head, or else
    the latest. Calling every member of a long chain of pronouns positive teaches that distance does not matter.
    """
    ranked = np.lexsort((-pairs.first, ~pairs.same(lambda m: m.lemma), pairs.second))
    _, first_met = np.unique((pairs.second * len(pairs.mentions) + entities)[ranked], return_index=True)
    members = ranked[np.sort(first_met)]
    wrong = members[~linked[members]]
    nearest = np.arange(len(wrong)) - np.searchsorted(pairs.second[wrong], pairs.second[wrong]) < NEAREST
    drawn = ~linked & (random.random(len(pairs)) * np.diff(pairs.offsets)[pairs.second] < RANDOM)
    return np.unique(np.concatenate([members[linked[members]], wrong[nearest], np.flatnonzero(drawn)]))


def training_events(name: str, pairs: Pairs, table: Table, key: Partition, seed: int) -> Events:
    """A document's sampled events. The draw depends on its name and the seed, and not on the features."""
    labels = np.array(key.labels(), np.intp)
    linked = labels[pairs.first] == labels[pairs.second]
    rows = _sample(pairs, labels[pairs.first], linked, np.random.default_rng([seed, zlib.crc32(name.encode())]))
    of_pairs = {name: column.take(rows) for name, column in table.items()}
    return Events(of_pairs | entity_table(pairs.take(rows), key), linked[rows])
