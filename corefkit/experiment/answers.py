"""One response to one document, the counts that it earns, and the test of a difference between such counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from numbers import Integral
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from corefkit.document import MENTION_TYPES, Annotated, Mention, Partition, places
from corefkit.experiment.kinds import Diagnosis
from corefkit.experiment.mention_types import mention_types
from corefkit.metrics import Scores, ace_value, ceaf, score, significance
from corefkit.metrics.counts import ratio
from corefkit.metrics.significance import Estimate, Statistic, share
from corefkit.protocol.reading import Memory, Reading
from corefkit.support.arrays import Floats
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError
from corefkit.syntax.anchors import is_prepared

COLUMNS = (*MENTION_TYPES, "ALL")
Entities = Sequence[Sequence[int]]


def types_of(annotated: Annotated, memory: Memory) -> list[str]:
    """The corpus's mention types, or else those that its trees or tags give; "" without any."""
    document = annotated.document
    if is_prepared(document):
        return [m.type for m in memory.mentions(document, Reading.of(document))]
    return mention_types(annotated)


@dataclass(eq=False)
class Key:
    """A document's true entities, as far as they are scored."""

    annotated: Annotated
    entities: Entities

    @cached_property
    def types(self) -> list[str]:
        return types_of(self.annotated, Memory())

    def count(self, mentions: Iterable[int]) -> Counter[str]:
        """How many of these mentions have each type, and how many there are in ALL."""
        types = self.types
        counts = Counter([types[m] if m < len(types) else "" for m in mentions])
        counts["ALL"] = counts.total()
        return counts

    @cached_property
    def counts(self) -> Counter[str]:
        return self.count(chain.from_iterable(self.entities))


@dataclass(eq=False)
class Answer:
    """A response, in the key's mention numbers. Those of the mentions that the key lacks come after."""

    split: Any
    seed: int
    key: Key
    entities: Entities
    given: Mapping[int, Mention] = field(default_factory=dict)  # as the response has them, if it has its own
    lacking: bool = False  # whether the response has no such document

    @staticmethod
    def of(split: Any, seed: int, key: Key, response: Partition, label: Any) -> "Answer":
        """From a response to the key's own document."""
        document = key.annotated.document
        same = response.over is None or response.over == places(document.mentions)
        if not same or sorted(m for entity in response for m in entity) != list(range(len(document.mentions))):
            raise CorefkitError(
                f"the response of {label!r} does not hold each mention of {document.name} once; "
                "`compare` takes one with other mentions as annotated documents"
            )
        return Answer(split, seed, key, response.entities)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.key.annotated.document.mentions, self.key.entities, self.given, self.entities)

    def mention(self, number: int) -> Mention:
        """As the response has it, or else as the key does."""
        return self.given.get(number) or self.key.annotated.document.mentions[number]

    @property
    def right(self) -> set[int]:
        """The mentions inside the best alignment."""
        aligned = ceaf.align(self.key.entities, self.entities)
        return {m for k, r in aligned for m in {*self.key.entities[k]}.intersection(self.entities[r])}

    @cached_property
    def scores(self) -> list[float]:
        return score(self.key.entities, self.entities).counts()

    @cached_property
    def counts(self) -> tuple[Counter[str], Counter[str]]:
        """By type: the mentions that are right, and all those of the response."""
        return self.key.count(self.right), self.key.count(chain.from_iterable(self.entities))


class Metric(NamedTuple):
    counts: Callable[[Answer], Sequence[float]]
    statistic: Statistic  # from the counts, summed over documents, to a fraction of 1


def f_of(counts: Any) -> Any:
    """From twice the mentions that are right, those of the key, and those of the response."""
    return ratio(counts[0], counts[1] + counts[2])


def metric_of(name: str, mention_type: str, weights: Mapping[str, float] | None) -> Metric | None:
    """None for a mention type under any metric but the paper's, since the others cannot be split up."""
    standard = ("mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll")
    check_names([name], (*standard, "ace_value_mention", "ace_value_level"), "metric")
    check_names([mention_type], COLUMNS, "mention type")

    def aligned(answer: Answer) -> Sequence[float]:
        right, answered = answer.counts
        return 2 * right[mention_type], answer.key.counts[mention_type], answered[mention_type]

    def earned(answer: Answer) -> Sequence[float]:
        key = answer.key
        value = ace_value(key.entities, answer.entities, key.types, key.annotated.entity_classes, weights)
        return value[:2] if name == "ace_value_mention" else value[2:]

    if name == "ceafm":
        return Metric(aligned, f_of)
    if mention_type != "ALL":
        return None
    figure = attrgetter(name if name == "conll" else f"{name}.f1")
    if name in standard:
        return Metric(attrgetter("scores"), lambda counts: figure(Scores.from_counts(counts)))
    return Metric(earned, share)


def tally(answers: Sequence[Answer], metric: Metric) -> Floats:
    """A row of counts for each document and seed."""
    rows = {key: row for row, key in enumerate(dict.fromkeys(answer.key for answer in answers))}
    seeds = {seed: place for place, seed in enumerate(dict.fromkeys(answer.seed for answer in answers))}
    each = np.array([metric.counts(answer) for answer in answers], float)
    counts = np.zeros((len(rows), len(seeds), each.shape[1]))
    np.add.at(counts, ([rows[a.key] for a in answers], [seeds[a.seed] for a in answers]), each)
    return counts


class Gain(NamedTuple):
    """A difference in points, its 95% interval, and the two-sided p. Under three documents the interval is ±100."""

    gain: float
    low: float
    high: float
    p: float


class Change(NamedTuple):
    """The counts of each document and seed under two systems."""

    before: Floats
    after: Floats
    statistic: Statistic
    documents: tuple[str, ...] = ()  # the `wording` of each

    def gain(self, comparisons: int = 1) -> Gain:
        """By how much the second system is ahead. `comparisons` is as in `Result.gains`."""
        return _gain(self._estimate(), comparisons)

    def exceeds(self, other: "Change", comparisons: int = 1) -> Gain:
        """By how much this gain is greater than another: paired on the same documents, unpaired if they share none.

        A document is known by its words, and not by its name.
        """
        mine, theirs = self._scored(), other._scored()
        if mine and theirs and mine.isdisjoint(theirs):
            return _gain(self._estimate().minus(other._estimate()), comparisons)
        other = other._in_order_of(self.documents)
        sides = [significance.by_seed(side) for side in (self.before, other.before, self.after, other.after)]
        if self.documents != other.documents or sides[0].shape[:2] != sides[1].shape[:2]:
            raise CorefkitError(
                "two gains can be compared only on the same documents, with as many seeds, or on wholly different ones"
            )
        before, after, cut = np.dstack(sides[:2]), np.dstack(sides[2:]), sides[0].shape[2]
        return Change(before, after, lambda n: self.statistic(n[:cut]) - other.statistic(n[cut:])).gain(comparisons)

    def _in_order_of(self, documents: tuple[str, ...]) -> "Change":
        """If these are its own documents."""
        if self.documents == documents or sorted(self.documents) != sorted(documents):
            return self
        rows = np.argsort(self.documents, kind="stable")[np.argsort(documents, kind="stable").argsort()]
        return Change(self.before[rows], self.after[rows], self.statistic, documents)

    def _estimate(self) -> Estimate:
        return significance.estimate(self.before, self.after, self.statistic)

    def _scored(self) -> set[str]:
        """The documents in which anything was counted."""
        return {wording for wording, counts in zip(self.documents, self.before, strict=False) if np.any(counts)}


def _gain(estimate: Estimate, comparisons: int) -> Gain:
    if not isinstance(comparisons, Integral) or comparisons < 1:
        raise CorefkitError(f"comparisons is {comparisons!r}, but must be a whole number from 1 up")
    difference, low, high, p = estimate.tested(comparisons)
    return Gain(100 * difference, 100 * low, 100 * high, p)
