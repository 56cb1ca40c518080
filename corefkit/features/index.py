"""Numbers the binary features g_i of equation 2: one for each value of a conjunction that is seen often enough."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from corefkit.arrays import Floats, Ints
from corefkit.features.columns import Table
from corefkit.features.conjunctions import Conjunction

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

Value = tuple[str, ...]
DENSE = 1 << 18  # up to this many combinations, look-up is by position; above, by binary search


def _combine(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """Several codes as one number."""
    keys = codes[0].astype(np.int64, copy=False)
    for part, size in zip(codes[1:], sizes[1:], strict=True):
        keys = keys * size
        keys += part
    return keys


class Index:
    """Features are numbered from 1; number 0 stands for one that does not fire or is unknown."""

    def __init__(self, values: Mapping[Conjunction, Sequence[Value]], counts: Ints | None = None) -> None:
        self.values, self.counts = values, counts  # the training events in which each feature fired, if known

    def __getstate__(self) -> dict[str, object]:
        return {"values": self.values, "counts": self.counts}  # the rest is large, and quickly rebuilt

    @cached_property
    def features(self) -> list[tuple[Conjunction, Value]]:
        return [((), ()), *((conjunction, value) for conjunction, seen in self.values.items() for value in seen)]

    @cached_property
    def _codes(self) -> dict[str, dict[str, int]]:
        seen: dict[str, dict[str, None]] = {name: {} for conjunction in self.values for name in conjunction}
        for conjunction, values in self.values.items():
            for name, parts in zip(conjunction, zip(*values, strict=True), strict=bool(values)):
                seen[name] |= dict.fromkeys(parts)
        return {name: {value: code for code, value in enumerate(values, 1)} for name, values in seen.items()}

    @cached_property
    def _lookups(self) -> dict[Conjunction, tuple[list[int], Ints | None, Ints]]:
        lookups: dict[Conjunction, tuple[list[int], Ints | None, Ints]] = {}
        first = 1
        for conjunction, seen in self.values.items():
            known = [self._codes[name] for name in conjunction]
            sizes = [len(codes) + 1 for codes in known]
            keys = _combine(
                [np.array([codes[value[i]] for value in seen], int) for i, codes in enumerate(known)], sizes
            )
            numbers, first = np.arange(first, first + len(seen), dtype=np.int32), first + len(seen)
            if prod(sizes) <= DENSE:
                by_key = np.zeros(prod(sizes), np.int32)
                by_key[keys] = numbers
                lookups[conjunction] = sizes, None, by_key
            else:
                order = np.argsort(keys)
                lookups[conjunction] = sizes, np.append(keys[order], prod(sizes)), np.append(numbers[order], 0)
        return lookups

    @classmethod
    def count(cls, table: Table, conjunctions: Sequence[Conjunction], cutoff: int) -> "Index":
        """The features that fire in at least `cutoff` rows."""
        values, times = {}, []
        for conjunction in dict.fromkeys(conjunctions):
            columns = [table[name] for name in conjunction]
            sizes = [len(column.values) + 1 for column in columns]
            keys = _combine([column.codes for column in columns], sizes)
            if prod(sizes) <= DENSE:
                counts = np.bincount(keys)
                keys = np.arange(len(counts))
            else:
                keys, counts = np.unique(keys, return_counts=True)
            codes = np.array(np.unravel_index(keys[counts >= cutoff], sizes))
            fires = codes.all(axis=0)
            parts = (
                [c.values[code] for code in row.tolist()] for c, row in zip(columns, codes[:, fires] - 1, strict=True)
            )
            found = sorted(zip(zip(*parts, strict=True), counts[counts >= cutoff][fires].tolist(), strict=True))
            values[conjunction] = [value for value, _ in found]
            times += [count for _, count in found]
        return cls(values, np.array(times, int))

    def active(self, table: Table) -> Iterator[tuple[Ints | slice, Ints]]:
        """For each conjunction whose parts the table has: rows, and the feature that fires in each of them."""
        codes = {}
        for name in self._codes.keys() & table.keys():
            known = self._codes[name]
            codes[name] = np.array([0, *[known.get(value, 0) for value in table[name].values]]).take(table[name].codes)
        # Where a conjunction's first part seldom fires, as the syntactic features do, only those rows are looked up.
        firsts = {conjunction[0] for conjunction in self._lookups if conjunction[0] in codes}
        fires = {name: codes[name] != 0 for name in firsts}
        rare = {name: np.flatnonzero(rows) for name, rows in fires.items() if rows.size > 3 * np.count_nonzero(rows)}
        for conjunction, (sizes, sorted_keys, numbers) in self._lookups.items():
            if all(name in codes for name in conjunction):
                rows = rare.get(conjunction[0], slice(None))
                keys = _combine([codes[name][rows] for name in conjunction], sizes)
                if sorted_keys is None:
                    yield rows, numbers.take(keys)
                else:
                    places = np.searchsorted(sorted_keys, keys)
                    yield rows, np.where(sorted_keys.take(places) == keys, numbers.take(places), 0)

    def total(self, table: Table, weights: Floats) -> Floats:
        """The sum of the weights of the features that fire in each row."""
        total = np.zeros(height(table))
        for rows, features in self.active(table):
            total[rows] += weights.take(features)
        return total

    def matrix(self, table: Table) -> "csr_matrix":
        """One row an event and one column a feature, for fitting."""
        from scipy.sparse import csr_matrix

        features = np.zeros((len(self._lookups), height(table)), np.int32)
        for line, (rows, numbers) in zip(features, self.active(table), strict=False):
            line[rows] = numbers
        fires = features.T != 0
        columns, offsets = features.T[fires], np.append(0, np.cumsum(fires.sum(axis=1)))
        return csr_matrix((np.ones(len(columns)), columns, offsets), shape=(height(table), len(self.features)))


def height(table: Table) -> int:
    return len(next(iter(table.values())).codes)
