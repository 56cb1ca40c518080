"""Finds where each mention stands: in its clause, among its neighbours, and in what is said."""

from bisect import bisect_right
from collections.abc import Sequence

from corefkit.beyond import speech
from corefkit.beyond.discourse import Situated
from corefkit.beyond.meaning import meanings
from corefkit.document import Document
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored, fields_of


def _slot(m: Anchored, top: int, is_subject: bool) -> tuple[str, int | None]:
    """Its slot, and the place of its predicate."""
    parse, parent = m.parse, m.parse.tree.parents[top]
    if parent < 0:
        return "alone", None
    if is_subject:
        node = next(node for node in parse.tree.ancestors(top) if parse.phrases[node] == "S")
        while below := parse.below(node, "VP"):
            node = below[0]  # past the auxiliaries
        return "subject", parse.tree.heads[node]
    governor = parse.tree.heads[parent]
    return f"{parse.phrases[parent]} {'before' if m.head < governor else 'after'}", governor


def _situated(m: Anchored, offset: int, is_subject: bool, addressee: str, profile: Profile) -> Situated:
    parse, top = m.parse, m.parse.highest(m.node)
    slot, governor = _slot(m, top, is_subject)
    words = range(max(m.span[0], 0), min(m.span[1], len(parse.words)))
    return Situated(
        *fields_of(m),
        offset=offset,
        word=offset + max(bisect_right(parse.places, m.head) - 1, 0),
        top=top,
        slot=slot,
        predicate="" if governor is None else profile.fold(parse.tokens[governor].lemma) or parse.folded[governor],
        clauses=parse.above(top, "S"),
        before=parse.folded[words.start - 1] if 0 < words.start <= len(parse.words) else "",
        after=parse.folded[words.stop] if 0 <= words.stop < len(parse.words) else "",
        modifiers=frozenset(parse.folded[i] for i in words if i < m.head) & m.content,
        numerals=frozenset(parse.folded[i] for i in words if parse.words[i].category == "NUM"),
        names=frozenset(parse.folded[i] for i in words if parse.words[i].category == "PROPN"),
        participant={"1": m.speaker, "2": addressee}.get(m.person, ""),
    )


def _find_subjects(mentions: Sequence[Situated]) -> None:
    """Only verb phrases and prepositions lie between an argument and the clause whose subject binds it."""
    subjects = {(m.sentence, m.parse.tree.parents[m.top]): m.id for m in reversed(mentions) if m.slot == "subject"}
    for m in mentions:
        if m.slot != "subject" and not m.possessive:
            clause = next((n for n in m.parse.tree.ancestors(m.top) if m.parse.phrases[n] not in ("VP", "PP")), -1)
            subject = subjects.get((m.sentence, clause), -1) if m.parse.phrases[clause] == "S" else -1
            m.subject = subject if subject < m.id else -1


def situate(
    document: Document, mentions: Sequence[Anchored], profile: Profile, subjects: Sequence[bool] = ()
) -> list[Situated]:
    """`subjects` says which mentions count as subjects, if their roles are not to decide that."""
    subjects = subjects or [m.role == "subject" for m in mentions]
    addressed = speech.addressees(document)
    situated = [
        _situated(m, document.sentence_starts[m.sentence], is_subject, addressed[m.sentence], profile)
        for m, is_subject in zip(mentions, subjects, strict=True)
    ]
    holding: list[Situated] = []
    for m, meaning in zip(situated, meanings(mentions, profile), strict=True):
        while holding and holding[-1].end < max(m.end, m.start + 1):
            holding.pop()
        m.outer, m.meaning = holding[-1].id if holding else -1, meaning
        holding.append(m)
    for m, talk in zip(situated, speech.talks(document, situated, profile), strict=True):
        m.talk = talk
    _find_subjects(situated)
    return situated
