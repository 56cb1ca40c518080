"""How rare each word is. It is learned from the training data, and so are the features that read it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corefkit.document import Document
from corefkit.languages import profile_of


class Lexicon(NamedTuple):
    """In how many of the training documents each word occurs."""

    counts: Mapping[str, int]
    documents: int
    own: int = 0  # 1 while training: a document must not vouch for its own words, since a new one cannot

    @staticmethod
    def of(documents: Sequence[Document]) -> "Lexicon":
        fold = profile_of(documents[0]).fold
        counts = Counter(word for document in documents for word in {fold(token.word) for token in document.tokens})
        return Lexicon(dict(sorted(counts.items())), len(documents))

    def frequency(self, word: str) -> float:
        return max(self.counts.get(word, 0) - self.own, 0) / max(self.documents - self.own, 1)
