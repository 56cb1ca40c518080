"""Finds mentions in parsed text: a maxent model chooses among the spans that the tree offers for each head word."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from corefkit.arrays import Floats
from corefkit.document import Document, Mention
from corefkit.features.columns import Table, concatenate, encode
from corefkit.features.conjunctions import listed
from corefkit.languages import profile_of
from corefkit.maxent import Maxent
from corefkit.splitters import each_held_out, folds
from corefkit.syntax.parse import Parse
from corefkit.tree import Span

HEADS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "ADJ", "ADV", "X", "SYM")
SURPLUS = 1.04  # spans for each true mention, since some will cross
PASSES = 15  # of the solver; more change nothing that can be measured
CONJUNCTIONS = listed("""
    shape, shape & tag, shape & head, shape & tag & parent, shape & first_tag & last_tag,
    shape & before_tag & after_tag, shape & length, shape & first, shape & last, shape & tag & before,
    shape & tag & after, shape & tag & governor, shape & tag & governor_tag & after_tag, head & after, head & before,
    head & parent, head & governor, shape & rest & tag, shape & rest & after_tag, shape & inside, case & tag & shape,
    first & head, shape & tag & before_tag & after_tag,
    shape & repeats & tag, shape & head_repeats & tag, shape & first_tag & before_tag, shape & last_tag & after_tag,
    shape & before & after_tag, shape & after & next_tag, shape & open_marks, shape & case & before_tag & after_tag,
    joined & shape, joined & shape & tag, joined & first_tag & last_tag, joined & parent,
""")
NAMES = """shape head tag case parent first first_tag last last_tag before before_tag after after_tag governor
    governor_tag length rest inside next_tag open_marks joined repeats head_repeats"""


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


def _further_spans(parse: Parse, found: Sequence[tuple[int, int, Span, str]]) -> Iterator[tuple[int, int, Span, str]]:
    """What is left where the parser has attached too much to an NP, or has broken up a name."""
    categories = [word.category for word in parse.words]
    for head, node, (start, end), shape in found:
        if shape == "whole NP":
            for word in range(head + 1, end):
                if categories[word] in ("ADP", "PUNCT", "CCONJ", "SCONJ") and categories[word - 1] != "PUNCT":
                    yield head, node, (start, word), "cut short"
            for word in range(start + 1, head + 1):
                if categories[word - 1] in ("ADV", "PUNCT", "X") or categories[word] == "DET":
                    yield head, node, (word, end), "begun late"
        elif shape == "word" and categories[head] == "PROPN" and categories[head + 1 : head + 2] != ["PROPN"]:
            while start and categories[start - 1] == "PROPN":
                start -= 1
            yield head, node, (start, end), "run of names"


def _offered(document: Document, further: bool) -> Iterator[tuple[Parse, int, list[tuple[int, int, Span, str]]]]:
    profile = profile_of(document)
    for sentence, offset in zip(document.sentences, document.sentence_starts, strict=False):
        found = list(_spans(parse := Parse(sentence, profile)))
        if further:
            more, known = {row[2]: row for row in _further_spans(parse, found)}, {row[2] for row in found}
            found += [row for span, row in more.items() if span not in known]
        yield parse, offset, found


def _joined(parse: Parse, node: int, span: Span, offset: int, plurals: Sequence[tuple[int, str]]) -> str | None:
    """For a coordination, the person of the next plural word: GUM marks "Al and Bo" only if "they" follows."""
    if not any(span[0] < word < span[1] for word in parse.conjunctions(node)):
        return None
    following = plurals[bisect_left(plurals, (end := offset + span[1], "")) :][:1]
    return next((kind for word, kind in following if word - end < 20), "none")


def propose(document: Document, further: bool = True) -> Proposals:
    spans, heads, rows, texts = [], [], [], []
    meanings = map(profile_of(document).read, document.tokens)
    plurals = [(i, word.person or "noun") for i, word in enumerate(meanings) if word.number == "pl"]
    for parse, offset, found in _offered(document, further):
        words, tags = [*parse.folded, ""], [*(token.tag for token in parse.tokens), ""]  # "" lies beyond both ends
        for head, node, (start, end), shape in found:
            parent, governor = parse.tree.parents[node], parse.governors[head]
            siblings = parse.children[parent] if parent >= 0 else []
            later = [parse.phrases[other] for other in siblings if other > node][:2]
            inside = [parse.phrases[child] for child in parse.children[node]][-3:]
            spans.append((offset + start, offset + end))
            heads.append(offset + head)
            texts.append(text := " ".join(words[start:end]))
            rows.append(
                (shape, words[head], tags[head], str(parse.tokens[head].word[:1].isupper()), parse.phrases[parent])
                + tuple(part[i] for i in (start, end - 1, start - 1, end, governor) for part in (words, tags))
                + (min(end - start, 8), " ".join(later), " ".join(inside), tags[min(end + 1, len(tags) - 1)])
                + (str(sum(map(text.count, '()"“”')) % 2), _joined(parse, node, (start, end), offset, plurals))
            )
    fold = profile_of(document).fold
    of_text, of_word = Counter(texts), Counter(fold(token.word) for token in document.tokens)
    rows = [(*row, min(of_text[text], 4), min(of_word[str(row[1])], 4)) for row, text in zip(rows, texts, strict=True)]
    return Proposals(spans, heads, {name: encode(row[i] for row in rows) for i, name in enumerate(NAMES.split())})


class Scored(NamedTuple):
    """Spans with the log odds that each is a mention."""

    spans: Sequence[Span]
    scores: Floats
    heads: Sequence[int] = ()  # if it does not say, the trees do


class Finder(Protocol):
    def fit(
        self, documents: Sequence[Document], true: Sequence[Collection[Span]], sources: Sequence[str]
    ) -> list[Scored]:
        """Learn, and give for each document the scores of a finder that has not seen it."""

    def scored(self, document: Document) -> Scored: ...

    def state(self) -> dict[str, Any]: ...


class MaxentFinder:
    model: Maxent
    further = True  # a stored model may have been trained without the further spans

    def fit(
        self, documents: Sequence[Document], true: Sequence[Collection[Span]], sources: Sequence[str]
    ) -> list[Scored]:
        proposals = list(map(propose, documents))

        def model_of(places: Sequence[int]) -> Maxent:
            right = np.array([span in true[place] for place in places for span in proposals[place].spans], bool)
            table = concatenate([proposals[place].table for place in places])
            return Maxent.fit(table, right, CONJUNCTIONS, cutoff=2, prior=0.1, seed=0, passes=PASSES)

        self.model, blind = model_of(range(len(documents))), dict[int, Maxent]()
        for train, held_out in each_held_out(range(len(documents)), folds(documents, sources)).values():
            if any(true[place] for place in train):
                blind |= dict.fromkeys(held_out, model_of(train))
        return [Scored(p.spans, blind.get(i, self.model).scores(p.table), p.heads) for i, p in enumerate(proposals)]

    def scored(self, document: Document) -> Scored:
        proposals = propose(document, self.further)
        return Scored(proposals.spans, self.model.scores(proposals.table), proposals.heads)

    def state(self) -> dict[str, Any]:
        return {"finder": self.model.state(), "further spans": self.further}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "MaxentFinder":
        finder = MaxentFinder()
        finder.model, finder.further = Maxent.from_state(state["finder"]), bool(state.get("further spans"))
        return finder


def threshold_for(found: Sequence[Scored], true: int) -> float:
    """The one that lets about as many spans through as there are true mentions, within bounds for a tiny corpus."""
    scores = np.sort(np.concatenate([np.full(2 * true + 1, -np.inf), *(own.scores for own in found)]))
    return round(float(scores[-1 - round(SURPLUS * true)].clip(-2, -0.5)), 2)


def with_mentions(document: Document, found: Scored, threshold: float) -> Document:
    """The document with the spans that score above the threshold, the likeliest first, as long as none cross."""
    covering: dict[int, list[Span]] = defaultdict(list)
    mentions = []
    for row in np.argsort(-found.scores, kind="stable")[: np.count_nonzero(found.scores > threshold)].tolist():
        start, end = span = found.spans[row]
        near = covering[start] + covering[end - 1]
        if not any(
            other == span or other[0] < start < other[1] < end or start < other[0] < end < other[1] for other in near
        ):
            mentions.append(Mention((span,), (found.heads[row], found.heads[row] + 1) if found.heads else None))
            for word in range(start, end):
                covering[word].append(span)
    return replace(document, mentions=tuple(sorted(mentions, key=Mention.position)))
