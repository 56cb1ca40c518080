"""From the triples of the training documents to a link model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from threading import Lock
from typing import Any

import numpy as np

from corefkit.features import entity
from corefkit.features.columns import Table, concatenate, height
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index
from corefkit.maxent import Maxent
from corefkit.support.arrays import Floats
from corefkit.support.errors import CorefkitError
from corefkit.training.events import Events, Triples

TOGETHER = 30_000  # pairs
_FITTING = Lock()  # some solvers have one random generator a process, so two threads must take turns
SUREST = 1e-12  # a probability of 0 or 1 has no log odds


def pair_scores(model: Maxent, triples: Sequence[Triples]) -> Iterator[Floats]:
    """The scores of each document's pairs. Short documents are scored together, which takes half the time."""
    ends = np.cumsum([len(t.path.linked) for t in triples], dtype=int)
    for _, batch in groupby(range(len(triples)), lambda place: ends[place] // TOGETHER):
        places = list(batch)
        scores = model.scores(concatenate([triples[place].table for place in places]))
        yield from np.split(scores, np.cumsum([len(triples[place].path.linked) for place in places[:-1]], dtype=int))


@dataclass(frozen=True)
class Training:
    """The settings that the link model depends on. Another beam or start penalty needs no new fit."""

    conjunctions: Sequence[Conjunction]
    cutoff: int
    prior: float
    seed: int
    passes: int | None
    classifier: Any

    def link_model(self, triples: Sequence[Triples]) -> Maxent:
        events = Events.of_all([t.events for t in triples])
        if self.classifier is not None:
            return OtherClassifier(events, self.conjunctions, self.cutoff, self.classifier, self.seed)
        return Maxent.fit(*events, self.conjunctions, self.cutoff, self.prior, self.seed, self.passes)


def check_classifier(classifier: Any, entity_features: Sequence[object] = ()) -> None:
    if entity_features:
        raise CorefkitError("another classifier sees only the features of a pair; leave it out, or `entity_features`")
    if isinstance(classifier, type) or not (hasattr(classifier, "fit") and hasattr(classifier, "predict_proba")):
        raise CorefkitError(
            f"the classifier {classifier!r} must be an object with `fit` and `predict_proba`, "
            'such as SGDClassifier(loss="log_loss")'
        )


class OtherClassifier(Maxent):
    """Another classifier in the place of the maxent model. It sees the same events, and the features of a pair alone.

    Its `weights` are the classifier's coefficients if it is linear, and otherwise NaN.
    """

    def __init__(self, events: Events, conjunctions: Sequence[Conjunction], cutoff: int, classifier: Any, seed: int):
        from sklearn.base import clone

        index = Index.count(events.table, [c for c in conjunctions if c[0] not in entity.FEATURES], cutoff)
        self.classifier = clone(classifier, safe=False)
        settings = self.classifier.get_params() if hasattr(classifier, "get_params") else {}
        if unseeded := [name for name, value in settings.items() if name.endswith("random_state") and value is None]:
            self.classifier.set_params(**dict.fromkeys(unseeded, seed))
        check_classifier(self.classifier)
        try:
            with _FITTING:
                self.classifier.fit(index.matrix(events.table), events.linked)
        except TypeError as error:
            raise CorefkitError(f"a classifier must take a sparse matrix, and this one failed: {error}") from error
        weights = np.ravel(getattr(self.classifier, "coef_", []))
        linear = len(weights) == len(index)
        super().__init__(index, weights if linear else np.full(len(index), np.nan), 0.0)

    def scores(self, table: Table) -> Floats:
        if not height(table):
            return np.zeros(0)
        p = np.clip(self.classifier.predict_proba(self.index.matrix(table))[:, 1].astype(float), SUREST, 1 - SUREST)
        return np.asarray(np.log(p / (1 - p)))

    def contributions(self, table: Table) -> list[list[tuple[str, str, float]]]:
        """The coefficients that fire, if there are any, and what else the classifier adds to the log odds."""
        fired = [[c for c in row[1:] if not np.isnan(c[2])] for row in super().contributions(table)]
        name, scores = type(self.classifier).__name__, self.scores(table).tolist()
        return [[*row, (name, "", score - sum(c[2] for c in row))] for row, score in zip(fired, scores, strict=True)]
