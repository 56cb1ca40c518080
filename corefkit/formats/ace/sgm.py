"""The text of an SGM file. It is not XML: ``<TURN>`` is never closed, and a bare ``&`` occurs."""

import html
import re
from datetime import datetime
from typing import NamedTuple

from corefkit.tree import Span

DATE_TAGS = ("DATE_TIME", "DATETIME", "DATE")
SPEAKER_TAGS = ("SPEAKER", "POSTER")

_TAG = re.compile(r"<(?:(/?)([A-Za-z][\w.-]*+)([^<>]*+)|[!?][^<>]*+)>")
_SPEAKER_ATTRIBUTE = re.compile(r"""\b(?:speaker|spkr|who)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)
_CHANNEL = re.compile(r"^[ \t]*([AB]\d?):(?=\s)", re.MULTILINE)  # the two ends of a telephone call
_ESCAPE = re.compile(r"&(amp|lt|gt|quot|apos);", re.IGNORECASE)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_YEAR, _MONTH = r"(?P<y>(?:19|20)\d\d)", rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?"
_SPELLINGS = (
    rf"{_YEAR}[-/.年 ](?P<m>\d\d?)[-/.月](?P<d>\d\d?)",
    rf"{_YEAR}(?P<m>\d\d)(?P<d>\d\d)",
    r"(?P<m>\d\d?)[-/](?P<d>\d\d?)[-/](?P<y>\d{4}|\d\d)",  # the LDC is American
    rf"{_MONTH} +(?P<d>\d\d?),? +{_YEAR}",
    rf"(?P<d>\d\d?)[- ]{_MONTH},?[- ]{_YEAR}",
)
_TIME = re.compile(r"[-T:.,_日\s]{0,9}(\d\d?):?(\d\d)(?::?(\d\d))?(?!\d)(?:\s*([AP])M)?", re.IGNORECASE)


class Passage(NamedTuple):
    """The text between two tags, or a part of it with one speaker."""

    span: Span
    tag: str  # the tag that opened just before it, if any
    speaker: str


def passages(sgm: str) -> tuple[str, list[Passage]]:
    """The text without its tags, in which APF counts characters, and its passages."""
    texts, found = [], []
    position, length, tag, speaker = 0, 0, "", ""
    for match in [*_TAG.finditer(sgm), None]:
        text = sgm[position : match.start() if match else None]
        texts.append(text)
        if tag in SPEAKER_TAGS:
            speaker = " ".join(unescape(text).split())
        start = length
        for channel in _CHANNEL.finditer(text):
            found.append(Passage((start, length + channel.start()), tag, speaker))
            found.append(Passage((length + channel.start(), length + channel.end()), "SPEAKER", channel[1]))
            start, speaker = length + channel.end(), channel[1]
        length += len(text)
        found.append(Passage((start, length), tag, speaker))
        if match:
            name = (match[2] or "").upper()
            position, tag = match.end(), "" if match[1] else name
            if name in ("TURN", "POST", "TEXT"):
                named = _SPEAKER_ATTRIBUTE.search(match[3])
                speaker = "".join(named.groups("")) if named else ""
    return "".join(texts), found


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: html.unescape(match[0].lower()), text) if "&" in text else text


def date(stated: str, name: str) -> str:
    """ISO 8601, from the date that the file states or else from its name; empty if neither has one."""
    from_text, from_name = _date(stated[:200]), _date(name)
    return from_name if from_name.startswith(from_text) else from_text


def _date(text: str) -> str:
    for spelling in _SPELLINGS:
        if not (match := re.search(rf"(?<!\d){spelling}", text, re.IGNORECASE)):
            continue
        year = int(match["y"])
        year += 0 if year > 99 else 1900 if year > 50 else 2000
        month = int(match["m"]) if match["m"].isdecimal() else _MONTHS.index(match["m"].lower()) + 1
        try:
            day = datetime(year, month, int(match["d"]))
        except ValueError:
            continue
        if time := _TIME.match(text, match.end()):
            hour = int(time[1]) % 12 + 12 * (time[4].upper() == "P") if time[4] else int(time[1])
            minute, second = int(time[2]), int(time[3] or 0)
            if hour < 24 and minute < 60 and second < 60:
                return day.replace(hour=hour, minute=minute, second=second).isoformat()
        return day.date().isoformat()
    return ""
