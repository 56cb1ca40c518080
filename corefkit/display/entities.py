"""A document with its entities coloured and numbered."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from html import escape

from corefkit.display.markup import LEGEND, marked_up, numbered
from corefkit.display.view import ENTITY_COLOURS, GREY, INK, RED, View, font_for, quoted, tint, with_legend
from corefkit.document import Document, Partition, chains
from corefkit.languages import profile_for

FOCUS = " The mention in question is bold, in a red frame."


def _sentences(
    document: Document, side: Partition, numbers: Mapping[int, int], sentences: Collection[int], focus: Collection[int]
) -> Iterator[View]:
    number = {m: numbers[m] for entity in chains(side) for m in entity}

    def opening(id: int, depth: int) -> str:
        style = f"border-bottom:1px dotted {GREY}"
        if id in number:
            colour = ENTITY_COLOURS[(number[id] - 1) % len(ENTITY_COLOURS)]
            style = f"background-color:{tint(colour)};color:{INK};border-bottom:2px solid {colour}"
        if id in focus:
            style += f";font-weight:bold;border:2px solid {RED}"
        # Padding at the sides would stop Arabic letters from joining across the edge.
        return f'<span style="{style};padding:{max(4 - 2 * depth, 0)}px 0px">'

    def closing(id: int) -> str:
        return f'<sub style="padding:0px 2px">{quoted(str(number[id]))}</sub></span>' if id in number else "</span>"

    marked = partial(marked_up, document, {m: document.mentions[m] for entity in side for m in entity}, sentences)
    plain = marked(lambda id, depth: "[", lambda id: f"]{number.get(id, '')}", [t.word for t in document.tokens])
    for sentence, html, text in zip(sentences, marked(opening, closing), plain, strict=True):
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
    sides = {} if key is None else {"key": (key, numbered(key.entities))}
    sides["response"] = response, numbered(response.entities, key.entities if key else ())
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
