"""JSON Lines as e2e-coref has it: one document a line, with offsets that count words and include the last."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from corefkit.document import MENTION_TYPES, Annotated, Document, Mention, Sentence, Token
from corefkit.errors import bad_input, warn
from corefkit.formats.fitting import Losses, continuous
from corefkit.formats.limits import MAX_JSON_DEPTH
from corefkit.formats.mentions import assemble
from corefkit.formats.text import excerpt
from corefkit.tree import Span

HOLDS = {"speakers", "entity types", "mention types", "heads", "character offsets", "further JSON keys"}

_REQUIRED = ("doc_key", "sentences", "clusters")
READ = (*_REQUIRED, "speakers", "entity_types", "mention_types", "heads")
_CONTENT = re.compile(r"\S")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@dataclass(frozen=True)
class Original:
    further: dict[str, Any]  # the keys that we do not read
    line: int


class _Fault(Exception):
    """What is wrong with a document. The caller knows its file and line."""


def parse(text: str, path: str | Path) -> list[Annotated]:
    documents = []
    predicted = False
    for line, record in records(text, path, json.JSONDecoder()):
        try:
            documents.append(_document(record, path, line))
        except _Fault as fault:
            raise bad_input(path, line, str(fault)) from None
        predicted |= "predicted_clusters" in record
    if predicted:
        warn(f"{path}: clusters is read and predicted_clusters is not; to score the latter, rename it to clusters")
    return documents


def records(text: str, path: str | Path, decoder: json.JSONDecoder) -> Iterator[tuple[int, Any]]:
    """Each value with its line. Values may also be spread over lines, or stand in one list."""
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line, start = line + text.count("\n", start, content.start()), content.start()
        try:
            value, end = decoder.raw_decode(text, start)
            _check_depth(value)
            if _SURROGATE.search(text, start, end):
                json.dumps(value, ensure_ascii=False, default=str).encode()
        except json.JSONDecodeError as error:
            cause = f"not JSON ({error.msg}, line {error.lineno}, column {error.colno}); write one whole object a line"
            raise bad_input(path, line, cause) from None
        except RecursionError:
            cause = f"lists are nested over the limit of {MAX_JSON_DEPTH} levels; a document needs four"
            raise bad_input(path, line, cause) from None
        except ValueError:
            raise bad_input(path, line, "half a surrogate pair or an endless number; write the file again") from None
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        nested = [item.values() if type(item) is dict else item for item in level if type(item) in (list, dict)]
        if not nested:
            return
        level = [item for items in nested for item in items]
    raise RecursionError


def _document(record: Any, path: str | Path, line: int) -> Annotated:
    if missing := [key for key in _REQUIRED if not isinstance(record, dict) or key not in record]:
        raise _Fault(f"{missing[0]} is missing; a document is an object with doc_key, sentences and clusters")
    if type(record["doc_key"]) not in (str, int) or not (name := str(record["doc_key"]).strip()):
        raise _Fault("doc_key must be the document's name")
    if not _is_table(record["sentences"]) or any(type(word) is not str for row in record["sentences"] for word in row):
        raise _Fault('sentences must be lists of words, as in [["It", "rains", "."]]')
    if not _is_table(record["clusters"]):
        raise _Fault("clusters must be lists of [first, last], as in [[[0, 1], [5, 5]]], or []")
    sentences = [
        Sentence(tuple(map(Token, words)), speaker=speaker)
        for words, speaker in zip(record["sentences"], _speakers(record), strict=True)
        if words
    ]
    size = sum(map(len, record["sentences"]))
    listed = []
    described = zip(*(_beside_clusters(record, key) for key in ("heads", "entity_types", "mention_types")), strict=True)
    for entity, cluster in enumerate(record["clusters"]):
        for offsets in cluster:
            head, entity_type, mention_type = next(described)
            if not isinstance(entity_type or "", str) or (mention_type or "NAM") not in MENTION_TYPES:
                raise _Fault(f"entity_types must be text, and mention_types one of {', '.join(MENTION_TYPES)}")
            span, head = _span(offsets, size), _span(head, size) if head else None
            listed.append((Mention((span,), head, entity_type or "", mention_type or ""), entity))
    further = {key: value for key, value in record.items() if key not in (*READ, "predicted_clusters")}
    return replace(assemble(name, sentences, listed, path), original=Original(further, line))


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _span(offsets: Any, size: int) -> Span:
    numbers = [*map(whole, offsets)] if isinstance(offsets, list) else []
    if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
        raise _Fault(f"{excerpt(json.dumps(offsets))} is not a mention; write [first, last] with whole numbers")
    first, last = numbers[0], numbers[1]
    if not 0 <= first <= last < size:
        cause = f"{excerpt(str(offsets))} is no span of the {size} words"
        raise _Fault(f"{cause}; count from 0 at the start of the document, and include the last word")
    return first, last + 1


def whole(value: Any) -> int | None:
    """Tables and arrays turn 3 into 3.0 or "3"."""
    if type(value) is int:
        return value
    match = re.fullmatch(r"(\d{1,18})(\.0)?", str(value))
    return int(match[1]) if match else None


def _speakers(record: dict[str, Any]) -> list[str]:
    """A sentence's speaker is that of its first word."""
    given = record.get("speakers") or [None] * len(record["sentences"])
    if not isinstance(given, list) or len(given) != len(record["sentences"]):
        raise _Fault("speakers must have the shape of sentences: a list for each, with a name for each word")
    names = [(row[0] if row else None) if isinstance(row, list) else row for row in given]
    return ["" if name in (None, "-", "_") else str(name).strip() for name in names]


def _beside_clusters(record: dict[str, Any], key: str) -> list[Any]:
    """An optional value for each mention."""
    sizes = [*map(len, record["clusters"])]
    if record.get(key) is None:
        return [None] * sum(sizes)
    if not _is_table(record[key]) or [*map(len, record[key])] != sizes:
        raise _Fault(f"{key} must have the shape of clusters, with a value for each mention; mend it or rename it")
    return [value for row in record[key] for value in row]


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    text = "".join(json.dumps(_record(annotated, lost), ensure_ascii=False) + "\n" for annotated in documents)
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)  # some tools end lines there


def _record(annotated: Annotated, lost: Losses) -> dict[str, Any]:
    document = annotated.document
    entities: dict[int, list[Mention]] = {}
    for mention, entity in continuous(annotated, lost):
        entities.setdefault(entity, []).append(mention)
    clusters = entities.values()
    record = {
        "doc_key": document.name,
        "sentences": [[token.word for token in sentence.tokens] for sentence in document.sentences],
        "speakers": [[sentence.speaker or "-"] * len(sentence.tokens) for sentence in document.sentences],
        "clusters": [[(m.start, m.end - 1) for m in cluster] for cluster in clusters],
    }
    optional: dict[str, list[list[Any]]] = {
        "entity_types": [[m.entity_type for m in cluster] for cluster in clusters],
        "mention_types": [[m.mention_type for m in cluster] for cluster in clusters],
        "heads": [[m.head and (m.head[0], m.head[1] - 1) for m in cluster] for cluster in clusters],
        "character_offsets": [[_characters(document, m) for m in cluster] for cluster in clusters],
    }
    further = annotated.original.further if isinstance(annotated.original, Original) else {}
    further = {key: value for key, value in further.items() if key not in optional}
    return record | {key: table for key, table in optional.items() if any(map(any, table))} | further


def _characters(document: Document, mention: Mention) -> Span | None:
    """As in a slice of the original text."""
    first, last = document.tokens[mention.start].characters, document.tokens[mention.end - 1].characters
    return (first[0], last[1]) if first and last else None
