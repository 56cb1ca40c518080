"""The one-to-one matching of greatest weight, by the Hungarian method on the listed pairs alone.

SciPy has a sparse solver, which the tests hold this one to. But it takes longer to import than a corpus takes to
score, and it works in floating point, where ties cannot be broken exactly.
"""

from collections.abc import Mapping
from heapq import heappop, heappush

Cell = tuple[int, int]
"""A row and a column: a key entity and a response entity."""

_NOTHING = -1  # the column of a row that stays unmatched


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

    def contenders(self) -> list[Cell]:
        """The pairs that cost their row nothing. No best matching uses any other."""
        weights = self._weights.items()
        return [pair for pair, weight in weights if self._profit[pair[0]] + self._price[pair[1]] == weight]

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
