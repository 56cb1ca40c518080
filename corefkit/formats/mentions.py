"""What the readers share: from mentions as a file lists them to a document and its entities."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from corefkit.document import Annotated, Document, Mention, Partition, Place, Sentence, place
from corefkit.support.errors import counted, warn

Item = TypeVar("Item", bound=Hashable)


def assemble(
    name: str, sentences: Sequence[Sentence], listed: Iterable[tuple[Mention, Hashable]], path: str | Path
) -> Annotated:
    """`listed` pairs each mention with its entity's id. Of a span that is listed twice, the first listing is kept."""
    listed, kept = list(listed), dict[Place, tuple[Mention, Hashable]]()
    for listing in listed:
        kept.setdefault(place(listing[0]), listing)
    mentions, entities = _ordered(kept.values())
    if repeated := len(listed) - len(kept):
        warn(f"{path}: document {name} lists {counted(repeated, 'span')} again; each span is kept once")
        entities = Partition(entities, as_listed=_ordered(listed))
    return Annotated(Document(name, tuple(sentences), mentions), entities, str(path))


def _ordered(listed: Iterable[tuple[Mention, Hashable]]) -> tuple[tuple[Mention, ...], Partition]:
    ordered = sorted(listed, key=lambda listing: listing[0].position())
    return tuple(mention for mention, _ in ordered), Partition.from_labels(entity for _, entity in ordered)


def with_repeats(annotated: Annotated) -> Annotated:
    """With every mention that its file lists. The CRAC scorer drops singletons and looks at heads before spans."""
    if not (listed := annotated.entities.as_listed):
        return annotated
    return replace(annotated, document=replace(annotated.document, mentions=listed[0]), entities=listed[1])


def connected(items: Iterable[Item], links: Iterable[tuple[Item, Item]]) -> dict[Item, Item]:
    """Entities from links between pairs: for each item, the one that stands for all that it is linked to.

    >>> connected("abc", ["ac"])
    {'a': 'a', 'b': 'b', 'c': 'a'}
    """
    from scipy.cluster.hierarchy import DisjointSet

    sets = DisjointSet(items)
    for one, other in links:
        sets.merge(one, other)
    return {item: sets[item] for item in sets}
