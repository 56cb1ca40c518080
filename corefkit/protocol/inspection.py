"""What a model has learned and what it sees, as DataFrames. pandas is imported only when one is asked for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from corefkit.document import Document, Partition
from corefkit.features import SYNTACTIC, own
from corefkit.features.columns import Column, Table, concatenate, encode
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index
from corefkit.features.pairs import Pairs
from corefkit.support.arrays import Floats
from corefkit.support.errors import warn

if TYPE_CHECKING:
    import pandas as pd

FIXED = ["document", "m1", "m2", "text1", "text2", "probability", "corefer"]


class ScoredPairs(NamedTuple):
    """A document's candidate pairs, their features, and the probability of each link."""

    pairs: Pairs
    table: Table
    probability: Floats


def weight_frame(index: Index, weights: Floats, group_of: Mapping[str, str]) -> "pd.DataFrame":
    import pandas as pd

    def group(conjunction: Conjunction) -> str:
        groups = [group_of.get(name, own.GROUP) for name in conjunction]
        if own.GROUP in groups:
            return own.GROUP
        return next((group for group in groups if group in SYNTACTIC), groups[0])

    named = {conjunction: (" & ".join(conjunction), group(conjunction)) for conjunction in index.numbers}
    rows = [(named[names][0], " & ".join(values), named[names][1]) for names, values in index.features[1:]]
    counts = np.nan if index.counts is None else index.counts
    return pd.DataFrame(rows, columns=["feature", "value", "group"]).assign(weight=weights[1:], count=counts)


def warn_if_idle(
    features: Iterable[Callable[..., object]], tables: Sequence[Mapping[str, Column]], index: Index
) -> None:
    """Say which features the model could learn nothing from. `tables` are those of all its training pairs."""
    for name in (function.__name__ for function in features):
        values = {value for table in tables for value in table[name].values}
        if not values:
            warn(f"the feature {name} never fires: it gave None or False for every pair in the training data")
        elif len(values) == 1 and all(table[name].codes.all() for table in tables):
            warn(f"the feature {name} always has one value, {values.pop()}, so it tells no two pairs apart")
        elif (name,) in index.numbers and not index.numbers[name,]:
            warn(f"the feature {name} gets no weight: none of its values fires as often as the cut-off asks")


def pair_frame(
    scored: Iterable[ScoredPairs], documents: Sequence[Document], keys: Sequence[Partition]
) -> "pd.DataFrame":
    """`keys` is empty where they are not known."""
    import pandas as pd

    numbers, tables = [], []
    for place, (document, (pairs, table, probability)) in enumerate(zip(documents, scored, strict=True)):
        for taken in sorted(table.keys() & FIXED) if place == 0 else ():
            warn(f"`pairs` has a column {taken!r} of its own, so your feature of that name is in '{taken} (feature)'")
        table = {f"{name} (feature)" if name in FIXED else name: column for name, column in table.items()}
        texts = encode(" ".join(m.words) or m.text for m in pairs.mentions)
        name = encode([document.name]).take(np.zeros(len(pairs), int))
        tables.append({"document": name, "text1": texts.take(pairs.first), "text2": texts.take(pairs.second)} | table)
        numbers.append({"m1": pairs.first, "m2": pairs.second, "probability": probability})
        if keys:
            labels = np.array(keys[place].labels(), int)
            numbers[-1]["corefer"] = labels[pairs.first] == labels[pairs.second]
    if not tables:
        return pd.DataFrame(columns=FIXED[:-1])
    columns = {
        name: pd.Categorical.from_codes(codes.astype(np.int32) - 1, pd.Index(values, dtype=str))
        for name, (codes, values) in concatenate(tables).items()
    }
    figures = {name: np.concatenate([row[name] for row in numbers]) for name in numbers[0]}
    return pd.DataFrame(dict.fromkeys(["document", "m1", "m2"]) | columns | figures)
