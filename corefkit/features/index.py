"""Numbers the binary features g_i of equation 2: one for each value of a conjunction that is seen often enough."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from corefkit.features.columns import Table, blocks, height
from corefkit.features.conjunctions import Conjunction
from corefkit.support.arrays import Floats, Ints
from corefkit.support.errors import CorefkitError
from corefkit.support.lean import Lean

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

Value = tuple[str, ...]
Selection = Ints | slice
BLOCK = 10_000  # rows of the matrix at a time, which then fit the processor's cache
DENSE = 1 << 18  # up to this many combinations, look-up is by position; above, by binary search


def _combine(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """Several codes as one number, the key. `sizes` says how many codes each part has."""
    if prod(sizes) >= 2**63:
        raise CorefkitError(f"a conjunction of {len(sizes)} features has too many possible values; shorten it")
    keys = codes[0].astype(np.min_scalar_type(prod(sizes)) if prod(sizes) < 2**32 else np.int64)
    for part, size in zip(codes[1:], sizes[1:], strict=True):
        keys *= size
        keys += part.astype(keys.dtype, copy=False)
    return keys


class _Lookup:
    """From the codes of a conjunction's parts to the number of its feature, or 0."""

    def __init__(self, codes: Sequence[Ints], sizes: Sequence[int], first: int) -> None:
        keys = _combine(codes, sizes)
        numbers = np.arange(first, first + len(keys), dtype=np.int32)
        self.sizes = sizes
        if prod(sizes) <= DENSE:
            self.numbers = np.zeros(prod(sizes), np.int32)
            self.numbers[keys] = numbers
        else:
            order = np.argsort(keys)
            self.keys = np.append(keys[order], prod(sizes))
            self.numbers = np.append(numbers[order], 0)

    def find(self, codes: Sequence[Ints]) -> Ints:
        keys = _combine(codes, self.sizes)
        if prod(self.sizes) <= DENSE:
            return self.numbers.take(keys)
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys.take(places) == keys, self.numbers.take(places), 0)

    def weigh(self, codes: Sequence[Ints], weights: Floats) -> Floats:
        """The weights of what `find` gives. With few combinations, it is quicker to look theirs up first."""
        if prod(self.sizes) <= min(DENSE, len(codes[0])):
            return weights.take(self.numbers).take(_combine(codes, self.sizes))
        return weights.take(self.find(codes))


class Index(Lean):
    """Features are numbered from 1; number 0 stands for one that does not fire or is unknown."""

    def __init__(self, values: Mapping[Conjunction, Sequence[Value]], counts: Ints | None = None) -> None:
        self.counts = counts  # the training events in which each feature fired, if known
        self.code_of: dict[str, dict[str, int]] = {name: {} for conjunction in values for name in conjunction}
        self.codes: dict[Conjunction, list[Ints]] = {conjunction: [] for conjunction in values}
        for conjunction, seen in values.items():
            parts = zip(*seen, strict=True) if seen else [()] * len(conjunction)
            for name, part in zip(conjunction, parts, strict=True):
                known = self.code_of[name]
                for value in dict.fromkeys(part):
                    known.setdefault(value, len(known) + 1)
                self.codes[conjunction].append(np.fromiter(map(known.get, part), np.min_scalar_type(len(known))))

    def __len__(self) -> int:
        return 1 + sum(len(codes[0]) for codes in self.codes.values())

    @cached_property
    def numbers(self) -> dict[Conjunction, range]:
        """Those of each conjunction's features."""
        ends = np.cumsum([1, *(len(codes[0]) for codes in self.codes.values())]).tolist()
        return dict(zip(self.codes, map(range, ends, ends[1:]), strict=True))

    def values_of(self, conjunction: Conjunction) -> list[Value]:
        texts = [np.array(["", *self.code_of[name]], object) for name in conjunction]
        return list(zip(*map(np.take, texts, self.codes[conjunction]), strict=True))

    @cached_property
    def features(self) -> list[tuple[Conjunction, Value]]:
        return [((), ()), *((names, value) for names in self.codes for value in self.values_of(names))]

    @cached_property
    def _lookups(self) -> dict[Conjunction, _Lookup]:
        return {
            names: _Lookup(codes, [len(self.code_of[name]) + 1 for name in names], self.numbers[names].start)
            for names, codes in self.codes.items()
        }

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
        known = {name: code_of for name, code_of in self.code_of.items() if name in table}
        recoded = {name: [0, *map(known[name].get, table[name].values, repeat(0))] for name in known}
        return {name: np.array(codes, np.min_scalar_type(len(known[name]))) for name, codes in recoded.items()}

    def _parts(
        self, table: Table, recoded: dict[str, Ints] | None = None
    ) -> Iterator[tuple[Selection, _Lookup, list[Ints]]]:
        """For each conjunction whose parts the table has: the rows where it may fire, and its parts' codes there."""
        codes = {name: ours.take(table[name].codes) for name, ours in (recoded or self._recoded(table)).items()}
        # Where a conjunction's first part seldom fires, as the syntactic features do, only those rows are looked up.
        firsts = {conjunction[0] for conjunction in self.codes if conjunction[0] in codes}
        fires = {name: codes[name] != 0 for name in firsts}
        rare = {name: np.flatnonzero(rows) for name, rows in fires.items() if rows.size > 3 * np.count_nonzero(rows)}
        for conjunction, lookup in self._lookups.items():
            if all(name in codes for name in conjunction):
                rows = rare.get(conjunction[0], slice(None))
                yield rows, lookup, [codes[name][rows] for name in conjunction]

    def active(self, table: Table, recoded: dict[str, Ints] | None = None) -> Iterator[tuple[Selection, Ints]]:
        """For each conjunction whose parts the table has: rows, and the feature that fires in each of them."""
        return ((rows, lookup.find(codes)) for rows, lookup, codes in self._parts(table, recoded))

    def total(self, table: Table, weights: Floats) -> Floats:
        """The sum of the weights of the features that fire in each row."""
        total = np.zeros(height(table))
        for rows, lookup, codes in self._parts(table):
            total[rows] += lookup.weigh(codes, weights)
        return total

    def matrix(self, table: Table, dtype: type = np.float64, bias: bool = False, size: float = 1) -> "csr_matrix":
        """A row an event, and a column a feature, with `size` where it fires. With `bias`, a last one always does."""
        from scipy.sparse import csr_matrix

        recoded = self._recoded(table)
        columns, sizes = [np.zeros(0, np.int32)], [np.zeros(1, int)]
        for block in blocks(table, BLOCK):
            features = np.zeros((len(self.codes) + 1, height(block)), np.int32)
            features[-1] = len(self) if bias else 0
            for line, (rows, numbers) in zip(features, self.active(block, recoded), strict=False):
                line[rows] = numbers
            by_row = np.ascontiguousarray(features.T)
            columns.append(by_row[by_row != 0])
            sizes.append(np.count_nonzero(features, axis=0))
        fired, shape = np.concatenate(columns), (height(table), len(self) + bias)
        del columns
        return csr_matrix((np.full(len(fired), size, dtype), fired, np.concatenate(sizes).cumsum()), shape=shape)
