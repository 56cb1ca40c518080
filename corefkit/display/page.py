"""One page that needs no other file: tables, and then each document with its key beside a response."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import count
from pathlib import Path
from typing import NamedTuple

from corefkit.display.entities import COLOURS, marked_up
from corefkit.display.view import OPENING as OPENING
from corefkit.display.view import View, font_for, quoted
from corefkit.document import Document, Mention
from corefkit.support.files import write_atomically


class Marked(NamedTuple):
    """A response to a document. A mention has the key's number where the key has it."""

    mentions: Mapping[int, Mention]
    entity: Mapping[int, int]  # of each mention
    owner: Mapping[int, int]  # the key entity that most of a response entity belongs to
    home: Mapping[int, int]  # the response entity that holds most of a key entity
    kinds: Mapping[int, Sequence[str]]  # of the errors that a mention has a part in
    starts: Sequence[tuple[str, int]]  # each error's kind and first mention
    summary: str


class Shown(NamedTuple):
    document: Document
    entity: Mapping[int, int]  # in the key, of each mention that is scored
    responses: Sequence[Marked]


@dataclass(frozen=True, repr=False)
class Page:
    """A notebook shows it in a frame, and `save` writes it."""

    html: str

    def save(self, path: str | Path) -> None:
        write_atomically(Path(path), self.html.encode(errors="replace"))  # a file's name need not be UTF-8

    def __repr__(self) -> str:
        return "<a page of scores and errors; .save(path) writes it>"

    def _repr_html_(self) -> str:
        style = "width:100%;height:80vh;border:1px solid #8886"
        return (
            f'<iframe title="Analysis" sandbox="allow-scripts" style="{style}" srcdoc="{escape(self.html)}"></iframe>'
        )


def whole_page(title: str, body: Iterable[str], sheets: Iterable[str], script: str) -> str:
    """The style `sheets` and the `script` are files of this folder, and are written into the page."""
    *styles, code = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in (*sheets, script))
    styles += [f".c{place} {{ --colour: {colour}; }}\n" for place, colour in enumerate(COLOURS)]
    lines = [
        OPENING,
        f"<title>{escape(title)}</title><style>{''.join(styles)}</style></head><body>",
        *body,
    ]
    return "\n".join(lines) + f"<script>{code}</script></body></html>\n"


def _column(document: Document, mentions: Mapping[int, Mention], numbers: Mapping[int, int]) -> Iterable[str]:
    """`numbers` has the entity's number for each mention that is not alone."""

    def opening(m: int, depth: int) -> str:
        colour = f' class="c{(numbers[m] - 1) % len(COLOURS)}"' if m in numbers else ""
        return f'<span data-m="{m}"{colour}>'

    def closing(m: int) -> str:
        return f"<sub>{numbers[m]}</sub></span>" if m in numbers else "</span>"

    return marked_up(document, mentions, range(len(document.sentences)), opening, closing, escape)


def _data(shown: Shown) -> dict[str, object]:
    """For the script. It holds numbers and the kinds' names, and nothing from a user's file.

    A mention's place counts along the text, and is the same in each response, where its number may not be.
    """
    in_key = {m: shown.document.mentions[m] for m in shown.entity}
    sides = [in_key, *(marked.mentions for marked in shown.responses)]
    extents = sorted({_extent(mention) for side in sides for mention in side.values()})
    place = {extent: number for number, extent in enumerate(extents)}
    key_places, *places = ({m: place[_extent(mention)] for m, mention in side.items()} for side in sides)
    responses = [
        {"entity": r.entity, "place": own, "owner": r.owner, "home": r.home, "kinds": r.kinds, "errors": r.starts}
        for r, own in zip(shown.responses, places, strict=True)
    ]
    return {"key": {"entity": shown.entity, "place": key_places}, "responses": responses}


def _extent(mention: Mention) -> tuple[object, ...]:
    return mention.start, -mention.end, mention.pieces, mention.empty_nodes


def _document(shown: Shown, labels: Sequence[str]) -> str:
    """The text waits in a template until it is opened, so that a long page stays quick."""
    document, sizes = shown.document, Counter(shown.entity.values())
    in_key = {k: number for number, k in enumerate((k for k in sizes if sizes[k] > 1), 1)}
    numbers = {m: in_key[k] for m, k in shown.entity.items() if k in in_key}
    columns = [_column(document, {m: document.mentions[m] for m in shown.entity}, numbers)]
    for marked in shown.responses:
        fresh, sizes = count(len(in_key) + 1), Counter(marked.entity.values())
        same = {r: in_key.get(k) for r, k in marked.owner.items() if marked.home[k] == r}
        own = {r: same.get(r) or next(fresh) for r in sizes if sizes[r] > 1 or same.get(r)}
        columns.append(_column(document, marked.mentions, {m: own[r] for m, r in marked.entity.items() if r in own}))
    sides, rows = ["key", *(f"response r{place}" for place in range(len(labels)))], []
    for sentence, cells in zip(document.sentences, zip(*columns, strict=True), strict=True):
        speaker = f"<i>{quoted(sentence.speaker)}:</i> " if sentence.speaker else ""
        both = (f'<p dir="auto" class="{side}">{speaker}{cell}</p>' for side, cell in zip(sides, cells, strict=True))
        rows.append(f"<div>{''.join(both)}</div>")
    data = json.dumps(_data(shown), separators=(",", ":"))
    scores = "".join(f'<small class="r{place}">{escape(r.summary)}</small>' for place, r in enumerate(shown.responses))
    font = font_for(" ".join(token.word for token in document.tokens[:50]))
    text = f'<div class="text" style="{font}">{"".join(rows)}</div>'
    summary = f"<summary>{quoted(document.name)} {scores}</summary>"
    return f"<details data-about='{data}'>{summary}<template>{text}</template></details>"


def _options(choices: Iterable[tuple[object, str]]) -> str:
    return "".join(f'<option value="{value}">{escape(text)}</option>' for value, text in choices)


def analysis_page(
    about: str,
    warnings: Iterable[str],
    sections: Mapping[str, Sequence[View]],
    labels: Sequence[str],
    kinds: Iterable[str],
    changes: Sequence[str],
    documents: Sequence[Shown],
) -> Page:
    """`kinds` are those of the errors. `changes` can be chosen like them, but are no errors."""
    links = " · ".join(f'<a href="#s{place}">{title}</a>' for place, title in enumerate([*sections, "Documents"]))
    filters = _options([("", "every error"), *((kind, kind) for kind in kinds)])
    if changes:
        filters += f'<optgroup label="against the first response">{_options((c, c) for c in changes)}</optgroup>'
    names = "".join(f'<span class="r{place}">{quoted(label)}</span>' for place, label in enumerate(labels))
    lines = [
        f"<h1>Coreference scores and errors</h1><p>{escape(about)}</p>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in warnings),
        f"<nav>{links}</nav>",
        *(
            f'<h2 id="s{place}">{title}</h2><div class="tables">{"".join(f"<div>{v.html}</div>" for v in views)}</div>'
            for place, (title, views) in enumerate(sections.items())
        ),
        f'<h2 id="s{len(sections)}">Documents</h2>',
        "<p>Mentions with the same number and colour corefer, and a dotted line marks one that is alone. A red frame "
        "marks an error of the chosen kind. The keys n and p go to the next and the previous error. Click a mention "
        "to follow its entity, and again for a mention inside or around it. The key f follows the current one, and "
        "Esc stops following.</p>",
        '<noscript>The documents need JavaScript.</noscript><section id="documents"><form autocomplete="off">',
        f"<label{' hidden' * (len(labels) == 1)}>Response ",
        f'<select id="response">{_options(enumerate(labels))}</select></label>',
        f'<label>Show <select id="kind">{filters}</select></label>',
        '<span><button type="button" id="previous">Previous</button>',
        '<button type="button" id="next">Next error</button></span>',
        '<button type="button" id="stop" hidden>Follow its entity</button>',
        '<output><b><bdi id="name"></bdi></b> <span id="status"></span></output>',
        f'<div id="sides"><b>Key</b><b>Response: {names}</b></div></form>',
        *(_document(shown, labels) for shown in documents),
        '</section><style id="chosen"></style>',
    ]
    return Page(whole_page(f"Coreference: {', '.join(labels)}", lines, ["page.css"], "page.js"))
