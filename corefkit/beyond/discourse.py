"""What the paper's features leave out of a mention: its grammatical role, its neighbours, and who says it to whom."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from operator import attrgetter

from corefkit.document import Document
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored

OPENING = frozenset(["“", "‘", "„", "«", "「", "『", "``", "`"])
CLOSING = frozenset(["”", "»", "」", "』", "''"])
LONGEST_QUOTATION = 12  # sentences; a mark that is never closed must not swallow the document


@dataclass(slots=True, eq=False, kw_only=True)
class Situated(Anchored):
    """A mention with where it stands. An empty string means unknown."""

    offset: int  # the first word of its sentence
    top: int  # the highest node that its head word heads
    slot: str  # "subject", or the phrase that it is part of and its side of that phrase's head
    predicate: str  # the lemma of the word that it modifies; for a subject, of the main verb
    clauses: int  # how many lie above it
    before: str  # the word before it
    after: str
    modifiers: frozenset[str]  # the content words before its head
    numerals: frozenset[str]
    names: frozenset[str]
    quotation: int  # counted from 1; 0 outside quotation marks
    participant: str  # the speaker for a pronoun of the first person, the addressee for one of the second
    voice: int = -1  # the mention that the quotation is ascribed to
    outer: int = -1  # the smallest mention that holds it


def quotations(document: Document) -> list[int]:
    """For each word, the number of the quotation that it stands in, or 0."""
    numbers, count, opened = [], 0, None
    for index, sentence in enumerate(document.sentences):
        if opened is not None and index - opened > LONGEST_QUOTATION:
            opened = None
        for place, token in enumerate(sentence.tokens):
            straight = token.word == '"'
            last = place == len(sentence.tokens) - 1
            if token.word in OPENING or (straight and not last and (opened is None or place == 0)):
                count, opened = count + 1, index
            elif straight or token.word in CLOSING:
                opened = None
            numbers.append(0 if opened is None else count)
    return numbers


def addressees(document: Document) -> list[str]:
    """For each sentence, who is addressed. Where the file does not say, the speaker before, or at first the next."""
    turns = [(speaker, list(turn)) for speaker, turn in groupby(document.sentences, lambda s: s.speaker)]
    others = [speaker for speaker, _ in turns[1:2] + turns[:-1]] or [""]
    return [s.addressee or other for other, (_, turn) in zip(others, turns, strict=False) for s in turn]


def _slot(m: Anchored, top: int) -> tuple[str, int | None]:
    parse, parent = m.parse, m.parse.tree.parents[top]
    if parent < 0:
        return "alone", None
    if parse.phrases[parent] == "S" and all(first >= top for first in parse.below(parent, "NP")[:1]):
        node = parent
        while below := parse.below(node, "VP"):
            node = below[0]  # past the auxiliaries
        return "subject", parse.tree.heads[node]
    governor = parse.tree.heads[parent]
    return f"{parse.phrases[parent]} {'before' if m.head < governor else 'after'}", governor


_anchored = attrgetter(*(field.name for field in fields(Anchored) if field.init))


def _situated(m: Anchored, offset: int, quotation: int, addressee: str, profile: Profile) -> Situated:
    parse, top = m.parse, m.parse.highest(m.node)
    slot, governor = _slot(m, top)
    words = range(max(m.span[0], 0), min(m.span[1], len(parse.words)))
    return Situated(
        *_anchored(m),
        offset=offset,
        top=top,
        slot=slot,
        predicate="" if governor is None else profile.fold(parse.tokens[governor].lemma) or parse.folded[governor],
        clauses=parse.above(top, "S"),
        before=parse.folded[words.start - 1] if 0 < words.start <= len(parse.words) else "",
        after=parse.folded[words.stop] if 0 <= words.stop < len(parse.words) else "",
        modifiers=frozenset(parse.folded[i] for i in words if i < m.head) & m.content,
        numerals=frozenset(parse.folded[i] for i in words if parse.words[i].category == "NUM"),
        names=frozenset(parse.folded[i] for i in words if parse.words[i].category == "PROPN"),
        quotation=quotation,
        participant={"1": m.speaker, "2": addressee}.get(m.person, ""),
    )


def _ascribe(mentions: Sequence[Situated], quoted: list[int], profile: Profile) -> None:
    """A quotation belongs to the nearest subject of a verb of speech outside it, if there is one within a few words."""
    voices: dict[int, tuple[int, int]] = {}
    for m in mentions:
        if m.slot == "subject" and not m.quotation and m.predicate in profile.speech_verbs:
            for distance in range(1, 8):
                for word in (m.start - distance, m.end + distance - 1):
                    if 0 <= word < len(quoted) and quoted[word]:
                        voices[quoted[word]] = min(voices.get(quoted[word], (distance, m.id)), (distance, m.id))
    for m in mentions:
        m.voice = voices.get(m.quotation, (0, -1))[1]


def situate(document: Document, mentions: Sequence[Anchored], profile: Profile) -> list[Situated]:
    quoted, addressed = quotations(document), addressees(document)
    situated = []
    holding: list[Anchored] = []
    for m in mentions:
        offset = document.sentence_starts[m.sentence]
        word = offset + max(bisect_right(m.parse.places, m.head) - 1, 0)  # for an empty node, the word before it
        situated.append(_situated(m, offset, quoted[word], addressed[m.sentence], profile))
        while holding and holding[-1].end < max(m.end, m.start + 1):
            holding.pop()
        situated[-1].outer = holding[-1].id if holding else -1
        holding.append(m)
    _ascribe(situated, quoted, profile)
    return situated
