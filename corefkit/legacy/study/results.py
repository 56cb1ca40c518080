"""The entity-constrained F of one system on one split, in total and by mention type, in percent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corefkit import experiment
from corefkit.document import MENTION_TYPES, Partition
from corefkit.experiment import answers
from corefkit.metrics import ceaf, significance
from corefkit.metrics.significance import Difference
from corefkit.support.arrays import Ints

COLUMNS = answers.COLUMNS


def in_points(difference: Difference) -> Difference:
    return Difference(100 * difference.difference, 100 * difference.low, 100 * difference.high, difference.p)


@dataclass(frozen=True)
class Result:
    """A row for each document and a column for each of `COLUMNS`. On true mentions, recall, precision and F agree."""

    right: Ints  # the mentions inside the one best alignment over all types
    total: Ints

    @staticmethod
    def of(keys: Sequence[Partition], responses: Sequence[Partition], types: Sequence[Sequence[str]]) -> "Result":
        right, total = np.zeros((2, len(keys), len(COLUMNS)), int)
        for row, (key, response, of_document) in enumerate(zip(keys, responses, types, strict=True)):
            columns = np.array([MENTION_TYPES.index(type) for type in of_document], int)
            np.add.at(total[row], columns, 1)
            np.add.at(right[row], columns, np.array(ceaf.matched(key, response), int))
        right[:, -1], total[:, -1] = right.sum(axis=1), total.sum(axis=1)
        return Result(right, total)

    @staticmethod
    def taken_from(result: experiment.Result, system: str) -> "Result":
        right, total, _ = np.stack([result.change(system, system, t).after[:, 0].T for t in COLUMNS], -1).astype(int)
        return Result(right // 2, total)

    def counts(self, mention_type: str = "ALL") -> Ints:
        """For each document: right, total."""
        column = COLUMNS.index(mention_type)
        return np.column_stack([self.right[:, column], self.total[:, column]])

    def mentions(self, mention_type: str = "ALL") -> int:
        return int(self.counts(mention_type)[:, 1].sum())

    def f(self, mention_type: str = "ALL") -> float:
        """NaN for a type that has no mentions."""
        right, total = self.counts(mention_type).sum(axis=0)
        return float(100 * right / total) if total else float("nan")

    def interval(self, mention_type: str = "ALL") -> tuple[float, float]:
        low, high = significance.interval(*self.counts(mention_type).T)
        return 100 * low, 100 * high

    def gain_over(self, other: "Result", mention_type: str = "ALL") -> Difference:
        right, total = self.counts(mention_type).T
        return in_points(significance.paired(other.counts(mention_type)[:, 0], right, total))
