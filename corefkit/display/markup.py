"""What every view of a document shares: its words as running text, its entities' numbers, and its mentions' marks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import count

from corefkit.display.view import ENTITY_COLOURS
from corefkit.document import ZERO, Document, Mention
from corefkit.languages import profile_for
from corefkit.metrics.ceaf import align
from corefkit.tree import Span

LEGEND = "Mentions with the same number and colour corefer. A dotted line marks a mention that is alone in its entity."
LINES = ("solid", "dashed", "double")  # each time that the colours run out, the next line is taken
Entities = Sequence[Sequence[int]]


def gap(document: Document, word: int, text: str = "") -> str:
    """What stands between a word and the one before it. With the document's `text`, only white space there counts."""
    before, here = document.tokens[word - 1].characters, document.tokens[word].characters
    if not (before and here):
        return profile_for(document.language).separator
    is_apart = re.search(r"\s", text[before[1] : here[0]]) if text else before[1] < here[0]
    return " " if is_apart else ""


def spelled(document: Document, span: Span, text: str = "") -> str:
    """Some words as one line of running text."""
    words = (gap(document, i, text) * (i > span[0]) + document.tokens[i].word for i in range(*span))
    return "".join(words) or ZERO


def text_of(document: Document, mention: int, limit: int = 40) -> str:
    """A mention's words as running text, cut short with an ellipsis."""
    text = " … ".join(spelled(document, piece) for piece in document.mentions[mention].pieces)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def sentences_of(document: Document, m: int) -> range:
    """The sentence that a mention is in, or the several over which it runs."""
    mention, starts = document.mentions[m], document.sentence_starts
    first, last = mention.start, mention.end
    if first == last:  # node 0.1 opens a sentence, and any other empty node follows a word of its own
        opens = first == 0 or any(id.startswith("0.") for id in mention.empty_nodes)
        first, last = (first, first + 1) if opens else (first - 1, first)
    return range(bisect_right(starts, first) - 1, bisect_left(starts, min(last, starts[-1])))


def numbered(entities: Entities, key: Entities = ()) -> dict[int, int]:
    """The number of each mention's entity. That of the key with which it is aligned, if any; else a singleton has none.

    >>> numbered([[0, 1], [2], [3], [4]], key=[[0], [1], [2, 3], [4]])
    {0: 2, 1: 2, 2: 1}
    """
    in_key = numbered(key) if key else {}
    taken = {r: in_key.get(key[k][0]) for k, r in align(key, entities)}
    fresh = count(max(in_key.values(), default=0) + 1)
    numbers = {r: taken.get(r) or next(fresh) for r, entity in enumerate(entities) if len(entity) > 1 or taken.get(r)}
    return {m: number for r, number in numbers.items() for m in entities[r]}


def marked_up(
    document: Document,
    mentions: Mapping[int, Mention],
    sentences: Iterable[int],
    opening: Callable[[int, int], str],
    closing: Callable[[int], str],
    words: Sequence[str] | None = None,
    spaced: Callable[[int], str] | None = None,
) -> Iterator[str]:
    """Each sentence, with `opening(id, depth)` and `closing(id)` around each mention.

    A mention that crosses another, or a sentence's end, is closed and opened again. `words` take the place of the
    tokens as HTML, and `spaced` that of `gap`.
    """
    words, spaced = words or [escape(token.word) for token in document.tokens], spaced or partial(gap, document)
    covering, empty = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for id, mention in sorted(mentions.items(), key=lambda item: (item[1].start, -item[1].end, item[0])):
        covered = [word for piece in mention.pieces for word in range(*piece)]
        for word in covered:
            covering[word].append(id)
        if not covered:  # an empty node: after the word before it, if there is one
            empty[max(mention.start - 1, 0)].append(id)
    for sentence in sentences:
        start, end = document.sentence_starts[sentence : sentence + 2]
        parts: list[str] = []
        opened: list[int] = []
        for word in range(start, end + 1):
            wanted = covering.get(word, []) if word < end else []
            while opened and opened != wanted[: len(opened)]:
                parts.append(closing(opened.pop()))
            if word < end:
                parts.append(spaced(word) if word > start else "")
                for id in wanted[len(opened) :]:
                    parts.append(opening(id, len(opened)))
                    opened.append(id)
                parts.append(words[word])
                if word in empty:
                    parts += [f"{opening(id, 2)}{ZERO}{closing(id)}" for id in empty[word]]
        yield "".join(parts)


def look(number: int) -> str:
    """The attribute by which the style sheets tell an entity from the others."""
    lap, colour = divmod(number - 1, len(ENTITY_COLOURS))
    return f'class="c{colour} {LINES[lap % len(LINES)]}"'


def with_spans(
    document: Document,
    mentions: Mapping[int, Mention],
    numbers: Mapping[int, int],
    words: Sequence[str] | None = None,
    spaced: Callable[[int], str] | None = None,
) -> Iterator[str]:
    """Each sentence of a page, `marked_up` for its script with the numbers of each mention and of its entity."""

    def opening(m: int, depth: int) -> str:
        entity = f' data-e="{numbers[m]}" {look(numbers[m])}' if m in numbers else ""
        return f'<span data-m="{m}"{entity}>'

    def closing(m: int) -> str:
        return f"<sub>{numbers[m]}</sub></span>" if m in numbers else "</span>"

    return marked_up(document, mentions, range(len(document.sentences)), opening, closing, words, spaced)
