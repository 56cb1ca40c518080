"""A phrase tree as flat tuples: quick to build, compare and send to a worker, and no depth overflows the stack."""

from collections.abc import Iterator
from typing import NamedTuple

Span = tuple[int, int]
"""From the first word to one past the last, as in a slice."""


class Tree(NamedTuple):
    """Nodes are numbered in the order in which their brackets open, so the root is 0. A leaf is a word's tag."""

    labels: tuple[str, ...]
    parents: tuple[int, ...]  # -1 for the root
    spans: tuple[Span, ...]  # counted from the start of the sentence
    words: tuple[str, ...]
    leaves: tuple[int, ...]  # the node of each word
    heads: tuple[int, ...] = ()  # the head word of each node; empty until head rules have run

    def ancestors(self, node: int) -> Iterator[int]:
        """From the parent up to the root."""
        while (node := self.parents[node]) >= 0:
            yield node

    def dominates(self, upper: int, lower: int) -> bool:
        """Whether `lower` is `upper` or lies below it."""
        return upper <= lower and self.spans[lower][1] <= self.spans[upper][1]

    def is_leaf(self, node: int) -> bool:
        return self.leaves[self.spans[node][0]] == node

    def children(self) -> list[list[int]]:
        """The children of every node, left to right."""
        children: list[list[int]] = [[] for _ in self.labels]
        for node in range(1, len(children)):
            children[self.parents[node]].append(node)
        return children
