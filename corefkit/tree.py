"""A phrase tree as flat tuples: quick to build, compare and send to a worker, and no depth overflows the stack."""

from collections.abc import Iterator
from typing import Any, NamedTuple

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


def nltk_nodes(tree: Tree, parented: bool = False) -> list[Any]:
    """Each node as an `nltk.Tree`, without the heads. The first is the whole tree."""
    import nltk

    nodes = [(nltk.ParentedTree if parented else nltk.Tree)(label, []) for label in tree.labels]
    for node, parent in zip(nodes[1:], tree.parents[1:], strict=True):
        nodes[parent].append(node)
    for leaf, word in zip(tree.leaves, tree.words, strict=True):
        nodes[leaf].append(word)
    return nodes


class TreeBuilder:
    """Builds a tree bracket by bracket: ``open("NP")``, ``leaf("NNP", "John")``, ``close()``, ``tree()``."""

    def __init__(self) -> None:
        self.labels: list[str] = []
        self.parents: list[int] = []
        self.spans: list[Span] = []
        self.words: list[str] = []
        self.leaves: list[int] = []
        self.current = -1

    def open(self, label: str) -> int:
        self.labels.append(label)
        self.parents.append(self.current)
        self.spans.append((len(self.words), len(self.words)))
        self.current = len(self.labels) - 1
        return self.current

    def leaf(self, tag: str, word: str) -> int:
        node, position = len(self.labels), len(self.words)
        self.labels.append(tag)
        self.parents.append(self.current)
        self.spans.append((position, position + 1))
        self.words.append(word)
        self.leaves.append(node)
        return node

    def close(self) -> None:
        """Close the latest open phrase. One without words, as around a trace, is dropped."""
        node = self.current
        start, self.current = self.spans[node][0], self.parents[node]
        if start == len(self.words):
            del self.labels[node:], self.parents[node:], self.spans[node:]
        else:
            self.spans[node] = (start, len(self.words))

    def tree(self) -> Tree:
        return Tree(tuple(self.labels), tuple(self.parents), tuple(self.spans), tuple(self.words), tuple(self.leaves))
