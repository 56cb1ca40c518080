"""How often each feature fires, in a form that is stored and that any change to a feature disturbs."""

import zlib
from collections import Counter, defaultdict

import numpy as np

from corefkit.features import BASE, SYNTACTIC, conjunctions_of, pair_table
from corefkit.features.candidates import candidates
from corefkit.prepare import anchor
from corefkit.training.events import entity_table


def firing_counts(documents):
    """For each feature: the pairs in which it fires, its distinct values, and a checksum of the count of each value."""
    counts = defaultdict(Counter)
    for annotated in documents:
        pairs = candidates(anchor(annotated.document))
        table = pair_table(pairs, conjunctions_of(BASE + SYNTACTIC)) | entity_table(pairs, annotated.entities)
        for name, (codes, values) in table.items():
            times = np.bincount(codes, minlength=len(values) + 1)[1:].tolist()
            counts[name] += Counter(dict(zip(values, times, strict=True)))
    return {
        name: f"{seen.total()} pairs, {len(seen)} values, {zlib.crc32(ascii(sorted(seen.items())).encode()):08x}"
        for name, seen in sorted(counts.items())
    }
