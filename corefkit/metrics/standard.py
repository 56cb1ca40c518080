"""The metrics of the CoNLL-2012 reference scorer (Pradhan et al. 2014), and LEA (Moosavi and Strube 2016).

Each is a function of the entities' sizes and of how many mentions each key entity shares with each response entity.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import comb, fsum
from typing import NamedTuple

from corefkit.errors import CorefkitError, warn
from corefkit.metrics.ceaf import Entities, overlaps
from corefkit.metrics.counts import Blanc, Score, Scores
from corefkit.metrics.matching import Matching, Pair


class Table(NamedTuple):
    key: list[int]  # the size of each entity
    response: list[int]
    shared: dict[Pair, int]


def score(key: Entities, response: Entities) -> Scores:
    """Every metric for one document. Mentions may be anything hashable, and the two sides need not have the same.

    >>> scores = score([["m1"], ["m2", "m3"], ["m4"]], [["m1", "m2"], ["m3"], ["m5"], ["m6"]])
    >>> scores.ceafm.recall, scores.ceafm.precision
    (0.5, 0.4)
    """
    keys, responses = distinct(key, "key"), distinct(response, "response")
    table = Table([*map(len, keys)], [*map(len, responses)], overlaps(keys, responses))
    return Scores(_mentions(table), _muc(table), _bcub(table), _ceafm(table), _ceafe(table), _blanc(table), _lea(table))


def score_corpus(keys: Iterable[Entities], responses: Iterable[Entities]) -> Scores:
    """Every metric for documents in the same order. Counts are summed over the documents before they are divided."""
    keys, responses = list(keys), list(responses)
    if len(keys) != len(responses):
        raise CorefkitError(
            f"there are {len(keys)} keys but {len(responses)} responses; give [] for a document without a response"
        )
    return Scores.total(map(score, keys, responses))


def distinct(entities: Entities, side: str) -> list[list[Hashable]]:
    """The entities with each mention once, where it is first listed. A list, such as a span from JSON, is a tuple."""
    seen: set[Hashable] = set()
    kept: list[list[Hashable]] = []
    listed = 0
    for entity in entities:
        kept.append([])
        for mention in entity:
            listed += 1
            if isinstance(mention, list):
                mention = tuple(mention)
            if mention not in seen:
                seen.add(mention)
                kept[-1].append(mention)
    if listed > len(seen):
        warn(f"the {side} lists {listed - len(seen)} of its mentions again; each is kept once")
    return [entity for entity in kept if entity]


def _mentions(table: Table) -> Score:
    found = sum(table.shared.values())
    return Score(found, sum(table.key), found, sum(table.response))


def _muc(table: Table) -> Score:
    """An entity of n mentions needs n - 1 links."""
    links = sum(table.shared.values()) - len(table.shared)
    return Score(links, sum(table.key) - len(table.key), links, sum(table.response) - len(table.response))


def _bcub(table: Table) -> Score:
    """Each mention earns the share of its entity that stands with it on the other side."""
    recall = fsum([n * n / table.key[k] for (k, _), n in table.shared.items()])
    precision = fsum([n * n / table.response[r] for (_, r), n in table.shared.items()])
    return Score(recall, sum(table.key), precision, sum(table.response))


def _ceafm(table: Table) -> Score:
    best = sum(table.shared[pair] for pair in Matching(table.shared).pairs())
    return Score(best, sum(table.key), best, sum(table.response))


def _ceafe(table: Table) -> Score:
    """An aligned pair of entities earns its Dice coefficient."""
    dice = {(k, r): 2 * n / (table.key[k] + table.response[r]) for (k, r), n in table.shared.items()}
    best = fsum([dice[pair] for pair in Matching(dice).pairs()])
    return Score(best, len(table.key), best, len(table.response))


def _blanc(table: Table) -> Blanc:
    """Every two mentions are a coreference link or a non-coreference link. They are counted, never listed."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in table.shared.items():
        by_key[k] += n
        by_response[r] += n
    together = _links(table.shared.values())
    apart = comb(by_key.total(), 2) - _links(by_key.values()) - _links(by_response.values()) + together
    in_key, in_response = _links(table.key), _links(table.response)
    return Blanc(
        Score(together, in_key, together, in_response),
        Score(apart, comb(sum(table.key), 2) - in_key, apart, comb(sum(table.response), 2) - in_response),
    )


def _lea(table: Table) -> Score:
    """Each entity earns its size times the share of its links that was found. A singleton has a link to itself."""

    def earned(size: int, other_size: int, n: int) -> float:
        return n * (n - 1) / (size - 1) if size > 1 else float(other_size == 1)

    recall = fsum([earned(table.key[k], table.response[r], n) for (k, r), n in table.shared.items()])
    precision = fsum([earned(table.response[r], table.key[k], n) for (k, r), n in table.shared.items()])
    return Score(recall, sum(table.key), precision, sum(table.response))


def _links(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) for size in sizes) // 2
