"""The two rules of a plain-text model: the leanings, which add to the ranker's weights, and the look-ahead.

These cues are nearly always right in a simple text. But a corpus has too few cases of some, and too many wrong trees
and repairs among the others, for training to give them their due. The amounts are in log odds, and other evidence can
outweigh each. They are not learned: they were set by hand on example texts. A model file holds each leaning within a
weight, and this table tells the two apart again, so its amounts must not change.
"""

from collections.abc import Mapping
from fnmatch import fnmatchcase

import numpy as np

from corefkit.beyond.shortlist import Shortlist
from corefkit.features.index import Index
from corefkit.support.arrays import Bools, Floats

Leanings = Mapping[str, Mapping[str, float]]
LEANINGS: Leanings = {
    "coarguments & reflexive2": {"* & True": 2.0, "object & False": -2.0, "subject again & False": -1.0},
    "coarguments & predicate2": {"object & be": 2.0, "object & become": 2.0, "subject again & be": 1.0},
    "principle_c": {"in a lower clause": -2.0},
    "fit & paradigm2": {"other sex & *": -2.0, "clash & 3*": -1.5, "possible & 3pl": -1.5, "*group & 3pl": 1.5},
    "deixis": {"the other": 2.0, "perhaps the other": 1.0, "someone else": -1.5, "each another": -1.5},
    "novel & sort1 & sort2": {"True & person sg & person sg": -1.0},
    "renamed & type2": {"name & *": -1.5},
    "renamed & definiteness2 & slot2": {"name & indefinite & *": -1.5, "noun & indefinite & *": -1.5},
    "rival_subjects & fit & type1 & type2": {"[1-4]* & same sex & * & PRO": -2.5},
    "is_a & bare_noun": {"m1 is an m2 & True": 2.0},
    "bare_noun & sort1 & sort2 & type1": {f"True & name sg & {sort} sg & NAM": 2.0 for sort in ("group", "place")},
}
"""For a conjunction, patterns of its values."""
AGAINST_OBJECT = 8.0  # the look-ahead: taken from a row that `has_own_object`
COPULAS = ("be", "become", "remain")


def amounts(index: Index, leanings: Leanings = LEANINGS) -> Floats:
    """What the leanings add to each weight."""
    added = np.zeros(len(index))
    for conjunction, numbers in index.numbers.items():
        for pattern, amount in leanings.get(" & ".join(conjunction), {}).items():
            added[numbers] += [amount * fnmatchcase(" & ".join(v), pattern) for v in index.values_of(conjunction)]
    return added


def has_own_object(rows: Shortlist) -> Bools:
    """m is a pronoun, and its verb's object is a name in e. In "She avoids Bo", that shows only after "She"."""
    objects = np.full(rows.size, -1)
    for m in rows.pairs.mentions:
        named = m.type == "NAM" and m.slot.startswith("VP") and m.predicate not in COPULAS
        if named and m.subject >= 0 and rows.pairs.mentions[m.subject].person == "3":
            objects[m.subject] = rows.labels[m.id]
    return np.asarray(objects[rows.mention] == rows.entity)
