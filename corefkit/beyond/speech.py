"""Quotations: where they are, who says them, and to whom."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from corefkit.beyond.meaning import HE, SHE, THEY
from corefkit.document import Document
from corefkit.languages.profile import Profile

if TYPE_CHECKING:
    from corefkit.beyond.discourse import Situated

OPENING = frozenset(["“", "‘", "„", "«", "「", "『", "``", "`"])
CLOSING = frozenset(["”", "»", "」", "』", "''"])
LONGEST_QUOTATION = 12  # sentences; a mark that is never closed must not swallow the document
STOPS = frozenset(",.!?:;，。！？：")
MARKS = OPENING | CLOSING | STOPS | {'"', "'", "’", "", "—", "--", "-"}
REACH = 10  # words between a quotation and the one who says it


class Talk(NamedTuple):
    """A mention's place in what is said. Mentions are given by their numbers, and -1 is none."""

    quotation: int = 0
    sayer: int = -1
    grounds: str = ""  # for taking that mention as the sayer
    hearer: int = -1  # the one that the sayer is said to speak to: "Bo" in Ann told Bo, "Go"
    called: int = -1  # the one that the quotation, or else the sentence, calls by name: "Bo" in "Bo, come here"


def quotations(document: Document, single: bool = False) -> list[int]:
    """For each word, the number of the quotation that it stands in, or 0. `single` also reads 'these marks'."""
    numbers, count, opened = [], 0, None
    for index, sentence in enumerate(document.sentences):
        if opened is not None and index - opened > LONGEST_QUOTATION:
            opened = None
        for place, token in enumerate(sentence.tokens):
            straight = token.word == '"'
            after_mark = place > 0 and sentence.tokens[place - 1].word in STOPS
            if single and token.word in ("'", "’"):
                straight = after_mark if opened is not None else token.word == "'" and (after_mark or place == 0)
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


def ascribe(mentions: Sequence["Situated"], quoted: list[int], profile: Profile) -> None:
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


def _can_talk(m: "Situated") -> bool:
    return m.person in ("1", "2") or bool(m.meaning.possible & (HE | SHE | THEY))


def _is_called(m: "Situated") -> bool:
    """A name or a word for a person that punctuation sets off, and that is in no list or apposition."""
    parse, (start, end) = m.parse, m.span
    if m.type == "PRO" or end - start > 3 or m.definiteness in ("definite", "indefinite") or not _can_talk(m):
        return False
    opened = m.before in MARKS or (0 < start <= len(parse.words) and parse.tokens[start - 1].tag == "UH")
    addressing = any(word.person == "2" for word in parse.words) or start <= 1 or end >= len(parse.words) - 2
    return opened and m.after in MARKS and addressing and m.meaning.sort in ("person", "first name", "name")


def _sayers(mentions: Sequence["Situated"], quoted: list[int], profile: Profile) -> dict[int, tuple[int, str]]:
    """For each quotation, the subject near it that has the best claim: by its verb, its sentence and its distance."""
    claims: dict[int, tuple[bool, bool, bool, int, int]] = {}
    for m in mentions:
        parse, verb = m.parse, m.span[0] - 1
        inverted = 0 < verb < len(parse.words) and parse.words[verb].category == "VERB"
        inverted = inverted and parse.folded[verb - 1] in MARKS - STOPS
        if (m.slot == "subject" or inverted) and m.end > m.start and not quoted[m.start] and _can_talk(m):
            says = inverted or m.predicate in profile.speech_verbs
            for word in (*range(max(m.start - 4, 0), m.start), *range(m.end, min(m.end + REACH, len(quoted)))):
                if quoted[word]:
                    apart = not m.offset <= word < m.offset + len(parse.places)
                    claim = not says, apart, m.outer >= 0, max(m.start - word, word - m.end), m.id
                    claims[quoted[word]] = min(claims.get(quoted[word], claim), claim)
    grounds = {(False, False): "says", (False, True): "says nearby", (True, False): "acts", (True, True): "acts nearby"}
    return {quotation: (claim[-1], grounds[claim[:2]]) for quotation, claim in claims.items()}


def talks(document: Document, mentions: Sequence["Situated"], profile: Profile) -> list[Talk]:
    quoted = quotations(document, single=True)
    within = [quoted[min(m.start, len(quoted) - 1)] for m in mentions]
    sayers = _sayers(mentions, quoted, profile)
    hearers: dict[int, int] = {}
    called = {}
    for m, quotation in zip(mentions, within, strict=True):
        if _is_called(m):
            called[quotation or -1 - m.sentence] = m.id
    for sayer, _ in sayers.values():
        for m in mentions[sayer + 1 : sayer + 5]:
            beside = m.sentence == mentions[sayer].sentence and not within[m.id] and m.outer < 0 and not m.possessive
            if beside and _can_talk(m) and m.meaning.sort not in ("thing", "place", "time", "abstract", "event"):
                hearers.setdefault(sayer, m.id)
    found = []
    for m, quotation in zip(mentions, within, strict=True):
        sayer, grounds = sayers.get(quotation, (-1, ""))
        by_name = called.get(quotation or -1 - m.sentence, -1 if quotation else called.get(-m.sentence, -1))
        found.append(Talk(quotation, sayer, grounds, hearers.get(sayer, -1), by_name))
    return found
