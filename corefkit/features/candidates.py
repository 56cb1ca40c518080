"""Which pairs (m1, m2) are scored at all: one rule for training and for search."""

from collections import defaultdict
from collections.abc import Callable, Hashable, MutableMapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from corefkit.arrays import Bools, Ints
from corefkit.syntax.anchors import Anchored

if TYPE_CHECKING:
    import typing_extensions

    from corefkit.features.columns import Column

    M = typing_extensions.TypeVar("M", bound=Anchored, default=Anchored)
    M_co = typing_extensions.TypeVar("M_co", bound=Anchored, default=Anchored, covariant=True)
else:
    M = M_co = TypeVar("M")  # the class of the mentions; `best` knows more of each than the paper does

WINDOW = 50
"""A mention is paired with this many mentions of its entity type before it..."""
RECALLED = 5
"""...and, for each of its cues, with this many from before the window that share the cue."""


class Pairs(Generic[M_co]):
    """Pairs of mentions as two index arrays, ordered by `second`, then by `first`."""

    def __init__(self, mentions: Sequence[M_co], first: Ints, second: Ints) -> None:
        self.mentions, self.first, self.second = mentions, first, second
        self.attributes: dict[str, Column] = {}  # over the mentions, kept for a second use
        self.columns: MutableMapping[Hashable, Column] = {}  # over the pairs, likewise

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Ints | Bools) -> "Pairs[M_co]":
        return Pairs(self.mentions, self.first[rows], self.second[rows])

    def each(self, attribute: Callable[[M_co], object], dtype: type = object) -> NDArray[Any]:
        """An attribute of every mention."""
        return np.fromiter(map(attribute, self.mentions), dtype, len(self.mentions))

    def both(self, attribute: Callable[[M_co], object], dtype: type = np.int32) -> tuple[NDArray[Any], NDArray[Any]]:
        """An attribute of m1, and of m2, for every pair."""
        values = self.each(attribute, dtype)
        return values.take(self.first), values.take(self.second)

    def same(self, attribute: Callable[[M_co], Hashable]) -> Bools:
        """Whether m1 and m2 agree in an attribute."""
        codes: dict[Hashable, int] = {}
        first, second = self.both(lambda m: codes.setdefault(attribute(m), len(codes)))  # type: ignore[misc]
        return np.asarray(first == second)

    @cached_property
    def without_pronouns(self) -> Bools:
        first, second = self.both(lambda m: m.type != "PRO", bool)  # type: ignore[misc]
        return np.asarray(first & second)

    @cached_property
    def nominal(self) -> "Pairs[M_co]":
        return self.take(self.without_pronouns)

    @cached_property
    def in_one_sentence(self) -> Bools:
        return self.same(lambda m: m.sentence)  # type: ignore[misc]

    @cached_property
    def neighbours(self) -> tuple[list[M_co], list[M_co]]:
        """m1 and m2 of each pair that is `in_one_sentence`."""
        first, second = self.take(self.in_one_sentence).both(lambda m: m, object)  # type: ignore[misc]
        return first.tolist(), second.tolist()

    @cached_property
    def offsets(self) -> Ints:
        """The pairs of mention m are the rows from ``offsets[m]`` up to ``offsets[m + 1]``."""
        return np.searchsorted(self.second, np.arange(len(self.mentions) + 1))

    def nearer(self, alike: Bools) -> Ints:
        """For each pair, how many nearer candidates of the same mention are `alike`."""
        total = np.cumsum(alike)
        return total[self.offsets[self.second + 1] - 1] - total


def cues(m: Anchored) -> list[Hashable]:
    """What brings a distant mention to mind: the same text, head, word of a name, or speaker's "I"."""
    if m.type == "PRO":
        return [(m.person, m.number, m.speaker)] if m.person in ("1", "2") else []
    names = [word for word in m.words[:4] if word[:1].isupper()] if m.type == "NAM" else []
    return [("text", m.text), m.lemma, *names]


def candidates(mentions: Sequence[M], window: int = WINDOW) -> Pairs[M]:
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
