"""A phrase tree as flat tuples: quick to build, compare and send to a worker, and no depth overflows the stack."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Span = tuple[int, int]
"""From the first word to one past the last, as in a slice."""


class Phrase(NamedTuple):
    """A node on its own. In a list of these it is easy to add, move and drop some."""

    start: int
    end: int
    label: str
    head: int  # a word of the sentence; -1 if it is not known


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

    def phrases(self) -> list[Phrase]:
        """The nodes that are not leaves, outer before inner."""
        return [
            Phrase(*self.spans[node], label, self.heads[node] if self.heads else -1)
            for node, label in enumerate(self.labels)
            if not self.is_leaf(node)
        ]

    def with_phrases(self, phrases: Iterable[Phrase]) -> "Tree":
        """The same words and tags under other phrases."""
        return tree_of([self.labels[leaf] for leaf in self.leaves], self.words, phrases)


def tree_of(tags: Sequence[str], words: Sequence[str], phrases: Iterable[Phrase]) -> Tree:
    """The phrases must nest, and one must span the sentence. Of two with the same span, the earlier is the outer.

    A phrase whose head is not known takes that of its first child.
    """
    if not words:
        return Tree((), (), (), (), ())
    tagged = [(word, word + 1, tag, word) for word, tag in enumerate(tags)]
    nodes = sorted([*phrases, *tagged], key=lambda node: (node[0], -node[1]))
    starts, ends, labels, known = zip(*nodes, strict=True)
    parents, heads = [-1], list(known)
    for node in range(1, len(nodes)):
        parent = node - 1
        while ends[parent] <= starts[node]:
            parent = parents[parent]
        parents.append(parent)
    for node in reversed(range(len(nodes))):
        if heads[node] < 0:
            heads[node] = heads[node + 1]
    leaves = {start: node for node, start in enumerate(starts)}.values()  # the last node to open at each word
    spans = zip(starts, ends, strict=True)
    return Tree(labels, tuple(parents), tuple(spans), tuple(words), tuple(leaves), tuple(heads))
