"""The metrics of the CoNLL-2012 reference scorer (Pradhan et al. 2014), and LEA (Moosavi and Strube 2016).

Each is a function of the entities' sizes and of how many mentions each key entity shares with each response entity.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import comb, fsum
from typing import NamedTuple

from corefkit.document import Partition
from corefkit.metrics.ceaf import Entities, overlaps
from corefkit.metrics.counts import Blanc, Score, Scores
from corefkit.metrics.matching import Cell, Matching
from corefkit.support.errors import CorefkitError, warn


class Overlap(NamedTuple):
    key: list[int]  # the size of each entity
    response: list[int]
    shared: dict[Cell, int]


def score(key: Entities, response: Entities) -> Scores:
    """Every metric for one document. Mentions may be anything hashable, and the two sides need not have the same.

    >>> scores = score([["m1"], ["m2", "m3"], ["m4"]], [["m1", "m2"], ["m3"], ["m5"], ["m6"]])
    >>> scores.ceafm.recall, scores.ceafm.precision
    (0.5, 0.4)
    """
    key, response = comparable(key, response)
    keys, responses = distinct(key, "key"), distinct(response, "response")
    overlap = Overlap([*map(len, keys)], [*map(len, responses)], overlaps(keys, responses))
    return Scores(
        _mentions(overlap),
        _muc(overlap),
        _bcub(overlap),
        _ceafm(overlap),
        _ceafe(overlap),
        _blanc(overlap),
        _lea(overlap),
    )


def score_corpus(keys: Iterable[Entities], responses: Iterable[Entities]) -> Scores:
    """Every metric for documents in the same order. Counts are summed over the documents before they are divided."""
    keys, responses = list(keys), list(responses)
    if len(keys) != len(responses):
        raise CorefkitError(
            f"there are {len(keys)} keys but {len(responses)} responses; give [] for a document without a response"
        )
    return Scores.total(map(score, keys, responses))


def comparable(key: Entities, response: Entities) -> tuple[Entities, Entities]:
    """A `Partition` numbers the mentions of its own document, so its ids mean nothing in another document."""
    if not isinstance(key, Partition) or not isinstance(response, Partition):
        return key, response
    remedy = "to score responses from files, use corefkit.compare(key, {'name': response})"
    if (ours := key.over) is not None and (theirs := response.over) is not None:
        if ours != theirs:
            warn(f"these two partitions are over different mentions, which are matched by their spans; {remedy}")
            return [[ours[m] for m in e] for e in key], [[theirs[m] for m in e] for e in response]
    elif {m for entity in key for m in entity} != {m for entity in response for m in entity}:
        cause = "these two partitions are not over the same mentions, so equal ids may mean different ones"
        raise CorefkitError(f"{cause}; if they mean the same, give each as a list; {remedy}")
    return key, response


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


def _mentions(overlap: Overlap) -> Score:
    found = sum(overlap.shared.values())
    return Score(found, sum(overlap.key), found, sum(overlap.response))


def _muc(overlap: Overlap) -> Score:
    """An entity of n mentions needs n - 1 links."""
    links = sum(overlap.shared.values()) - len(overlap.shared)
    return Score(links, sum(overlap.key) - len(overlap.key), links, sum(overlap.response) - len(overlap.response))


def _bcub(overlap: Overlap) -> Score:
    """Each mention earns the share of its entity that stands with it on the other side."""
    recall = fsum([n * n / overlap.key[k] for (k, _), n in overlap.shared.items()])
    precision = fsum([n * n / overlap.response[r] for (_, r), n in overlap.shared.items()])
    return Score(recall, sum(overlap.key), precision, sum(overlap.response))


def _ceafm(overlap: Overlap) -> Score:
    best = sum(overlap.shared[pair] for pair in Matching(overlap.shared).pairs())
    return Score(best, sum(overlap.key), best, sum(overlap.response))


def _ceafe(overlap: Overlap) -> Score:
    """An aligned pair of entities earns its Dice coefficient."""
    dice = {(k, r): 2 * n / (overlap.key[k] + overlap.response[r]) for (k, r), n in overlap.shared.items()}
    best = fsum([dice[pair] for pair in Matching(dice).pairs()])
    return Score(best, len(overlap.key), best, len(overlap.response))


def _blanc(overlap: Overlap) -> Blanc:
    """Every two mentions are a coreference link or a non-coreference link. They are counted, never listed."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlap.shared.items():
        by_key[k] += n
        by_response[r] += n
    together = _links(overlap.shared.values())
    apart = comb(by_key.total(), 2) - _links(by_key.values()) - _links(by_response.values()) + together
    in_key, in_response = _links(overlap.key), _links(overlap.response)
    return Blanc(
        Score(together, in_key, together, in_response),
        Score(apart, comb(sum(overlap.key), 2) - in_key, apart, comb(sum(overlap.response), 2) - in_response),
    )


def _lea(overlap: Overlap) -> Score:
    """Each entity earns its size times the share of its links that was found. A singleton has a link to itself."""

    def earned(size: int, other_size: int, n: int) -> float:
        return n * (n - 1) / (size - 1) if size > 1 else float(other_size == 1)

    recall = fsum([earned(overlap.key[k], overlap.response[r], n) for (k, r), n in overlap.shared.items()])
    precision = fsum([earned(overlap.response[r], overlap.key[k], n) for (k, r), n in overlap.shared.items()])
    return Score(recall, sum(overlap.key), precision, sum(overlap.response))


def _links(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) for size in sizes) // 2
