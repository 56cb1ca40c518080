"""The one-to-one matching of greatest weight, by the Hungarian method on the listed pairs alone.

SciPy has a sparse solver, which the tests hold this one to. But it takes longer to import than a corpus takes to
score, and it works in floating point, where ties cannot be broken exactly.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

Cell = tuple[int, int]
"""A row and a column: a key entity and a response entity."""

_NOTHING = -1  # the column of a row that stays unmatched

_Node = int | None
"""A row; a column c, written ~c; or None, which stands for being unmatched."""
_Arrows = dict[_Node, set[_Node]]
"""For each node, those that point to it."""


class Matching:
    """Rows buy columns. A pair's weight is at most its row's profit plus its column's price, and equal if chosen.

    >>> Matching({(0, 0): 3, (0, 1): 2, (1, 0): 2}).pairs()
    [(0, 1), (1, 0)]
    """

    def __init__(self, weights: Mapping[Cell, float]) -> None:
        self._weights = weights
        self._offers: dict[int, list[tuple[int, float]]] = {}
        self._price: dict[int, float] = {}
        highest: dict[int, float] = {}
        for (row, column), weight in weights.items():
            if weight >= highest.get(row, 0):
                highest[row] = weight
            self._offers.setdefault(row, []).append((column, weight))
            self._price[column] = 0
        self._profit: dict[int, float] = {}
        self._owner: dict[int, int] = {}
        self._bought: dict[int, int] = {}
        # When the highest bidders come first, few have to give way later.
        for row in sorted(self._offers, key=highest.__getitem__, reverse=True):
            self._add(row)

    def pairs(self) -> list[Cell]:
        return sorted([(row, column) for column, row in self._owner.items()])

    def first_best(self) -> list[Cell]:
        """Of all best matchings, the one with the first pair on which they differ, in the order of the weights.

        >>> Matching({(0, 1): 1, (1, 0): 1, (0, 0): 2}).first_best()
        [(0, 1), (1, 0)]
        """
        chosen: list[Cell] = []
        for group in self._contenders():
            chosen += group if len(group) == 1 else _first_pairs(group, self._exchanges(group))
        return sorted(chosen)

    def is_tied(self) -> bool:
        """Whether another matching is as good."""
        try:
            for group in self._contenders():
                TopologicalSorter(self._exchanges(group)).prepare()
        except CycleError:
            return True
        return False

    def _contenders(self) -> list[list[Cell]]:
        """The pairs that cost their row nothing, in independent groups. No best matching uses any other."""
        weights = self._weights.items()
        return components([pair for pair, weight in weights if self._profit[pair[0]] + self._price[pair[1]] == weight])

    def _exchanges(self, group: list[Cell]) -> _Arrows:
        """A graph in which turning the arrows of a cycle round leads from one best matching to another.

        A column points to its owner, and a row to the columns that it could have instead. Only a row without profit,
        or a column without a price, can stay unmatched.
        """
        arrows: list[tuple[_Node, _Node]] = []
        for row, column in group:
            arrows.append((~column, row) if self._owner.get(column) == row else (row, ~column))
            if not self._profit[row]:
                arrows.append((row, None) if row in self._bought else (None, row))
            if not self._price[column]:
                arrows.append((None, ~column) if column in self._owner else (~column, None))
        into: _Arrows = defaultdict(set)
        for tail, head in arrows:
            into[head].add(tail)
        return into

    def _add(self, row: int) -> None:
        profit: float = 0
        best = _NOTHING
        for column, weight in self._offers[row]:
            if weight - self._price[column] > profit:
                profit, best = weight - self._price[column], column
        self._profit[row] = profit
        if best in self._owner:
            self._make_room(row)
        elif best != _NOTHING:
            self._owner[best], self._bought[row] = row, best

    def _make_room(self, newcomer: int) -> None:
        """Dijkstra's search for the chain of rows that loses least when each gives up its column for another."""
        owner, price, profit = self._owner, self._price, self._profit
        reached: dict[int, tuple[float, int]] = {}  # for a column: the loss so far, and the row that would take it
        queue: list[tuple[float, int, int, int]] = []
        known: dict[int, float] = {}  # the least loss at which each column is queued
        loss: float = 0
        row = newcomer
        least, last = profit[row], (row, _NOTHING)  # the best way so far to end the chain
        while True:
            spare = loss + profit[row]
            if spare < least:
                least, last = spare, (row, _NOTHING)
            for column, weight in self._offers[row]:
                further = spare + price[column] - weight
                if further < least and column not in reached and further < known.get(column, least):
                    if column in owner:
                        known[column] = further
                        heappush(queue, (further, len(reached), row, column))  # at equal loss, the shortest chain
                    else:
                        least, last = further, (row, column)
            while queue and queue[0][3] in reached:
                heappop(queue)
            if not queue or queue[0][0] >= least:
                break
            loss, _, row, column = heappop(queue)
            reached[column] = (loss, row)
            row = owner[column]
        loss, (row, column) = least, last
        profit[newcomer] -= loss
        for passed, (earlier_loss, _) in reached.items():
            price[passed] += loss - earlier_loss
            profit[owner[passed]] -= loss - earlier_loss
        while True:
            given_up = self._bought.pop(row, _NOTHING)
            if column != _NOTHING:
                owner[column], self._bought[row] = row, column
            if row == newcomer:
                return
            column, row = given_up, reached[given_up][1]


def _first_pairs(group: list[Cell], into: _Arrows) -> Iterator[Cell]:
    """Takes each pair in turn that is matched, or can be by an exchange that leaves the pairs taken so far alone."""
    taken: set[_Node] = set()
    within_reach: dict[int, Mapping[_Node, _Node]] = {}  # after a search in vain, all that a row can still get
    for row, column in group:
        if row in taken or ~column in taken or (row in within_reach and ~column not in within_reach[row]):
            continue
        if row in into[~column]:
            onward = _ways_to(row, ~column, into, taken)
            if ~column not in onward:
                within_reach[row] = onward
                continue
            node: _Node = ~column
            while node != row:
                into[onward[node]].remove(node)
                into[node].add(onward[node])
                node = onward[node]
        taken |= {row, ~column}
        within_reach.pop(row, None)
        yield row, column


def _ways_to(goal: _Node, start: _Node, into: _Arrows, closed: set[_Node]) -> dict[_Node, _Node]:
    """For each node, the next on a way to the goal. The search runs backwards, and stops when it meets the start."""
    onward, queue = {goal: goal}, deque([goal])
    while queue and start not in onward:
        node = queue.popleft()
        new = into[node].difference(onward) - closed
        onward.update(dict.fromkeys(new, node))
        queue.extend(new)
    return onward


def components(pairs: list[Cell]) -> list[list[Cell]]:
    """Groups of pairs that share no row or column with another group, each in the order given."""
    leader: dict[int, int] = {}

    def find(node: int) -> int:
        while (above := leader.setdefault(node, node)) != node:
            leader[node] = node = leader[above]
        return node

    for row, column in pairs:
        leader[find(~column)] = find(row)
    groups: dict[int, list[Cell]] = {}
    for pair in pairs:
        groups.setdefault(find(pair[0]), []).append(pair)
    return list(groups.values())
