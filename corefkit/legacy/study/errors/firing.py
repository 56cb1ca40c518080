"""What the syntactic features see in a corpus."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from corefkit.document import Annotated, Document
from corefkit.features import PAIR_FEATURES, SYNTACTIC
from corefkit.languages import general, profile_for
from corefkit.languages.profile import Profile
from corefkit.resolver import MaxentResolver
from corefkit.study import counts
from corefkit.syntax.phrases import to_phrases
from corefkit.systems import make_system

FEATURES = [name for group in SYNTACTIC for name in PAIR_FEATURES[group]]


def _in_one_sentence(documents: Sequence[Annotated | Document]) -> pd.DataFrame:
    return make_system("base+synt").pairs(documents).query("sentences == '0'")


def binding_pairs(documents: Sequence[Annotated], resolver: MaxentResolver) -> pd.DataFrame:
    return counts.binding_pairs(documents, resolver).loc[:, :"key"]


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
