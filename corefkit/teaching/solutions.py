"""Solutions to the exercises, for teachers. No notebook imports this module."""

from itertools import permutations
from typing import Any

Entities = list[list[int]]
Position = tuple[int, ...]
Node = tuple[float, Entities]

# Notebook 02


def ceaf_m(key: Entities, response: Entities) -> float:
    fewer, more = sorted((key, response), key=len)
    shared = max(
        sum(len(set(one) & set(other)) for one, other in zip(fewer, partners, strict=True))
        for partners in permutations(more, len(fewer))
    )
    return 2 * shared / (sum(map(len, key)) + sum(map(len, response)))


def muc_recall(key: Entities, response: Entities) -> float:
    kept = sum(len(entity) - sum(bool(set(entity) & set(other)) for other in response) for entity in key)
    return kept / sum(len(entity) - 1 for entity in key)


# Notebook 03


def branching(tree: Any, node: Position) -> Position:
    above = node[:-1]
    while above and len(tree[above]) == 1:
        above = above[:-1]
    return above


def ccmd(tree: Any, m1: Position, m2: Position) -> bool:
    top = branching(tree, m1)
    return m2[: len(top)] == top


def path_counts(tree: Any, m1: Position, m2: Position) -> tuple[int, int, int]:
    labels = [tree[m2[:depth]].label() for depth in range(len(branching(tree, m1)) + 1, len(m2))]
    return labels.count("NP"), labels.count("VP"), labels.count("S")


def appos(tree: Any, m1: Position, m2: Position) -> bool:
    parent = tree[m1[:-1]]
    labels = [child.label() for child in parent]
    return m1[:-1] == m2[:-1] and parent.label() == "NP" and labels.count("NP") == 2 and "CC" not in labels


# Notebook 04


def link_and_start(entities: Entities, p: list[float]) -> tuple[list[float], float]:
    links = [max(p[member] for member in entity) for entity in entities]
    return links, 1 - max(links, default=0.0)


def bell(n: int) -> int:
    def leaves(entities: int, left: int) -> int:
        return entities * leaves(entities, left - 1) + leaves(entities + 1, left - 1) if left else 1

    return leaves(1, n - 1)


def beam_step(nodes: list[Node], p: list[float], alpha: float, beam: int) -> list[Node]:
    m, children = len(p), []
    for score, entities in nodes:
        links, start = link_and_start(entities, p)
        for joined, link in zip(entities, links, strict=True):
            children.append((score * link, [[*e, m] if e is joined else e for e in entities]))
        children.append((score * alpha * start, [*entities, [m]]))
    return sorted(children, reverse=True)[:beam]


# Notebook 09


def mend_conflated(key: Entities, response: Entities) -> Entities:
    return sorted(part for one in key for other in response if (part := sorted(set(one) & set(other))))


def count_errors(key: Entities, response: Entities) -> tuple[int, int]:
    parts = len(mend_conflated(key, response))
    return parts - len(response), parts - len(key)
