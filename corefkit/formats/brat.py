"""brat's standoff format: a ``.ann`` file marks slices of the ``.txt`` file beside it, and links them."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Annotated, Mention
from corefkit.formats.detect import beside
from corefkit.formats.mentions import assemble, connected
from corefkit.formats.spans import Words, countings, cut, fault_of, same_text
from corefkit.formats.text import read_text
from corefkit.support.errors import bad_input, excerpt, warn
from corefkit.tree import Span

_MARKABLE = re.compile(r"(T\S*)\s+(\S+)\s+(\d{1,10} +\d{1,10}(?:;\d{1,10} +\d{1,10})*)(?:\s+(.*))?")
_LINK = re.compile(r"(R\d\S*|\*)\s+(\S+)((?:\s+\S+){2,})")
_UNREAD = re.compile(r"[AEMN]\d\S*\s|#")  # attributes, events, normalisations and notes
_COREFERENCE = re.compile(
    r"co-?ref(er(ence|ent|ential|s)?)?|ident(ity|ical)?|(ana|cata)phor(a|ic)?|equiv(alence|alent)?|alias|same",
    re.IGNORECASE,
)
_DOUBTFUL = re.compile(r"(?!.*bridg)(co-?ref|ident|anaphor|cataphor)", re.IGNORECASE)  # as Coref_partial is
_NO_TYPE = ("mention", "markable")


class Markable(NamedTuple):
    line: int
    entity_type: str
    pieces: list[Span]  # in characters
    text: str


class Standoff(NamedTuple):
    markables: dict[str, Markable]
    links: list[tuple[str, str]]  # those of coreference, by the markables' ids
    other_links: Counter[str]  # by their type


def parse(rows: str, path: Path) -> list[Annotated]:
    """`rows` is the text of the ``.ann`` file at `path`."""
    found = standoff(rows, path)
    unread = ", ".join(f"{kind} ({number})" for kind, number in sorted(found.other_links.items()))
    if unread and (not found.links or any(map(_DOUBTFUL.match, found.other_links))):
        cause = f"cannot tell whether these links are coreference: {unread}"
        raise bad_input(path, None, f"{cause}; rename those that are to Coref, and remove the others")
    if unread:
        warn(f"{path}: these links are not read: {unread}; if they are coreference, rename them to Coref")
    text, found = _in_its_text(found, path)
    spans = [span for markable in found.markables.values() for span in markable.pieces]
    vouched = {span for markable in found.markables.values() if markable.text for span in markable.pieces}
    sentences, words = cut(text, spans, path, vouched)
    return [assemble(path.stem, sentences, listed(found, words), path)]


def standoff(rows: str, path: Path) -> Standoff:
    found = Standoff({}, [], Counter())
    lines: dict[str, int] = {}  # where a link names each id
    for number, row in enumerate(map(str.strip, rows.split("\n")), 1):
        if markable := _MARKABLE.fullmatch(row):
            id_, kind, offsets, text = markable.groups("")
            if id_ in found.markables:
                raise bad_input(path, number, f"{excerpt(id_)} occurs twice; give each span an id of its own")
            pieces = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
            found.markables[id_] = Markable(number, "" if kind.lower() in _NO_TYPE else kind, pieces, text)
        elif (link := _LINK.fullmatch(row)) and _COREFERENCE.fullmatch(link[2]):
            ids = [argument.rpartition(":")[2] for argument in link[3].split()]
            found.links.extend(pairwise(ids))
            lines |= dict.fromkeys(ids, number)
        elif link:
            found.other_links[link[2]] += 1
        elif row and not _UNREAD.match(row):
            cause = f"{excerpt(row)} is no line of brat's; write a span as 'T1 Mention 0 4 Ines'"
            raise bad_input(path, number, f"{cause}, and a link as 'R1 Coref Arg1:T1 Arg2:T2'")
    for id_, number in lines.items():
        if id_ not in found.markables:
            raise bad_input(path, number, f"this link names {excerpt(id_)}, which is no span of this file; remove it")
    return found


def listed(found: Standoff, words: Words) -> list[tuple[Mention, Mention]]:
    """Each mention with its entity, as `assemble` takes them.

    Markables over the same words are one mention. It has the label of the first that is linked, or else of the first.
    """
    linked = {id_ for link in found.links for id_ in link}
    at: dict[tuple[Span, ...], Mention] = {}
    mentions: dict[str, Mention] = {}
    for id_, markable in sorted(found.markables.items(), key=lambda item: item[0] not in linked):
        pieces = _joined([words.under(*piece) for piece in markable.pieces])
        mentions[id_] = at.setdefault(pieces, Mention(pieces, None, markable.entity_type))
    links = [(mentions[one], mentions[other]) for one, other in found.links]
    return list(connected(mentions.values(), links).items())


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Pieces that touch are one."""
    pieces: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if pieces and start <= pieces[-1][1]:
            start, end = pieces[-1][0], max(pieces.pop()[1], end)
        pieces.append((start, end))
    return tuple(pieces)


def _in_its_text(found: Standoff, path: Path) -> tuple[str, Standoff]:
    """The text, and the spans as slices of it. They are counted in the way that gives each the words it carries."""
    if not (source := beside(path, ".txt")):
        raise bad_input(path, None, f"{path.stem}.txt is not beside it; brat needs both the .ann and the .txt file")
    text, faults = read_text(source, keep_line_ends=True), []
    for counting in countings(text):
        markables = {
            id_: markable._replace(pieces=[counting.slice_of(*piece) for piece in markable.pieces])
            for id_, markable in found.markables.items()
        }
        wrong = [(markable.line, fault) for markable in markables.values() if (fault := _misfit(markable, text))]
        if not wrong:
            return text, found._replace(markables=markables)
        faults.append(wrong[0])
    line, fault = max(faults, key=lambda fault: fault[0])  # of the counting that got furthest
    raise bad_input(path, line, f"in {source.name}, {fault}")


def _misfit(markable: Markable, text: str) -> str:
    there = " ".join(text[start:end] for start, end in markable.pieces)
    if markable.text and not same_text(there, markable.text):
        return f"this span is {excerpt(there)}, not {excerpt(markable.text)}; use the text as it was annotated"
    return next(filter(None, (fault_of(text, *piece) for piece in markable.pieces)), "")
