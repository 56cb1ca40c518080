"""A feature's values for many pairs at once, as a column of small numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.support.arrays import Bools, Ints


class Column(NamedTuple):
    """Row i has the value ``values[codes[i] - 1]``. Code 0 means that the feature does not fire."""

    codes: Ints
    values: Sequence[str]

    def take(self, rows: Ints | Bools) -> "Column":
        return Column(self.codes[rows] if rows.dtype == bool else self.codes.take(rows), self.values)

    def spread(self, rows: Bools) -> "Column":
        """This column laid out on `rows` of a longer one, which does not fire elsewhere."""
        codes = np.zeros(len(rows), self.codes.dtype)
        codes[rows] = self.codes
        return Column(codes, self.values)


Table = dict[str, Column]


def column(codes: Any, values: Sequence[str]) -> Column:
    return Column(np.asarray(codes).astype(np.min_scalar_type(len(values))), values)


def fires(value: object) -> bool:
    return value is not None and value is not False and value is not np.False_


def encode(values: Iterable[object]) -> Column:
    """Each value that `fires` counts as its text. That test is written out, as it runs millions of times."""
    known: dict[str, int] = {}
    false = np.False_
    codes = [
        0 if value is None or value is False or value is false else known.setdefault(str(value), len(known) + 1)
        for value in values
    ]
    return column(codes, list(known))


def first_of(cases: Mapping[str, Bools], otherwise: str | None = None) -> Column:
    """The name of the first case that holds."""
    codes = np.select(list(cases.values()), range(1, len(cases) + 1), 0 if otherwise is None else len(cases) + 1)
    return column(codes, [*cases] if otherwise is None else [*cases, otherwise])


def binned(numbers: NDArray[Any], edges: Sequence[int]) -> Column:
    """Whole numbers in bins that start at `edges`: (0, 1, 3) gives "0", "1-2" and "3+"."""
    names = [str(low) if high == low + 1 else f"{low}-{high - 1}" for low, high in pairwise(edges)]
    bins = np.searchsorted(edges, np.arange(edges[-1] + 1), side="right")
    return column(bins[np.clip(numbers, 0, edges[-1])], [*names, f"{edges[-1]}+"])


def height(table: Table) -> int:
    return len(next(iter(table.values())).codes)


def take(table: Table, rows: Ints | Bools) -> Table:
    return {name: column.take(rows) for name, column in table.items()}


def blocks(table: Table, size: int) -> Iterator[Table]:
    """The table in runs of `size` rows, which share its memory. One without rows is one block."""
    for start in range(0, height(table) or 1, size):
        yield {name: Column(codes[start : start + size], values) for name, (codes, values) in table.items()}


def concatenate(tables: Sequence[Table]) -> Table:
    """The rows of several tables, in order, with their values in common codes."""
    joined = {}
    for name in tables[0]:
        parts = [table[name] for table in tables]
        values = list(dict.fromkeys(chain.from_iterable(part.values for part in parts)))
        code_of = {value: code for code, value in enumerate(values, 1)}
        recoded = [
            codes if own == values else column([0, *map(code_of.get, own)], values).codes.take(codes)
            for codes, own in parts
        ]
        joined[name] = Column(np.concatenate(recoded), values)
    return joined
