"""A document with its entities coloured and numbered."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import count

from corefkit.display.view import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    YELLOW,
    View,
    font_for,
    quoted,
    tint,
    with_legend,
)
from corefkit.document import ZERO, Document, Mention, Partition
from corefkit.languages import profile_for
from corefkit.metrics.ceaf import align

COLOURS = (BLUE, ORANGE, GREEN, PINK, YELLOW, "#332288", RED, "#555555", "#999933", SKY, "#882255")
LEGEND = "Mentions with the same number and colour corefer. A dotted line marks a mention that is alone in its entity."
FOCUS = " The mention in question is bold, in a red frame."


def gap(document: Document, word: int) -> str:
    """What stands between a word and the one before it."""
    before, here = document.tokens[word - 1].characters, document.tokens[word].characters
    if before and here:
        return " " if before[1] < here[0] else ""
    return profile_for(document.language).separator


def text_of(document: Document, mention: int, limit: int = 40) -> str:
    """A mention's words as running text, cut short with an ellipsis."""
    pieces = (
        "".join(
            (gap(document, word) if word > start else "") + document.tokens[word].word for word in range(start, end)
        )
        for start, end in document.mentions[mention].pieces
    )
    text = " … ".join(pieces) or "∅"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _numbers(entities: Partition, key: Partition | None = None) -> dict[int, int]:
    """The number of each mention that is not alone. An entity that is aligned with one of the key takes its number."""
    in_key = _numbers(key) if key else {}
    taken = {r: in_key.get(key.entities[k][0]) for k, r in align(key, entities)} if key else {}
    fresh = count(max(in_key.values(), default=0) + 1)
    chains = ((taken.get(r) or next(fresh), entity) for r, entity in enumerate(entities) if len(entity) > 1)
    return {mention: number for number, entity in chains for mention in entity}


def marked_up(
    document: Document,
    mentions: Mapping[int, Mention],
    sentences: Iterable[int],
    opening: Callable[[int, int], str],
    closing: Callable[[int], str],
    written: Callable[[str], str],
    words: Sequence[str] | None = None,
    spaced: Callable[[int], str] | None = None,
) -> Iterator[str]:
    """Each sentence, with `opening(id, depth)` and `closing(id)` around each mention, and each word as `written`.

    A mention that crosses another, or a sentence's end, is closed and opened again. `words` are other spellings for
    the tokens, and `spaced` takes the place of `gap`.
    """
    words, spaced = words or [token.word for token in document.tokens], spaced or partial(gap, document)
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
                parts.append(written(words[word]))
                if word in empty:
                    parts += [f"{opening(id, 2)}{ZERO}{closing(id)}" for id in empty[word]]
        yield "".join(parts)


def _sentences(
    document: Document, side: Partition, number: Mapping[int, int], sentences: Collection[int], focus: Collection[int]
) -> Iterator[View]:
    def opening(id: int, depth: int) -> str:
        style = f"border-bottom:1px dotted {GREY}"
        if id in number:
            colour = COLOURS[(number[id] - 1) % len(COLOURS)]
            style = f"background-color:{tint(colour)};color:{INK};border-bottom:2px solid {colour}"
        if id in focus:
            style += f";font-weight:bold;border:2px solid {RED}"
        # Padding at the sides would stop Arabic letters from joining across the edge.
        return f'<span style="{style};padding:{max(4 - 2 * depth, 0)}px 0px">'

    def closing(id: int) -> str:
        return f'<sub style="padding:0px 2px">{quoted(str(number[id]))}</sub></span>' if id in number else "</span>"

    marked = partial(marked_up, document, {m: document.mentions[m] for entity in side for m in entity}, sentences)
    plain = marked(lambda id, depth: "[", lambda id: f"]{number.get(id, '')}", str)
    for sentence, html, text in zip(sentences, marked(opening, closing, escape), plain, strict=True):
        speaker = document.sentences[sentence].speaker
        yield View(f"<i>{quoted(speaker)}:</i> {html}", f"{speaker}: {text}") if speaker else View(html, text)


def _block(document: Document, html: str) -> str:
    profile = profile_for(document.language)
    layout = ("rtl", "right", 18) if profile.right_to_left else ("auto", "start", 14)
    style = 'dir="{}" style="text-align:{};font-size:{}px;line-height:2.1;{}"'.format(*layout, font_for(html))
    return f'<div lang="{escape(profile.code)}" {style}>{html}</div>'


def _rows(
    document: Document, response: Partition, key: Partition | None, shown: Sequence[int], focus: Collection[int]
) -> tuple[str, list[str], str]:
    """The table's heading, a row for each sentence, and the same as text."""
    sides = ({} if key is None else {"key": (key, _numbers(key))}) | {"response": (response, _numbers(response, key))}
    columns = {name: list(_sentences(document, *side, shown, focus)) for name, side in sides.items()}
    align_to = "right" if profile_for(document.language).right_to_left else "left"
    cell = f'style="text-align:{align_to};vertical-align:top;padding:2px 10px;width:{100 // len(sides)}%"'
    rows = []
    for place, sentence in enumerate(shown):
        skipped = f"<tr>{f'<td {cell}>⋮</td>' * len(sides)}</tr>" if place and sentence > shown[place - 1] + 1 else ""
        cells = "".join(f"<td {cell}>{_block(document, side[place].html)}</td>" for side in columns.values())
        rows.append(f"{skipped}<tr>{cells}</tr>")
    head = "" if key is None else f"<tr>{''.join(f'<th {cell}>{name}</th>' for name in sides)}</tr>"
    return head, rows, "\n".join(f"{name}: {line.text}" for name, lines in columns.items() for line in lines)


def _table(*rows: str) -> str:
    return f'<table style="width:100%;margin:4px 0px">{"".join(rows)}</table>'


def show_entities(
    document: Document,
    response: Partition,
    key: Partition | None = None,
    sentences: Collection[int] | None = None,
    focus: Collection[int] = (),
) -> View:
    """The response, with the key beside it if one is given. `sentences` picks some, and `focus` marks mentions."""
    shown = [s for s in range(len(document.sentences)) if sentences is None or s in sentences]
    head, rows, text = _rows(document, response, key, shown, focus)
    return with_legend(View(_table(head, *rows), text), LEGEND + FOCUS * bool(focus))


def show_around(document: Document, response: Partition, key: Partition, mention: int, sentence: int) -> View:
    """The whole document, where the mention's sentence stays in sight and the text before and after it scrolls."""
    head, rows, text = _rows(document, response, key, range(len(document.sentences)), {mention})
    pane = '<div style="max-height:110px;overflow-y:auto;display:flex;flex-direction:{}">{}</div>'.format
    before = pane("column-reverse", _table(*rows[:sentence]))  # reversed, it begins scrolled to its end
    here = f'<div style="border:1px solid {RED}">{_table(rows[sentence])}</div>'
    html = _table(head) + before + here + pane("column", _table(*rows[sentence + 1 :]))
    return with_legend(View(html, text), f"{LEGEND}{FOCUS} The text above and below its sentence scrolls.")
