"""Beam search of the Bell tree (section 2), made fast. Read `bell_tree.py` first: the tests hold this one to it.

A node is a partition of the mentions so far. Its children link the next mention m to an entity e, or start a new one:

    (1) P_L(1 | e, m) = max over m' in e of P(1 | e, m', m)
    (3) P_S(1 | e_1..e_t, m) = 1 - max over i of P_L(1 | e_i, m)
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, inf
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from corefkit.document import Partition
from corefkit.features.entity import Entity, joined
from corefkit.features.own import Members
from corefkit.features.pairs import Pairs
from corefkit.support.arrays import Floats, Ints
from corefkit.syntax.anchors import Anchored

_NUMBERING = Lock()
_REMEMBERED = 1000  # entities whose members are kept at hand; about a beam for each candidate of a mention


class Factors(Protocol):
    def __getitem__(self, e: int, /) -> float: ...


class EntityOdds:
    """The entity features' factor in the odds of a link, where `score(e, m)` is their part of the log odds.

    They tell only a few hundred kinds of entity apart. So these are numbered, and each factor is computed once.
    """

    def __init__(self, score: Callable[[Entity, Entity], float]) -> None:
        self.score = score
        self._entities: list[Entity] = []
        self._numbers: dict[Entity, int] = {}
        self._factors: dict[int, tuple[list[float], float]] = {}
        self._joined: dict[tuple[int, int], int] = {}

    def number(self, e: Entity) -> int:
        with _NUMBERING:
            if e not in self._numbers:
                self._numbers[e] = len(self._entities)
                self._entities.append(e)
        return self._numbers[e]

    def numbers(self, alone: Sequence[Entity]) -> list[int]:
        return [self.number(m) for m in alone]

    def factors(self, m: int) -> tuple[Factors, float]:
        """The factor of m with each entity so far, and the highest of them."""
        factors, highest = self._factors.get(m, ([], 0.0))
        if len(factors) < len(self._entities):
            new = [exp(self.score(e, self._entities[m])) for e in self._entities[len(factors) :]]
            factors, highest = self._factors[m] = factors + new, max(highest, *new)
        return factors, highest

    def joined(self, e: int, m: int) -> int:
        if (e, m) not in self._joined:
            self._joined[e, m] = self.number(joined(self._entities[e], self._entities[m]))
        return self._joined[e, m]


@dataclass(slots=True)
class _OwnFactors:
    """The factors of mention m with the entities of an `OwnOdds`."""

    odds: "OwnOdds"
    m: int
    built_in: Factors  # by kind

    def __getitem__(self, e: int) -> float:
        return self.built_in[self.odds.kinds[e]] * self.odds.own_factor(e, self.m)


class OwnOdds:
    """The same for one document, where a user's entity features read an entity's members.

    Every partial entity then has a number of its own, and a mention alone has its id. `score(members, m)` is those
    features' part of the log odds. It is at most `highest`, and is computed only for what the search meets.
    """

    def __init__(
        self,
        built_in: EntityOdds,
        mentions: Sequence[Anchored],
        score: Callable[[Members, Anchored], float],
        highest: float,
    ) -> None:
        self.built_in, self.mentions, self.score, self.highest = built_in, mentions, score, highest
        self.kinds: list[int] = []  # each entity's number in `built_in`
        self._joined: dict[tuple[int, int], int] = {}
        self._parts: dict[int, tuple[int, int]] = {}  # the reverse: the entity and the mention that were joined
        self._factors: dict[tuple[int, int], float] = {}
        self._members: dict[int, Members] = {}  # only of recent entities, as all would take memory of n squared

    def numbers(self, alone: Sequence[Entity]) -> list[int]:
        self.kinds = self.built_in.numbers(alone)
        return list(range(len(alone)))

    def factors(self, m: int) -> tuple[Factors, float]:
        built_in, highest = self.built_in.factors(self.kinds[m])
        return _OwnFactors(self, m, built_in), highest * exp(self.highest)

    def own_factor(self, e: int, m: int) -> float:
        if (e, m) not in self._factors:
            self._factors[e, m] = exp(self.score(self.members(e), self.mentions[m]))
        return self._factors[e, m]

    def members(self, e: int) -> Members:
        """Those of an earlier state of the entity that is still remembered, and the mentions that joined it since."""
        if e not in self._members:
            earlier, since = e, []
            while earlier not in self._members and earlier in self._parts:
                earlier, m = self._parts[earlier]
                since.append(self.mentions[m])
            self._members[e] = (self._members.get(earlier) or (self.mentions[earlier],)) + tuple(reversed(since))
            if len(self._members) > _REMEMBERED:
                del self._members[next(iter(self._members))]
        return self._members[e]

    def joined(self, e: int, m: int) -> int:
        if (e, m) not in self._joined:
            number = self._joined[e, m] = len(self.kinds)
            self._parts[number] = e, m
            self.kinds.append(self.built_in.joined(self.kinds[e], self.kinds[m]))
        return self._joined[e, m]


class Links(NamedTuple):
    """The links that the search may choose from: the candidate pairs, and each mention as an entity of one."""

    first: Ints
    second: Ints
    alone: list[Entity]  # an `Entity` has no members, but only what the entity features know of them

    @staticmethod
    def of(pairs: Pairs) -> "Links":
        return Links(pairs.first, pairs.second, [Entity.of(m) for m in pairs.mentions])


@dataclass(slots=True)
class Node:
    score: float  # as a share of the best score of its level, so that a long product cannot underflow
    entity: "array[int]"  # for each mention so far, its entity, which is named after its first mention
    summary: "array[int]"  # at each entity's name, the number of what the entity features know of it


Child = tuple[float, int, int]
"""Its score; minus its parent's place in the beam; and the entity that m joins, which is m itself for a start.
Children compare as tuples, so a tie goes to the better parent and then to the later entity."""


class BellTree:
    """The search space of one document, from the pair features' part of the log odds of each candidate pair."""

    def __init__(self, links: Links, pair_scores: Floats, entity_odds: EntityOdds | OwnOdds) -> None:
        # The entity's part is the same for all its members, so the first member met in this order gives the max of (1).
        order = np.lexsort((pair_scores, -links.second))[::-1]  # of equals, the nearer comes first
        self.members: list[int] = links.first[order].tolist()
        self.pair_odds: list[float] = np.exp(pair_scores[order].clip(-300, 300)).tolist()
        self.offsets: list[int] = np.searchsorted(links.second, np.arange(len(links.alone) + 1)).tolist()
        self.entity_odds = entity_odds
        self.alone = entity_odds.numbers(links.alone)

    def children(self, nodes: Sequence[Node], m: int, alpha: float, beam: int, prune: float) -> list[Child]:
        """The `beam` best children of these nodes, best first, without those under `prune` times the best."""
        rows = slice(self.offsets[m], self.offsets[m + 1])
        candidates = list(zip(self.members[rows], self.pair_odds[rows], strict=True))
        factors, highest = self.entity_odds.factors(self.alone[m])
        # The better of P_L and alpha (1 - P_L) is at least alpha / (1 + alpha), so every node has a child that good.
        # That gives a floor under which no child can be kept, and which spares us most of the candidates.
        last = nodes[beam - 1].score if len(nodes) >= beam else 0.0
        floor = 0.999 * alpha / (1 + alpha) * max(last, prune * nodes[0].score)
        children: list[Child] = []
        for place, node in enumerate(nodes):
            score, entity, summary = node.score, node.entity, node.summary
            needed = floor / (score - floor) if score > floor else inf  # the odds at which a link reaches the floor
            linked, best, enough = [], 0.0, 0.0
            for member, odds in candidates:
                if odds < enough:
                    break  # no weaker pair can reach the floor, or change the max of (3)
                e = entity[member]
                odds *= factors[summary[e]]
                if odds > best:
                    best, enough = odds, (odds if odds < needed else needed) / highest
                if odds >= needed and e not in linked:
                    linked.append(e)
                    children.append((score * (odds / (1 + odds)), -place, e))  # (1)
            children.append((score * alpha / (1 + best), -place, m))  # (3)
        children.sort(reverse=True)
        least = prune * children[0][0]
        return [child for child in children[:beam] if child[0] >= least]

    def grow(self, nodes: Sequence[Node], m: int, children: Sequence[Child]) -> list[Node]:
        """The next level. A parent is used up: it becomes its own last child, and only the others are copies."""
        last = {child[1]: child for child in children}
        alone, best, level = self.alone[m], children[0][0], []
        for child in children:
            score, parent, e = child
            node = nodes[-parent]
            if child is not last[parent]:
                node = Node(score, node.entity[:], node.summary[:])
            node.score = score / best
            node.entity.append(e)
            node.summary.append(alone)
            if e != m:
                node.summary[e] = self.entity_odds.joined(node.summary[e], alone)
            level.append(node)
        return level

    def greedy(self, log_alpha: float) -> list[int]:
        """The entity of each mention under a beam of 1, which links to the best entity if its odds exceed alpha."""
        return self.greedy_at([log_alpha])[0]

    def greedy_at(self, log_alphas: Sequence[float]) -> list[list[int]]:
        """`greedy` for each of these start penalties, which must rise."""
        paths = [(exp(log_alpha), list(range(len(self.alone))), self.alone[:]) for log_alpha in log_alphas]
        for m, alone in enumerate(self.alone):
            rows = slice(self.offsets[m], self.offsets[m + 1])
            candidates = list(zip(self.members[rows], self.pair_odds[rows], strict=True))
            factors, highest = self.entity_odds.factors(alone)
            slack = 0.999 / highest
            for alpha, entity, summary in paths:
                link, best, enough = (0.0, m), 0.0, alpha * slack
                if not candidates or candidates[0][1] < enough:
                    break  # m starts an entity, also at every higher alpha
                for member, odds in candidates:
                    if odds < enough:
                        break
                    e = entity[member]
                    odds *= factors[summary[e]]
                    if (rival := (odds / (1 + odds), e)) > link:  # (1)
                        link, best, enough = rival, odds, slack * (odds if odds > alpha else alpha)
                if link[0] > alpha / (1 + best):  # (3)
                    entity[m] = e = link[1]
                    summary[e] = self.entity_odds.joined(summary[e], alone)
        return [entity for _, entity, _ in paths]

    def root(self) -> Node:
        return Node(1.0, array("i"), array("i"))

    def search(self, log_alpha: float, beam: int = 20, prune: float = 0.001) -> Partition:
        """The best leaf that a beam of this width finds. A start is multiplied by the penalty alpha."""
        if beam == 1:
            return Partition.from_labels(self.greedy(log_alpha))
        nodes, alpha = [self.root()], exp(log_alpha)
        for m in range(len(self.alone)):
            nodes = self.grow(nodes, m, self.children(nodes, m, alpha, beam, prune))
        return Partition.from_labels(nodes[0].entity)
