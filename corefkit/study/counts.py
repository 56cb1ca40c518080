"""Pronouns and what c-commands them: the paper's Table 4, and what the model learned about binding."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np
import pandas as pd

from corefkit.document import Annotated
from corefkit.features import PAIR_FEATURES
from corefkit.features.binding import NP_count, S_count, VP_count, ccmd
from corefkit.features.candidates import candidates
from corefkit.prepare import anchor
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver
from corefkit.study.changes import scored_pairs
from corefkit.support.cache import cached
from corefkit.support.progress import progress
from corefkit.syntax.anchors import Anchored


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


def within_sentences(mentions: Sequence[Anchored]) -> Iterator[tuple[Anchored, Anchored]]:
    """Every two mentions that share a sentence, whether they are candidates or not."""
    for _, of_sentence in groupby(mentions, lambda m: m.sentence):
        yield from combinations(of_sentence, 2)


def count_pronouns(documents: Sequence[Annotated]) -> Pronouns:
    """The mentions, the pronouns, and the pairs in which a mention c-commands a pronoun: the paper's Table 4."""

    def count() -> Pronouns:
        mentions = pronouns = events = 0
        for annotated in documents:
            anchored = anchor(annotated.document)
            mentions += len(anchored)
            pronouns += sum(m.type == "PRO" for m in anchored)
            events += sum(ccmd(m1, m2) for m1, m2 in within_sentences(anchored))
        return Pronouns(mentions, pronouns, events)

    return cached(["pronouns", [a.document.digest for a in documents]], count)


def binding_features(model: Resolver) -> int:
    """How many values of conjunctions with a binding feature the cut-off has left."""
    return int((model.weights().group == "binding").sum())


def binding_pairs(documents: Sequence[Annotated], resolver: MaxentResolver) -> pd.DataFrame:
    """Each candidate pair with `ccmd` that agrees in person, number and gender, along the key's path.

    Unlike in `Resolver.pairs`, the probability includes the features of the whole entity. A row holds the kind of
    pronoun, the path counts, that probability, and the key's answer; then the roles of the two mentions, whether they
    have the same words, and the lemma of the word that the pronoun modifies.
    """
    rows = []
    for annotated in progress(documents, "binding", len(documents)):
        mentions, key = resolver.mentions(annotated.document), annotated.entities.labels()
        pairs = candidates(mentions, resolver.window)
        near = pairs.take(pairs.in_one_sentence)
        bound = {(i, j) for i, j in zip(near.first, near.second, strict=True) if ccmd(mentions[i], mentions[j])}
        if not bound:
            continue
        pairs, table = scored_pairs(resolver, pairs, [j for _, j in bound], annotated.entities)
        agreement = PAIR_FEATURES["attributes"]["agreement"](pairs)
        scores = resolver.model_.scores(table)
        for row in np.flatnonzero(pairs.in_one_sentence):
            m1, m2 = mentions[pairs.first[row]], mentions[pairs.second[row]]
            if (m1.id, m2.id) in bound and agreement.values[agreement.codes[row] - 1] == "agree":
                kind = "reflexive" if m2.reflexive else "possessive" if m2.possessive else "plain"
                counts = [count(m1, m2) for count in (NP_count, VP_count, S_count)]
                verb = "" if m2.h is None else m2.parse.tokens[m2.h].lemma or m2.governor
                link = 1 / (1 + np.exp(-scores[row])), key[m1.id] == key[m2.id]
                rows.append((kind, *counts, *link, m1.role, m2.role, m1.text == m2.text, verb))
    columns = ["pronoun", "NP_count", "VP_count", "S_count", "model", "key", "role1", "role2", "repeated", "governor"]
    return pd.DataFrame(rows, columns=columns)
