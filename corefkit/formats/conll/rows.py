"""A CoNLL-2012 file cut into documents, sentences and columns."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from corefkit.support.errors import bad_input, excerpt

WORD, TAG, PARSE, LEMMA, SPEAKER = 3, 4, 5, 6, 9
NOTHING = ("-", "_", "na", "*", "")

BEGIN = re.compile(r"^[ \t]*#[ \t]*begin[ \t]+document\b(.*)", re.MULTILINE | re.IGNORECASE)
_MARK = re.compile(r"\n[ \t]*#[ \t]*(begin|end)[ \t]+document\b(.*)", re.IGNORECASE)
_CONTENT = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
_HASH_LINE = re.compile(r"\n([ \t]*#.*)")
_SEPARATOR = re.compile(r"[ \t]+")
_INNER_SPACE = re.compile(r"[^ \t] +[^ \t]")
_COREFERENCE = re.compile(r"-|[()|_\d]+")

Row = tuple[int, list[str]]
"""The number of a line, and its columns."""


def documents(text: str, path: str | Path) -> Iterator[tuple[str, str, int]]:
    """The title of each, which is all that follows "#begin document", then its text, and the line of the title."""
    text = f"\n{text}"
    title, first_line, line, position = None, 0, 0, 0
    for mark in [*_MARK.finditer(text), None]:
        between = text[position : mark.start() if mark else None]
        ends = mark is not None and mark[1].lower() == "end"
        if title is not None and not ends:
            cause = "this document has no '#end document' line; add it, or see if the file is cut short"
            raise bad_input(path, first_line, cause)
        if title is not None:
            yield title, between, first_line
        elif stray := _CONTENT.search(between):
            cause = f"{excerpt(stray[0])} is in no CoNLL-2012 document; begin one with '#begin document (name)'"
            raise bad_input(path, line + between.count("\n", 0, stray.start()), cause)
        line += between.count("\n") + 1
        if ends and title is None:
            raise bad_input(path, line, "a document ends here that was never begun; add '#begin document (name)'")
        if mark:
            title, first_line, position = None if ends else mark[2], line, mark.end()


def sentences(text: str, first_line: int, name: str) -> list[list[Row]]:
    found: list[list[Row]] = [[]]
    spaced = (f"{name} ", f"{name}\t") if " " in name else ()
    lines = text.split("\n")
    widths = None
    for number, line in enumerate(lines, first_line):
        row = line.split("\t")
        if line and (" " in line or not row[0] or not row[-1]):
            line = line.strip(" \t")
            if widths is None:
                widths = _widths_by_tabs(lines, name)
            if line.startswith(spaced):
                row = [name, *_columns(f"_{line[len(name) :]}", widths)[1:]]
            else:
                row = _columns(line, widths)
        if not row[0]:
            if found[-1]:
                found.append([])
        elif row[0][0] != "#" or _is_row(row):
            found[-1].append((number, row))
    return found if found[-1] else found[:-1]


def comments(text: str) -> Iterator[str]:
    return (line for line in _HASH_LINE.findall(text) if not _is_row(_columns(line.strip(" \t"))))


def _is_row(row: list[str]) -> bool:
    """A line that begins with # is a comment, unless that is a document's name or a word."""
    return (len(row) == 2 or (len(row) > 3 and row[1].isdecimal())) and bool(_COREFERENCE.fullmatch(row[-1]))


def _widths_by_tabs(lines: list[str], name: str) -> set[int]:
    """How many columns those rows have that only tabs divide."""
    with_tabs = (line.strip(" \t").replace(name, name.replace(" ", "_")) for line in lines if "\t" in line)
    return {line.count("\t") + 1 for line in with_tabs if not _INNER_SPACE.search(line)}


def _columns(line: str, widths: Collection[int] = ()) -> list[str]:
    """Tabs alone where they will do, since a word or a speaker may hold a space; else runs of spaces too."""
    if "\t" in line:
        row = [column.strip(" ") for column in line.split("\t")]
        if len(row) in widths and all(row) and " " not in row[-1] and row[0][0] != "#":
            return row
        if len(row) > 2 and " " not in row[-1] and "  " not in "|".join(row):
            if row[1].isdecimal() and len(row) > 4 and " " not in row[2]:
                return row
            if row[0].replace("-", "").isdecimal() and not row[1].isdecimal() and all(row):  # the word comes second
                return row
    row = _SEPARATOR.split(line)
    end = SPEAKER + 1
    if len(row) > 12 and row[SPEAKER] not in NOTHING and row[2].isdecimal():  # a name runs up to the named entities
        while end < len(row) - 2 and row[end] not in NOTHING and row[end][0] not in "(*":
            end += 1
        row[SPEAKER:end] = [" ".join(row[SPEAKER:end])]
    return row
