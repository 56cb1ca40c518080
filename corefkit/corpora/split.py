"""The paper's chronological split (section 4.1)."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

from corefkit.document import Annotated


def by_date(annotated: Annotated) -> tuple[str, str]:
    return annotated.date, annotated.document.name


def last_quarter(
    documents: Iterable[Annotated], order: Callable[[Annotated], Any] = by_date
) -> tuple[list[Annotated], list[Annotated]]:
    """Train and devtest: within each source, the last 25% of the documents, rounded up, are the devtest."""
    sources: dict[str, list[Annotated]] = {}
    for annotated in documents:
        sources.setdefault(annotated.source, []).append(annotated)
    train: list[Annotated] = []
    devtest: list[Annotated] = []
    for source in sorted(sources):
        ordered = sorted(sources[source], key=order)
        cut = len(ordered) - ceil(len(ordered) / 4)
        train += ordered[:cut]
        devtest += ordered[cut:]
    return train, devtest
