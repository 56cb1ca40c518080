"""The score of a new entity, for plain text. Below 0, it makes the system link where it is less than half sure."""

from collections.abc import Sequence

import numpy as np

from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Partition, chains
from corefkit.metrics import Scores, score
from corefkit.support.arrays import Floats

TRIED = (0.0, -0.4, -0.8, -1.2, -1.6)
NEAR = 0.003  # a mention with wrong edges counts as right here, which flatters bold linking


def curve(shortlist: Shortlist, key: Partition) -> Floats:
    """One held-out document's counts under each penalty, without singletons."""
    responses = (Partition.from_labels(shortlist.choose(shortlist.score - penalty).tolist()) for penalty in TRIED)
    return np.array([score(chains(key), chains(response)).counts() for response in responses])


def best(curves: Sequence[Floats]) -> float:
    """The mildest penalty whose CoNLL average is near the highest; 0 without any document."""
    averages = [Scores.from_counts(counts).conll for counts in np.sum(curves, axis=0)] if curves else [0.0]
    return next(penalty for penalty, own in zip(TRIED, averages, strict=True) if own >= max(averages) - NEAR)
