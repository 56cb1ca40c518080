"""Conflated and divided entities.

A *part* is the mentions that one key entity and one response entity share. Every part of a response entity but its
first is conflated with it, and every part of a key entity but its first is divided from it.
"""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from corefkit.document import Partition

KINDS = ("conflated", "divided")


class Error(NamedTuple):
    kind: str
    mention: int  # the first of its part
    antecedent: int  # the latest mention before it in the response's entity if conflated, in the key's if divided


def antecedents(entities: Partition) -> dict[int, int]:
    """For each mention that is not the first of its entity, the one before it there."""
    return {m: before for entity in entities for before, m in zip(entity, entity[1:], strict=False)}


def find_errors(key: Partition, response: Partition) -> list[Error]:
    """The errors in the order of the text.

    >>> find_errors(Partition([[0, 2], [1]]), Partition([[0], [1, 2]]))
    [Error(kind='conflated', mention=2, antecedent=1), Error(kind='divided', mention=2, antecedent=0)]
    """
    parts = Partition.from_labels(zip(key.labels(), response.labels(), strict=True))
    before = {"conflated": antecedents(response), "divided": antecedents(key)}
    return [Error(kind, m, before[kind][m]) for m, *_ in parts for kind in KINDS if m in before[kind]]


def mended(key: Partition, response: Partition, chosen: Collection[Error]) -> Partition:
    """The response without these errors: a conflated part leaves its entity, and a divided one joins its antecedent."""
    parts = list(zip(key.labels(), response.labels(), strict=True))
    entity: dict[tuple[int, int], Hashable] = {part: part[1] for part in parts}
    for kind, m, antecedent in sorted(chosen, key=lambda error: (error.mention, error.kind)):
        entity[parts[m]] = parts[m] if kind == "conflated" else entity[parts[antecedent]]
    return Partition.from_labels(entity[part] for part in parts)
