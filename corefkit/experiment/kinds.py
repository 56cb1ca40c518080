"""Errors by kind, much as Kummerfeld and Klein (2013) sort them, and the response with some kinds mended.

A *part* is the mentions that one key entity and one response entity share. A response entity belongs to its largest
part, and its other parts are conflated with that. A key entity is at home in its largest part that has a response
entity to itself in this sense, and its other parts are divided from that.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from corefkit.document import Mention
from corefkit.formats.crac import assign

KINDS = {
    "wrong span": "The response has the mention, but with other edges.",
    "missing mention": "The response lacks a mention of an entity that it has.",
    "extra mention": "The response adds a mention that the key lacks to an entity that the key has.",
    "missing entity": "The response has no mention of an entity.",
    "extra entity": "The key has no mention of an entity in the response.",
    "divided entity": "Mentions are cut off from the rest of their entity.",
    "conflated entity": "Mentions are put into another entity than their own.",
}
SPAN, MISSING, EXTRA, MISSING_ENTITY, EXTRA_ENTITY, DIVIDED, CONFLATED = KINDS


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
        key: Iterable[Iterable[int]],
        own: Mapping[int, Mention],
        response: Iterable[Iterable[int]],
    ) -> None:
        """`mentions` are the key's, and `own` the response's, where it has any of its own."""
        self.key, given = ({m: e for e, entity in enumerate(side) for m in entity} for side in (key, response))
        missed = {m: mentions[m] for m in self.key if m not in given}
        self.stands_for = _near_misses(missed, {m: mention for m, mention in own.items() if m not in self.key})
        self.response = {self.stands_for.get(m, m): r for m, r in given.items()}
        parts: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)
        for m in sorted(self.key.keys() | self.response.keys()):
            parts[self.key.get(m), self.response.get(m)].append(m)
        shared = [
            (k, r) for k, r in sorted(parts, key=lambda part: -len(parts[part])) if k is not None and r is not None
        ]
        self.owner = {r: k for k, r in reversed(shared)}
        self.home = dict(sorted(shared, key=lambda part: self.owner[part[1]] != part[0])[::-1])
        self.errors = [Error(SPAN, [m]) for m in sorted(self.stands_for.values())]
        self.errors += [error for (k, r), part in parts.items() for error in self._errors(k, r, part)]

    def _errors(self, k: int | None, r: int | None, mentions: list[int]) -> Iterator[Error]:
        if k is None:
            yield from (Error(EXTRA, [m]) for m in mentions) if r in self.owner else [Error(EXTRA_ENTITY, mentions)]
        elif r is None:
            yield from (Error(MISSING, [m]) for m in mentions) if k in self.home else [Error(MISSING_ENTITY, mentions)]
        else:
            yield from [Error(DIVIDED, mentions)] * (self.home[k] != r)
            yield from [Error(CONFLATED, mentions)] * (self.owner[r] != k)

    def mended(self, kinds: Collection[str]) -> list[list[int]]:
        """The response without the errors of these kinds. With all of them mended, it is the key."""
        entity: dict[int, object] = dict(self.response)
        errors = [error for error in self.errors if error.kind in kinds]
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
        as_given, entities = {} if SPAN in kinds else {k: r for r, k in self.stands_for.items()}, defaultdict(list)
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
