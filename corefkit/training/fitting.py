"""From the triples of the training documents to a link model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from corefkit.features.columns import concatenate
from corefkit.features.conjunctions import Conjunction
from corefkit.maxent import Maxent
from corefkit.support.arrays import Floats, Ints
from corefkit.training.classifier import Foreign
from corefkit.training.events import Events, Triples

TOGETHER = 30_000  # pairs


def pair_scores(model: Maxent, triples: Sequence[Triples]) -> Iterator[Floats]:
    """Those of each document's pairs. Short documents are scored together, which takes half the time."""
    ends = np.cumsum([len(t.path.linked) for t in triples], dtype=int)
    for _, batch in groupby(range(len(triples)), lambda place: ends[place] // TOGETHER):
        places = list(batch)
        scores = model.scores(concatenate([triples[place].table for place in places]))
        yield from np.split(scores, np.cumsum([len(triples[place].path.linked) for place in places[:-1]], dtype=int))


@dataclass(frozen=True)
class Training:
    """The settings that the link model depends on. Another beam or start penalty needs no new fit."""

    built_in: Sequence[Conjunction]
    added: Sequence[Conjunction]  # a user's features and conjunctions
    cutoff: int
    prior: float
    seed: int
    passes: int | None
    classifier: Any

    def samples(self, triples: Sequence[Triples]) -> list[Ints]:
        """A rough fit on guessed events picks each entity's best member, and the wrong entities that look best.

        It reads the built-in conjunctions alone. What a user adds is thus judged on the same events as the system
        without it, and costs one fit and not two.
        """
        if not self.built_in:
            return [t.sample() for t in triples]
        # A sixth of the events would be quicker, but two seeds then disagree on twice as many mentions.
        guessed = Events.of_all([t.events() for t in triples])
        rough = Maxent.fit(*guessed, self.built_in, self.cutoff, self.prior, self.seed, self.passes, rough=True)
        return [t.sample(scores) for t, scores in zip(triples, pair_scores(rough, triples), strict=True)]

    def link_model(self, triples: Sequence[Triples]) -> Maxent:
        return self.fit(triples, self.samples(triples))

    def fit(self, triples: Sequence[Triples], samples: Sequence[Ints]) -> Maxent:
        events = Events.of_all([t.at(rows) for t, rows in zip(triples, samples, strict=True)])
        conjunctions = [*self.built_in, *self.added]
        if self.classifier is not None:
            return Foreign(events, conjunctions, self.cutoff, self.classifier, self.seed)
        return Maxent.fit(*events, conjunctions, self.cutoff, self.prior, self.seed, self.passes)
