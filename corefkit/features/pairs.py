"""Pairs of mentions, and the ways to make a feature of them.

The plainest is a function of two mentions, which `in_sentence` calls on each pair. An attribute of one mention goes
through `of_each`. A feature of every pair in a long document is written on arrays, with `binned` or `first_of`.
"""

from collections.abc import Callable, Hashable, Mapping, MutableMapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from corefkit.features.columns import Column, encode
from corefkit.support.arrays import Bools, Ints
from corefkit.syntax.anchors import Anchored

if TYPE_CHECKING:
    import typing_extensions

    M = typing_extensions.TypeVar("M", bound=Anchored, default=Anchored)
    M_co = typing_extensions.TypeVar("M_co", bound=Anchored, default=Anchored, covariant=True)
else:
    M = M_co = TypeVar("M")  # the class of the mentions; `best` knows more of each than the paper does


class Pairs(Generic[M_co]):
    """Pairs of mentions as two index arrays, ordered by `second`, then by `first`."""

    def __init__(self, mentions: Sequence[M_co], first: Ints, second: Ints) -> None:
        self.mentions, self.first, self.second = mentions, first, second
        self.attributes: dict[str, Column] = {}  # over the mentions, kept for a second use
        self.columns: MutableMapping[Hashable, Column] = {}  # over the pairs, likewise

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Ints | Bools) -> "Pairs[M_co]":
        return Pairs(self.mentions, self.first[rows], self.second[rows])

    def column(self, name: Hashable, feature: "Feature[M_co]") -> Column:
        if name in self.columns:
            return self.columns[name]
        self.columns[name] = found = feature(self)
        return found

    def each(self, attribute: Callable[[M_co], object], dtype: type = object) -> NDArray[Any]:
        """An attribute of every mention."""
        return np.fromiter(map(attribute, self.mentions), dtype, len(self.mentions))

    def both(self, attribute: Callable[[M_co], object], dtype: type = np.int32) -> tuple[NDArray[Any], NDArray[Any]]:
        """An attribute of m1, and of m2, for every pair."""
        values = self.each(attribute, dtype)
        return values.take(self.first), values.take(self.second)

    def same(self, attribute: Callable[[M_co], Hashable]) -> Bools:
        """Whether m1 and m2 agree in an attribute."""
        codes: dict[Hashable, int] = {}
        first, second = self.both(lambda m: codes.setdefault(attribute(m), len(codes)))  # type: ignore[misc]
        return np.asarray(first == second)

    @cached_property
    def without_pronouns(self) -> Bools:
        first, second = self.both(lambda m: m.type != "PRO", bool)  # type: ignore[misc]
        return np.asarray(first & second)

    @cached_property
    def nominal(self) -> "Pairs[M_co]":
        return self.take(self.without_pronouns)

    @cached_property
    def in_one_sentence(self) -> Bools:
        return self.same(lambda m: m.sentence)  # type: ignore[misc]

    @cached_property
    def neighbours(self) -> tuple[list[M_co], list[M_co]]:
        """m1 and m2 of each pair that is `in_one_sentence`."""
        first, second = self.take(self.in_one_sentence).both(lambda m: m, object)  # type: ignore[misc]
        return first.tolist(), second.tolist()

    @cached_property
    def offsets(self) -> Ints:
        """The pairs of mention m are the rows from ``offsets[m]`` up to ``offsets[m + 1]``."""
        return np.searchsorted(self.second, np.arange(len(self.mentions) + 1))

    def nearer(self, alike: Bools) -> Ints:
        """For each pair, how many nearer candidates of the same mention are `alike`."""
        total = np.cumsum(alike)
        return total[self.offsets[self.second + 1] - 1] - total


Feature = Callable[[Pairs[M]], Column]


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
