"""A document as `best` sees it: the paper's candidate pairs, the setting of each mention, and how rare words are."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.beyond.discourse import Setting, settings_of
from corefkit.document import Document
from corefkit.features.candidates import Bools, candidates
from corefkit.languages import profile_for
from corefkit.syntax.anchors import Anchored

Attribute = Callable[[Anchored, Setting], Hashable]


class Lexicon(NamedTuple):
    """In how many of the training documents each word occurs."""

    counts: Mapping[str, int]
    documents: int
    own: int = 0  # 1 while training: a document must not vouch for its own words, since a new one cannot

    @staticmethod
    def of(documents: Sequence[Document]) -> "Lexicon":
        fold = profile_for(documents[0].language).fold
        counts = Counter(word for document in documents for word in {fold(token.word) for token in document.tokens})
        return Lexicon(dict(sorted(counts.items())), len(documents))

    def frequency(self, word: str) -> float:
        return max(self.counts.get(word, 0) - self.own, 0) / max(self.documents - self.own, 1)


class Scene:
    def __init__(self, document: Document, mentions: Sequence[Anchored], lexicon: Lexicon) -> None:
        self.mentions, self.frequency = mentions, lexicon.frequency
        self.pairs, self.settings = candidates(mentions), settings_of(document, mentions)

    def each(self, attribute: Attribute, dtype: type = object) -> NDArray[Any]:
        """An attribute of every mention."""
        return np.fromiter(map(attribute, self.mentions, self.settings), dtype, len(self.mentions))

    def both(self, attribute: Attribute, dtype: type = np.int32) -> tuple[NDArray[Any], NDArray[Any]]:
        """An attribute of m1, and of m2, for every pair."""
        values = self.each(attribute, dtype)
        return values[self.pairs.first], values[self.pairs.second]

    def same(self, attribute: Attribute) -> Bools:
        return self.pairs.same(lambda m: attribute(m, self.settings[m.id]))
