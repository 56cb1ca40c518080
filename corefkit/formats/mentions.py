"""What the readers share: from mentions as a file lists them to a document and its entities."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from corefkit.document import Annotated, Document, Mention, Partition, Place, Sentence, place
from corefkit.errors import warn


def assemble(
    name: str, sentences: Sequence[Sentence], listed: Iterable[tuple[Mention, Hashable]], path: str | Path
) -> Annotated:
    """`listed` pairs each mention with its entity's id. Of a span that is listed twice, the first listing is kept."""
    kept: dict[Place, tuple[Mention, Hashable]] = {}
    repeated = 0
    for listing in listed:
        repeated += kept.setdefault(place(listing[0]), listing) is not listing
    if repeated:
        warn(f"{path}: document {name} lists {counted(repeated, 'span')} again; each span is kept once")
    ordered = sorted(kept.values(), key=lambda listing: listing[0].position())
    document = Document(name, tuple(sentences), tuple(mention for mention, _ in ordered))
    return Annotated(document, Partition.from_labels(entity for _, entity in ordered), str(path))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
