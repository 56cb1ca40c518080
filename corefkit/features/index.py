"""Numbers the binary features g_i of equation 2: one for each value of a conjunction that is seen often enough."""

import pickle
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from corefkit.arrays import Floats, Ints
from corefkit.features.columns import Column, Table
from corefkit.features.conjunctions import Conjunction

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

Value = tuple[str, ...]
BLOCK = 8192  # rows of the matrix at a time, which then fit the processor's cache
DENSE = 1 << 18  # up to this many combinations, look-up is by position; above, by binary search


def _combine(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """Several codes as one number."""
    keys = codes[0].astype(np.int64, copy=len(codes) > 1)
    for part, size in zip(codes[1:], sizes[1:], strict=True):
        keys *= size
        keys += part
    return keys


class Index:
    """Features are numbered from 1; number 0 stands for one that does not fire or is unknown."""

    def __init__(self, values: Mapping[Conjunction, Sequence[Value]], counts: Ints | None = None) -> None:
        self.values, self.counts = values, counts  # the training events in which each feature fired, if known

    def __getstate__(self) -> dict[str, object]:
        """An experiment holds hundreds of models that nobody looks at, so a copy stays packed until it is used."""
        packed = vars(self).get("_packed") or zlib.compress(pickle.dumps(self.values), 1)
        return {"_packed": packed, "counts": self.counts}

    @cached_property
    def values(self) -> Mapping[Conjunction, Sequence[Value]]:
        return dict(pickle.loads(zlib.decompress(vars(self)["_packed"])))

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
        texts = {name: np.array(column.values, object) for name, column in table.items()}
        ranks = {name: found.argsort().argsort() for name, found in texts.items()}  # in the order of the alphabet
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
            codes, counts = codes[:, fires] - 1, counts[counts >= cutoff][fires]
            order = np.lexsort([ranks[name][row] for name, row in zip(conjunction, codes, strict=True)][::-1])
            parts = (texts[name][row[order]].tolist() for name, row in zip(conjunction, codes, strict=True))
            values[conjunction] = list(zip(*parts, strict=True))
            times += counts[order].tolist()
        return cls(values, np.array(times, int))

    def _recoded(self, table: Table) -> dict[str, Ints]:
        """For each feature, from the table's codes to ours."""
        known = {name: codes for name, codes in self._codes.items() if name in table}
        return {name: np.array([0, *map(known[name].get, table[name].values, repeat(0))]) for name in known}

    def active(self, table: Table, recoded: dict[str, Ints] | None = None) -> Iterator[tuple[Ints | slice, Ints]]:
        """For each conjunction whose parts the table has: rows, and the feature that fires in each of them."""
        codes = {name: ours.take(table[name].codes) for name, ours in (recoded or self._recoded(table)).items()}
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

    def matrix(self, table: Table, dtype: type = np.float64) -> "csr_matrix":
        """One row an event and one column a feature, for fitting."""
        from scipy.sparse import csr_matrix

        recoded = self._recoded(table)
        columns, sizes = [np.zeros(0, np.int32)], [np.zeros(1, int)]
        for start in range(0, height(table), BLOCK):
            block = {name: Column(codes[start : start + BLOCK], values) for name, (codes, values) in table.items()}
            features = np.zeros((len(self._lookups), height(block)), np.int32)
            for line, (rows, numbers) in zip(features, self.active(block, recoded), strict=False):
                line[rows] = numbers
            by_row = np.ascontiguousarray(features.T)
            columns.append(by_row[by_row != 0])
            sizes.append(np.count_nonzero(features, axis=0))
        fired, shape = np.concatenate(columns), (height(table), len(self.features))
        del columns
        return csr_matrix((np.ones(len(fired), dtype), fired, np.concatenate(sizes).cumsum()), shape=shape)


def height(table: Table) -> int:
    return len(next(iter(table.values())).codes)
