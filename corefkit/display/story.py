"""The page that `corefkit resolve` writes, on which a reader follows one entity through a text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from unicodedata import bidirectional

from corefkit.display.markup import LEGEND, Entities, look, numbered, spelled, with_spans
from corefkit.display.naming import name_of
from corefkit.display.page import whole_page
from corefkit.display.view import font_for, quoted
from corefkit.document import Document, Partition, Token, chains
from corefkit.languages import profile_for
from corefkit.syntax.lines import LINE, WIDE, is_wrapped
from corefkit.syntax.pasted import BLANK_LINE, DIRECTION_MARKS, TERMINAL_CODE, UNSEEN, paragraphs
from corefkit.tree import Span

LONGEST = 80  # characters of a label in the list


def _place(token: Token) -> Span:
    assert token.characters
    return token.characters


def _word(word: str) -> str:
    """A word with a direction mark gets a box of its own. A `bdi` would not do: some marks close it."""
    return f'<span class="boxed">{escape(word)}</span>' if re.search(f"[{DIRECTION_MARKS}]", word) else escape(word)


def _between(text: str) -> str:
    """What can be seen between two words: white space, and marks of emphasis or of footnotes."""
    return escape(UNSEEN.sub("", text))


def _with_line_breaks(html: str) -> str:
    return re.sub(r"[\r\n\u2028]+", "<br>", html)


def _is_prose(paragraph: str) -> bool:
    """Whether its line breaks can safely go. Verse may be as even, but its lines are short or begin with capitals."""
    has_capitals = all(letter.isupper() for letter in re.findall(r"(?:^|[\r\n\u2028])\W*(\w)", paragraph))
    return is_wrapped(paragraph) and not has_capitals and max(map(len, LINE.findall(paragraph))) >= WIDE


def _sentences(document: Document, entities: Entities, text: str | None) -> Iterator[str]:
    """The words are spelled and spaced as in `text`, if there is one. Only wrapped prose loses its line breaks."""
    mentions, numbers = dict(enumerate(document.mentions)), numbered(entities)
    if text is None:
        return with_spans(document, mentions, numbers, [_word(token.word) for token in document.tokens])
    places, blocks = list(map(_place, document.tokens)), list(paragraphs(text))
    starts, wrapped = [start for start, _ in blocks], [_is_prose(text[start:end]) for start, end in blocks]

    def spaced(word: int) -> str:
        between = _between(text[places[word - 1][1] : places[word][0]])
        return between if wrapped[bisect_right(starts, places[word][0]) - 1] else _with_line_breaks(between)

    words = [_word(TERMINAL_CODE.sub("", text[start:end])) for start, end in places]
    return with_spans(document, mentions, numbers, words, spaced)


def _paragraphs(document: Document, entities: Entities, text: str | None) -> list[str]:
    """Those of `text`, where a line also stays one if it ends with a sentence. Without a text, each sentence is one."""
    sentences = zip(document.sentences, _sentences(document, entities, text), strict=True)
    if text is None:
        return [f"<i>{_word(s.speaker)}:</i> {html}" if s.speaker else html for s, html in sentences]
    found: list[list[str]] = [[]]
    end = 0
    for sentence, html in sentences:
        before, *after = BLANK_LINE.split(_between(text[end : _place(sentence.tokens[0])[0]]))
        found[-1].append(_with_line_breaks(before) if end and not after else before)
        found += [[part] for part in after]
        found[-1].append(html)
        end = _place(sentence.tokens[-1])[1]
    found[-1].append(_between(text[end:]))
    return [paragraph for parts in found if (paragraph := "".join(parts).strip())]


def _direction(document: Document, html: str) -> str:
    """That of the language, or else that of most letters. A browser would go by the first, which may be a name's."""
    letters = Counter(map(bidirectional, re.sub(r"<[^>]*>|&\w+;", "", html)))
    is_rtl = profile_for(document.language).right_to_left or letters["R"] + letters["AL"] > letters["L"]
    return "rtl" if is_rtl else "ltr"


def _section(document: Document, response: Partition, text: str | None) -> str:
    """The entities are numbered from the most mentioned down, so that the main ones never share a colour."""

    def label(entity: Sequence[int]) -> str:
        return spelled(document, name_of(document, entity).span, text or "")[:LONGEST]

    entities = sorted(chains(response), key=len, reverse=True)
    buttons = "".join(
        f'<button type="button" data-e="{number}" aria-pressed="false"><b {look(number)}>{number}</b> '
        f'<span dir="auto">{escape(label(entity))}</span> '
        f"<small>{len(entity):,} mentions</small></button>"
        for number, entity in enumerate(entities, 1)
    )
    article = "\n".join(
        f'<p dir="{_direction(document, html)}" style="{font_for(html)}">{html}</p>'
        for html in _paragraphs(document, entities, text)
    )
    return (
        f"<section><header><h2>{quoted(document.name)}</h2>"
        f"<small>Mentions: {len(document.mentions):,}. Entities: {len(response):,}.</small></header>"
        f'<nav aria-label="Entities">{buttons or "No entity is mentioned twice."}</nav>'
        f'<article class="text" lang="{escape(document.language)}">{article}</article></section>'
    )


def entities_page(documents: Sequence[Document], responses: Sequence[Partition], texts: Sequence[str] = ()) -> str:
    """A page that needs no other file. `texts` are those that the documents were parsed from, if they were."""
    given: Sequence[str | None] = texts or [None] * len(documents)
    body = [
        f"<p><small>{LEGEND} Click a mention, or an entity in the list, to follow it. The keys n and p go to its next "
        "and its previous mention, and Esc stops following.</small></p>",
        '<noscript>Following an entity needs JavaScript.</noscript><form autocomplete="off">',
        '<button type="button" id="previous" disabled>Previous</button>',
        '<button type="button" id="next" disabled>Next</button>',
        '<button type="button" id="stop" disabled>Stop following</button><output id="status"></output></form>',
        *(_section(*each) for each in zip(documents, responses, given, strict=True)),
    ]
    title = documents[0].name if len(documents) == 1 else "Entities"
    return whole_page(title, body, ["page.css", "story.css"], "story.js")
