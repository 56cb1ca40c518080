"""Which mention of a response stands for which of the key, as in the CRAC shared tasks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from corefkit.document import Annotated, Dependency, Document, EmptyNode, Mention
from corefkit.metrics.matching import Cell, Matching, components

MATCHES = ("exact", "partial", "head")
Node = float
"""A word's number in the document, or for an empty node a fraction between those of its neighbours."""


class Spot(NamedTuple):
    """Where a mention lies."""

    words: tuple[Node, ...]  # with the empty nodes, in order
    head: Node | None  # None if the file does not mark it
    zero: tuple[int, frozenset[tuple[str, str]]] | None  # for an empty head: its sentence's first word, and its arcs


class _Empty(NamedTuple):
    at: Node
    sentence: range
    node: EmptyNode


def _gaps(document: Document) -> dict[int, list[_Empty]]:
    """The empty nodes before each word. Those that end a sentence come before those that open the next."""
    gaps = defaultdict(list)
    for sentence, start in zip(document.sentences, document.sentence_starts, strict=False):
        for node in sentence.empty_nodes:
            word, number = start + node.words_before, int(node.id.partition(".")[2])
            at = word - (1 if node.words_before else 0.5) + 0.5 * number / (number + 1)
            gaps[word].append(_Empty(at, range(start, start + len(sentence.tokens)), node))
    return gaps


def _empty_nodes(mention: Mention, gaps: Mapping[int, list[_Empty]]) -> Iterator[_Empty]:
    for start, end in mention.pieces:
        for word in filter(gaps.__contains__, range(start, end + 1)):
            nodes = [e for e in gaps[word] if start == end or start < word < end or min(word, end - 1) in e.sentence]
            edges = [place for place, empty in enumerate(nodes) if empty.node.id in mention.empty_nodes]
            first = min(edges, default=len(nodes)) if word == start else 0
            yield from nodes[first : max(edges, default=-1) + 1 if word == end else None]


def spots(document: Document, mentions: Sequence[Mention], inner_empty_nodes: bool = True) -> list[Spot]:
    """Without `inner_empty_nodes`, those are no part of a mention that has a word as its head."""
    gaps, found = _gaps(document), []
    for mention in mentions:
        words: list[Node] = [word for piece in mention.pieces for word in range(*piece)]
        empty = {e.at: e for e in _empty_nodes(mention, gaps)} if gaps else {}
        nodes = sorted([*words, *empty]) if empty else words or [mention.start - 0.5]
        head: Node | None = nodes[0] if len(nodes) == 1 or not words else None
        if mention.marked_head.isdecimal() and 0 < int(mention.marked_head[:9]) <= len(nodes):
            head = nodes[int(mention.marked_head) - 1]
        elif mention.empty_head:
            head = next((at for at, e in empty.items() if e.node.id == mention.empty_head), head)
        elif mention.head and mention.head[1] - mention.head[0] == 1:
            head = mention.head[0]
        zero = None
        if head is not None and head in empty:
            _, sentence, node = empty[head]
            zero = sentence.start, frozenset(node.arcs or [(str(node.head + 1), node.relation)] * bool(node.relation))
        found.append(Spot(tuple(nodes if inner_empty_nodes or zero or not words else words), head, zero))
    return found


def with_heads(spots: Sequence[Spot], mentions: Sequence[Mention], key: Annotated, known: Sequence[Spot]) -> list[Spot]:
    """A mention without a marked head gets that of the `known` one with its words; else the word of its head span, or
    of itself, that stands highest in the key's dependencies; else the last of its head span, or its own first word.
    """
    heads, found = {spot.words: spot.head for spot in known}, []
    arcs: list[Dependency] = [
        Dependency(start + head if head >= 0 else -1, relation)
        for start, sentence in zip(key.document.sentence_starts, key.dependencies or (), strict=False)
        for head, relation in sentence
    ]

    def depth(word: Node) -> tuple[bool, int]:
        above = {at := int(word)}
        while (at := arcs[at].head) >= 0 and at not in above:
            above.add(at)
        return arcs[int(word)].relation == "punct", len(above)

    for spot, mention in zip(spots, mentions, strict=True):
        if spot.head is None:
            words: Sequence[Node] = range(*mention.head)[::-1] if mention.head else [w for w in spot.words if not w % 1]
            spot = spot._replace(head=heads.get(spot.words, min(words, key=depth) if arcs else words[0]))
        found.append(spot)
    return found


def assign(worth: Mapping[Cell, Fraction]) -> dict[int, int]:
    """The best one-to-one pairs, from response to key. Of equally good ones, those with the lowest numbers win."""
    pairs: dict[int, int] = {}
    for part in components(sorted(pair for pair, share in worth.items() if share)):
        scale, bits = lcm(*(worth[pair].denominator for pair in part)), len(part)
        weights = {pair: (int(worth[pair] * scale) << bits) + (1 << (bits - n)) for n, pair in enumerate(part, 1)}
        pairs |= {r: k for k, r in (Matching(weights).pairs() if bits > 1 else part)}
    return pairs


def _f(first: Collection[object], second: Collection[object]) -> Fraction:
    return Fraction(2 * len({*first} & {*second}), len(first) + len(second) or 1)


def _zeros(keys: Sequence[Spot], responses: Sequence[Spot]) -> dict[int, int]:
    in_sentence, worth = defaultdict(list), {}
    for k, spot in enumerate(keys):
        if spot.zero:
            in_sentence[spot.zero[0]].append((k, spot.zero[1]))
    for r, (sentence, theirs) in ((r, spot.zero) for r, spot in enumerate(responses) if spot.zero):
        for k, ours in in_sentence[sentence]:
            worth[k, r] = 10 * _f(ours, theirs) + _f({parent for parent, _ in ours}, {parent for parent, _ in theirs})
    return assign(worth)


def _pairs(keys: Sequence[Spot], responses: Sequence[Spot], match: str) -> dict[int, int]:
    pairs, size = _zeros(keys, responses), 2 if match == "head" else 1
    taken = set(pairs.values())
    left = {spot[:size]: k for k, spot in enumerate(keys) if k not in taken}
    for r, spot in enumerate(responses):
        if r not in pairs and spot[:size] in left:
            pairs[r] = left.pop(spot[:size])
    if match == "exact":
        return pairs
    headed, worth = defaultdict(list), {}
    for k in left.values():
        headed[keys[k].head].append(k)
    for r, spot in enumerate(responses):
        for head in () if r in pairs else [spot.head] if match == "head" else spot.words:
            for k in headed.get(head, ()):
                shared = len({*spot.words}.intersection(keys[k].words))
                if match == "head" or shared == len(spot.words):
                    worth[k, r] = Fraction(shared, len(keys[k].words))
    return pairs | assign(worth)


def pair_mentions(keys: Sequence[Spot], responses: Sequence[Spot], match: str) -> dict[int, int]:
    """For each mention of the response that has one, its mention of the key.

    Zeros pair first, by their dependencies, and then mentions with the same words. Under "head" and "partial" the rest
    pair by the share of the key's words that they have. Ties go to the one that starts earlier, then ends earlier.
    """
    ours, theirs = (
        sorted(range(len(side)), key=[(spot.words[0], spot.words[-1], spot.words) for spot in side].__getitem__)
        for side in (keys, responses)
    )
    pairs = _pairs([keys[k] for k in ours], [responses[r] for r in theirs], match)
    return {theirs[r]: ours[k] for r, k in pairs.items()}
