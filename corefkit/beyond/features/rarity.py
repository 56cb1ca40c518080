"""How rare the words are. That is learned from the training data, so two fits cannot share these features."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from corefkit.beyond.discourse import Situated
from corefkit.document import Document
from corefkit.features.columns import Column, binned
from corefkit.features.pairs import Pairs
from corefkit.languages import profile_of

STEM = 5  # letters
COMMON = 0.25  # a word in this share of the documents says nothing of a sentence's topic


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


def rarest_shared(lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """In what percentage of documents the rarest word occurs that the two share, their heads aside: "Baltic" for "the
    Baltic coast" and "a Baltic port".
    """
    nominal, words = pairs.nominal, pairs.each(lambda m: m.content - {m.head_word})
    rarest_first = pairs.each(lambda m: tuple(sorted(words[m.id], key=lexicon.frequency)))[nominal.first]
    others = words[nominal.second]
    rows = ~np.fromiter(map(frozenset.isdisjoint, words[nominal.first], others), bool, len(nominal))
    rarest = (next(filter(both.__contains__, own)) for own, both in zip(rarest_first[rows], others[rows], strict=True))
    percent = np.array([100 * lexicon.frequency(word) for word in rarest], int)
    return binned(percent, (0, 2, 8, 24)).spread(rows).spread(pairs.without_pronouns)


def rarity(side: int, lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """In what percentage of the training documents the head word occurs: many for "people", few for "lighthouse"."""
    return binned(pairs.both(lambda m: 100 * lexicon.frequency(m.head_word))[side], (0, 1, 3, 8, 20, 50))


def topic(lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """How many uncommon stems the two sentences share: 1 for "The volcano smoked" and "Volcanoes sleep"."""
    stems = {
        sentence: {word[:STEM] for word in parse.folded if lexicon.frequency(word) < COMMON}
        for sentence, parse in {m.sentence: m.parse for m in pairs.mentions}.items()
    }
    apart, count = ~pairs.in_one_sentence, max(stems, default=0) + 1
    first, second = pairs.both(lambda m: m.sentence, np.int64)
    distinct, rows = np.unique((first * count + second)[apart], return_inverse=True)
    shared = np.array([len(stems[both // count] & stems[both % count]) for both in distinct.tolist()], int)
    return binned(shared[rows], (0, 1, 2, 3, 5)).spread(apart)


LEARNED: dict[str, Callable[[Lexicon, Pairs[Situated]], Column]] = {
    "rarity1": partial(rarity, 0),
    "rarity2": partial(rarity, 1),
    "rarest_shared": rarest_shared,
    "topic": topic,
}
