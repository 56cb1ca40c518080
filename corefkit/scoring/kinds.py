"""Errors by kind, much as Kummerfeld and Klein (2013) sort them, and the response with some kinds corrected.

Which parts of an entity are conflated or divided is defined in `corefkit.metrics.parts`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from corefkit.document import Mention, place
from corefkit.metrics.parts import Parts
from corefkit.scoring.crac import assign

KINDS = {
    "wrong span": "The response has the mention, but with other edges.",
    "missing mention": "The response lacks a mention of an entity that it has.",
    "extra mention": "The response adds a mention that the key lacks to an entity that the key has.",
    "missing entity": "The response has no mention of an entity.",
    "extra entity": "The key has no mention of an entity in the response.",
    "divided entity": "Mentions are cut off from the main part of their entity.",
    "conflated entity": "Mentions are joined to the main part of another entity.",
}
SPAN, MISSING, EXTRA, MISSING_ENTITY, EXTRA_ENTITY, DIVIDED, CONFLATED = KINDS
CHANGES = MENDED, BROKEN = ("mended", "broken")  # what a second response can do to a mention


class Error(NamedTuple):
    kind: str
    mentions: list[int]  # in the key's numbers where it has them, if only with other edges


def _words(mention: Mention) -> set[int]:
    return {word for piece in mention.pieces for word in range(*piece)}


def _near_misses(keys: Mapping[int, Mention], spurious: Mapping[int, Mention]) -> dict[int, int]:
    """For a spurious mention, the missed one that it stands for: they share half of their words, or one's head."""
    words, covering, worth = {k: _words(mention) for k, mention in keys.items()}, defaultdict(list), {}
    for k, of_key in words.items():
        for word in of_key:
            covering[word].append(k)
    for r, mention in spurious.items():
        given = _words(mention)
        for k in {k for word in given for k in covering[word]}:
            share, head = Fraction(len(given & words[k]), len(given | words[k])), keys[k].head
            holds_head = head and head[1] - 1 in given and mention.head in (None, head) and given < words[k]
            if 2 * share >= 1 or holds_head or (head and head == mention.head):
                worth[k, r] = share
    return assign(worth)


class Diagnosis:
    """One document's errors."""

    def __init__(
        self,
        mentions: Sequence[Mention],
        key: Sequence[Sequence[int]],
        own: Mapping[int, Mention],
        response: Sequence[Sequence[int]],
    ) -> None:
        """`mentions` are the key's, and `own` the response's, where it has any of its own."""
        true = {m for entity in key for m in entity}
        given = {m: own.get(m) or mentions[m] for entity in response for m in entity}
        missed = {m: mentions[m] for m in true - given.keys()}
        self.stands_for = _near_misses(missed, {m: mention for m, mention in own.items() if m not in true})
        self.mentions = {self.stands_for.get(m, m): mention for m, mention in given.items()}  # the response's
        self.key_entities, self.entities = key, [[self.stands_for.get(m, m) for m in entity] for entity in response]
        self.parts = Parts(key, self.entities)
        self.key, self.response = self.parts.key, self.parts.response
        self.home, self.owner = self.parts.home, self.parts.owner
        groups: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)
        for m in sorted(self.key.keys() | self.response.keys()):
            groups[self.key.get(m), self.response.get(m)].append(m)
        self.errors = [Error(SPAN, [m]) for m in sorted(self.stands_for.values())]
        self.errors += [error for (k, r), group in groups.items() for error in self._errors(k, r, group)]

    def _errors(self, k: int | None, r: int | None, mentions: list[int]) -> Iterator[Error]:
        if k is None:
            yield from (Error(EXTRA, [m]) for m in mentions) if r in self.owner else [Error(EXTRA_ENTITY, mentions)]
        elif r is None:
            yield from (Error(MISSING, [m]) for m in mentions) if k in self.home else [Error(MISSING_ENTITY, mentions)]
        else:
            yield from (Error(f"{kind} entity", mentions) for kind in reversed(self.parts.kinds(mentions[0])))

    def corrected(self, kinds: Collection[str]) -> list[list[int]]:
        """The response without the errors of these kinds. With all of them corrected, it is the key."""
        errors = [error for error in self.errors if error.kind in kinds]
        entity: dict[int, object] = dict(self.response)
        for m in (m for kind, mentions in errors if kind == CONFLATED for m in mentions):
            entity[m] = self.key[m], self.response[m]
        at_home = {k: entity[m] for m, k in self.key.items() if self.response.get(m, -1) == self.home.get(k)}
        for k in (self.key[mentions[0]] for kind, mentions in errors if kind == DIVIDED):
            if self.owner[self.home[k]] != k:  # gathered where it is, it would swell another's entity
                at_home[k] = k, self.home[k]
        entity |= {m: at_home[k] for m, k in self.key.items() if self.response.get(m, -1) == self.home.get(k)}
        for kind, mentions in errors:
            for m in mentions:
                if kind in (EXTRA, EXTRA_ENTITY):
                    del entity[m]
                elif kind in (DIVIDED, MISSING, MISSING_ENTITY):
                    entity[m] = at_home.get(self.key[m], (self.key[m], None))
        respanned = {mentions[0] for kind, mentions in errors if kind == SPAN}
        as_given = {k: r for r, k in self.stands_for.items() if k not in respanned}
        entities = defaultdict(list)
        for m, label in entity.items():
            entities[label].append(as_given.get(m, m))
        return list(entities.values())

    def kinds_of(self) -> dict[int, list[str]]:
        """For each mention that has a part in an error, the kinds."""
        found = defaultdict(list)
        for kind, mentions in self.errors:
            for m in mentions:
                found[m].append(kind)
        return dict(found)

    def changes(self, first: "Diagnosis") -> dict[str, dict[int, list[str]]]:
        """The mentions that have errors only in a `first` response, and those that have any only in this one."""
        before, after = first._by_place(), self._by_place()
        return {
            MENDED: dict(found for where, found in before.items() if where not in after),
            BROKEN: dict(found for where, found in after.items() if where not in before),
        }

    def _by_place(self) -> dict[object, tuple[int, list[str]]]:
        """The mentions with errors. One that the key lacks has another number in each response, but the same place."""
        return {m if m in self.key else place(self.mentions[m]): (m, kinds) for m, kinds in self.kinds_of().items()}
