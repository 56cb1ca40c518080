"""What the paper's features leave out of a mention: its grammatical role, its neighbours, and who says it to whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from corefkit.document import Document
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored

OPENING = frozenset(["“", "‘", "„", "«", "「", "『", "``", "`"])
CLOSING = frozenset(["”", "»", "」", "』", "''"])
LONGEST_QUOTATION = 12  # sentences; a mark that is never closed must not swallow the document


@dataclass(slots=True)
class Setting:
    """Where a mention stands. An empty string means unknown."""

    offset: int  # the first word of its sentence
    phrase: int  # the highest node that its head word heads
    role: str  # "subject", or the phrase that it is part of and its side of that phrase's head
    governor: str  # the lemma of the word that it modifies; for a subject, of the main verb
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


def _role(m: Anchored, phrase: int) -> tuple[str, int | None]:
    parse, parent = m.parse, m.parse.tree.parents[phrase]
    if parent < 0:
        return "alone", None
    if parse.phrases[parent] == "S" and all(parse.phrases[c] != "NP" for c in parse.children[parent] if c < phrase):
        node = parent
        while below := [child for child in parse.children[node] if parse.phrases[child] == "VP"]:
            node = below[0]  # past the auxiliaries
        return "subject", parse.tree.heads[node]
    governor = parse.tree.heads[parent]
    return f"{parse.phrases[parent]} {'before' if m.head < governor else 'after'}", governor


def _setting(m: Anchored, offset: int, quotation: int, addressee: str, profile: Profile) -> Setting:
    parse, tree = m.parse, m.parse.tree
    phrase = m.node
    while tree.parents[phrase] >= 0 and tree.heads[tree.parents[phrase]] == m.head:
        phrase = tree.parents[phrase]
    role, governor = _role(m, phrase)
    words = range(max(m.start - offset, 0), min(m.end - offset, len(parse.words)))
    return Setting(
        offset=offset,
        phrase=phrase,
        role=role,
        governor="" if governor is None else profile.fold(parse.tokens[governor].lemma) or parse.folded[governor],
        clauses=sum(parse.phrases[node] == "S" for node in tree.ancestors(phrase)),
        before=parse.folded[words.start - 1] if 0 < words.start <= len(parse.words) else "",
        after=parse.folded[words.stop] if 0 <= words.stop < len(parse.words) else "",
        modifiers=frozenset(parse.folded[i] for i in words if i < m.head) & m.content,
        numerals=frozenset(parse.folded[i] for i in words if parse.words[i].category == "NUM"),
        names=frozenset(parse.folded[i] for i in words if parse.words[i].category == "PROPN"),
        quotation=quotation,
        participant={"1": m.speaker, "2": addressee}.get(m.person, ""),
    )


def _ascribe(mentions: Sequence[Anchored], settings: Sequence[Setting], quoted: list[int], profile: Profile) -> None:
    """A quotation belongs to the nearest subject of a verb of speech outside it, if there is one within a few words."""
    voices: dict[int, tuple[int, int]] = {}
    for m, setting in zip(mentions, settings, strict=True):
        if setting.role == "subject" and not setting.quotation and setting.governor in profile.speech_verbs:
            for distance in range(1, 8):
                for word in (m.start - distance, m.end + distance - 1):
                    if 0 <= word < len(quoted) and quoted[word]:
                        voices[quoted[word]] = min(voices.get(quoted[word], (distance, m.id)), (distance, m.id))
    for setting in settings:
        setting.voice = voices.get(setting.quotation, (0, -1))[1]


def settings_of(document: Document, mentions: Sequence[Anchored]) -> list[Setting]:
    profile, quoted, addressed = profile_for(document.language), quotations(document), addressees(document)
    settings = []
    holding: list[Anchored] = []
    for m in mentions:
        offset = document.sentence_starts[m.sentence]
        setting = _setting(m, offset, quoted[offset + m.head], addressed[m.sentence], profile)
        while holding and holding[-1].end < max(m.end, m.start + 1):
            holding.pop()
        setting.outer = holding[-1].id if holding else -1
        holding.append(m)
        settings.append(setting)
    _ascribe(mentions, settings, quoted, profile)
    return settings
