"""Finds mentions in parsed text: a maxent model chooses among the spans that the tree offers for each head word."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefkit.document import Document, Mention
from corefkit.features.columns import Table, concatenate, encode
from corefkit.features.conjunctions import listed
from corefkit.languages import profile_of
from corefkit.maxent import Maxent
from corefkit.syntax.parse import Parse
from corefkit.tree import Span

HEADS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "ADJ", "ADV", "X", "SYM")
THRESHOLD = -0.5  # log odds; the best mention F on held-out genres of GUM's training data
CONJUNCTIONS = listed("""
    shape, shape & tag, shape & head, shape & tag & parent, shape & first_tag & last_tag,
    shape & before_tag & after_tag, shape & length, shape & first, shape & last, shape & tag & before,
    shape & tag & after, shape & tag & governor, shape & tag & governor_tag & after_tag, head & after, head & before,
    head & parent, head & governor, shape & rest & tag, shape & rest & after_tag, shape & inside, case & tag & shape,
    first & head, shape & tag & before_tag & after_tag,
""")
NAMES = """shape head tag case parent first first_tag last last_tag before before_tag after after_tag governor
    governor_tag length rest inside"""


class Proposals(NamedTuple):
    spans: list[Span]  # in the document
    heads: list[int]
    table: Table


def _spans(parse: Parse) -> Iterator[tuple[int, int, Span, str]]:
    """Head, node, span and how it was found, for each word that could head a mention and each NP over it."""
    tree = parse.tree
    for head, leaf in enumerate(tree.leaves):
        nodes = [leaf]
        for node in tree.ancestors(leaf):
            if tree.heads[node] != head:
                break
            nodes += [node] * (parse.phrases[node] == "NP")
        if parse.words[head].category not in HEADS and len(nodes) == 1:
            continue
        seen = set()
        for level, node in reversed(list(enumerate(nodes))):
            start, end = tree.spans[node]
            shape = "word" if node == leaf else "whole NP" if node == nodes[-1] else f"inner NP {min(level, 2)}"
            trimmed = end
            while trimmed - 1 > head and parse.words[trimmed - 1].category == "PUNCT":
                trimmed -= 1
            options = {(start, trimmed): shape, (start, end): f"{shape} with marks" if trimmed < end else shape}
            if node == leaf:
                while start > 0 and start > head - 4 and head >= parse.governors[start - 1] >= start:
                    start -= 1  # a compound that has no node: "New York" in "the New York office"
                    options[start, end] = "compound"
            for span, name in options.items():
                if span not in seen:
                    seen.add(span)
                    yield head, node, span, name


def propose(document: Document) -> Proposals:
    profile = profile_of(document)
    spans, heads, rows = [], [], []
    for sentence, offset in zip(document.sentences, document.sentence_starts, strict=False):
        parse = Parse(sentence, profile)
        words, tags = [*parse.folded, ""], [*(token.tag for token in parse.tokens), ""]  # "" lies beyond both ends
        for head, node, (start, end), shape in _spans(parse):
            parent, governor = parse.tree.parents[node], parse.governors[head]
            siblings = parse.children[parent] if parent >= 0 else []
            later = [parse.phrases[other] for other in siblings if other > node][:2]
            inside = [parse.phrases[child] for child in parse.children[node]][-3:]
            spans.append((offset + start, offset + end))
            heads.append(offset + head)
            rows.append(
                (shape, words[head], tags[head], str(parse.tokens[head].word[:1].isupper()), parse.phrases[parent])
                + tuple(part[i] for i in (start, end - 1, start - 1, end, governor) for part in (words, tags))
                + (min(end - start, 8), " ".join(later), " ".join(inside))
            )
    return Proposals(spans, heads, {name: encode(row[i] for row in rows) for i, name in enumerate(NAMES.split())})


def fit(proposals: Sequence[Proposals], true_spans: Sequence[Collection[Span]]) -> Maxent:
    right = np.array([span in true for p, true in zip(proposals, true_spans, strict=True) for span in p.spans], bool)
    return Maxent.fit(concatenate([p.table for p in proposals]), right, CONJUNCTIONS, cutoff=2, prior=0.1, seed=0)


def with_mentions(document: Document, proposals: Proposals, model: Maxent) -> Document:
    """The document with the proposed spans that the model accepts, the likeliest first, as long as none cross."""
    scores = model.scores(proposals.table)
    covering: dict[int, list[Span]] = defaultdict(list)
    mentions = []
    for row in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > THRESHOLD)].tolist():
        start, end = span = proposals.spans[row]
        near = covering[start] + covering[end - 1]
        if not any(
            other == span or other[0] < start < other[1] < end or start < other[0] < end < other[1] for other in near
        ):
            mentions.append(Mention((span,), (proposals.heads[row], proposals.heads[row] + 1)))
            for word in range(start, end):
                covering[word].append(span)
    return replace(document, mentions=tuple(sorted(mentions, key=Mention.position)))
