"""What the `splits` argument of `evaluate` means."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from corefkit.corpora import Corpus
from corefkit.document import Annotated
from corefkit.errors import CorefkitError
from corefkit.settings import check_names
from corefkit.splitters import Split, each_held_out, hold_out, quarters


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
    return {number: Split(*([train[i] for i in side] for side in sides)) for number, sides in enumerate(found)}


def splits_of(corpus: Corpus, splits: Any) -> dict[Any, Split[Annotated]]:
    """Each split under its label."""
    found = _named(corpus, splits) if isinstance(splits, str) else _by_splitter(corpus.train, splits)
    if not found or not all(split.train and split.held_out for split in found.values()):
        raise CorefkitError(
            f"{corpus.name} has too few documents or sources for splits={splits!r}: "
            "each split needs some to train on and some to hold out"
        )
    return found
