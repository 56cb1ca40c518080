"""Training events: triples (e, m', m) along the key's own path through the Bell tree, positive where m belongs to e."""

from binascii import crc32
from collections.abc import Callable, Hashable, Sequence
from operator import add
from typing import NamedTuple, TypeVar

import numpy as np

from corefkit.document import Partition
from corefkit.features import entity
from corefkit.features.columns import Table, concatenate, encode, take
from corefkit.features.own import EntityFunction, column_of
from corefkit.features.pairs import Pairs
from corefkit.search import Links
from corefkit.support.arrays import Bools, Floats, Ints
from corefkit.syntax.anchors import copied

E = TypeVar("E", bound=Hashable)  # what a feature knows of an entity
NEAREST = 4  # wrong entities a mention, by the guess
HARDEST = 3  # wrong entities a mention, by a first model
RANDOM = 4  # further wrong pairs a mention, on average


class Events(NamedTuple):
    table: Table
    linked: Bools

    @staticmethod
    def of_all(documents: Sequence["Events"]) -> "Events":
        return Events(concatenate([e.table for e in documents]), np.concatenate([e.linked for e in documents]))


def _cases(
    pairs: Pairs, path: Partition, alone: Sequence[E], join: Callable[[E, E], E]
) -> tuple[list[tuple[E, E]], Ints]:
    """The distinct cases (e, m2), and that of each pair. e is m1's entity as `path` has built it before m2."""
    labels, first, offsets = path.labels(), pairs.first.tolist(), pairs.offsets.tolist()
    numbers: dict[E, int] = {}
    so_far: dict[int, E] = {}
    number_now = [0] * len(path)
    entity_of_pair, itself = [], []
    for m, label in enumerate(labels):
        entity_of_pair += [number_now[labels[member]] for member in first[offsets[m] : offsets[m + 1]]]
        so_far[label] = join(so_far[label], alone[m]) if label in so_far else alone[m]
        number_now[label] = numbers.setdefault(so_far[label], len(numbers))
        itself.append(numbers.setdefault(alone[m], len(numbers)))
    entities, count = list(numbers), len(numbers)
    codes = np.array(entity_of_pair, np.intp) * count + np.array(itself, np.intp)[pairs.second]
    distinct, rows = np.unique(codes, return_inverse=True)
    return [(entities[code // count], entities[code % count]) for code in distinct.tolist()], rows


def entity_table(pairs: Pairs, path: Partition) -> Table:
    """The built-in entity features of each pair."""
    cases, rows = _cases(pairs, path, [entity.Entity.of(m) for m in pairs.mentions], entity.joined)
    return {name: encode(feature(e, m) for e, m in cases).take(rows) for name, feature in entity.FEATURES.items()}


def own_entity_table(pairs: Pairs, path: Partition, own: Sequence[EntityFunction]) -> Table:
    """A user's entity features of each pair. They get copies of the mentions, which they may change."""
    if not own:
        return {}
    cases, rows = _cases(pairs, path, [(copied(m),) for m in pairs.mentions], add)
    return {function.__name__: column_of(function, ((e, m) for e, (m,) in cases)).take(rows) for function in own}


class KeyPath:
    """A document's candidate pairs along its key's path. It is the same for all systems and seeds."""

    def __init__(self, pairs: Pairs, key: Partition) -> None:
        self.links = Links.of(pairs)
        self.table = entity_table(pairs, key)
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

    def __init__(
        self,
        name: str,
        pairs: Pairs,
        table: Table,
        key: Partition,
        seed: int,
        path: KeyPath | None = None,
        own: Sequence[EntityFunction] = (),
    ) -> None:
        self.path = path or KeyPath(pairs, key)
        self.table = table  # of the pair features
        self.all_features = table | self.path.table | own_entity_table(pairs, key, own)
        self.own, self.mentions = own, pairs.mentions if own else ()  # they are slow to send to a worker
        draws = np.random.default_rng([seed, crc32(name.encode())]).random(len(pairs))
        self.drawn = np.flatnonzero(~self.path.linked & (draws * np.bincount(pairs.second)[pairs.second] < RANDOM))

    def sample(self, scores: Floats | None = None) -> Ints:
        """The rows to train on. A first model's `scores` choose the best members; without them they are guessed."""
        chosen = np.zeros(len(self.path.linked), bool)
        right, wrong = self.path.guessed
        if scores is not None:
            right, hardest = self.path.best_members(scores, HARDEST)
            chosen[hardest] = True
        chosen[right] = chosen[wrong] = chosen[self.drawn] = True
        return np.flatnonzero(chosen).astype(np.int32)

    def events(self, scores: Floats | None = None) -> Events:
        return self.at(self.sample(scores))

    def at(self, rows: Ints) -> Events:
        return Events(take(self.all_features, rows), self.path.linked[rows])
