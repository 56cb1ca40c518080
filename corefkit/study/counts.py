"""What the paper's Table 4 counts in the training data."""

from collections.abc import Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from corefkit.cache import cached
from corefkit.document import Annotated
from corefkit.features.binding import ccmd
from corefkit.prepare import anchor
from corefkit.protocol import Resolver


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


def count_pronouns(documents: Sequence[Annotated]) -> Pronouns:
    def count() -> Pronouns:
        mentions = pronouns = events = 0
        for annotated in documents:
            anchored = anchor(annotated.document)
            mentions += len(anchored)
            pronouns += sum(m.type == "PRO" for m in anchored)
            for _, of_sentence in groupby(anchored, lambda m: m.sentence):
                events += sum(ccmd(m1, m2) for m1, m2 in combinations(of_sentence, 2))
        return Pronouns(mentions, pronouns, events)

    return cached(["pronouns", [a.document.digest for a in documents]], count)


def binding_features(model: Resolver) -> int:
    """How many values of conjunctions with a binding feature the cut-off has left."""
    return int((model.weights().group == "binding").sum())
