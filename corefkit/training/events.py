"""Training events: triples (e, m', m) along the key's own path through the Bell tree, positive where m belongs to e."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from corefkit.document import Partition
from corefkit.features import entity
from corefkit.features.columns import Table, concatenate, encode, take
from corefkit.features.own import EntityFunction, Members, column_of
from corefkit.features.pairs import Pairs
from corefkit.search import Links
from corefkit.support.arrays import Bools, Ints
from corefkit.syntax.anchors import Anchored, copied

E = TypeVar("E", bound=Hashable)  # what a feature knows of an entity
EVENTS = ("sampled", "all")
NEAREST = 4  # wrong entities a mention
SPACED = 8  # further wrong pairs a mention, at most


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
    """The built-in entity features of each pair, along a path through the Bell tree: the key's or a response's."""
    cases, rows = _cases(pairs, path, [entity.Entity.of(m) for m in pairs.mentions], entity.joined)
    return {name: encode(feature(e, m) for e, m in cases).take(rows) for name, feature in entity.FEATURES.items()}


def own_entity_table(pairs: Pairs, path: Partition, own: Sequence[EntityFunction]) -> Table:
    """A user's entity features of each pair. They get copies of the mentions, which they may change."""
    if not own:
        return {}
    mentions, labels = list(map(copied, pairs.mentions)), path.labels()
    cases, rows = _cases(pairs, path, range(len(mentions)), max)  # an entity goes by its latest member

    def with_members() -> Iterator[tuple[Members, Anchored]]:
        """The cases come in the order of those members, so only one state of each entity is held at a time."""
        so_far: dict[int, Members] = defaultdict(tuple)
        added = 0
        for latest, m in cases:
            while added <= latest:
                so_far[labels[added]] += (mentions[added],)
                added += 1
            yield so_far[labels[latest]], mentions[m]

    return {function.__name__: column_of(function, with_members()).take(rows) for function in own}


class KeyPath:
    """A document's candidate pairs along its key's path. It is the same for all systems and seeds."""

    def __init__(self, pairs: Pairs, key: Partition) -> None:
        self.links = Links.of(pairs)
        self.entity_features = entity_table(pairs, key)
        self.labels = np.array(key.labels(), np.int32)
        self.linked = self.labels[pairs.first] == self.labels[pairs.second]
        self.sample = np.union1d(self._nearest_members(pairs), self._spaced(pairs)).astype(np.int32)

    def _nearest_members(self, pairs: Pairs) -> Ints:
        """For each mention, one member of its own entity, and one of each of the `NEAREST` wrong ones.

        Equation 1 asks only for an entity's best member, so one stands for each entity. It is in the mention's sentence
        if possible, then has its head if possible, and is the latest such. The entities are ranked in the same way.
        Calling all of a long chain of pronouns positive would teach that distance hardly matters.
        """
        first, second, count = pairs.first, pairs.second, len(self.labels)
        ranked = np.lexsort((-first, ~pairs.same(lambda m: m.lemma), ~pairs.in_one_sentence, second))
        _, first_met = np.unique((second * count + self.labels[first])[ranked], return_index=True)
        members = ranked[np.sort(first_met)]
        wrong = members[~self.linked[members]]
        places = np.arange(len(wrong)) - np.searchsorted(second[wrong], second[wrong])
        return np.append(members[self.linked[members]], wrong[places < NEAREST])

    def _spaced(self, pairs: Pairs) -> Ints:
        """Wrong pairs at even steps through each mention's candidates. Where the steps begin varies by mention."""
        steps = np.ceil(np.diff(pairs.offsets) / SPACED).astype(int)[pairs.second]
        places = np.arange(len(pairs)) - pairs.offsets[pairs.second]
        return np.flatnonzero(~self.linked & ((places + pairs.second) % steps == 0))


class Triples:
    """All of a document's triples along its key's path, and those of them that are its training events."""

    def __init__(
        self, pairs: Pairs, table: Table, path: KeyPath, key: Partition, kind: str, own: Sequence[EntityFunction] = ()
    ) -> None:
        self.path = path
        self.table = table  # of the pair features
        self.all_features = table | path.entity_features | own_entity_table(pairs, key, own)
        self.own = own  # a user's entity features
        self.mentions = pairs.mentions if own else ()  # they are slow to send to a worker
        self.kind = kind  # one of EVENTS

    @cached_property
    def events(self) -> Events:
        if self.kind == "all":
            return Events(self.all_features, self.path.linked)
        return Events(take(self.all_features, self.path.sample), self.path.linked[self.path.sample])
