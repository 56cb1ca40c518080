"""Which column holds the word. Tools agree only that coreference comes last."""

import re
from collections.abc import Sequence
from itertools import compress, islice, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from corefkit.document import UPOS
from corefkit.formats.conll.rows import LEMMA, NOTHING, PARSE, SPEAKER, TAG, WORD, Row
from corefkit.support.errors import bad_input, excerpt

_SAMPLE = 40  # rows
_NO_WORD = re.compile(r"\d+[-.]\d+")  # the number of a range or an empty node in CoNLL-U
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d[-.\d]*")
_FOUR_FIELDS = re.compile(r"[^#]+(#[^#]+){3}")  # OntoNotes Arabic: the word, its lemma and two transliterations
_READ = "'name part number word ...', 'name number word ...', 'number word ...' or 'word', and last the coreference"


class ColumnLayout(NamedTuple):
    word: int | None  # None where a file has no words
    others: tuple[int, ...] = ()  # the columns that are read besides


CONLL_2012 = ColumnLayout(WORD, (TAG, PARSE, LEMMA, SPEAKER))
UD = ColumnLayout(1, (2, 3, 4, 5, 6, 7))


class Grid(NamedTuple):
    layout: ColumnLayout
    sentences: list[list[Row]]  # a row a word, with nothing but the word in its column


def grid(sentences: list[list[Row]], path: str | Path) -> Grid:
    if not sentences:
        return Grid(CONLL_2012, [])
    sample = [*islice((row for sentence in sentences for row in sentence), _SAMPLE)]
    sample = [row for row in sample if not _NO_WORD.fullmatch(row[1][0])] or sample
    _check_widths(sample, min(max(2, *(len(row) for _, row in sample)), 3), path)
    layout = _layout([row for row in sample if len(row[1]) > 4] or sample, path)
    if layout.word == 1 and sample[0][1][0].isdecimal():
        sentences = [kept for sentence in sentences if (kept := [row for row in sentence if _is_word(row, path)])]
    for sentence in sentences:  # a short row of CoNLL-2012 may lack the part
        _check_widths(sentence, 4 if layout == CONLL_2012 else 2 + (layout.word or 0), path)
    if layout.word is None:
        return Grid(layout, sentences)
    is_ud = layout.word == 1 and all(_is_ud(row) for sentence in sentences for _, row in sentence)
    return Grid(UD if is_ud else layout, _plain_words(sentences, sample, layout.word))


def _layout(sample: list[Row], path: str | Path) -> ColumnLayout:
    """The word follows the columns that number it."""
    columns = [*zip(*(row[:-1] for _, row in sample), strict=False)]
    adjacent = [below == above + 1 for (above, _), (below, _) in pairwise(sample)]
    labels = takewhile(lambda column: _is_label(column, adjacent), columns)  # numbers after the text may be heads
    word = next((index + 1 for index, column in enumerate(labels) if _counts(column, adjacent)), None)
    if word is None:
        word = _after_labels(columns, sample[0], path)
    elif not any(adjacent):  # sentences of one word, where a part's number looks like a word's
        word = WORD if len(columns) > WORD and "".join(columns[1] + columns[2]).isdecimal() else word
    else:
        for index in range(word, len(columns)):  # more numbers may follow: of the sentence, and of the word in it
            if not all(map(_NUMBER.fullmatch, columns[index])):
                break
            if _counts(columns[index], adjacent) and index + 1 < len(columns) and len({*columns[index + 1]}) > 1:
                word = index + 1
    if word >= len(columns):
        return ColumnLayout(None)
    return CONLL_2012 if word == WORD and not (any(adjacent) and _counts(columns[0], adjacent)) else ColumnLayout(word)


def _is_label(column: Sequence[str], adjacent: list[bool]) -> bool:
    """Whether it stays the same through each sentence, or has ids."""
    return all(a == b for a, b in compress(pairwise(column), adjacent)) or all(map(_DIGIT.search, column))


def _counts(column: Sequence[str], adjacent: list[bool]) -> bool:
    """Whether it has numbers that mostly rise from one row of a sentence to the next."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in column):
        return False
    rises = [int(a) < int(b) for a, b in compress(pairwise(column), adjacent)]
    return 2 * sum(rises) >= len(rises)


def _after_labels(columns: Sequence[Sequence[str]], first: Row, path: str | Path) -> int:
    """Where nothing counts the words, they must be the only text, or follow a column of ids."""
    has_ids = [all(map(_DIGIT.search, column)) for column in columns]
    is_name = [len({*column}) == 1 for column in columns]
    if len(columns[0]) == 1 and len(columns) > 1:  # one row, in which any column looks like a name
        is_name[-1] = False
    texts = [index for index in range(len(columns)) if not has_ids[index] and not is_name[index]]
    word = texts[0] if texts else len(columns)
    if len(texts) > 1 and not (word and has_ids[word - 1]):
        cause = f"cannot tell which column of {excerpt(' '.join(first[1]))} is the word; write rows as {_READ}"
        raise bad_input(path, first[0], cause)
    return word


def _check_widths(sentence: list[Row], least: int, path: str | Path) -> None:
    for number, row in sentence:
        if len(row) < least:
            cause = f"the row {excerpt(' '.join(row))} has too few columns; it needs a word and, last, its coreference"
            raise bad_input(path, number, cause)


def _is_word(row: Row, path: str | Path) -> bool:
    number, cells = row
    if cells[0].isdecimal() or not _NO_WORD.fullmatch(cells[0]):
        return True
    if cells[-1] not in NOTHING:
        raise bad_input(path, number, f"row {cells[0]} is a range or an empty node; move its brackets to a word")
    return False


def _is_ud(row: list[str]) -> bool:
    return len(row) > 8 and row[3] in UPOS and (row[5] == "_" or "=" in row[5]) and row[6].isdecimal()


def _plain_words(sentences: list[list[Row]], sample: list[Row], column: int) -> list[list[Row]]:
    """Without OntoNotes Arabic's further fields, and with _ where dashes stand for a text that was taken out."""
    words = [row[column] for _, row in sample if len(row) > column + 1]
    joined = 2 * sum("#" in word and bool(_FOUR_FIELDS.fullmatch(word)) for word in words) > len(words)
    blank = len(words) > 3 and all(row[column] == "-" for sentence in sentences for _, row in sentence)
    if not joined and not blank:
        return sentences

    def plain(word: str) -> str:
        return "_" if blank else word[: word.index("#", 1)] if word.count("#") > 2 else word

    return [[(n, [*row[:column], plain(row[column]), *row[column + 1 :]]) for n, row in s] for s in sentences]
