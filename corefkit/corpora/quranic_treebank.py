"""The Quranic Treebank: the segments of each word, with their morphology and their dependencies."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Token, without_cycles
from corefkit.languages.arabic import fold
from corefkit.support.errors import Unavailable

COLUMNS = ("sentence_id", "location", "uthmani_token", "lemma_ar", "pos", "features", "rel_label", "ref_token_id")
UNIVERSAL_TAGS = {  # the rest are particles
    **dict.fromkeys(["N", "T", "LOC", "IMPN"], "NOUN"),
    **dict.fromkeys(["PRON", "REL", "DEM"], "PRON"),
    **dict.fromkeys(["SUB", "PRP", "COND"], "SCONJ"),
    **{"PN": "PROPN", "ADJ": "ADJ", "V": "VERB", "P": "ADP", "CONJ": "CCONJ", "DET": "DET"},
}
_AGREEMENT = re.compile(r"(?:\||PRON:)(?=[123MFSDP]+(?:\||$))([123]?)([MF]?)([SDP]?)(?:\||$)")
_FEATURES = {"M": "Gender=Masc", "F": "Gender=Fem", "S": "Number=Sing", "D": "Number=Dual", "P": "Number=Plur"}


class Segment(NamedTuple):
    token: Token
    verse: tuple[int, int]  # the sura, and the verse in it
    begins_word: bool
    sentence: str
    head: int  # how many segments further on its head stands; 0 for a root
    relation: str


def read_segments(path: Path) -> tuple[list[Segment], int]:
    """The segments in the order of the text, and how many elided words were left out."""
    rows = csv.reader(_lines(path), delimiter="\t")
    header = next(rows)
    wanted = map(itemgetter(*map(header.index, COLUMNS)), filter(None, rows))
    segments: list[Segment] = []
    total = 0
    for _, group in groupby(wanted, itemgetter(0)):
        sentence = list(group)
        total += len(sentence)
        segments += _sentence(sentence)
    return segments, total - len(segments)


def _lines(path: Path) -> Iterator[str]:
    """The table is 57 MB, so it is read from its archive a block at a time."""
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError) as error:  # the last three: the C library is missing
        raise Unavailable(
            "the Arabic treebank is a RAR archive, which needs libarchive; run `pip install libarchive-c` and install "
            "your system's libarchive, or run `conda install -c conda-forge python-libarchive-c`"
        ) from error
    try:
        # Given a path, libarchive would encode it by the C locale, which may have only ASCII.
        with libarchive.memory_reader(path.read_bytes()) as archive:
            rest = ""
            for text in codecs.iterdecode(next(iter(archive)).get_blocks(1 << 16), "utf-16"):
                *lines, rest = (rest + text).split("\n")
                yield from lines
            yield rest
    except libarchive.ArchiveError as error:
        raise Unavailable(
            f"{path}: libarchive cannot read it ({error.msg}); RAR5 needs version 3.4 or later"
        ) from error


def _sentence(rows: list[tuple[str, ...]]) -> Iterator[Segment]:
    """An elided word has no location. Its dependents attach upward, and stand in for it if it was a predicate."""
    heads = without_cycles([int(row[-1]) for row in rows])
    written = [index for index, row in enumerate(rows) if row[1] != "_"]
    places = {index: place for place, index in enumerate(written)}
    for index in written:
        sentence, location, word, lemma, tag, features, relation, _ = rows[index]
        head = heads[index]
        while head >= 0 and head not in places:
            if rows[head][-2].lower().startswith("pred"):
                relation = rows[head][-2]
            head = heads[head]
        sura, verse, _, part = location.strip("()").split(":")
        feats = _universal_features(tag, features)
        # A pronoun that is the suffix of a noun is possessive, and on "self" it is a reflexive.
        if tag == "PRON" and part != "1" and index and rows[index - 1][4] == "N":
            feats += "|Poss=Yes|Reflex=Yes" if fold(rows[index - 1][3]) == "نفس" else "|Poss=Yes"
        token = Token(word, lemma.strip("ـ"), tag, UNIVERSAL_TAGS.get(tag, "PART"), feats)
        distance = places[head] - places[index] if head >= 0 else 0
        yield Segment(token, (int(sura), int(verse)), part == "1", sentence, distance, relation)


@cache
def _universal_features(tag: str, features: str) -> str:
    """From ``SUFFIX|PRON:3MP`` or ``STEM|POS:N|LEM:kitaAb|M|INDEF|NOM``."""
    agreement = _AGREEMENT.search(features)
    person, gender, number = agreement.groups() if agreement else ("", "", "")
    if tag == "DEM" and person:  # it agrees with those addressed, not with what it points at
        person = gender = number = ""
    if tag in ("N", "PN", "ADJ"):  # the treebank leaves the singular unsaid
        number = number or "S"
    found = [
        "Definite=Def" if tag == "DET" else "Definite=Ind" if "|INDEF" in features else "",
        _FEATURES.get(gender, ""),
        _FEATURES.get(number, ""),
        person and f"Person={person}",
        {"PRON": "PronType=Prs", "REL": "PronType=Rel", "DEM": "PronType=Dem"}.get(tag, ""),
    ]
    return "|".join(filter(None, found))
