"""Finds mentions in parsed text: a maxent model rates the spans that the trees propose, and the likeliest are kept."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from corefkit.beyond.proposals import CONJUNCTIONS, propose
from corefkit.document import Document, Mention
from corefkit.features.columns import concatenate
from corefkit.formats.limits import MAX_NESTED_MENTIONS, MAX_SENTENCE_MENTIONS
from corefkit.maxent import Maxent
from corefkit.protocol.model_file import maxent_from, maxent_state
from corefkit.support.arrays import Floats
from corefkit.support.splitters import folds, out_of_fold
from corefkit.tree import Span

SURPLUS = 1.04  # spans for each true mention, since some will cross
PASSES = 15  # of the solver; more change nothing that can be measured


class Rated(NamedTuple):
    """Spans with the log odds that each is a mention."""

    spans: Sequence[Span]
    scores: Floats
    heads: Sequence[int] = ()  # if it does not say, the trees do


class MaxentFinder(NamedTuple):
    model: Maxent
    further: bool = True  # a stored model may have been trained without the further spans

    def rate(self, document: Document) -> Rated:
        proposals = propose(document, self.further)
        return Rated(proposals.spans, self.model.scores(proposals.table), proposals.heads)

    def state(self) -> dict[str, Any]:
        return {"finder": maxent_state(self.model), "further spans": self.further}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "MaxentFinder":
        return MaxentFinder(maxent_from(state["finder"]), bool(state.get("further spans")))


def fit_finder(
    documents: Sequence[Document], true: Sequence[Collection[Span]], sources: Sequence[str]
) -> tuple[MaxentFinder, list[Rated]]:
    """A finder, and for each document the scores of one that has not seen it."""
    proposals = list(map(propose, documents))

    def model_of(places: Sequence[int]) -> Maxent:
        right = np.array([span in true[place] for place in places for span in proposals[place].spans], bool)
        table = concatenate([proposals[place].table for place in places])
        return Maxent.fit(table, right, CONJUNCTIONS, cutoff=2, prior=0.1, seed=0, passes=PASSES)

    def has_mentions(places: Sequence[int]) -> bool:
        return any(true[place] for place in places)

    places = range(len(documents))
    model = model_of(places)
    model_for = out_of_fold(places, folds(documents, sources), partial(map, model_of), has_mentions).model_for
    rated = [Rated(p.spans, model_for.get(place, model).scores(p.table), p.heads) for place, p in enumerate(proposals)]
    return MaxentFinder(model), rated


def threshold_for(found: Sequence[Rated], true: int) -> float:
    """The one that lets about as many spans through as there are true mentions, within bounds for a tiny corpus."""
    scores = np.sort(np.concatenate([np.full(2 * true + 1, -np.inf), *(own.scores for own in found)]))
    return round(float(scores[-1 - round(SURPLUS * true)].clip(-2, -0.5)), 2)


def _clash(one: Span, other: Span) -> bool:
    """They are the same, or they overlap and neither holds the other."""
    return one == other or one[0] < other[0] < one[1] < other[1] or other[0] < one[0] < other[1] < one[1]


def with_mentions(document: Document, found: Rated, threshold: float) -> Document:
    """The document with the spans that score above the threshold, the likeliest first.

    A span is left out if it crosses a likelier one, or if the document would be too large for the features with it.
    """
    covering: dict[int, list[Span]] = defaultdict(list)  # by word
    in_sentence: Counter[int] = Counter()
    mentions = []
    likeliest_first = np.argsort(-found.scores, kind="stable")
    for row in likeliest_first[: np.count_nonzero(found.scores > threshold)].tolist():
        start, end = span = found.spans[row]
        if any(_clash(span, other) for other in covering[start] + covering[end - 1]):
            continue
        sentence = bisect_right(document.sentence_starts, start)
        nested = max(len(covering[word]) for word in range(start, end))  # this bounds the heads too, which lie inside
        if nested == MAX_NESTED_MENTIONS or in_sentence[sentence] == MAX_SENTENCE_MENTIONS:
            continue
        head = (found.heads[row], found.heads[row] + 1) if found.heads else None
        mentions.append(Mention((span,), head))
        in_sentence[sentence] += 1
        for word in range(start, end):
            covering[word].append(span)
    return replace(document, mentions=tuple(sorted(mentions, key=Mention.position)))
