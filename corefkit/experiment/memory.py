"""What an experiment remembers: each document's pairs with their features, and each fit."""

import hashlib
import json
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self, cast
from weakref import finalize

from corefkit.corpora import Corpus
from corefkit.document import Document
from corefkit.features import FEATURES
from corefkit.features.candidates import WINDOW
from corefkit.features.conjunctions import Conjunction
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent
from corefkit.protocol.reading import KnownColumns, Memory, Reading, Value
from corefkit.support import source
from corefkit.support.cache import cached
from corefkit.support.progress import progress
from corefkit.syntax.anchors import Anchored
from corefkit.training.events import Triples
from corefkit.training.fitting import Training


class Known(NamedTuple):
    """Of one document."""

    objects: dict[Hashable, Any]
    columns: dict[tuple[Reading, int], KnownColumns]


_KNOWN: dict[int, Known] = {}  # by the document's identity


def _known(document: Document) -> Known:
    """It stays for the next experiment, as long as the document does."""
    if id(document) not in _KNOWN:
        finalize(document, _KNOWN.pop, id(document), None)
    return _KNOWN.setdefault(id(document), Known({}, {}))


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


class Extracted(Memory):
    """What has been extracted from the documents of one corpus, which are known by their digests."""

    remembers = True

    def __init__(self, corpus: Corpus) -> None:
        parts = [[a.document for a in part] for part in (corpus.test, corpus.devtest, corpus.train)]
        self._part_of = {document.digest: part for part in parts for document in part}
        patched = source.change()
        known = {document.digest: Known({}, {}) if patched else _known(document) for document in chain(*parts)}
        self._objects = {digest: each.objects for digest, each in known.items()}
        self._columns = {digest: each.columns for digest, each in known.items()}

    @staticmethod
    def link_model(training: Training, triples: Sequence[Triples]) -> Maxent:
        """A fit is known by its settings and by the very events that it reads, whichever system asks for it."""
        if training.classifier is not None:
            return training.link_model(triples)
        settings = [float(training.cutoff), float(training.prior), training.seed, training.passes]
        entry = ["link model", settings, _digest(triples, training.conjunctions)]
        return cached(entry, lambda: training.link_model(triples))

    def __getstate__(self) -> dict[str, Any]:
        """A worker gets the columns alone. It rebuilds the mentions faster than it would unpickle them."""
        return {"_part_of": {}, "_objects": {}, "_columns": self._columns}

    def recall(self, document: Document, what: Hashable, compute: Callable[[], Value]) -> Value:
        known = self._objects.get(document.digest, {})
        if what not in known:
            known[what] = compute()
        return cast(Value, known[what])

    def columns(self, document: Document, reading: Reading, window: int) -> KnownColumns:
        return self._columns.get(document.digest, {}).setdefault((reading, window), {})

    def pairs(self, document: Document, reading: Reading, window: int = WINDOW) -> Pairs[Anchored]:
        part = self._part_of.get(document.digest)
        if part and (reading, window) not in self._columns[document.digest]:
            self._load(part, reading, window)
        return super().pairs(document, reading, window)

    def _load(self, documents: Sequence[Document], reading: Reading, window: int) -> None:
        """The pairs come from the cache with the paper's features, for a whole part of the corpus at once."""

        def extract(document: Document) -> tuple[Pairs[Anchored], KnownColumns]:
            pairs = self.candidates(document, reading, window)
            columns: KnownColumns = {name: feature(pairs) for name, feature in FEATURES.items()}
            return self.candidates(document, reading, window), columns

        entry = ["features", [document.digest for document in documents], reading, window, list(FEATURES)]
        found = cached(entry, lambda: list(map(extract, progress(documents, "features", len(documents)))))
        for document, (pairs, columns) in zip(documents, found, strict=True):
            self._objects[document.digest].setdefault(reading, pairs.mentions)
            self._objects[document.digest].setdefault((reading, window), pairs)
            self._columns[document.digest].setdefault((reading, window), columns)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """A user's features are forgotten, since they may read a variable that changes."""
        for table in chain.from_iterable(tables.values() for tables in self._columns.values()):
            for function in list(filter(callable, table)):
                del table[function]
