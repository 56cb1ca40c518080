"""What an experiment remembers: each document's pairs with their features, and each fit."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

from corefkit.corpora import Corpus
from corefkit.document import Document
from corefkit.features import FEATURES
from corefkit.features.conjunctions import Conjunction
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent
from corefkit.protocol.reading import Columns, Memory, Reading, Value
from corefkit.support import source
from corefkit.support.cache import cached
from corefkit.support.progress import progress
from corefkit.syntax.anchors import Anchored
from corefkit.training.events import Triples
from corefkit.training.fitting import Training


def _digest(triples: Sequence[Triples], conjunctions: Sequence[Conjunction]) -> str:
    """Of all that a fit of these conjunctions reads of the documents."""
    names = sorted(set().union(*conjunctions))
    digest = hashlib.sha256(ascii(conjunctions).encode())
    for table, linked in (t.events for t in triples):
        columns = [table[name] for name in names]
        digest.update(json.dumps([len(linked), [column.values for column in columns]]).encode())
        for array in (linked, *(column.codes for column in columns)):
            digest.update(array.tobytes())
    return digest.hexdigest()


class CachedTraining(Training):
    """A fit is known by its settings and by the very events that it reads, whichever system asks for it."""

    def link_model(self, triples: Sequence[Triples]) -> Maxent:
        if self.classifier is not None:
            return super().link_model(triples)
        settings = [float(self.cutoff), float(self.prior), self.seed, self.passes]
        return cached(
            ["link model", settings, _digest(triples, self.conjunctions)], partial(super().link_model, triples)
        )


class Extracted(Memory):
    """What has been extracted from the documents of one corpus, which are known by their digests."""

    remembers = True
    training = CachedTraining

    def __init__(self) -> None:
        self._part_of: dict[str, list[Document]] = {}  # the training data, the devtest or the blind test
        self._objects: dict[str, dict[Hashable, Any]] = {}
        self._columns: dict[str, dict[tuple[Reading, int], Columns]] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A worker gets the columns alone. It rebuilds the mentions faster than it would unpickle them."""
        return {"_part_of": {}, "_objects": {}, "_columns": self._columns}

    def recall(self, document: Document, what: Hashable, compute: Callable[[], Value]) -> Value:
        known = self._objects.get(document.digest, {})
        if what not in known:
            known[what] = compute()
        return cast(Value, known[what])

    def columns(self, document: Document, reading: Reading, window: int) -> Columns:
        return self._columns.get(document.digest, {}).setdefault((reading, window), {})

    def pairs(self, document: Document, reading: Reading, window: int) -> Pairs[Anchored]:
        part = self._part_of.get(document.digest)
        if part and (reading, window) not in self._columns[document.digest]:
            self._load(part, reading, window)
        return super().pairs(document, reading, window)

    def _load(self, documents: Sequence[Document], reading: Reading, window: int) -> None:
        """The pairs come from the cache with the paper's features, for a whole part of the corpus at once."""

        def extract(document: Document) -> tuple[Pairs[Anchored], Columns]:
            pairs = self.candidates(document, reading, window)
            columns: Columns = {name: feature(pairs) for name, feature in FEATURES.items()}
            return self.candidates(document, reading, window), columns

        key = ["features", [document.digest for document in documents], reading, window, list(FEATURES)]
        found = cached(key, lambda: list(map(extract, progress(documents, "features", len(documents)))))
        for document, (pairs, columns) in zip(documents, found, strict=True):
            self._objects[document.digest].setdefault(reading, pairs.mentions)
            self._objects[document.digest].setdefault((reading, window), pairs)
            self._columns[document.digest].setdefault((reading, window), columns)

    def hold_only(self, corpus: Corpus) -> None:
        parts = [[a.document for a in part] for part in (corpus.test, corpus.devtest, corpus.train)]
        self._part_of = {document.digest: part for part in parts for document in part}
        self._objects = {digest: self._objects.get(digest, {}) for digest in self._part_of}
        self._columns = {digest: self._columns.get(digest, {}) for digest in self._part_of}

    def forget_own_features(self) -> None:
        for tables in self._columns.values():
            for table in tables.values():
                for function in list(filter(callable, table)):
                    del table[function]


@contextmanager
def memory_of(corpus: Corpus) -> Iterator[Memory]:
    """The corpus keeps it for the next experiment, but for a user's features: they may read a variable that changes."""
    memory, changed = corpus.kept.pop("features", None), source.change()
    if not isinstance(memory, Extracted) or changed:
        memory = Extracted()
    memory.hold_only(corpus)
    yield memory
    memory.forget_own_features()
    if not changed:
        corpus.kept["features"] = memory
