"""Reads JSON Lines, in any of the layouts."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from corefkit.document import MENTION_TYPES, ZERO, Annotated, EmptyNode, Mention, Sentence, Token
from corefkit.formats.jsonl import layouts
from corefkit.formats.jsonl.layouts import PREDICTIONS, Fault, Record, Text, is_table
from corefkit.formats.limits import MAX_JSON_DEPTH
from corefkit.formats.mentions import assemble
from corefkit.formats.original import Original
from corefkit.support.errors import CorefkitError, bad_input, warn

_OF_MENTIONS = ("heads", "entity_types", "mention_types")
_SPEAKERS = ("speakers", "speaker_ids", "speaker")
_READ = ("doc_key", "sentences", "clusters", "predicted_clusters", "speakers", *_OF_MENTIONS)
_NAME_OF_CLUSTERS = re.compile(r"cluster|coref|chain|^pred(ict(ed|ion))?s?$", re.IGNORECASE)
_NAME_OF_ANSWER = re.compile(r"(response|output|system|answer|result)s?", re.IGNORECASE)
_NAME_OF_ANNOTATION = re.compile(r"coref|cluster|mention|entit|chain", re.IGNORECASE)
_CONTENT = re.compile(r"\S")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@dataclass(frozen=True)
class JsonlOriginal(Original):
    further: dict[str, Any]  # the keys that we do not read
    line: int
    left_out: tuple[str, ...] = ()  # unread keys of another layout, whose offsets may not fit the one that we write
    of_clusters: tuple[str, ...] = ()  # the unread keys that seem to hold clusters
    nameless: bool = False

    def line_of(self, word: int) -> int:
        return self.line

    def unread(self) -> dict[str, Iterable[object]]:
        return {
            "further JSON keys": [self.further],
            "the JSON keys of another layout": [self.left_out],
            "character_offsets": ["character_offsets" in self.further],
        }

    def unread_clusters(self) -> dict[str, str]:
        return dict.fromkeys(self.of_clusters, "give it as lists under predicted_clusters")

    def why_unmarked(self) -> str:
        key = next(filter(_NAME_OF_ANNOTATION.search, [*self.further, *self.left_out]), None)
        return "its clusters are empty" + (f", and {key} is not read; put its [first, last] in clusters" if key else "")


def parse(text: str, path: str | Path) -> list[Annotated]:
    documents, unanswered = [], []
    found = list(_records(text, path))
    objects = [record for _, record in found if isinstance(record, dict)]
    layouts.mark_predictions(objects)
    if nameless := not any(key in record for record in objects for key in layouts.NAMES):
        for number, record in enumerate(objects, 1):
            record["doc_key"] = f"{Path(path).stem}-{number}" if len(objects) > 1 else Path(path).stem
    for line, record in found:
        try:
            documents.append(_document(record, path, line, nameless))
        except CorefkitError as fault:
            raise bad_input(path, line, str(fault)) from None
        if not documents[-1].predicted:
            unanswered.append(line)
    if 0 < len(unanswered) < len(documents):
        warn(f"{path}:{unanswered[0]}: this document lacks the predicted_clusters that others have; for none, write []")
    return documents


def _records(text: str, path: str | Path) -> Iterator[tuple[int, Any]]:
    """Each value with its line. Values may also be spread over lines, or stand in one list."""
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line, start = line + text.count("\n", start, content.start()), content.start()
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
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


def _document(record: Any, path: str | Path, line: int, nameless: bool) -> Annotated:
    text = layouts.text_of(record)
    answer = next((key for key in PREDICTIONS if key != text.clusters and record.get(key) is not None), "")
    if text.clusters not in record and not answer:
        raise Fault(f"{text.clusters} is missing; {layouts.KNOWN}")
    speakers = _speakers(record, text, f"{path}:{line}")
    sentences = [Sentence(tuple(s), speaker=speaker) for s, speaker in zip(text.sentences, speakers, strict=True) if s]
    clusters = _clusters(record, text.clusters)
    described = zip(*(_beside_clusters(record, key, clusters) for key in _OF_MENTIONS), strict=True)
    listed = []
    for entity, cluster in enumerate(clusters):
        for offsets in cluster:
            head, entity_type, mention_type = next(described)
            if not isinstance(entity_type or "", str) or (mention_type or "NAM") not in MENTION_TYPES:
                raise Fault(f"entity_types must be text, and mention_types one of {', '.join(MENTION_TYPES)}")
            span, head = text.span(offsets), text.span(head) if head else None
            listed.append((Mention((span,), head, entity_type or "", mention_type or ""), entity))
    predicted = None
    if answer:
        words_of, response = layouts.predicted_span(record, text, answer), enumerate(_clusters(record, answer))
        spans = [(Mention((words_of(offsets),)), entity) for entity, cluster in response for offsets in cluster]
        predicted = _assembled(text, sentences, spans, path)
    source = _original(record, text, answer, line, nameless)
    return replace(_assembled(text, sentences, listed, path), original=source, predicted=predicted)


def _assembled(text: Text, sentences: list[Sentence], listed: list[tuple[Mention, int]], path: str | Path) -> Annotated:
    if text.zeros:
        sentences, ids = _without_zeros(sentences)
        before = [*accumulate((not id_ for id_ in ids), initial=0)]  # the words before each token, and before the end

        def moved(m: Mention) -> Mention:
            pieces, head = ((before[m.start], before[m.end]),), m.head and (before[m.head[0]], before[m.head[1]])
            edges = dict.fromkeys((ids[m.start], ids[m.end - 1]))
            return m._replace(pieces=pieces, head=head, empty_nodes=tuple(filter(None, edges)))

        listed = [(moved(mention), entity) for mention, entity in listed]
    return assemble(text.name, sentences, listed, path)


def _without_zeros(sentences: list[Sentence]) -> tuple[list[Sentence], list[str]]:
    """In the CRAC shared task's JSON, a token that begins with ## is an empty node. It follows the word it depends on.

    Gives the sentences with those nodes taken out of the tokens, and for each token its id, if it is an empty node.
    """
    without, ids = [], []
    for sentence in sentences:
        words, nodes, number = list[Token](), [], 0
        for token in sentence.tokens:
            number = number + 1 if token.word.startswith("##") else 0
            ids.append(f"{len(words)}.{number}" if number else "")
            if number:
                nodes.append(EmptyNode(ids[-1], Token(token.word[2:] or ZERO), len(words) - 1, "dep"))
            else:
                words.append(token)
        without.append(sentence._replace(tokens=tuple(words), empty_nodes=tuple(nodes)))
    return without, ids


def _original(record: Record, text: Text, answer: str, line: int, nameless: bool) -> JsonlOriginal:
    """Sorts the keys that are not read. `answer` is the key of the prediction that is."""
    read = {text.clusters, answer}
    repeats = {other for key in read & PREDICTIONS.keys() for other in PREDICTIONS[key].repeated_in}
    described = {*_OF_MENTIONS, "character_offsets", *text.keys}
    unread = [key for key in record if key not in read | repeats | described and _has_clusters(key, record[key])]
    further = {key: value for key, value in record.items() if key not in _READ and key not in read}
    if text.clusters == "clusters" and not text.keys:  # e2e-coref's layout, which we write
        # Written back into a response of ours, another tool's prediction would be scored in its place.
        left_out = [key for key in further if key in PREDICTIONS or key in repeats]
        further = {key: value for key, value in further.items() if key not in left_out}
    else:
        known = (*layouts.NAMES, *_SPEAKERS, *text.keys)
        left_out = [key for key, value in further.items() if value and key not in known]
        further = {}
    return JsonlOriginal(further, line, tuple(left_out), tuple(unread), nameless)


def _has_clusters(key: str, value: Any) -> bool:
    """Whether its name says so, or it holds lists of mentions, each given by offsets or as an object."""
    if _NAME_OF_CLUSTERS.search(key) or (_NAME_OF_ANSWER.fullmatch(key) and str(value).startswith("[")):
        return True
    if isinstance(value, dict):
        return any(_has_clusters(*item) for item in value.items()) or _has_clusters("", list(value.values()))
    if not isinstance(value, list) or not value:
        return False
    if isinstance(value[0], dict):
        return "mentions" in value[0] or _has_clusters("", value[0])
    mention = next((row[0] for row in value if isinstance(row, list) and row), None)
    if isinstance(mention, list):
        return len(mention) > 1 and all(layouts.whole(offset) is not None for offset in mention[:2])
    return isinstance(mention, dict)


def _clusters(record: Record, key: str) -> list[list[Any]]:
    clusters: list[list[Any]] = record.get(key, [])
    if not is_table(clusters):
        raise Fault(f"{key} must be lists of mentions, as in [[[0, 1], [5, 5]]], or []")
    return clusters


def _speakers(record: Record, text: Text, where: str) -> list[str]:
    """A sentence's speaker is that of its first word. There may be a name for each sentence, or one list of all."""
    starts = [*accumulate(map(len, text.sentences), initial=0)]
    for key in filter(record.get, _SPEAKERS):
        given = text.speakers or record[key]
        if isinstance(given, list) and len(given) == len(text.sentences):
            names = [(row[0] if row else None) if isinstance(row, list) else row for row in given]
        elif isinstance(given, list) and len(given) == starts[-1] and not is_table(given):
            names = [given[min(start, len(given) - 1)] for start in starts[:-1]]
        elif key == "speakers":
            raise Fault("speakers must have the shape of sentences: a list for each, with a name for each word")
        else:
            warn(f"{where}: {key} is not read, since it has neither a name for each word nor one for each sentence")
            continue
        if any(speakers := ["" if name in (None, "-", "_") else str(name).strip() for name in names]):
            return speakers
    return [""] * len(text.sentences)


def _beside_clusters(record: Record, key: str, clusters: list[list[Any]]) -> list[Any]:
    """An optional value for each mention."""
    sizes = [*map(len, clusters)]
    if record.get(key) is None:
        return [None] * sum(sizes)
    if not is_table(record[key]) or [*map(len, record[key])] != sizes:
        raise Fault(f"{key} must have the shape of clusters, with a value for each mention; correct it or rename it")
    return [value for row in record[key] for value in row]
