"""What the lines of a text say: whose turn each is, and whether a line ends on purpose or only for want of room."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from corefkit.languages.profile import Profile
from corefkit.languages.word_list import word_list
from corefkit.syntax.pasted import paragraphs
from corefkit.tree import Span

LINE = re.compile(r"\S[^\r\n\u2028]*")
NARROWEST = 30  # characters; nobody wraps prose at fewer
WIDE = 60  # lines so long are prose, even if they are uneven, as when they come from a PDF
_BULLET = re.compile(r"(?:[-*•‣◦]|\d{1,2}[.)])\s")

_GAP = r"[ \t\u00a0\u202f]"
_LINE_END = rf"{_GAP}*(?![^\r\n\u2028])"
_DAY = rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:T|,?{_GAP})|(?:Today|Yesterday){_GAP}at{_GAP}"
_TIME = rf"(?:{_DAY})?\d{{1,3}}(?::\d\d){{1,3}}(?:[.,]\d{{1,3}})?(?:{_GAP}?[AaPp]\.?[Mm]\b\.?)?"
_TIMES = rf"{_TIME}(?:{_GAP}*(?:-->|[-–]){_GAP}*{_TIME})?"
_BRACKETED = rf"[\[(]{_TIMES}[\])]"
_STAMP = rf"(?>{_BRACKETED}|{_TIMES})"
_BETWEEN = rf"{_GAP}*+(?:[-–—|,:]{_GAP}+)?"
_STAMP_ALONE = re.compile(rf"(?:\d+\s+)?{_STAMP}:?{_LINE_END}")  # a subtitle has its number on the line before
_LABEL = re.compile(
    rf"""
    (?:(?P<stamp>{_STAMP}){_BETWEEN}(?P<sent>From{_GAP}+)?(?P<nick><[@+]?)?)?  # [0:15] Ann:
    (?P<name>\w[\w'’.-]*+(?:{_GAP}\w[\w'’.-]*+){{0,4}}?)
    (?(sent)(?:{_GAP}+to{_GAP}[^:\r\n]+)?)                                     # 10:15 From Ann to Everyone:
    (?P<later>{_BETWEEN}{_STAMP})?                                             # Ann (0:15):
    (?: (?P<colon>(?(nick)>|{_GAP}?:))(?:{_GAP}*{_BRACKETED})?                 # Ann: [0:15]    10:15 <ann>
      | (?(stamp)|(?(later)|(?!)))                                             # only a stamp can stand for the colon:
        (?:{_GAP}[-–—]|{_LINE_END}|(?<=[\])]))                                 # 0:15 Ann -    Ann 0:15    Ann (0:15)
    )(?!\S)""",
    re.VERBOSE,
)


class Stretch(NamedTuple):
    """Text that no sentence runs into or out of."""

    start: int
    end: int
    speaker: str = ""
    is_label: bool = False  # from the speaker's name to what is said. A time stamp before the name is in no stretch


def is_wrapped(paragraph: str) -> bool:
    """Whether it is prose that was broken to fit a width, and no poem or list."""
    lines = [line.rstrip() for line in LINE.findall(paragraph)]
    width = max(map(len, lines), default=0)
    are_full = all(len(f"{line} {following.split()[0]}") > width for line, following in pairwise(lines))
    return width >= NARROWEST and (are_full or median(map(len, lines[:-1])) >= WIDE)


def _could_be_name(word: str, profile: Profile, stop_words: Collection[str]) -> bool:
    """As "Voss", "Q" and "Judge" could, but not "From" or "Warning"."""
    senses = word_list(profile.word_list).senses(word.lower()) if profile.word_list else []
    is_common = word.lower() in stop_words or (senses and all(sense.sort != "person" for sense in senses))
    return len(word) == 1 or not is_common


def is_first_name(word: str, profile: Profile) -> bool:
    return bool(profile.word_list) and word_list(profile.word_list).first_name(word) is not None


def _labels(text: str, profile: Profile, stop_words: Collection[str]) -> dict[int, re.Match[str]]:
    """The speakers' names that begin a line, by their places. One that stands alone in a text must be a sure one."""
    sure, possible = {}, {}
    for line in LINE.finditer(text):
        label = _LABEL.match(text, line.start())
        if not label:
            continue
        words = label["name"].split()
        has_capitals = words[0][0].isupper() and not any(word.islower() for word in words)
        is_known = is_first_name(words[0], profile) or words[0].lower() in profile.titles
        is_stamped = label["stamp"] and label["colon"]  # then "me" and "Stone" are names too
        could_be_name = has_capitals and (is_known or _could_be_name(words[0], profile, stop_words))
        if has_capitals and is_known and label["colon"]:
            sure[line.start()] = label
        elif could_be_name or is_stamped and (has_capitals or len(words) == 1):
            possible[line.start()] = label
    return sure | possible if len(sure | possible) > 1 else sure


def stretches(text: str, profile: Profile, stop_words: Collection[str] = (), turns: bool = False) -> Iterator[Stretch]:
    """The paragraphs, cut at each item of a list and each line of a poem.

    With `turns`, a line that begins with a label is that speaker's, up to the next such line or blank line.
    """
    labels = _labels(text, profile, stop_words) if turns else {}
    for paragraph in paragraphs(text):
        yield from _of_paragraph(text, paragraph, labels)


def _of_paragraph(text: str, paragraph: Span, labels: dict[int, re.Match[str]]) -> Iterator[Stretch]:
    start, end = paragraph
    lines = list(LINE.finditer(text, start, end))
    is_verse = len(lines) > 2 and all(line[0][0].isupper() for line in lines) and not is_wrapped(text[start:end])
    is_list = sum(bool(_BULLET.match(line[0])) for line in lines) > 1
    speaker, runs_on = "", False
    for line in lines:
        if line.start() < start:
            continue
        if labels and (stamp := _STAMP_ALONE.match(text, line.start(), end)):
            yield Stretch(start, line.start(), speaker)
            start = stamp.end()
            continue
        label = None if runs_on and not speaker else labels.get(line.start())  # not in: he said to / Ann: "Go."
        if label or is_verse or (is_list and _BULLET.match(line[0])):
            yield Stretch(start, line.start(), speaker)
            start = line.start()
        if label:
            speaker = " ".join(label["name"].split())
            yield Stretch(label.start("name"), label.end(), speaker, is_label=True)
            start = label.end()
        last_word = line[0].split()[-1]
        runs_on = last_word.isalpha() and last_word.islower()
    yield Stretch(start, end, speaker)
