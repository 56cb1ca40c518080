"""The columns of a result's tables: a metric for each mention type, or for each value of a user's function."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from corefkit.document import ZERO
from corefkit.experiment.answers import COLUMNS, Answer, Counts, Key
from corefkit.experiment.mention_types import anchored
from corefkit.metrics import Scores, ace_value
from corefkit.metrics.counts import ratio
from corefkit.metrics.significance import Statistic, share
from corefkit.support.arrays import Floats
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError
from corefkit.syntax.anchors import Anchored

Weights = Mapping[str, float] | None
By = Callable[[Any], Any] | str
ANCHORED = [name for name in dir(Anchored) if not name.startswith("_")]
CAPTIONS = {  # as a paper's caption calls them
    "mentions": "F of finding mentions",
    "muc": "MUC F",
    "bcub": "B-cubed F",
    "ceafm": "Mention F (CEAF-m)",
    "ceafe": "CEAF-e F",
    "blanc": "BLANC",
    "lea": "LEA F",
    "conll": "The CoNLL average",
    "ace_value_mention": "Mention-weighted ACE-Value",
    "ace_value_level": "Level-weighted ACE-Value",
}


class Metric(NamedTuple):
    counts: Callable[[Answer], Sequence[float]]
    statistic: Statistic  # from the counts, summed over documents, to a fraction of 1

    def tally(self, answers: Sequence[Answer]) -> Floats:
        """A row of counts for each document and seed."""
        rows = {key: row for row, key in enumerate(dict.fromkeys(answer.key for answer in answers))}
        seeds = {seed: place for place, seed in enumerate(dict.fromkeys(answer.seed for answer in answers))}
        each = np.array([self.counts(answer) for answer in answers], float)
        counts = np.zeros((len(rows), len(seeds), each.shape[1]))
        np.add.at(counts, ([rows[a.key] for a in answers], [seeds[a.seed] for a in answers]), each)
        return counts

    def percent(self, answers: Sequence[Answer]) -> float:
        """Pooled over the documents, and averaged over the seeds."""
        return 100 * float(self.statistic(self.tally(answers).sum(axis=0).T).mean())


def f_of(counts: Any) -> Any:
    """From the mentions that are right, those of the key, and those of the response."""
    return ratio(2 * counts[0], counts[1] + counts[2])


def _f_for(counts: Callable[[Answer], Counts], group: Callable[[Counter[Any]], int]) -> Metric:
    """The paper's F for one group of mentions."""
    return Metric(lambda answer: list(map(group, counts(answer))), f_of)


def metric_of(name: str, mention_type: str, weights: Weights) -> Metric | None:
    """None for a mention type under any metric but the paper's, since the others cannot be split up."""
    check_names([name], CAPTIONS, "metric")
    check_names([mention_type], COLUMNS, "mention type")

    def earned(answer: Answer) -> Sequence[float]:
        key = answer.key
        value = ace_value(key.entities, answer.entities, key.types, key.annotated.entity_classes, weights)
        return value[:2] if name == "ace_value_mention" else value[2:]

    if name == "ceafm":
        return _f_for(attrgetter("by_type"), Counter.total if mention_type == "ALL" else itemgetter(mention_type))
    if mention_type != "ALL":
        return None
    if name.startswith("ace_value"):
        return Metric(earned, share)
    figure = attrgetter(name if name == "conll" else f"{name}.f1")
    return Metric(attrgetter("scores"), lambda counts: figure(Scores.from_counts(counts)))


class KeyMention:
    """A mention as a feature sees it, with the `document` and the `source` that it is in."""

    def __init__(self, key: Key, id: int, seen: Anchored | None) -> None:
        document, self._seen = key.annotated.document, seen
        self.document, self.source, self.type = document.name, key.annotated.source, key.types[id]
        if seen is None:
            mention = document.mentions[id]
            self.id, self.start, self.end, self.entity_type = id, mention.start, mention.end, mention.entity_type
            self.words = tuple(document.words(mention))
            self.text = " ".join(self.words).casefold() or ZERO

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in ANCHORED:
            check_names([name], sorted([*ANCHORED, "document", "source"]), "attribute of a mention called")
        if self._seen is None:
            raise CorefkitError(
                f"a mention's {name} needs a tree, and {self.document} has none; after `from corefkit.prepare import "
                'prepare`, pass the key through `prepare(key, "en")`'
            )
        return getattr(self._seen, name)


def _values(key: Key, by: Callable[[Any], Any]) -> dict[int, Any]:
    seen: Sequence[Anchored | None] = anchored(key.annotated) or [None] * len(key.types)
    values = {id: by(KeyMention(key, id, mention)) for id, mention in enumerate(seen)}
    try:
        set(values.values())
    except TypeError as error:
        raise CorefkitError(f"`by` must return a text, a number, a tuple of them or None ({error})") from None
    return {id: value for id, value in values.items() if value is not None and value == value}  # NaN is like None


def _in_order(values: Iterable[Any]) -> list[Any]:
    values = sorted(values, key=str)
    try:
        return sorted(values)
    except TypeError:  # texts beside numbers
        return values


class Columns(NamedTuple):
    """What a table is cut into: the mention types and ALL, or the values of `by`."""

    sizes: dict[Any, int]  # the number of the key's mentions in each
    metrics: Mapping[Any, Metric | None]  # None where there is nothing to score

    def mentions(self) -> "pd.Series[int]":
        return pd.Series(list(self.sizes.values()), pd.Index(list(self.sizes)), int, name="mentions")


def columns_of(keys: Sequence[Key], metric: str, weights: Weights, by: By | None) -> Columns:
    if by is None:
        sizes = Counter([key.types[m] for key in keys for entity in key.entities for m in entity])
        sizes["ALL"] = sizes.total()
        metrics = {type: metric_of(metric, type, weights) if sizes[type] or type == "ALL" else None for type in COLUMNS}
        return Columns({type: sizes[type] for type in COLUMNS}, metrics)
    if metric != "ceafm":
        raise CorefkitError(f"only the metric ceafm can be split with `by`, and not {metric}")
    function = attrgetter(by) if isinstance(by, str) else by
    if not callable(function):
        raise CorefkitError(f"by is {by!r}, but must be a function of a mention, as in by=lambda m: m.role")
    values = {key: _values(key, function) for key in keys}
    counts = cache(lambda answer: answer.count(values[answer.key]))
    sizes = Counter([values[key][m] for key in keys for entity in key.entities for m in entity if m in values[key]])
    metrics = {value: _f_for(counts, itemgetter(value)) for value in _in_order(sizes)}
    return Columns({value: sizes[value] for value in metrics}, metrics)
