from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

import pandas as pd

from corefkit.document import MENTION_TYPES, Annotated, Partition
from corefkit.experiment.kinds import CONFLATED, Diagnosis
from corefkit.metrics.ceaf import shared
from corefkit.metrics.parts import KINDS, nearest
from corefkit.syntax.anchors import anchor

DISTANCES = {0: "same sentence", 1: "1 sentence", 2: "2-4 sentences", 5: "5-19 sentences", 20: "20+ sentences"}


def error_table(documents: Sequence[Annotated], responses: Sequence[Partition]) -> pd.DataFrame:
    """For each kind of error and each group: how many there are, and the points of F that mending them would gain.

    The index is (by, group), where `by` is "all", "mention type", "distance" or "source".
    """
    count: Counter[tuple[str, str, str]] = Counter()
    gain: Counter[tuple[str, str, str]] = Counter()
    for annotated, response in zip(documents, responses, strict=True):
        key, mentions = annotated.entities, anchor(annotated.document)
        groups = defaultdict(list)
        diagnosis = Diagnosis(annotated.document.mentions, key.entities, {}, response.entities)
        for error in diagnosis.errors:
            first = error.mentions[0]
            k, r = diagnosis.key[first], diagnosis.response[first]
            main = (diagnosis.owner[r], r) if error.kind == CONFLATED else (k, diagnosis.home[k])
            m = mentions[first]
            apart = abs(m.sentence - mentions[nearest(first, diagnosis.parts.mentions[main]) or 0].sentence)
            distance = list(DISTANCES.values())[bisect_right(list(DISTANCES), apart) - 1]
            sorts = {
                "all": "all",
                "mention type": m.type,
                "distance": distance,
                "source": annotated.source or "unknown",
            }
            for by, group in sorts.items():
                groups[by, group, error.kind.removesuffix(" entity")].append(error)
        right = shared(key, response)
        for place, found in groups.items():
            count[place] += len(found)
            gain[place] += shared(key, diagnosis.without(found)) - right
    total = sum(len(annotated.document.mentions) for annotated in documents) or 1
    index = [("all", "all"), *(("mention type", name) for name in MENTION_TYPES)]
    index += [("distance", name) for name in DISTANCES.values()]
    index += [("source", name) for name in sorted({annotated.source or "unknown" for annotated in documents})]
    columns = {kind: [count[*row, kind] for row in index] for kind in KINDS}
    gains = {f"gain, {kind}": [100 * gain[*row, kind] / total for row in index] for kind in KINDS}
    return pd.DataFrame({**columns, **gains}, pd.MultiIndex.from_tuples(index, names=["by", "group"]))
