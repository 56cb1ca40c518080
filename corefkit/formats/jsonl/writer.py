"""Writes JSON Lines as e2e-coref has it, with offsets that count words and include the last."""

import json
import re
from collections.abc import Sequence
from typing import Any

from corefkit.document import Annotated, Document, Mention
from corefkit.formats.jsonl.reader import JsonlOriginal
from corefkit.formats.losses import Losses, continuous
from corefkit.tree import Span

HOLDS = {"speakers", "entity types", "mention types", "heads", "character offsets", "further JSON keys"}


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    text = "".join(json.dumps(_record(annotated, lost), ensure_ascii=False) + "\n" for annotated in documents)
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)  # some tools end lines there


def _record(annotated: Annotated, lost: Losses) -> dict[str, Any]:
    document, clusters = annotated.document, _clusters(annotated, lost)
    record: dict[str, Any] = {
        "doc_key": document.name,
        "sentences": [[token.word for token in sentence.tokens] for sentence in document.sentences],
        "speakers": [[sentence.speaker or "-"] * len(sentence.tokens) for sentence in document.sentences],
        "clusters": _offsets(clusters),
    }
    if annotated.predicted:
        record["predicted_clusters"] = _offsets(_clusters(annotated.predicted, lost))
    optional: dict[str, list[list[Any]]] = {
        "entity_types": [[m.entity_type for m in cluster] for cluster in clusters],
        "mention_types": [[m.mention_type for m in cluster] for cluster in clusters],
        "heads": [[m.head and (m.head[0], m.head[1] - 1) for m in cluster] for cluster in clusters],
        "character_offsets": [[_characters(document, m) for m in cluster] for cluster in clusters],
    }
    further = annotated.original.further if isinstance(annotated.original, JsonlOriginal) else {}
    further = {key: value for key, value in further.items() if key not in optional}
    return record | {key: table for key, table in optional.items() if any(map(any, table))} | further


def _clusters(annotated: Annotated, lost: Losses) -> list[list[Mention]]:
    entities: dict[int, list[Mention]] = {}
    for mention, entity in continuous(annotated, lost):
        entities.setdefault(entity, []).append(mention)
    return [*entities.values()]


def _offsets(clusters: list[list[Mention]]) -> list[list[tuple[int, int]]]:
    return [[(m.start, m.end - 1) for m in cluster] for cluster in clusters]


def _characters(document: Document, mention: Mention) -> Span | None:
    """As in a slice of the original text."""
    first, last = document.tokens[mention.start].characters, document.tokens[mention.end - 1].characters
    return (first[0], last[1]) if first and last else None
