"""Which mention of a response stands for which of the key, as in the CRAC shared tasks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from corefkit.document import Annotated, Dependency, Document, EmptyNode, Mention
from corefkit.metrics.matching import Cell, Matching, components

MATCHES = ("exact", "partial", "head")
TIES = (
    "{response}: for {mentions} or more, several pairings with the key are equally good. The earlier mention wins "
    "here; the CRAC scorer may choose otherwise, and give another figure"
)
MOVED_ZEROS = (
    "{response}: zeros change places with those of the key ({mentions}). They are paired by their dependencies; the "
    "CRAC scorer also goes by their places, and may give another figure"
)
Slot = float
"""A word's number in the document, or for an empty node a fraction between those of its neighbours."""


class Spot(NamedTuple):
    """Where a mention lies."""

    words: tuple[Slot, ...]  # with the empty nodes, in order
    head: Slot | None  # None if the file does not mark it
    zero: tuple[int, frozenset[tuple[str, str]]] | None  # for an empty head: its sentence's first word, and its arcs


class _Empty(NamedTuple):
    at: Slot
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
        words: list[Slot] = [word for piece in mention.pieces for word in range(*piece)]
        empty = {e.at: e for e in _empty_nodes(mention, gaps)} if gaps else {}
        nodes = sorted([*words, *empty]) if empty else words or [mention.start - 0.5]
        head: Slot | None = nodes[0] if len(nodes) == 1 or not words else None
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


def with_heads(
    spots: Sequence[Spot], mentions: Sequence[Mention], parsed: Annotated, known: Sequence[Spot]
) -> list[Spot]:
    """A mention without a marked head gets that of the `known` one with its words; else the word of its head span, or
    of itself, that stands highest in the `parsed` text; else the last of its head span, or its own first word.
    """
    heads = dict(sorted((spot.words, spot.head) for spot in known if spot.head is not None))
    found = []
    arcs: list[Dependency] = [
        Dependency(start + head if head >= 0 else -1, relation)
        for start, sentence in zip(parsed.document.sentence_starts, parsed.dependencies or (), strict=False)
        for head, relation in sentence
    ]

    def depth(word: Slot) -> tuple[bool, int]:
        above = {at := int(word)}
        while (at := arcs[at].head) >= 0 and at not in above:
            above.add(at)
        return arcs[int(word)].relation == "punct", len(above)

    for spot, mention in zip(spots, mentions, strict=True):
        if spot.head is None:
            words: Sequence[Slot] = range(*mention.head)[::-1] if mention.head else [w for w in spot.words if not w % 1]
            spot = spot._replace(head=heads.get(spot.words, min(words, key=depth) if arcs else words[0]))
        found.append(spot)
    return found


def assign(worth: Mapping[Cell, Fraction], doubts: Counter[str] | None = None) -> dict[int, int]:
    """The best one-to-one pairs, from response to key. Of equally good ones, those with the lowest numbers win."""
    pairs: dict[int, int] = {}
    for group in components(sorted(pair for pair, share in worth.items() if share)):
        scale = lcm(*{worth[pair].denominator for pair in group})
        matching = Matching({pair: worth[pair].numerator * (scale // worth[pair].denominator) for pair in group})
        pairs |= {r: k for k, r in matching.first_best()}
        if doubts is not None and matching.is_tied():
            doubts[TIES] += 1
    return pairs


def _f(first: Collection[object], second: Collection[object]) -> Fraction:
    return Fraction(2 * len({*first} & {*second}), len(first) + len(second) or 1)


def _zeros(keys: Sequence[Spot], responses: Sequence[Spot], doubts: Counter[str]) -> dict[int, int]:
    in_sentence, worth = defaultdict(list), {}
    for k, spot in enumerate(keys):
        if spot.zero:
            in_sentence[spot.zero[0]].append((k, spot.zero[1]))
    for r, (sentence, theirs) in ((r, spot.zero) for r, spot in enumerate(responses) if spot.zero):
        for k, ours in in_sentence[sentence]:
            worth[k, r] = 10 * _f(ours, theirs) + _f({parent for parent, _ in ours}, {parent for parent, _ in theirs})
    return assign(worth, doubts)


def _pairs(keys: Sequence[Spot], responses: Sequence[Spot], match: str, doubts: Counter[str]) -> dict[int, int]:
    pairs = _zeros(keys, responses, doubts)
    size = 2 if match == "head" else 1  # how many of a spot's fields make it the same mention
    on_both_sides = {spot[:size] for spot in keys if spot.zero} & {spot[:size] for spot in responses if spot.zero}
    for r, k in pairs.items():
        places = {keys[k][:size], responses[r][:size]}
        if len(places) == 2 and places & on_both_sides:  # the CRAC scorer takes two zeros in one place for one
            doubts[MOVED_ZEROS] += 1
    taken = set(pairs.values())
    left = {spot[:size]: k for k, spot in enumerate(keys) if k not in taken}
    for r, spot in enumerate(responses):
        if r not in pairs and spot[:size] in left:
            pairs[r] = left.pop(spot[:size])
    if match == "exact":
        return pairs
    headed, worth = defaultdict(list), {}
    for k in left.values():
        headed[keys[k].head].append((k, set(keys[k].words)))
    for r, spot in enumerate(responses):
        if r in pairs:
            continue
        given = set(spot.words)
        for head in [spot.head] if match == "head" else spot.words:
            for k, words in headed.get(head, ()):
                if match == "head" or given <= words:
                    worth[k, r] = Fraction(len(given & words), len(words))
    return pairs | assign(worth, doubts)


def pair_mentions(keys: Sequence[Spot], responses: Sequence[Spot], match: str, doubts: Counter[str]) -> dict[int, int]:
    """For each mention of the response that has one, its mention of the key.

    Zeros pair first, by their dependencies, and then mentions with the same words. Under "head" and "partial" the rest
    pair by the share of the key's words that they have. Ties go to the one that starts earlier, then ends earlier.
    `doubts` counts the cases in which the CRAC scorer may give another figure.
    """
    ours, theirs = (
        sorted(range(len(side)), key=[(spot.words[0], spot.words[-1], spot.words) for spot in side].__getitem__)
        for side in (keys, responses)
    )
    pairs = _pairs([keys[k] for k in ours], [responses[r] for r in theirs], match, doubts)
    return {theirs[r]: ours[k] for r, k in pairs.items()}
