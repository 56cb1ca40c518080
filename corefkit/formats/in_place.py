"""A file may be written over only if all that it says is still there afterwards.

The old text and the new are compared, and not the documents read from them, so that what a reader passes over counts.
"""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from corefkit.document import Annotated
from corefkit.formats import detect, jsonl
from corefkit.formats.brackets import unescape
from corefkit.formats.conll.rows import PARSE
from corefkit.formats.text import excerpt, read_rows
from corefkit.formats.writing import writer_for
from corefkit.support.errors import bad_input

_REMEDY = "choose another --out"
_BLANKS = ("", "-", "_")
_SPANS = ("clusters", "predicted_clusters", "heads")
_FIELD = re.compile(r"[^ \t]+")
_SPACED_CELL = re.compile(r"(?<![^\t]) *+([^ \t]++(?: [^ \t]++)++) *(?=\t)")
_COMMENT_WORD = re.compile(r"[^\s#=]+")
_MARK = re.compile(r"^# ?(begin|end) document", re.IGNORECASE)
_BRACKET = re.compile(r"\(?\d+\)?|[^|]")


class _Item(NamedTuple):
    """One thing that a file says."""

    line: int
    name: str  # for the message
    content: Hashable  # with its place in the file


def check_lossless(path: Path, documents: Sequence[Annotated]) -> None:
    """Refuse to write the documents over `path`, from which they were read, unless that only adds or lays out anew."""
    old, kind = read_rows(path.resolve()), detect.by_extension(path)
    if (found := detect.by_content(old)) not in (kind, None):
        raise bad_input(path, None, f"is the input, and its {found} would be replaced by {kind}; {_REMEDY}")

    def items(text: str) -> Iterator[_Item]:
        return _json_items(text, path) if kind == detect.JSONL else _column_items(text, kind == detect.CONLL)

    written = Counter(item.content for item in items(writer_for(path).render(documents, Counter())))
    for line, name, content in items(old):
        if not written[content]:
            raise bad_input(path, line, f"converting in place would lose or change {excerpt(name)}; {_REMEDY}")
        written[content] -= 1


def _column_items(text: str, is_conll: bool) -> Iterator[_Item]:
    """Each word of a comment and each filled column, with the number of rows above it."""
    above = 0
    rows = text.split("\n")
    lines = ((number, _FIELD.findall(row)) for number, row in enumerate(rows, 1))
    for _, block in groupby(lines, lambda line: bool(line[1])):
        sentence = [(number, fields) for number, fields in block if fields]
        has_tree = any(field[0] == "(" for _, fields in sentence for field in fields[:-1][PARSE : PARSE + 1])
        for number, fields in sentence:
            if fields[0][0] == "#":
                comment = _MARK.sub(lambda mark: mark[0].lower(), " ".join(fields))
                yield from (_Item(number, comment, (above, word)) for word in _COMMENT_WORD.findall(comment))
                continue
            above += 1
            # Between tabs, "New York" is one column, and must not become two.
            yield from (_Item(number, cell, (above, cell)) for cell in _SPACED_CELL.findall(rows[number - 1]))
            if is_conll:  # the brackets of one word may come in any order, and a star is a blank outside a tree
                fields = [f for f in fields[:-1] if has_tree or f != "*"] + _BRACKET.findall(fields[-1])
            yield from (_Item(number, field, (above, unescape(field))) for field in fields if field not in _BLANKS)


def _json_items(text: str, path: Path) -> Iterator[_Item]:
    """Each key of each document. Clusters and their mentions may come in any order."""
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_float=Decimal, parse_constant=str)  # keeps repeated keys
    for index, (line, pairs) in enumerate(jsonl.records(text, path, decoder)):
        record = dict(pairs)
        if jsonl.layouts.of(record) is not jsonl.layouts.e2e:
            raise bad_input(path, line, f"converting in place would change this file's layout; {_REMEDY}")
        for key, value in pairs:
            if value or key not in jsonl.READ:
                described = record.get(key if key == "predicted_clusters" else "clusters") or []
                clusters = [[*map(_offsets, cluster)] for cluster in described] if isinstance(value, list) else []
                parts = _parts(key, value, record["sentences"], clusters)
                yield from (_Item(line, key, (index, key, part)) for part in parts)


def _parts(key: str, value: Any, sentences: list[list[str]], clusters: list[list[str]]) -> Iterator[Hashable]:
    if key == "speakers" and isinstance(value, list):
        for index, (names, words) in enumerate(zip(value, sentences, strict=False)):
            each = enumerate(names if isinstance(names, list) else [names] * len(words))
            yield from ((index, word, str(name)) for word, name in each if name not in (None, *_BLANKS))
    elif key != "sentences" and isinstance(value, list) and value and len(value) == len(clusters):
        # It may describe the clusters, so each value must stay with its cluster and its mention.
        for cluster, row in zip(clusters, value, strict=True):
            first = min(cluster, default=None)
            if not isinstance(row, list) or len(row) != len(cluster):
                yield first, _frozen(row)
            else:
                for span, cell in zip(cluster, row, strict=True):
                    if cell or key not in jsonl.READ:
                        yield first, span, _offsets(cell) if key in _SPANS else _frozen(cell)
    else:
        yield str(value) if key == "doc_key" else _frozen(value)


def _offsets(value: Any) -> str:
    return str([*map(jsonl.layouts.whole, value)] if isinstance(value, list) else value)


def _frozen(value: Any) -> Hashable:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
