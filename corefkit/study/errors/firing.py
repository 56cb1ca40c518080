"""What the syntactic features see in a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from corefkit.document import Annotated, Document
from corefkit.features import PAIR_FEATURES, SYNTACTIC
from corefkit.features.binding import NP_count, S_count, VP_count, ccmd
from corefkit.features.candidates import Pairs, candidates
from corefkit.languages import general, profile_for
from corefkit.languages.profile import Profile
from corefkit.progress import progress
from corefkit.resolver import MaxentResolver
from corefkit.study.errors.changes import scored_pairs
from corefkit.syntax.anchors import anchor
from corefkit.syntax.phrases import to_phrases

FEATURES = {name: feature for group in SYNTACTIC for name, feature in PAIR_FEATURES[group].items()}


def _values(pairs: Pairs) -> Iterator[tuple[str, list[str]]]:
    """Each syntactic feature with its value for each pair, which is empty where it does not fire."""
    for name, feature in FEATURES.items():
        column = feature(pairs)
        yield name, [column.values[code - 1] if code else "" for code in column.codes.tolist()]


def _in_one_sentence(document: Document) -> Pairs:
    pairs = candidates(anchor(document))
    return pairs.take(pairs.in_one_sentence)


def firings(documents: Sequence[Annotated]) -> pd.DataFrame:
    """For how many candidate pairs each feature fires, and the percentage of them that corefer."""
    fired: Counter[str] = Counter()
    linked: Counter[str] = Counter()
    for annotated in progress(documents, "counting", len(documents)):
        pairs, key = _in_one_sentence(annotated.document), np.array(annotated.entities.labels())
        values = dict(_values(pairs))
        rows = {"any pair in one sentence": np.ones(len(pairs), bool)}
        rows |= {name: np.array(column, str) != "" for name, column in values.items()}
        rows |= {f"appos = {kind}": np.array(values["appos"], str) == kind for kind in ("appositive", "coordinated")}
        for name, fires in rows.items():
            fired[name] += int(fires.sum())
            linked[name] += int((key[pairs.first] == key[pairs.second])[fires].sum())
    frame = pd.DataFrame({"pairs": pd.Series(fired)})
    return frame.assign(**{"corefer, %": 100 * pd.Series(linked) / frame.pairs})


def _converted(annotated: Annotated, profile: Profile) -> Document:
    both = zip(annotated.document.sentences, annotated.dependencies or (), strict=True)
    sentences = tuple(s._replace(tree=to_phrases(s.tokens, arcs, profile)) for s, arcs in both)
    return replace(annotated.document, sentences=sentences)


def conversion_agreement(documents: Sequence[Annotated]) -> pd.DataFrame | None:
    """How well each feature from converted dependencies agrees with that from the phrase trees, as an F in percent.

    None if no document has dependencies and also trees from another source.
    """
    counts = {name: np.zeros(3, int) for name in FEATURES}
    compared = False
    for annotated in progress([a for a in documents if a.dependencies], "converting", len(documents)):
        converted = _converted(annotated, profile_for(annotated.document.language))
        if annotated.document in (converted, _converted(annotated, general.PROFILE)):
            continue  # its trees came from these dependencies
        compared, pairs = True, _in_one_sentence(annotated.document)
        twins = Pairs(anchor(converted), pairs.first, pairs.second)
        for (name, ours), (_, theirs) in zip(_values(pairs), _values(twins), strict=True):
            same = sum(a == b != "" for a, b in zip(ours, theirs, strict=True))
            counts[name] += sum(map(bool, ours)), sum(map(bool, theirs)), same
    frame = pd.DataFrame(counts, ["phrase trees", "dependencies", "both, same value"]).T
    frame["agreement, F"] = 200 * frame["both, same value"] / (frame["phrase trees"] + frame["dependencies"])
    return frame if compared else None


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
