"""Results as numerators and denominators, which are summed over documents before they are divided.

The formulas have no branches, so that they also work on NumPy arrays of counts.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

METRICS = {"muc": "MUC", "bcub": "B-cubed", "ceafm": "CEAF-m", "ceafe": "CEAF-e", "blanc": "BLANC", "lea": "LEA"}
"""Those of `Scores` that judge entities, with their usual names."""


def ratio(numerator: float, denominator: float) -> float:
    """0/0 is 0, as in the reference scorer."""
    return numerator / (denominator + (denominator == 0))


class Score(NamedTuple):
    recall_numerator: float
    recall_denominator: float
    precision_numerator: float
    precision_denominator: float

    @property
    def recall(self) -> float:
        return ratio(self.recall_numerator, self.recall_denominator)

    @property
    def precision(self) -> float:
        return ratio(self.precision_numerator, self.precision_denominator)

    @property
    def f1(self) -> float:
        return ratio(2 * self.recall * self.precision, self.recall + self.precision)


class Blanc(NamedTuple):
    """The mean of the scores for two kinds of link. A kind that the key lacks is left out."""

    coreference: Score
    non_coreference: Score

    @property
    def recall(self) -> float:
        return self._mean(self.coreference.recall, self.non_coreference.recall)

    @property
    def precision(self) -> float:
        return self._mean(self.coreference.precision, self.non_coreference.precision)

    @property
    def f1(self) -> float:
        return self._mean(self.coreference.f1, self.non_coreference.f1)

    def _mean(self, first: float, second: float) -> float:
        has_first, has_second = (1.0 * (links.recall_denominator > 0) for links in self)
        return ratio(has_first * first + has_second * second, has_first + has_second)


class Scores(NamedTuple):
    """Every metric, for one document or for a corpus."""

    mentions: Score  # how well the mentions were found, whatever their entities
    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Blanc
    lea: Score

    @property
    def conll(self) -> float:
        """The CoNLL average: the mean F1 of MUC, B-cubed and CEAF-e."""
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def counts(self) -> list[float]:
        """All numerators and denominators in a row."""
        scores = (self.mentions, self.muc, self.bcub, self.ceafm, self.ceafe, *self.blanc, self.lea)
        return [count for score in scores for count in score]

    @classmethod
    def from_counts(cls, counts: Sequence[float]) -> "Scores":
        mentions, muc, bcub, ceafm, ceafe, links, non_links, lea = (Score(*counts[i : i + 4]) for i in range(0, 32, 4))
        return cls(mentions, muc, bcub, ceafm, ceafe, Blanc(links, non_links), lea)

    @classmethod
    def total(cls, documents: Iterable["Scores"]) -> "Scores":
        return cls.from_counts(column_sums([[0] * 32, *(document.counts() for document in documents)]))


def column_sums(rows: Iterable[Sequence[float]]) -> list[float]:
    """Exact, so that the order of the rows cannot show. Whole numbers stay whole."""
    columns = zip(*rows, strict=True)
    return [sum(column) if all(isinstance(count, int) for count in column) else fsum(column) for column in columns]
