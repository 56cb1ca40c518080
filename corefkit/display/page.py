"""One page that needs no other file: tables, and then each document with its key beside a response."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from corefkit.display.markup import numbered, with_spans
from corefkit.display.view import ENTITY_COLOURS, OPENING, View, font_for, quoted
from corefkit.document import Document, Mention
from corefkit.scoring.kinds import BROKEN, CHANGES, KINDS, Diagnosis
from corefkit.support.files import write_atomically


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
    styles += [f".c{place} {{ --colour: {colour}; }}\n" for place, colour in enumerate(ENTITY_COLOURS)]
    head = f"<title>{escape(title)}</title><style>{''.join(styles)}</style></head><body>"
    return "\n".join([OPENING, head, *body]) + f"<script>{code}</script></body></html>\n"


def _extent(mention: Mention) -> tuple[object, ...]:
    return mention.start, -mention.end, mention.pieces, mention.empty_nodes


def _data(in_key: Mapping[int, Mention], responses: Sequence[Diagnosis]) -> dict[str, object]:
    """For the script. It holds numbers and the kinds' names, and nothing from a user's file.

    A mention's place counts along the text, and is the same in each response, where its number may not be.
    """
    sides = [in_key, *(response.mentions for response in responses)]
    extents = sorted({_extent(mention) for side in sides for mention in side.values()})
    place = {extent: number for number, extent in enumerate(extents)}
    key_places, *places = ({m: place[_extent(mention)] for m, mention in side.items()} for side in sides)
    listed = []
    for r, own in zip(responses, places, strict=True):
        kinds, starts = r.kinds_of(), [(error.kind, error.mentions[0]) for error in r.errors]
        for change, mentions in r.changes(responses[0]).items():
            for m in mentions:
                if change == BROKEN or m in in_key:  # an extra mention that is gone has no place to be shown
                    kinds.setdefault(m, []).append(change)
                    starts.append((change, m))
        entities = {"entity": r.response, "owner": r.owner, "home": r.home}
        listed.append({**entities, "place": own, "kinds": kinds, "errors": starts})
    return {"key": {"entity": responses[0].key, "place": key_places}, "responses": listed}


def compared(document: Document, responses: Sequence[Diagnosis], summaries: Iterable[str]) -> str:
    """A document with its key beside each response. It waits in a template, so that a long page stays quick."""
    in_key = {m: document.mentions[m] for m in responses[0].key}
    columns = {"key": with_spans(document, in_key, numbered(responses[0].key_entities))}
    for place, r in enumerate(responses):
        columns[f"response r{place}"] = with_spans(document, r.mentions, numbered(r.entities, r.key_entities))
    rows = []
    for sentence, *cells in zip(document.sentences, *columns.values(), strict=True):
        speaker = f"<i>{quoted(sentence.speaker)}:</i> " if sentence.speaker else ""
        both = (f'<p dir="auto" class="{side}">{speaker}{cell}</p>' for side, cell in zip(columns, cells, strict=True))
        rows.append(f"<div>{''.join(both)}</div>")
    data = json.dumps(_data(in_key, responses), separators=(",", ":"))
    scores = "".join(f'<small class="r{place}">{escape(summary)}</small>' for place, summary in enumerate(summaries))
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
    documents: Iterable[str],
) -> Page:
    """`labels` are those of the responses, and `documents` are as `compared` gives them."""
    links = " · ".join(f'<a href="#s{place}">{title}</a>' for place, title in enumerate([*sections, "Documents"]))
    filters = _options([("", "every error"), *((kind, kind) for kind in KINDS)])
    if len(labels) > 1:
        filters += f'<optgroup label="against the first response">{_options((c, c) for c in CHANGES)}</optgroup>'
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
        *documents,
        '</section><style id="chosen"></style>',
    ]
    return Page(whole_page(f"Coreference: {', '.join(labels)}", lines, ["page.css"], "page.js"))
