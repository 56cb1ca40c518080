"""Which pairs (m1, m2) are scored at all: one rule for training and for search."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.syntax.anchors import Anchored

Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]

WINDOW = 50
"""A mention is paired with this many mentions of its entity type before it..."""
RECALLED = 5
"""...and, for each of its cues, with this many from before the window that share the cue."""


class Pairs:
    """Pairs of mentions as two index arrays, ordered by `second`, then by `first`."""

    def __init__(self, mentions: Sequence[Anchored], first: Ints, second: Ints) -> None:
        self.mentions, self.first, self.second = mentions, first, second
        self.attributes: dict[str, object] = {}  # columns over the mentions, kept for a second use

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Ints | Bools) -> "Pairs":
        return Pairs(self.mentions, self.first[rows], self.second[rows])

    def both(
        self, attribute: Callable[[Anchored], object], dtype: type = np.int32
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """An attribute of m1, and of m2, for every pair."""
        values: NDArray[Any] = np.fromiter(map(attribute, self.mentions), dtype, len(self.mentions))
        return values.take(self.first), values.take(self.second)

    def same(self, attribute: Callable[[Anchored], Hashable]) -> Bools:
        """Whether m1 and m2 agree in an attribute."""
        codes: dict[Hashable, int] = {}
        first, second = self.both(lambda m: codes.setdefault(attribute(m), len(codes)))
        return np.asarray(first == second)

    @cached_property
    def without_pronouns(self) -> Bools:
        first, second = self.both(lambda m: m.type != "PRO", bool)
        return np.asarray(first & second)

    @cached_property
    def nominal(self) -> "Pairs":
        return self.take(self.without_pronouns)

    @cached_property
    def in_one_sentence(self) -> Bools:
        return self.same(lambda m: m.sentence)

    @cached_property
    def neighbours(self) -> tuple[list[Anchored], list[Anchored]]:
        """m1 and m2 of each pair that is `in_one_sentence`."""
        first, second = self.take(self.in_one_sentence).both(lambda m: m, object)
        return first.tolist(), second.tolist()

    @cached_property
    def offsets(self) -> Ints:
        """The pairs of mention m are the rows from ``offsets[m]`` up to ``offsets[m + 1]``."""
        return np.searchsorted(self.second, np.arange(len(self.mentions) + 1))


def cues(m: Anchored) -> list[Hashable]:
    """What brings a distant mention to mind: the same text, head, word of a name, or speaker's "I"."""
    if m.type == "PRO":
        return [(m.person, m.number, m.speaker)] if m.person in ("1", "2") else []
    names = [word for word in m.words[:4] if word[:1].isupper()] if m.type == "NAM" else []
    return [("text", m.text), m.lemma, *names]


def candidates(mentions: Sequence[Anchored], window: int = WINDOW) -> Pairs:
    """The candidate antecedents of each mention. Mentions of different entity types are never paired."""
    of_type: dict[str, list[int]] = defaultdict(list)
    recalled: dict[tuple[str, Hashable], list[int]] = defaultdict(list)
    first: list[int] = []
    counts = []
    for m in mentions:
        earlier = of_type[m.entity_type]
        chosen = earlier[-window:]
        if len(earlier) > window:
            leaving = mentions[earlier[-window - 1]]
            for cue in dict.fromkeys(cues(leaving)):
                recalled[m.entity_type, cue].append(leaving.id)
            chosen = sorted({id for cue in cues(m) for id in recalled[m.entity_type, cue][-RECALLED:]}) + chosen
        first += chosen
        counts.append(len(chosen))
        earlier.append(m.id)
    return Pairs(mentions, np.array(first, np.intp), np.repeat(np.arange(len(mentions)), counts))
