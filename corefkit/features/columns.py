"""A feature turns candidate pairs into a column of values. Every system's features are built from the parts here.

The plainest is a function of two mentions, which `in_sentence` calls on each pair. An attribute of one mention goes
through `of_each`. A feature of every pair in a long document is written on arrays, with `binned` or `first_of`.
"""

import zlib
from collections import UserDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.arrays import Bools, Ints
from corefkit.features.candidates import M, Pairs
from corefkit.syntax.anchors import Anchored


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
Feature = Callable[[Pairs[M]], Column]
PairFunction = Callable[[Anchored, Anchored], object]
"""A feature as a plain function of (m1, m2). None and False do not fire; any other value counts as its text."""


class Packed(UserDict[Any, Any]):
    """Columns, kept compressed: they repeat themselves so much that this saves most of the memory."""

    def __setitem__(self, key: object, column: Column) -> None:
        self.data[key] = zlib.compress(column.codes.tobytes(), 1), column.codes.dtype, column.values

    def __getitem__(self, key: object) -> Column:
        codes, dtype, values = self.data[key]
        return Column(np.frombuffer(zlib.decompress(codes), dtype), values)


def column(codes: Any, values: Sequence[str]) -> Column:
    return Column(np.asarray(codes).astype(np.min_scalar_type(len(values))), values)


def encode(values: Iterable[object]) -> Column:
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


def described(feature: Feature[M], meaning: str | None) -> Feature[M]:
    """The feature with this docstring, which the glossary shows. Each has an example, in quotation marks."""
    feature.__doc__ = meaning
    return feature


def of_each(name: str, meaning: str, attribute: Callable[[M], object]) -> dict[str, Feature[M]]:
    """An attribute as two features: ``gender1`` reads m1 and ``gender2`` reads m2. In `meaning`, {} stands for it."""

    def of_mentions(pairs: Pairs[M]) -> Column:
        if name not in pairs.attributes:
            pairs.attributes[name] = encode(map(attribute, pairs.mentions))
        return pairs.attributes[name]

    return {
        f"{name}1": described(lambda pairs: of_mentions(pairs).take(pairs.first), meaning.format("m1")),
        f"{name}2": described(lambda pairs: of_mentions(pairs).take(pairs.second), meaning.format("m2")),
    }


def named(*features: Feature[M]) -> dict[str, Feature[M]]:
    return {feature.__name__: feature for feature in features}


def in_sentence(*functions: Callable[[M, M], object]) -> dict[str, Feature[M]]:
    """Plain functions, by their names, as features that fire only for two mentions of one sentence."""

    def feature(function: Callable[[M, M], object]) -> Feature[M]:
        return lambda pairs: encode(map(function, *pairs.neighbours)).spread(pairs.in_one_sentence)

    return {function.__name__: described(feature(function), function.__doc__) for function in functions}


def without_pronouns(features: Mapping[str, Feature[M]]) -> dict[str, Feature[M]]:
    """The same features, firing only where neither mention is a pronoun."""

    def narrowed(feature: Feature[M]) -> Feature[M]:
        return lambda pairs: feature(pairs.nominal).spread(pairs.without_pronouns)

    return {
        name: described(narrowed(feature), f"{feature.__doc__} Not for pronouns.") for name, feature in features.items()
    }


def take(table: Table, rows: Ints | Bools) -> Table:
    return {name: column.take(rows) for name, column in table.items()}


def concatenate(tables: Sequence[Table]) -> Table:
    """The rows of several tables, in order, with their values in common codes."""
    joined = {}
    for name in tables[0]:
        codes, values = zip(*(table[name] for table in tables), strict=True)
        known = {value: code for code, value in enumerate(dict.fromkeys(chain(*values)), 1)}
        recoded = (np.array([0, *map(known.get, own)], np.min_scalar_type(len(known))) for own in values)
        joined[name] = Column(
            np.concatenate([new.take(old) for new, old in zip(recoded, codes, strict=True)]), list(known)
        )
    return joined
