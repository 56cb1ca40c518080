"""A tree as a list of its phrases, the form in which it is easy to add, move and drop them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corefkit.formats.brackets import TreeBuilder
from corefkit.tree import Tree


class Phrase(NamedTuple):
    start: int
    end: int
    label: str
    head: int  # a word of the sentence; -1 if it is not known


def phrases_of(tree: Tree) -> list[Phrase]:
    """The nodes that are not leaves, outer before inner."""
    return [
        Phrase(*tree.spans[node], label, tree.heads[node] if tree.heads else -1)
        for node, label in enumerate(tree.labels)
        if not tree.is_leaf(node)
    ]


def tree_of(tags: Sequence[str], words: Sequence[str], phrases: Iterable[Phrase]) -> Tree:
    """The phrases must nest, and one must span the sentence. Of two with the same span, the earlier is the outer.

    A phrase whose head is not known takes that of its first child.
    """
    waiting = sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end))[::-1]
    builder = TreeBuilder()
    heads: list[int] = []
    ends: list[int] = []
    for position, (tag, word) in enumerate(zip(tags, words, strict=True)):
        while waiting and waiting[-1].start == position:
            phrase = waiting.pop()
            builder.open(phrase.label)
            heads.append(phrase.head)
            ends.append(phrase.end)
        builder.leaf(tag, word)
        heads.append(position)
        while ends and ends[-1] == position + 1:
            builder.close()
            ends.pop()
    for node in reversed(range(len(heads))):
        if heads[node] < 0:
            heads[node] = heads[node + 1]
    return builder.tree()._replace(heads=tuple(heads))
