"""Which pairs (m1, m2) are scored at all: one rule for training and for search."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from corefkit.features.pairs import M, Pairs
from corefkit.syntax.anchors import Anchored

WINDOW = 50
"""A mention is paired with this many mentions of its entity type before it..."""
RECALLED = 5
"""...and, for each of its cues, with this many from before the window that share the cue."""


def cues(m: Anchored) -> list[Hashable]:
    """What brings a distant mention to mind: the same text, head, word of a name, or speaker's "I"."""
    if m.type == "PRO":
        return [(m.person, m.number, m.speaker)] if m.person in ("1", "2") else []
    names = [word for word in m.words[:4] if word[:1].isupper()] if m.type == "NAM" else []
    return [("text", m.text), m.lemma, *names]


def candidates(mentions: Sequence[M], window: int = WINDOW) -> Pairs[M]:
    """The candidate antecedents of each mention. Mentions of different entity types are never paired."""
    of_type: dict[str, list[int]] = defaultdict(list)
    recalled: dict[tuple[str, Hashable], list[int]] = defaultdict(list)
    first: list[int] = []
    counts = []
    for m in mentions:
        earlier = of_type[m.entity_type]
        chosen = earlier[-window:]
        if len(earlier) > window:
            leaving = mentions[earlier[-window - 1]]
            for cue in dict.fromkeys(cues(leaving)):
                recalled[m.entity_type, cue].append(leaving.id)
            chosen = sorted({id for cue in cues(m) for id in recalled[m.entity_type, cue][-RECALLED:]}) + chosen
        first += chosen
        counts.append(len(chosen))
        earlier.append(m.id)
    return Pairs(mentions, np.array(first, np.intp), np.repeat(np.arange(len(mentions)), counts))
