"""Training events: triples (e, m', m) along the key's own path through the Bell tree, positive where m belongs to e."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefkit.arrays import Bools, Floats, Ints
from corefkit.document import Partition
from corefkit.features import entity
from corefkit.features.candidates import Pairs
from corefkit.features.columns import Table, concatenate, encode, take
from corefkit.features.entity import Entity, joined
from corefkit.search import Links

NEAREST = 4  # wrong entities a mention, by the guess
HARDEST = 3  # wrong entities a mention, by a first model
RANDOM = 4  # further wrong pairs a mention, on average


class Events(NamedTuple):
    table: Table
    linked: Bools

    @staticmethod
    def of_all(documents: Sequence["Events"]) -> "Events":
        return Events(concatenate([e.table for e in documents]), np.concatenate([e.linked for e in documents]))


def entity_table(pairs: Pairs, partition: Partition) -> Table:
    """The entity features of each pair, where e is m1's entity as `partition` has built it before m2."""
    labels, first, offsets = partition.labels(), pairs.first.tolist(), pairs.offsets.tolist()
    numbers: dict[Entity, int] = {}
    so_far: dict[int, Entity] = {}
    now, alone, of_pairs = [0] * len(partition), [], []
    for m in pairs.mentions:
        of_pairs += [now[labels[member]] for member in first[offsets[m.id] : offsets[m.id + 1]]]
        label, single = labels[m.id], Entity.of(m)
        so_far[label] = joined(so_far[label], single) if label in so_far else single
        now[label] = numbers.setdefault(so_far[label], len(numbers))
        alone.append(numbers.setdefault(single, len(numbers)))
    codes = np.array(of_pairs, np.intp) * len(numbers) + np.array(alone, np.intp)[pairs.second]
    distinct, rows = np.unique(codes, return_inverse=True)
    entities = list(numbers)
    cases = [(entities[code // len(entities)], entities[code % len(entities)]) for code in distinct.tolist()]
    return {name: encode(feature(e, m) for e, m in cases).take(rows) for name, feature in entity.FEATURES.items()}


class KeyPath:
    """A document's candidate pairs along its key's path. It is the same for all systems and seeds."""

    def __init__(self, pairs: Pairs, key: Partition) -> None:
        self.links, self.key, self.table = Links.of(pairs), key, entity_table(pairs, key)
        self.labels = np.array(key.labels(), np.int32)
        self.linked = self.labels[pairs.first] == self.labels[pairs.second]
        guess = pairs.first + len(self.labels) * pairs.same(lambda m: m.lemma)  # the same head first, then the latest
        self.guessed = self.best_members(guess, NEAREST)

    def best_members(self, scores: Floats | Ints, rivals: int) -> tuple[Ints, Ints]:
        """For each mention, the best member of its own entity, and those of the `rivals` best wrong entities."""
        first, second, alone = self.links
        ranked = np.lexsort((scores, -second))[::-1]  # of equals, the nearer comes first
        _, first_met = np.unique((second * len(alone) + self.labels[first])[ranked], return_index=True)
        members = ranked[np.sort(first_met)]
        wrong = members[~self.linked[members]]
        places = np.arange(len(wrong)) - np.searchsorted(second[wrong], second[wrong])
        return members[self.linked[members]], wrong[places < rivals]


class Triples:
    """All of a document's triples along its key's path, from which the events are sampled.

    Equation 1 asks only for an entity's best member, so one member stands for each entity. Calling every member of a
    long chain of pronouns positive would teach that distance does not matter.
    """

    identity: object = None  # plain data that says all that they come from, where their fits are to be cached

    def __init__(
        self, name: str, pairs: Pairs, table: Table, key: Partition, seed: int, path: KeyPath | None = None
    ) -> None:
        self.path, self.table, second = path or KeyPath(pairs, key), table, pairs.second
        draws = np.random.default_rng([seed, zlib.crc32(name.encode())]).random(len(second))
        self._drawn = np.flatnonzero(~self.path.linked & (draws * np.bincount(second)[second] < RANDOM))

    def sample(self, scores: Floats | None = None) -> Ints:
        """The rows to train on. A first model's `scores` choose the best members; without them they are guessed."""
        chosen, (right, wrong) = np.zeros(len(self.path.linked), bool), self.path.guessed
        if scores is not None:
            right, hardest = self.path.best_members(scores, HARDEST)
            chosen[hardest] = True
        chosen[right] = chosen[wrong] = chosen[self._drawn] = True
        return np.flatnonzero(chosen).astype(np.int32)

    def events(self, scores: Floats | None = None) -> Events:
        return self.at(self.sample(scores))

    def at(self, rows: Ints) -> Events:
        return Events(take(self.table | self.path.table, rows), self.path.linked[rows])
