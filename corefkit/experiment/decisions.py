"""A response mention by mention: the rows of `Result.decisions`, `errors` and `changes`, and the picture of one."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from corefkit.display.decisions import show_judged
from corefkit.display.entities import text_of
from corefkit.display.naming import spelled
from corefkit.display.outcomes import judge
from corefkit.display.view import View, stack
from corefkit.document import ZERO, Document, Mention, Partition
from corefkit.experiment.answers import Answer
from corefkit.metrics.parts import DIVIDED, Parts, nearest
from corefkit.support.errors import CorefkitError
from corefkit.tree import Span


class Decided(NamedTuple):
    split: Any
    seed: int
    document: str
    source: str
    mention: int | None
    text: str
    type: str | None
    chosen: str | None
    antecedent: str | None
    outcome: str
    sentence: str
    distance: int | None
    chosen_mention: int | None
    antecedent_mention: int | None
    start: int
    end: int
    system: Any


class Misplaced(NamedTuple):
    split: Any
    seed: int
    document: str
    text: str
    type: str | None
    kind: str
    joined_to: str | None
    mention: int | None
    source: str
    distance: int | None


class Changed(NamedTuple):
    split: Any
    seed: int
    document: str
    text: str
    type: str | None
    sentence: str
    change: str  # "mended" or "broken"
    mention: int
    system: Any
    over: Any


def _with_extras(answer: Answer) -> Document:
    """The key's document, and after its mentions those that only the response has."""
    document = answer.key.annotated.document
    extra = [answer.given[m] for m in sorted(answer.given) if m >= len(document.mentions)]
    return replace(document, mentions=(*document.mentions, *extra)) if extra else document


def _texts(document: Document) -> list[str]:
    return [" ".join(document.words(mention)) or ZERO for mention in document.mentions]


def _sentence(document: Document, mention: Mention) -> Span:
    """Its words. For a mention that runs over several sentences, those of all of them."""
    starts, first, last = document.sentence_starts, mention.start, mention.end
    if first == last:  # node 0.1 opens a sentence, and any other empty node follows a word of its own
        opens = first == 0 or any(id.startswith("0.") for id in mention.empty_nodes)
        first, last = (first, first + 1) if opens else (first - 1, first)
    return starts[bisect_right(starts, first) - 1], starts[bisect_left(starts, min(last, starts[-1]))]


def _sentence_texts(document: Document) -> Callable[[int], str]:
    """From a mention's number to its sentence as running text, which the mentions of one sentence share."""
    text = cache(lambda span: spelled(document, span))
    return lambda m: text(_sentence(document, document.mentions[m]))


def _sentence_numbers(document: Document) -> list[int]:
    return [bisect_left(document.sentence_starts, _sentence(document, m)[0]) for m in document.mentions]


def decided(answer: Answer, system: Any) -> Iterator[Decided]:
    document, types = _with_extras(answer), answer.key.types
    texts, sentence, sentences = _texts(document), _sentence_texts(document), _sentence_numbers(document)

    def in_key(m: int | None) -> int | None:
        return m if m is not None and m < len(types) else None

    for m, (chosen, antecedent, outcome) in judge(document.mentions, answer.key.entities, answer.entities).items():
        yield Decided(
            answer.split,
            answer.seed,
            document.name,
            answer.key.annotated.source,
            mention=in_key(m),
            text=texts[m],
            type=types[m] or None if m < len(types) else None,
            chosen=None if chosen is None else texts[chosen],
            antecedent=None if antecedent is None else texts[antecedent],
            outcome=outcome,
            sentence=sentence(m),
            distance=None if antecedent is None else sentences[m] - sentences[antecedent],
            chosen_mention=in_key(chosen),
            antecedent_mention=antecedent,
            start=document.mentions[m].start,
            end=document.mentions[m].end,
            system=system,
        )


def misplaced(answer: Answer) -> Iterator[Misplaced]:
    """The mentions outside the best alignment. Each costs the same share of F."""
    document, size = _with_extras(answer), len(answer.key.types)
    texts, sentences = _texts(document), _sentence_numbers(document)
    true, given = ({m: e for e in map(frozenset, side) for m in e} for side in (answer.key.entities, answer.entities))
    parts = Parts(answer.key.entities, answer.entities)
    for m in sorted(true.keys() | given.keys()):
        kind = "extra" if m not in true else "missing" if m not in given else parts.kind(m)
        if not kind:
            continue
        wrong = None if kind == DIVIDED else nearest(m, given.get(m, frozenset()) - true.get(m, {m}))
        lost = nearest(m, true.get(m, frozenset()) - given.get(m, {m}))
        other = lost if wrong is None else wrong
        yield Misplaced(
            answer.split,
            answer.seed,
            document.name,
            texts[m],
            type=answer.key.types[m] or None if m < size else None,
            kind=kind,
            joined_to=None if wrong is None else texts[wrong],
            mention=m if m < size else None,
            source=answer.key.annotated.source,
            distance=abs(sentences[m] - sentences[other]) if other is not None and max(m, other) < size else None,
        )


def changed(before: Answer, after: Answer, system: Any, over: Any) -> Iterator[Changed]:
    """The mentions that the paper's F counts as right in one response and as wrong in the other."""
    document, right = after.key.annotated.document, after.right
    sentence = _sentence_texts(document)
    for m in sorted(right ^ before.right):
        yield Changed(
            after.split,
            after.seed,
            document.name,
            text=text_of(document, m, limit=sys.maxsize),
            type=after.key.types[m] or None,
            sentence=sentence(m),
            change="mended" if m in right else "broken",
            mention=m,
            system=system,
            over=over,
        )


def find(row: Any, answers: Sequence[Answer]) -> tuple[Answer, int]:
    """The answer that a row is about, and its mention's number there. Two documents may have one name."""
    named = (
        a for a in answers if (a.split, a.seed, a.key.annotated.document.name) == (row.split, row.seed, row.document)
    )
    for answer in named:
        document, size = _with_extras(answer), len(answer.key.types)
        if pd.isna(row.mention):  # only the response has it
            meant = [m for m, own in answer.given.items() if m >= size and (own.start, own.end) == (row.start, row.end)]
        else:
            meant = [m for m in range(size) if m == row.mention]
        if meant and _sentence_texts(document)(meant[0]) == row.sentence:
            return answer, meant[0]
    raise CorefkitError(f"this result has no mention {row.text!r} in {row.document}; take the row from the same result")


def show_without_models(found: Mapping[Any, tuple[Answer, int]]) -> View:
    """One mention under each of some responses."""
    views = [
        show_judged(str(label), _with_extras(answer), m, Partition(answer.key.entities), Partition(answer.entities))
        for label, (answer, m) in found.items()
    ]
    return stack(*views)
