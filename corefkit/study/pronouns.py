"""The paper's Table 4, and a direct test of its explanation for Chinese."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from corefkit.document import Annotated, Partition
from corefkit.features import GROUP_OF
from corefkit.features.binding import ccmd
from corefkit.prepare import anchor
from corefkit.study.gains import maxent
from corefkit.study.paper import PAPER
from corefkit.study.results import Result
from corefkit.study.runs import Study, fit

CHINESE_SHARE = PAPER["training"]["zh"]["pronouns"] / PAPER["training"]["zh"]["mentions"]


class Pronouns(NamedTuple):
    mentions: int
    pronouns: int
    events: int  # triples (e, m1, m2) with `ccmd`, before any sampling or cut-off

    @property
    def share(self) -> float:
        return self.pronouns / max(self.mentions, 1)

    @property
    def per_pronoun(self) -> float:
        return self.events / max(self.pronouns, 1)


def count(documents: Sequence[Annotated]) -> Pronouns:
    mentions = pronouns = events = 0
    for annotated in documents:
        anchored = anchor(annotated.document)
        mentions += len(anchored)
        pronouns += sum(m.type == "PRO" for m in anchored)
        for _, of_sentence in groupby(anchored, lambda m: m.sentence):
            events += sum(ccmd(m1, m2) for m1, m2 in combinations(of_sentence, 2))
    return Pronouns(mentions, pronouns, events)


def in_training(study: Study) -> Pronouns:
    return study.cached("pronouns", lambda: count(study.split("train")))


def binding_features(study: Study) -> int:
    """How many conjunctions with a binding feature the cut-off leaves to `base+synt`."""
    values = maxent(study, "base+synt").model_.index.values
    return sum(len(seen) for names, seen in values.items() if any(GROUP_OF[name] == "binding" for name in names))


def thinned(study: Study, share: float = CHINESE_SHARE) -> list[Annotated]:
    """The training documents with pronoun mentions unmarked at random, until about `share` of the mentions are left."""
    counts = in_training(study)
    keep = share / (1 - share) * (counts.mentions - counts.pronouns) / max(counts.pronouns, 1)
    documents = []
    for annotated, types in zip(study.split("train"), study.types("train"), strict=True):
        document, labels = annotated.document, annotated.entities.labels()
        draws = np.random.default_rng([study.settings.get("seed", 0), zlib.crc32(document.name.encode())]).random(
            len(types)
        )
        kept = [m for m, type in enumerate(types) if type != "PRO" or draws[m] < keep]
        fewer = replace(document, mentions=tuple(document.mentions[m] for m in kept))
        documents.append(Annotated(fewer, Partition.from_labels(labels[m] for m in kept), source=annotated.source))
    return documents


def after_thinning(study: Study, system: str) -> Result:
    """The whole devtest, resolved by a system that was trained and tuned on the thinned documents."""

    def run() -> Result:
        resolver = fit(study.system(system), thinned(study))
        return study.score(resolver.predict([a.document for a in study.split("devtest")]))

    return study.cached(["thinned", system], run)


def when_thinned(study: Study) -> Pronouns:
    return study.cached("thinned pronouns", lambda: count(thinned(study)))
