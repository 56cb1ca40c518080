"""What the syntactic features see in a corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from corefkit.document import Annotated, Document
from corefkit.features import PAIR_FEATURES, SYNTACTIC
from corefkit.features.binding import NP_count, S_count, VP_count, ccmd
from corefkit.features.candidates import candidates
from corefkit.languages import general, profile_for
from corefkit.languages.profile import Profile
from corefkit.progress import progress
from corefkit.resolver import MaxentResolver
from corefkit.study.changes import scored_pairs
from corefkit.syntax.phrases import to_phrases
from corefkit.systems import make_system

FEATURES = [name for group in SYNTACTIC for name in PAIR_FEATURES[group]]


def _in_one_sentence(documents: Sequence[Annotated | Document]) -> pd.DataFrame:
    return make_system("base+synt", groups=("distance", *SYNTACTIC)).pairs(documents).query("sentences == '0'")


def firings(documents: Sequence[Annotated]) -> pd.DataFrame:
    """For how many candidate pairs each feature fires, and the percentage of them that corefer."""
    pairs = _in_one_sentence(documents)
    rows = {"any pair in one sentence": pairs, **{name: pairs[pairs[name].notna()] for name in FEATURES}}
    rows |= {f"appos = {kind}": pairs[pairs.appos == kind] for kind in ("appositive", "coordinated")}
    return pd.DataFrame([(len(p), 100 * p.corefer.mean()) for p in rows.values()], list(rows), ["pairs", "corefer, %"])


def _converted(annotated: Annotated, profile: Profile) -> Document:
    both = zip(annotated.document.sentences, annotated.dependencies or (), strict=True)
    sentences = tuple(s._replace(tree=to_phrases(s.tokens, arcs, profile)) for s, arcs in both)
    return replace(annotated.document, sentences=sentences)


def conversion_agreement(documents: Sequence[Annotated]) -> pd.DataFrame | None:
    """How well each feature from converted dependencies agrees with that from the phrase trees, as an F in percent.

    None if no document has dependencies and also trees from another source.
    """
    both = {}
    for a in (a for a in documents if a.dependencies):
        converted = _converted(a, profile_for(a.document.language))
        if a.document not in (converted, _converted(a, general.PROFILE)):  # else its trees came from these arcs
            both[a.document.name] = a.document, converted
    if not both:
        return None
    ours, theirs = (
        _in_one_sentence(side).set_index(["document", "m1", "m2"])[FEATURES]
        for side in zip(*both.values(), strict=True)
    )
    same = ours.astype(object).eq(theirs.astype(object)).sum()
    frame = pd.DataFrame({"phrase trees": ours.count(), "dependencies": theirs.count(), "both, same value": same})
    return frame.assign(**{"agreement, F": 200 * same / (ours.count() + theirs.count())})


def binding_pairs(documents: Sequence[Annotated], resolver: MaxentResolver) -> pd.DataFrame:
    """Each candidate pair with `ccmd` that agrees in person, number and gender, along the key's path.

    A row holds the kind of pronoun, the path counts, the model's probability of a link, and the key's answer.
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
                rows.append((kind, *counts, 1 / (1 + np.exp(-scores[row])), key[m1.id] == key[m2.id]))
    return pd.DataFrame(rows, columns=["pronoun", "NP_count", "VP_count", "S_count", "model", "key"])
