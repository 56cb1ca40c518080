"""Finds a response's mentions in the key's words, where the two cut a text differently or the text has drifted.

Both sides are compared as letters: the characters of their words, without the spaces between them.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from corefkit.document import Annotated, Document, EmptyNode, Mention
from corefkit.scoring.letters import spellings
from corefkit.tree import Span

_STOPS = r"[.!?。！？؟।]+"
_SIGN = r"[^\w\u0300-\u036f]|[\u3040-\u9fff]"  # what one tokeniser cuts off and another does not


class Fit(IntEnum):
    """How a mention of the response lies in the key's text, from best to worst."""

    SAME = 0  # in unchanged sentences
    MOVED = 1  # on the same letters, in a passage that differs
    REWORDED = 2  # on other letters
    INSIDE = 3  # with an edge inside a word of the key
    NOWHERE = 4


class Letters:
    """A document's letters, and the places at which they can be cut."""

    def __init__(self, words: Sequence[str]) -> None:
        self.text = "".join(words)
        self.edges = [*accumulate(map(len, words), initial=0)]  # of the document's own words

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def sentences(self, span: Span) -> list[Span]:
        """They end at stops, since the two sides need not mark the same sentences, or any."""
        return _cut(span, self._stops(span))

    def words(self, span: Span) -> list[Span]:
        own = self.edges[bisect_left(self.edges, span[0]) : bisect_left(self.edges, span[1])]
        signs = [span[0] + edge for sign in re.finditer(_SIGN, self[span]) for edge in sign.span()]
        return _cut(span, own + signs)

    def last_words(self, span: Span) -> list[Span]:
        """Those after the last stop. They belong to the sentence that goes on after this stretch."""
        return self.words((max(self._stops(span), default=span[0]), span[1]))

    def _stops(self, span: Span) -> list[int]:
        return [span[0] + stop.end() for stop in re.finditer(_STOPS, self[span])]


def _cut(span: Span, cuts: list[int]) -> list[Span]:
    return list(pairwise(sorted({*span, *cuts})))


class Block(NamedTuple):
    """Letters of the response, and those of the key that they stand for. Either may be empty."""

    key: Span
    response: Span
    fit: Fit  # SAME, MOVED or REWORDED


# What a stretch that differs is cut into, and whether only those units pair that each side has once. Each step works
# between the pairs of the one before. So the time stays near linear, and a pronoun is not taken for one far away.
_STEPS = ((Letters.sentences, True), (Letters.words, True), (Letters.last_words, False), (Letters.words, False))


def _blocks(ours: Letters, theirs: Letters, key: Span, response: Span, step: int = 0) -> Iterator[Block]:
    if ours[key] == theirs[response]:
        whole_sentences = step <= 1
        yield Block(key, response, Fit.SAME if whole_sentences else Fit.MOVED)
        return
    if step == len(_STEPS):
        yield from _changed(ours, theirs, key, response)
        return
    cut, once = _STEPS[step]
    keys, responses = cut(ours, key), cut(theirs, response)
    k_end, r_end = key[0], response[0]
    for k, r in _pairs([ours[k].casefold() for k in keys], [theirs[r].casefold() for r in responses], once):
        yield from _blocks(ours, theirs, (k_end, keys[k][0]), (r_end, responses[r][0]), step + 1)
        yield from _blocks(ours, theirs, keys[k], responses[r], step + 1)
        k_end, r_end = keys[k][1], responses[r][1]
    yield from _blocks(ours, theirs, (k_end, key[1]), (r_end, response[1]), step + 1)


def _changed(ours: Letters, theirs: Letters, key: Span, response: Span) -> list[Block]:
    """Word for word where both sides have as many, and otherwise as a whole."""
    keys, responses = ours.words(key), theirs.words(response)
    if len(keys) != len(responses):
        return [Block(key, response, Fit.REWORDED)]
    return [Block(k, r, Fit.REWORDED) for k, r in zip(keys, responses, strict=True)]


def _pairs(ours: Sequence[str], theirs: Sequence[str], once: bool) -> Iterator[tuple[int, int]]:
    """The places of equal units, in the order of both sides."""
    from rapidfuzz.distance import Levenshtein

    in_key, in_response = Counter(ours), Counter(theirs)
    shared = [unit for unit in in_key if unit in in_response]
    if once:
        shared = [unit for unit in shared if in_key[unit] == in_response[unit] == 1]
    number = {unit: n for n, unit in enumerate(shared)}  # rapidfuzz would compare strings by their hashes
    ks = [k for k, unit in enumerate(ours) if unit in number]
    rs = [r for r, unit in enumerate(theirs) if unit in number]
    # With a hint, rapidfuzz searches a narrow band first, so sides that differ little are aligned quickly.
    edits = Levenshtein.editops([number[ours[k]] for k in ks], [number[theirs[r]] for r in rs], score_hint=1)
    for k, r, size in edits.as_matching_blocks():
        yield from zip(ks[k : k + size], rs[r : r + size], strict=True)


class Alignment:
    """Where each stretch of the response's text lies in the key's."""

    def __init__(self, key: Annotated, response: Annotated) -> None:
        self.ours, self.theirs = map(Letters, spellings(key, response))
        blocks = _blocks(self.ours, self.theirs, (0, len(self.ours.text)), (0, len(self.theirs.text)))
        self.blocks = [block for block in blocks if block.response[0] < block.response[1]]
        self.starts = [block.response[0] for block in self.blocks]
        # A word may have no letters. At the edge of a key's mention it belongs to it, unless one without it is there.
        pieces = sorted({piece for m in key.document.mentions for piece in m.pieces}, key=lambda p: (p[0] - p[1], p))
        edges = self.ours.edges
        self.marked = {self._touched(edges[i], edges[j]): (i, j) for i, j in pieces if edges[i] < edges[j]}
        self.ids: dict[tuple[int, str], str] = {}  # the new id of each empty node, by its next word and its old id
        self.document = self._with_empty_nodes(key.document, response.document)

    def place(self, mention: Mention) -> tuple[Mention, Fit]:
        """The mention over those words of the key that it touches, and how well it fits them."""
        pieces, fits = zip(*map(self._span, mention.pieces), strict=True)
        head = _head(mention)
        head = head and self._span(head)[0]
        placed = mention._replace(
            pieces=tuple(self.marked.get(piece, piece) for piece in pieces),
            head=head if head and head[0] < head[1] else None,
            empty_nodes=tuple(self._id(id_, mention) for id_ in mention.empty_nodes),
            empty_head=mention.empty_head and self._id(mention.empty_head, mention),
            marked_head="",
        )
        return placed, max(fits)

    def _id(self, old: str, mention: Mention) -> str:
        nodes = ((word, old) for word in range(mention.start, mention.end + 1))
        return next((self.ids[node] for node in nodes if node in self.ids), old)

    def _with_empty_nodes(self, key: Document, response: Document) -> Document:
        """The key's sentences with the response's empty nodes, whose ids and parents count the words of a sentence."""
        nodes: list[list[EmptyNode]] = [[] for _ in key.sentences]
        for sentence, start in zip(response.sentences, response.sentence_starts, strict=False):
            for node in sentence.empty_nodes if key.sentences else ():
                next_word = start + node.words_before
                neighbour = self._gap(next_word) - bool(node.words_before)
                own = max(0, bisect_right(key.sentence_starts, neighbour, hi=len(nodes)) - 1)
                starts = start, key.sentence_starts[own]
                arcs = node.arcs or [(str(node.head + 1), node.relation)] * bool(node.relation)
                arcs = tuple((self._renumbered(parent, *starts), relation) for parent, relation in arcs)
                self.ids[next_word, node.id] = id_ = self._renumbered(node.id, *starts)
                nodes[own].append(EmptyNode(id_, node.token, arcs=arcs))
        sentences = (s._replace(empty_nodes=tuple(own)) for s, own in zip(key.sentences, nodes, strict=True))
        return replace(key, sentences=tuple(sentences))

    def _renumbered(self, id_: str, old_start: int, new_start: int) -> str:
        """A CoNLL-U id, such as 8 or 8.1, in the key's sentence."""
        word, dot, number = id_.partition(".")
        if word == "0" or not word.isdecimal():
            return id_
        next_word = min(old_start + int(word[:9]), len(self.theirs.edges) - 1)
        return f"{self._gap(next_word) - new_start}{dot}{number}"

    def _gap(self, next_word: int) -> int:
        """The key's word that comes after the same letters."""
        return self._span((next_word, next_word))[0][1]

    def _span(self, words: Span) -> tuple[Span, Fit]:
        if not self.blocks:
            return (0, 0), Fit.NOWHERE
        start, end = self.theirs.edges[words[0]], self.theirs.edges[words[1]]
        last = max(0, bisect_left(self.starts, end) - 1)
        first = bisect_right(self.starts, start) - 1 if start < end else last
        blocks = self.blocks[first : last + 1]
        low, high = _edge(blocks[0], start), _edge(blocks[-1], end)
        if low is None or high is None:
            return self._touched(blocks[0].key[0], blocks[-1].key[1]), Fit.NOWHERE
        span = self._touched(low, high)
        if low == high and words[0] < words[1]:  # all its words were added, or have no letters
            return span, Fit.NOWHERE
        if (self.ours.edges[span[0]], self.ours.edges[span[1]]) != (low, high):
            return span, Fit.INSIDE
        if self.ours[low, high] != self.theirs[start, end]:
            return span, Fit.REWORDED
        return span, Fit.SAME if all(block.fit == Fit.SAME for block in blocks) else Fit.MOVED

    def _touched(self, low: int, high: int) -> Span:
        """The key's words that these letters touch."""
        end = bisect_left(self.ours.edges, high)
        return min(bisect_right(self.ours.edges, low) - 1, end), end


def _edge(block: Block, edge: int) -> int | None:
    """The same place among the key's letters. Inside changed words there is none."""
    start, end = block.key
    if edge == block.response[0] or start == end:
        return start
    if edge == block.response[1]:
        return end
    return None if block.fit == Fit.REWORDED else start + edge - block.response[0]


def _head(mention: Mention) -> Span | None:
    """CorefUD's `head` counts the mention's own words, so it must become a span before those change."""
    if mention.marked_head.isdecimal():
        words = [word for piece in mention.pieces for word in range(*piece)]
        if 0 < (number := int(mention.marked_head[:9])) <= len(words):
            return words[number - 1], words[number - 1] + 1
    return mention.head
