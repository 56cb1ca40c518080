"""What the `splits` argument of `evaluate` means."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from corefkit.corpora import Corpus
from corefkit.document import Annotated
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError, warn
from corefkit.support.splitters import Split, each_held_out, hold_out, quarters


def _names(documents: Sequence[Annotated]) -> list[str]:
    """Train and devtest may name their documents alike."""
    seen, names = Counter[str](), []
    for name in (a.document.name for a in documents):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _named(corpus: Corpus, name: str) -> dict[Any, Split[Annotated]]:
    train, pooled = list(corpus.train), [*corpus.train, *corpus.devtest]
    fixed = {
        "devtest": Split(train, list(corpus.devtest)),
        "test": Split(train, list(corpus.test)),
        "tuning": hold_out(train, quarters(train), 4),
    }
    parts: dict[str, Sequence[Hashable]] = {
        "quarters": quarters(pooled),
        "sources": [a.source for a in pooled],
        "documents": _names(pooled),
    }
    if name == "test" and not corpus.test:
        raise CorefkitError(f"{corpus.name} has no blind test; `load_corpus` takes one as `test`")
    check_names([name], [*fixed, *parts], "split")
    return {name: fixed[name]} if name in fixed else each_held_out(pooled, parts[name])


def _chosen(train: Sequence[Annotated], side: Any) -> list[Annotated]:
    """One side of a splitter's split: numbers in the training data, or a truth value for each document."""
    try:
        numbers = np.arange(len(train))[list(side)]
    except (IndexError, TypeError):
        raise CorefkitError(
            f"the splitter gave {side!r}, but must give numbers of training documents from 0 to {len(train) - 1}, "
            "or True or False for each of them"
        ) from None
    return [train[number] for number in numbers]


def _by_splitter(train: Sequence[Annotated], splitter: Any) -> dict[Any, Split[Annotated]]:
    """A document's source is its group and, for a stratified splitter, its class."""
    if not hasattr(splitter, "split") or isinstance(splitter, type):
        raise CorefkitError(f"splits is {splitter!r}, but must be a name or a scikit-learn splitter such as KFold(3)")
    sources = [a.source for a in train]
    routing = splitter.get_metadata_routing() if hasattr(splitter, "get_metadata_routing") else None
    groups = sources if routing is None or routing.consumes("split", ["groups"]) else None
    try:
        found = list(splitter.split(list(range(len(train))), sources, groups))
    except ValueError as error:
        raise CorefkitError(
            f"{len(train)} documents of {len(set(sources))} source(s) cannot be split so: {error}"
        ) from None
    return {number: Split(_chosen(train, fit), _chosen(train, held)) for number, (fit, held) in enumerate(found)}


def _without_copies(split: Split[Annotated]) -> Split[Annotated]:
    """Nothing that is scored is trained on. A document is known by its words, since a copy may have another name."""
    held_out = {a.document.wording: a.document.name for a in split.held_out}
    if copies := [a.document for a in split.train if a.document.wording in held_out]:
        warn(
            f"{len(copies)} document(s) are left out of training, as they have the words of one that is scored: "
            f"{copies[0].name} has those of {held_out[copies[0].wording]}"
        )
    return Split([a for a in split.train if a.document.wording not in held_out], split.held_out)


def splits_of(corpus: Corpus, splits: Any) -> dict[Any, Split[Annotated]]:
    """Each split under its label."""
    found = _named(corpus, splits) if isinstance(splits, str) else _by_splitter(corpus.train, splits)
    found = {label: _without_copies(split) for label, split in found.items()}
    if not found or not all(split.train and split.held_out for split in found.values()):
        raise CorefkitError(
            f"{corpus.name} has too few different documents or sources for splits={splits!r}: "
            "each split needs some to train on and some to hold out"
        )
    if not any(a.document.mentions for split in found.values() for a in split.held_out):
        raise CorefkitError(f"what splits={splits!r} holds out of {corpus.name} has no mention to score; choose more")
    return found
