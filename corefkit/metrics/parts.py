"""Conflated and divided entities.

A *part* is the mentions that one key entity and one response entity share. Each entity has a *main* part: the one in
the best alignment, or else its largest. The other parts of a response entity are *conflated* with its main part, and
the other parts of a key entity are *divided* from theirs. So a mention is misplaced exactly if its part is either.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from corefkit.metrics.ceaf import align
from corefkit.metrics.matching import Cell

KINDS = CONFLATED, DIVIDED = ("conflated", "divided")


class Parts:
    """The parts of one document. A mention that only one side has is in none.

    >>> parts = Parts([[0, 2], [1]], [[0], [1, 2]])
    >>> parts.kinds(1), parts.kinds(2)
    ([], ['conflated', 'divided'])
    """

    def __init__(self, key: Collection[Iterable[int]], response: Collection[Iterable[int]]) -> None:
        self.key = {m: k for k, entity in enumerate(key) for m in entity}
        self.response = {m: r for r, entity in enumerate(response) for m in entity}
        self.mentions: dict[Cell, list[int]] = defaultdict(list)
        for m in sorted(self.key.keys() & self.response.keys()):
            self.mentions[self.key[m], self.response[m]].append(m)
        self.home: dict[int, int] = {}  # for a key entity, the response entity of its main part
        self.owner: dict[int, int] = {}  # for a response entity, the key entity of its main part
        largest_first = sorted(self.mentions, key=lambda part: -len(self.mentions[part]))
        for k, r in align(key, response) + largest_first:
            self.home.setdefault(k, r)
            self.owner.setdefault(r, k)

    def kinds(self, m: int) -> list[str]:
        """What is wrong with the part of a mention that both sides have."""
        k, r = self.key[m], self.response[m]
        wrong = {CONFLATED: self.owner[r] != k, DIVIDED: self.home[k] != r}
        return [kind for kind in KINDS if wrong[kind]]

    def kind(self, m: int) -> str:
        """The same in one word, or "". A part that is both counts as conflated."""
        return next(iter(self.kinds(m)), "")


def nearest(m: int, others: Collection[int]) -> int | None:
    """The latest before m, or else the first after it."""
    return max((other for other in others if other < m), default=min(others, default=None))
