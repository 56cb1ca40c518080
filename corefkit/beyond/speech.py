"""Quotations: where they are, who says them, and to whom."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from corefkit.beyond.discourse import Situated, Talk
from corefkit.beyond.meaning import HE, IT, SHE, THEY
from corefkit.document import Document
from corefkit.languages.profile import Profile

OPENING = frozenset(["“", "‘", "„", "«", "「", "『", "``", "`"])
CLOSING = frozenset(["”", "»", "」", "』", "''"])
LONGEST_QUOTATION = 12  # sentences; a mark that is never closed must not swallow the document
STOPS = frozenset(",.!?:;，。！？：")
COMMAS = frozenset(",，")
QUOTES = OPENING | CLOSING | {'"', "'", "’"}
REACH = 10  # words between a quotation and the one who says it


def quotations(document: Document, single: bool = True) -> list[int]:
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


def _can_talk(m: Situated) -> bool:
    return m.person in ("1", "2") or bool(m.meaning.possible & (HE | SHE | THEY) and m.meaning.likely != IT)


def _is_called(m: Situated, quoted: bool) -> bool:
    """A name or a word for a person that a comma sets off at one end of what is said, and that has no appositive."""
    parse, (start, end) = m.parse, m.span
    sorts = ("person", "first name", "name") if quoted else ("person", "first name")
    if m.type == "PRO" or end - start > 3 or m.definiteness or m.meaning.sort not in sorts or end > len(parse.words):
        return False
    prelude = takewhile(lambda i: parse.folded[i] not in QUOTES, reversed(range(start)))
    opens = all(parse.tokens[i].tag == "UH" or parse.folded[i] in STOPS for i in prelude)
    following = parse.words[end + 1] if end + 1 < len(parse.words) else None
    if opens and m.after in COMMAS:
        return not (following and following.category in ("DET", "PROPN"))
    closes = m.after in STOPS and (following is None or parse.folded[end + 1] in QUOTES)
    return m.before in COMMAS and closes and (quoted or any(word.person == "2" for word in parse.words[:start]))


def _is_inverted(m: Situated) -> bool:
    """As "Ann" is in "Go," said Ann, which a parser often takes for an object."""
    parse, verb = m.parse, m.span[0] - 1
    return 0 < verb < len(parse.words) and parse.words[verb].category == "VERB" and parse.folded[verb - 1] in QUOTES


def _near(m: Situated, quoted: list[int]) -> Iterator[int]:
    """The quoted words near a mention that is not quoted itself."""
    if m.end > m.start and not quoted[m.start] and _can_talk(m):
        words = (*range(max(m.start - REACH // 2, 0), m.start), *range(m.end, min(m.end + REACH, len(quoted))))
        yield from (word for word in words if quoted[word])


def _sayers(mentions: Sequence[Situated], quoted: list[int], speech: list[bool]) -> dict[int, tuple[int, str]]:
    """For each quotation, the subject near it that has the best claim: by its verb, its sentence and its distance."""
    claims: dict[int, tuple[bool, bool, bool, int, int]] = {}
    for m in mentions:
        inverted, last = _is_inverted(m), m.offset + len(m.parse.places)
        for word in _near(m, quoted) if m.slot == "subject" or inverted else ():
            says = inverted or any(speech[m.end : min(word, last) if word > m.start else m.end + 2])
            adjacent = m.offset <= word < last or (says and word >= m.start - 3 and not any(quoted[m.end : last]))
            claim = not says, not adjacent, m.outer >= 0, max(m.start - word, word - m.end), m.id
            claims[quoted[word]] = min(claims.get(quoted[word], claim), claim)
    grounds = {(False, False): "says", (False, True): "says nearby", (True, False): "acts", (True, True): "acts nearby"}
    return {quotation: (claim[-1], grounds[claim[:2]]) for quotation, claim in claims.items()}


def _hearers(mentions: Sequence[Situated], quoted: list[int], speech: list[bool]) -> dict[int, int]:
    """For each quotation, the nearest person who is the object of a verb of speech, or of a preposition."""
    claims: dict[int, tuple[bool, int, int]] = {}
    for m in mentions:
        told = m.start > 0 and speech[m.start - 1] and not _is_inverted(m)
        person = m.person in ("1", "2") or m.meaning.likely & (HE | SHE) or m.meaning.sort in ("name", "person")
        if person and m.slot != "subject" and m.outer < 0 and not m.possessive and (told or m.slot.startswith("PP")):
            for word in _near(m, quoted):
                claim = not m.offset <= word < m.offset + len(m.parse.places), abs(word - m.start), m.id
                claims[quoted[word]] = min(claims.get(quoted[word], claim), claim)
    return {quotation: claim[-1] for quotation, claim in claims.items()}


def talks(document: Document, mentions: Sequence[Situated], profile: Profile) -> list[Talk]:
    quoted = quotations(document)
    speech = [profile.fold(token.lemma or token.word) in profile.speech_verbs for token in document.tokens]
    sayers, hearers = _sayers(mentions, quoted, speech), _hearers(mentions, quoted, speech)
    within = [quoted[m.word] for m in mentions]
    called = {own or -1 - m.sentence: m.id for m, own in zip(mentions, within, strict=True) if _is_called(m, own > 0)}
    for quotation, (sayer, _) in sorted(sayers.items()):  # "Well done, Bo," said Ann. "You win."
        if quotation - 1 in called and sayers.get(quotation - 1, (-1, ""))[0] == sayer:
            called.setdefault(quotation, called[quotation - 1])
    found = []
    for m, quotation in zip(mentions, within, strict=True):
        sayer, grounds = sayers.get(quotation, (-1, ""))
        by_name, hearer = called.get(quotation or -1 - m.sentence, -1), hearers.get(quotation, -1)
        meant = -1
        if m.person == "1" and m.number != "pl":
            meant = sayer
        elif m.person == "2":
            meant, grounds = (hearer, grounds) if by_name < 0 else (by_name, "called")
        found.append(Talk(quotation, sayer, grounds, meant))
    return found
