"""The mentions that the paper's F counts as right in one response and as wrong in another."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from corefkit.display.entities import gap, text_of
from corefkit.document import Document, Mention
from corefkit.experiment.answers import Answer
from corefkit.tree import Span


class Changed(NamedTuple):
    split: Any
    seed: int
    document: str
    text: str
    type: str | None
    sentence: str
    change: str  # "mended" or "broken"


def _sentence(document: Document, mention: Mention) -> Span:
    """Its words. For a mention that runs over several sentences, those of all of them."""
    starts, first, last = document.sentence_starts, mention.start, mention.end
    if first == last:  # node 0.1 opens a sentence, and any other empty node follows a word of its own
        opens = first == 0 or any(id.startswith("0.") for id in mention.empty_nodes)
        first, last = (first, first + 1) if opens else (first - 1, first)
    return starts[bisect_right(starts, first) - 1], starts[bisect_left(starts, min(last, starts[-1]))]


def _running_text(document: Document, start: int, end: int) -> str:
    return "".join((gap(document, i) if i > start else "") + document.tokens[i].word for i in range(start, end))


def changed(before: Answer, after: Answer) -> Iterator[Changed]:
    document, right = after.key.annotated.document, after.right
    text = cache(partial(_running_text, document))  # the mentions of a sentence share it
    for m in sorted(right ^ before.right):
        yield Changed(
            after.split,
            after.seed,
            document.name,
            text=text_of(document, m, limit=sys.maxsize),
            type=after.key.types[m] or None,
            sentence=text(*_sentence(document, document.mentions[m])),
            change="mended" if m in right else "broken",
        )
