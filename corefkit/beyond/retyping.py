"""Annotated documents as the bare text that a plain-text model learns from, and their keys on its parse."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from corefkit.document import Document, Mention, Partition
from corefkit.languages import profile_for, profile_of
from corefkit.syntax.anchors import Anchored, anchor
from corefkit.syntax.parser import with_parser
from corefkit.syntax.prose import parse_text, typed
from corefkit.tree import Span


def as_text(document: Document) -> tuple[str, list[Span]]:
    """An annotated document as someone would type it, and where each of its mentions then lies, in characters.

    A paragraph ends where the speaker changes, and after a sentence without a full stop, such as a heading.
    """
    text, places = typed(document.sentences, profile_for(document.language).separator)
    return text, _of_mentions(document, places)


def _of_mentions(document: Document, places: Sequence[Span]) -> list[Span]:
    """From the places of the words. An empty node gets one that no text has."""
    return [
        (places[m.start][0], places[m.end - 1][1]) if m.end > m.start else (-1, -id)
        for id, m in enumerate(document.mentions)
    ]


def characters(document: Document, span: Span) -> Span:
    """Where some words of a parsed text lie in it."""
    first, last = document.tokens[span[0]].characters, document.tokens[span[1] - 1].characters
    assert first and last
    return first[0], last[1]


def with_names(documents: Sequence[Document]) -> list[int]:
    """The places of those that are typed with their speakers' names: every second transcript, since users have both."""

    def is_transcript(document: Document) -> bool:
        speakers = [sentence.speaker for sentence in document.sentences if sentence.speaker]
        return len(set(speakers)) > 1 and 2 * len(speakers) > len(document.sentences)

    return [place for place, document in enumerate(documents) if is_transcript(document)][::2]


def retyped(document: Document, key: Partition, parser: str, named: bool) -> tuple[Document, dict[Span, Hashable]]:
    """The bare text as spaCy parses it, and the entity of each true mention whose edges are those of its words."""
    profile = with_parser(profile_for(document.language), parser)
    sentences = [s._replace(speaker=_as_name(s.speaker)) for s in document.sentences]
    text, places = typed(sentences, profile.separator, named)
    parsed = parse_text(text, document.name, profile, turns=named)
    edges = [characters(parsed, (word, word + 1)) for word in range(len(parsed.tokens))]
    starts, ends = ({edge[side]: word + side for word, edge in enumerate(edges)} for side in (0, 1))
    labelled = zip(_of_mentions(document, places), key.labels(), strict=True)
    true = {(starts[i], ends[j]): label for (i, j), label in labelled if i in starts and j in ends}
    return parsed, _speakers(parsed, true) | true


def _as_name(speaker: str) -> str:
    """A corpus writes "AnnLee" or "Ann_Lee"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", speaker)


def _speakers(parsed: Document, true: dict[Span, int]) -> dict[Span, Hashable]:
    """The name before each turn belongs to the entity that its speaker most often calls "I"."""
    called: dict[str, Counter[Hashable]] = defaultdict(Counter)
    names = {}
    for sentence, start in zip(parsed.sentences, parsed.sentence_starts, strict=False):
        words = [token.word for token in sentence.tokens]
        if sentence.speaker and words == [*sentence.speaker.split(), ":"]:
            names[start, start + len(words) - 1] = sentence.speaker
        for place, word in enumerate(map(profile_of(parsed).read, sentence.tokens), start):
            if (word.person, word.number) == ("1", "sg") and (place, place + 1) in true:
                called[sentence.speaker][true[place, place + 1]] += 1
    return {span: max(called[name], key=called[name].__getitem__, default=name) for span, name in names.items()}


def key_for(document: Document, true: dict[Span, Hashable]) -> Partition:
    """A mention with wrong edges takes the entity of a true one with its head; a spurious one stands alone."""
    found = {m.pieces[0] for m in document.mentions}
    missed = replace(document, mentions=tuple(Mention((span,)) for span in sorted(true.keys() - found)))
    by_head = {(m.sentence, m.head): true[m.start, m.end] for m in anchor(missed)}

    def label(m: Anchored) -> Hashable:
        return true[m.start, m.end] if (m.start, m.end) in true else by_head.pop((m.sentence, m.head), m)

    return Partition.from_labels(map(label, anchor(document)))
