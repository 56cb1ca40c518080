"""Conflated and divided entities.

A *part* is the mentions that one key entity and one response entity share. Every part of a response entity but its
first is conflated with it, and every part of a key entity but its first is divided from it.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

import pandas as pd

from corefkit.document import MENTION_TYPES, Annotated, Partition
from corefkit.metrics.ceaf import shared
from corefkit.syntax.anchors import anchor

KINDS = ("conflated", "divided")
DISTANCES = {0: "same sentence", 1: "1 sentence", 2: "2-4 sentences", 5: "5-19 sentences", 20: "20+ sentences"}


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


def error_table(documents: Sequence[Annotated], responses: Sequence[Partition]) -> pd.DataFrame:
    """For each kind of error and each group: how many there are, and the points of F that mending them would gain.

    The index is (by, group), where `by` is "all", "mention type", "distance" or "source".
    """
    count: Counter[tuple[str, str, str]] = Counter()
    gain: Counter[tuple[str, str, str]] = Counter()
    for annotated, response in zip(documents, responses, strict=True):
        key, mentions = annotated.entities, anchor(annotated.document)
        groups = defaultdict(list)
        for error in find_errors(key, response):
            m = mentions[error.mention]
            apart = abs(m.sentence - mentions[error.antecedent].sentence)
            distance = list(DISTANCES.values())[bisect_right(list(DISTANCES), apart) - 1]
            sorts = {
                "all": "all",
                "mention type": m.type,
                "distance": distance,
                "source": annotated.source or "unknown",
            }
            for by, group in sorts.items():
                groups[by, group, error.kind].append(error)
        right = shared(key, response)
        for place, found in groups.items():
            count[place] += len(found)
            gain[place] += shared(key, mended(key, response, found)) - right
    total = sum(len(annotated.document.mentions) for annotated in documents) or 1
    index = [("all", "all"), *(("mention type", name) for name in MENTION_TYPES)]
    index += [("distance", name) for name in DISTANCES.values()]
    index += [("source", name) for name in sorted({annotated.source or "unknown" for annotated in documents})]
    columns = {kind: [count[*row, kind] for row in index] for kind in KINDS}
    gains = {f"gain, {kind}": [100 * gain[*row, kind] / total for row in index] for kind in KINDS}
    return pd.DataFrame({**columns, **gains}, pd.MultiIndex.from_tuples(index, names=["by", "group"]))
