"""What the paper's features leave out of a mention: its grammatical role, its neighbours, and who says it to whom."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

from corefkit.beyond import speech
from corefkit.beyond.meaning import UNKNOWN, Meaning, meanings
from corefkit.document import Document
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored


@dataclass(slots=True, eq=False, kw_only=True)
class Situated(Anchored):
    """A mention with where it stands. An empty string means unknown."""

    offset: int  # the first word of its sentence
    word: int  # its head in the document; for an empty node, the word before it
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
    meaning: Meaning = UNKNOWN
    talk: speech.Talk = speech.Talk()
    subject: int = -1  # the mention that is the subject of the verb that it is an argument of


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


def _situated(m: Anchored, offset: int, word: int, quotation: int, addressee: str, profile: Profile) -> Situated:
    parse, top = m.parse, m.parse.highest(m.node)
    slot, governor = _slot(m, top)
    words = range(max(m.span[0], 0), min(m.span[1], len(parse.words)))
    return Situated(
        *_anchored(m),
        offset=offset,
        word=word,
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


def _find_subjects(mentions: Sequence[Situated]) -> None:
    """Only verb phrases and prepositions lie between an argument and the clause whose subject binds it."""
    subjects = {(m.sentence, m.parse.tree.parents[m.top]): m.id for m in reversed(mentions) if m.slot == "subject"}
    for m in mentions:
        if m.slot != "subject" and not m.possessive:
            clause = next((n for n in m.parse.tree.ancestors(m.top) if m.parse.phrases[n] not in ("VP", "PP")), -1)
            subject = subjects.get((m.sentence, clause), -1)
            m.subject = subject if subject < m.id else -1


def situate(document: Document, mentions: Sequence[Anchored], profile: Profile) -> list[Situated]:
    quoted, addressed = speech.quotations(document), speech.addressees(document)
    situated = []
    holding: list[Anchored] = []
    for m, meaning in zip(mentions, meanings(mentions, profile), strict=True):
        offset = document.sentence_starts[m.sentence]
        word = offset + max(bisect_right(m.parse.places, m.head) - 1, 0)
        situated.append(_situated(m, offset, word, quoted[word], addressed[m.sentence], profile))
        while holding and holding[-1].end < max(m.end, m.start + 1):
            holding.pop()
        situated[-1].outer = holding[-1].id if holding else -1
        situated[-1].meaning = meaning
        holding.append(m)
    speech.ascribe(situated, quoted, profile)
    talks = speech.talks(document, situated, profile)
    for m, talk in zip(situated, talks, strict=True):
        m.talk = talk
    _find_subjects(situated)
    return situated
