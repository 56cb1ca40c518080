"""The search of the paper's section 2, written to be read. `search.py` finds the same partition many times faster.

A node of the Bell tree is a partition of the mentions so far. Its children link the next mention m to one of its
entities, or start a new one. A node's score is the product of the probabilities of the steps that lead to it.
"""

from collections.abc import Callable, Iterator

from corefkit.document import Partition

Entities = tuple[tuple[int, ...], ...]
LinkModel = Callable[[tuple[int, ...], int, int], float]
"""Equation 2, P(1 | e, m', m): the probability that m belongs to the entity e, judged by its member m'."""


def children(entities: Entities, m: int, p: LinkModel, alpha: float) -> Iterator[tuple[float, Entities]]:
    """Each way to place mention m, with its probability. A start is multiplied by the penalty alpha."""
    links = [max(p(e, member, m) for member in e) for e in entities]  # equation 1
    start = 1 - max(links, default=0)  # equation 3
    for e, link in zip(entities, links, strict=True):
        yield link, tuple((*e, m) if other == e else other for other in entities)
    yield alpha * start, (*entities, (m,))


def search(mentions: int, p: LinkModel, alpha: float, beam: int = 20, prune: float = 0.001) -> Partition:
    """Go down the tree, keeping the `beam` best nodes of each level, and none under `prune` times the best."""
    nodes: list[tuple[float, Entities]] = [(1.0, ())]
    for m in range(mentions):
        level = [(score * step, child) for score, node in nodes for step, child in children(node, m, p, alpha)]
        level.sort(reverse=True)
        best = level[0][0]  # scores are kept as shares of the best, since a long product would underflow
        nodes = [(score / best, node) for score, node in level[:beam] if score >= prune * best]
    return Partition(nodes[0][1])
