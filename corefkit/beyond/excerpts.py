"""Short texts cut from long ones, to train on.

In a long document most links are easy because the entity has come up before, so a ranker never has to learn the link
that a short text hangs on: from "I" to the one who says it, or from a pronoun to the name after it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from corefkit.document import Document, Mention, Partition
from corefkit.syntax.anchors import anchor

SENTENCES = 3  # at most


class Example(NamedTuple):
    document: Document
    key: Partition
    source: str
    is_whole: bool = True  # and no excerpt


def _moved(mention: Mention, by: int) -> Mention:
    pieces = tuple((start - by, end - by) for start, end in mention.pieces)
    return mention._replace(pieces=pieces, head=mention.head and (mention.head[0] - by, mention.head[1] - by))


def excerpts(document: Document, key: Partition) -> Iterator[tuple[Document, Partition]]:
    """Runs of sentences that could stand alone, none sharing a sentence with another.

    A pronoun in one corefers with a name or a noun in it, and none of the third person comes a sentence too early.
    """
    mentions, labels, first = anchor(document), key.labels(), 0
    by_sentence: list[list[int]] = [[] for _ in document.sentences]
    for m in mentions:
        by_sentence[m.sentence].append(m.id)
    sizes = [len(entity) for entity in key]

    def stands_alone(ids: list[int]) -> bool:
        named = {labels[id]: mentions[id].sentence for id in reversed(ids) if mentions[id].type != "PRO"}
        pronouns = [mentions[id] for id in ids if mentions[id].person and sizes[labels[id]] > 1]
        loose = (m for m in pronouns if m.person == "3" and named.get(labels[m.id], inf) > m.sentence)
        return any(labels[m.id] in named for m in pronouns) and next(loose, None) is None

    while first < len(by_sentence):
        for end in range(min(first + SENTENCES, len(by_sentence)), first, -1):
            if stands_alone(ids := sum(by_sentence[first:end], [])):
                own = tuple(_moved(document.mentions[id], document.sentence_starts[first]) for id in ids)
                excerpt = replace(document, sentences=document.sentences[first:end], mentions=own)
                yield excerpt, Partition.from_labels(labels[id] for id in ids)
                first = end - 1
                break
        first += 1


def with_excerpts(whole: Sequence[Example]) -> list[Example]:
    """The documents and their excerpts, in the order that `Resolver.fit` would give them."""
    cut = [Example(*excerpt, e.source, is_whole=False) for e in whole for excerpt in excerpts(e.document, e.key)]
    return sorted([*whole, *cut], key=lambda e: (e.document.name, [token.word for token in e.document.tokens]))
