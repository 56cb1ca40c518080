"""The paper's entity-constrained mention F-measure: CEAF with mention overlap (Luo 2005).

Key and response entities are aligned one to one so that they share the most mentions.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from corefkit.document import Partition
from corefkit.metrics.matching import Cell, Matching

Entities = Iterable[Iterable[Hashable]]
"""A `Partition`, or a plain list of clusters of mentions."""


def overlaps(key: Entities, response: Entities) -> Counter[Cell]:
    """How many mentions each pair of entities shares, in the order of the first. Pairs that share none are left out."""
    in_key, in_response = _entity_of(key), _entity_of(response)
    mentions: list[Any] = [mention for mention in in_key if mention in in_response]
    try:
        mentions.sort()
    except TypeError:  # mentions without an order of their own
        mentions.sort(key=repr)
    return Counter([(in_key[mention], in_response[mention]) for mention in mentions])


def most_shared(overlap: Counter[Cell]) -> int:
    """The mentions that the best alignment shares: the numerator of both recall and precision.

    >>> most_shared(overlaps([[1], [2, 3], [4]], [[1, 2], [3], [5], [6]]))
    2
    """
    return sum(overlap[pair] for pair in Matching(overlap).pairs())


def align(key: Entities, response: Entities) -> list[Cell]:
    """The best alignment, as (index of a key entity, index of a response entity).

    Of several best alignments, it is the one that matches the first mention on which they differ.

    >>> align([[1], [2, 3], [4]], [[1, 2], [3], [5], [6]])
    [(0, 0), (1, 1)]
    """
    return Matching(overlaps(key, response)).first_best()


def tie_range(key: Partition, response: Partition, chosen: Sequence[bool]) -> tuple[int, int]:
    """The fewest and the most `chosen` mentions, such as the pronouns, that a best alignment matches."""
    pairs = list(zip(key.labels(), response.labels(), strict=True))
    overlap = Counter(pairs)
    of_chosen = Counter([pair for pair, is_chosen in zip(pairs, chosen, strict=True) if is_chosen])

    def extreme(sign: int) -> int:
        weights = {pair: size * (len(pairs) + 1) + sign * of_chosen[pair] for pair, size in overlap.items()}
        return sum(of_chosen[pair] for pair in Matching(weights).pairs())

    return extreme(-1), extreme(+1)


def _entity_of(entities: Entities) -> dict[Hashable, int]:
    return {mention: index for index, entity in enumerate(entities) for mention in entity}
