"""What the features of `best` are built from, besides the parts of the paper's."""

from collections.abc import Callable

from corefkit.beyond.discourse import Situated
from corefkit.features.columns import Column, encode, first_of
from corefkit.features.pairs import Feature, Pairs, described, of_each
from corefkit.support.arrays import Bools

ByGroup = dict[str, dict[str, Feature[Situated]]]
"""Features by name, under the name of the paper's group that they belong to."""


def of_one(name: str, meaning: str, attribute: Callable[[Situated], object]) -> dict[str, Feature[Situated]]:
    """An attribute of m1 alone if `name` ends in 1, and of m2 alone if it ends in 2."""
    return {name: of_each(name[:-1], meaning, attribute)[name]}


def same(meaning: str, attribute: Callable[[Situated], object]) -> Feature[Situated]:
    return described(lambda pairs: first_of({"True": pairs.same(attribute)}, "False"), meaning)


def on_rows(pairs: Pairs[Situated], rows: Bools, function: Callable[[Situated, Situated], object]) -> Column:
    """A plain function of (m1, m2) as a column. It is called only on the rows where it can fire, which saves time."""
    first, second = pairs.take(rows).both(lambda m: m, object)
    return encode(map(function, first, second)).spread(rows)
