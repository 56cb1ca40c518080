"""From the triples of the training documents to a link model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from corefkit.arrays import Floats, Ints
from corefkit.cache import cached
from corefkit.classifier import Foreign
from corefkit.events import Events, Triples
from corefkit.features import conjunctions_of
from corefkit.features.columns import PairFunction, concatenate
from corefkit.features.conjunctions import Conjunction
from corefkit.maxent import Maxent
from corefkit.metrics.ceaf import most_shared
from corefkit.search import BellTree
from corefkit.splitters import Split
from corefkit.tuning import LOG_ALPHAS

TOGETHER = 30_000  # pairs
ROUGH, FINE = 1.0, 1e-3  # the solver's tolerance in the first fit, and in the second


def _scores(model: Maxent, triples: Sequence[Triples]) -> Iterator[Floats]:
    """Those of each document's pairs. Short documents are scored together, which takes half the time."""
    ends = np.cumsum([len(t.path.linked) for t in triples], dtype=int)
    for _, batch in groupby(range(len(triples)), lambda place: ends[place] // TOGETHER):
        places = list(batch)
        scores = model.scores(concatenate([triples[place].table for place in places]))
        yield from np.split(scores, np.cumsum([len(triples[place].path.linked) for place in places[:-1]], dtype=int))


class Training(NamedTuple):
    """The settings that the link model depends on. Another beam or start penalty needs no new fit."""

    groups: Sequence[str]
    cutoff: int
    prior: float
    seed: int
    features: Sequence[PairFunction]
    classifier: Any
    passes: int | None

    def _cache_key(self, what: str, triples: Sequence[Triples]) -> list[object] | None:
        settings = sorted(self.groups), float(self.cutoff), float(self.prior), self.seed, self.passes
        return [what, settings, [t.identity for t in triples]] if all(t.identity for t in triples) else None

    def _fit(self, events: Events, conjunctions: Sequence[Conjunction], tol: float, passes: int | None) -> Maxent:
        return Maxent.fit(events.table, events.linked, conjunctions, self.cutoff, self.prior, self.seed, tol, passes)

    def events(self, triples: Sequence[Triples]) -> Events:
        """A rough fit on guessed events picks each entity's best member, and the wrong entities that look best.

        It reads the built-in features alone. A user's feature or classifier is thus judged on the same events as the
        system without it, and costs one fit and not two.
        """

        def choose() -> list[Ints]:
            guessed = Events.of_all([t.events() for t in triples])
            rough = self._fit(guessed, conjunctions_of(self.groups), ROUGH, self.passes and (self.passes + 1) // 2)
            return [t.sample(scores) for t, scores in zip(triples, _scores(rough, triples), strict=True)]

        if not conjunctions_of(self.groups):
            return Events.of_all([t.events() for t in triples])
        samples = cached(self._cache_key("events", triples), choose)
        return Events.of_all([t.at(rows) for t, rows in zip(triples, samples, strict=True)])

    def link_model(self, triples: Sequence[Triples]) -> Maxent:
        conjunctions = conjunctions_of(self.groups, self.features)
        if self.classifier is not None:
            return Foreign(self.events(triples), conjunctions, self.cutoff, self.classifier, self.seed)
        key = None if self.features else self._cache_key("link model", triples)
        return cached(key, lambda: self._fit(self.events(triples), conjunctions, FINE, self.passes))

    def fit_and_try(self, split: Split[Triples]) -> tuple[Maxent, Ints]:
        """A model, and the held-out mentions that greedy search gets right with it at each start penalty."""
        model, right = self.link_model(split.train), np.zeros(len(LOG_ALPHAS), int)
        for t, scores in zip(split.held_out, _scores(model, split.held_out), strict=True):
            tree = BellTree(t.path.links, scores, model.entity_odds)
            key, responses = t.path.key.labels(), [tuple(tree.greedy(log_alpha)) for log_alpha in LOG_ALPHAS]
            shared = {response: most_shared(Counter(zip(key, response, strict=True))) for response in set(responses)}
            right += [shared[response] for response in responses]
        return model, right
