"""Beam search of the Bell tree (section 2).

A node is a partition of the mentions so far. Its children link the next mention m to an entity e, or start a new one:

    (1) P_L(1 | e, m) = max over m' in e of P(1 | e, m', m)
    (3) P_S(1 | e_1..e_t, m) = 1 - max over i of P_L(1 | e_i, m)
"""

from array import array
from collections.abc import Callable, Sequence
from heapq import heappush, heappushpop
from math import exp
from typing import NamedTuple

import numpy as np

from corefkit.document import Partition
from corefkit.features.candidates import Floats, Ints, Pairs
from corefkit.features.entity import Entity, joined


class EntityOdds:
    """The entity features' factor in the odds of a link. Entities are numbered, and each factor is computed once.

    `score(e, m)` is their part of the log odds, and `ceiling(m)` is at least as high as that for any e.
    """

    def __init__(self, score: Callable[[Entity, Entity], float], ceiling: Callable[[Entity], float]) -> None:
        self.score, self.ceiling = score, ceiling
        self.entities: list[Entity] = []
        self._numbers: dict[Entity, int] = {}
        self._known: dict[int, dict[int, float]] = {}

    def number(self, e: Entity) -> int:
        if e not in self._numbers:
            self._numbers[e] = len(self.entities)
            self.entities.append(e)
        return self._numbers[e]

    def known(self, m: int) -> dict[int, float]:
        return self._known.setdefault(m, {})

    def compute(self, e: int, m: int) -> float:
        odds = self._known[m][e] = exp(self.score(self.entities[e], self.entities[m]))
        return odds


class Links(NamedTuple):
    """All that the search needs to know of a document: its candidate pairs, and each mention as an entity of one."""

    first: Ints
    second: Ints
    alone: list[Entity]

    @staticmethod
    def of(pairs: Pairs) -> "Links":
        return Links(pairs.first, pairs.second, [Entity.of(m) for m in pairs.mentions])


class Node(NamedTuple):
    score: float  # as a share of the best score of its level, so that a long product cannot underflow
    entity: "array[int]"  # for each mention so far, its entity, which is named after its first mention
    summary: "array[int]"  # at each entity's name, the number of what the entity features know of it


Child = tuple[float, int, int]
"""Its score; minus its parent's place in the beam; and the entity that m joins, which is m itself for a start.
Children compare as tuples, so a tie goes to the better parent and then to the later entity."""


class BellTree:
    """The search space of one document, from the pair features' part of the log odds of each candidate pair."""

    def __init__(self, links: Links, pair_scores: Floats, entity_odds: EntityOdds) -> None:
        # The entity's part is the same for all its members, so the first member met in this order gives the max of (1).
        order = np.lexsort((-links.first, -pair_scores, links.second))
        self.members: list[int] = links.first[order].tolist()
        self.pair_odds: list[float] = np.exp(pair_scores[order].clip(-300, 300)).tolist()
        self.offsets: list[int] = np.searchsorted(links.second, np.arange(len(links.alone) + 1)).tolist()
        self.entity_odds = entity_odds
        self.alone = [entity_odds.number(m) for m in links.alone]
        self.ceilings = {m: exp(entity_odds.ceiling(entity_odds.entities[m])) for m in set(self.alone)}

    def children(self, nodes: Sequence[Node], m: int, alpha: float, beam: int, prune: float) -> list[Child]:
        """The `beam` best children of these nodes, best first, without those under `prune` times the best."""
        rows = slice(self.offsets[m], self.offsets[m + 1])
        candidates = list(zip(self.members[rows], self.pair_odds[rows], strict=True))
        alone = self.alone[m]
        known, ceiling = self.entity_odds.known(alone), self.ceilings[alone]
        kept: list[Child] = []
        floor = 0.0  # no child under this can be kept
        for place, (score, entity, summary) in enumerate(nodes):
            children, seen, best, enough = [], set(), 0.0, 0.0
            needed = floor / (score - floor) if score > floor else float("inf")  # the odds that reach the floor
            for member, odds in candidates:
                if odds < enough:
                    break  # no weaker pair can make a child that is kept, or change the max of (3)
                if (e := entity[member]) not in seen:
                    seen.add(e)
                    odds *= known.get(summary[e]) or self.entity_odds.compute(summary[e], alone)
                    if odds >= needed:
                        children.append((score * (odds / (1 + odds)), -place, e))  # (1)
                    if odds > best:
                        best, enough = odds, (odds if odds < needed else needed) / ceiling
            children.append((score * alpha / (1 + best), -place, m))  # (3)
            for child in children:
                if len(kept) < beam:
                    heappush(kept, child)
                else:
                    heappushpop(kept, child)
            floor = kept[0][0] if len(kept) == beam else max(floor, prune * max(children)[0])
        kept.sort(reverse=True)
        return [child for child in kept if child[0] >= prune * kept[0][0]]

    def grow(self, nodes: Sequence[Node], m: int, children: Sequence[Child]) -> list[Node]:
        """The next level. A parent is used up: its last child takes over its arrays instead of a copy."""
        last = {parent: place for place, (_, parent, _) in enumerate(children)}
        alone, odds, level = self.alone[m], self.entity_odds, []
        for place, (score, parent, e) in enumerate(children):
            _, entity, summary = nodes[-parent]
            if place != last[parent]:
                entity, summary = entity[:], summary[:]
            entity.append(e)
            summary.append(alone)
            if e != m:
                summary[e] = odds.number(joined(odds.entities[summary[e]], odds.entities[alone]))
            level.append(Node(score / children[0][0], entity, summary))
        return level

    def root(self) -> Node:
        return Node(1.0, array("i"), array("i"))

    def search(self, log_alpha: float, beam: int = 20, prune: float = 0.001) -> Partition:
        """The best leaf that a beam of this width finds. A start is multiplied by the penalty alpha."""
        nodes, alpha = [self.root()], exp(log_alpha)
        for m in range(len(self.alone)):
            nodes = self.grow(nodes, m, self.children(nodes, m, alpha, beam, prune))
        return Partition.from_labels(nodes[0].entity)
