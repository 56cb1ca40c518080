"""From the triples of the training documents to a link model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from corefkit.features.columns import concatenate
from corefkit.features.conjunctions import Conjunction
from corefkit.maxent import Maxent
from corefkit.support.arrays import Floats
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

    conjunctions: Sequence[Conjunction]
    cutoff: int
    prior: float
    seed: int
    passes: int | None
    classifier: Any

    def link_model(self, triples: Sequence[Triples]) -> Maxent:
        events = Events.of_all([t.events for t in triples])
        if self.classifier is not None:
            return Foreign(events, self.conjunctions, self.cutoff, self.classifier, self.seed)
        return Maxent.fit(*events, self.conjunctions, self.cutoff, self.prior, self.seed, self.passes)
