"""Boosted trees that adjust the ranker's score of each entity on a shortlist, under the ranker's own likelihood."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from corefkit.beyond.evidence import Evidence
from corefkit.beyond.forest import BLOCK, Forest, bin_edges, to_bins
from corefkit.beyond.ranker import softmax, wanted
from corefkit.features.columns import Table, concatenate, height
from corefkit.features.conjunctions import Conjunction
from corefkit.maxent import Maxent
from corefkit.support.arrays import Bools, Floats, Ints
from corefkit.support.checks import bounded
from corefkit.support.errors import CorefkitError
from corefkit.support.progress import progress

ROUNDS = 3  # Newton steps; each fits trees to what is still wrong
TREES = {
    "max_iter": 50,
    "learning_rate": 0.05,
    "max_leaf_nodes": 24,
    "min_samples_leaf": 60,
    "l2_regularization": 30,
    "max_features": 0.3,
    "early_stopping": False,
}
FLATTEST = 0.03  # the least curvature that a row counts with, so that no sure mistake asks for an endless step
FEWEST_ROWS = 200
CATEGORIES = """
    kind1 kind2 entity_type2 tag1 tag2 definiteness1 definiteness2 gender1 person1 slot1 slot2 clauses1 nested1 shape2
    repeats1 repeats2 rarity1 rarity2 count1 count2 speaker participants quoted agreement tokens rivals nearer_agreeing
    nearer_heads match head_match overlap edit_distance same_first numerals names modifiers tails topic fit sort1 sort2
    nearer_fitting fitting rival_subjects is_a coarguments ahead reflexive2 person2 deixis preposed novel renamed
""".split()  # noqa: SIM905
"""Features of the pair (m', m) that the trees read too, each value as the rate at which it links."""


class ShortlistRows(NamedTuple):
    """The shortlists of one or more texts."""

    evidence: Evidence
    table: Table
    rank: Ints  # among the rows of its mention


def _side(conjunction: Conjunction, group_of: Mapping[str, str]) -> str:
    if all(name.endswith("2") and not name.startswith("same") for name in conjunction):
        return "m"
    if all(name.endswith("1") or name == "type2" for name in conjunction):
        return "m'"
    groups = {group_of.get(name, "lexical") for name in conjunction}
    return "syntax" if groups - {"distance", "lexical", "attributes"} else min(groups - {"attributes"} or groups)


def subtotals(ranker: Maxent, table: Table, group_of: Mapping[str, str]) -> Evidence:
    """The ranker's score of a pair, split by what its features read."""
    totals = {name: np.zeros(height(table)) for name in ("m", "m'", "syntax", "distance", "lexical", "attributes")}
    for conjunction, (rows, features) in zip(ranker.index.numbers, ranker.index.active(table), strict=True):
        totals[_side(conjunction, group_of)][rows] += ranker.weights[features]
    return {f"weights of {name}": total for name, total in totals.items()}


def _rates(table: Table, linked: Bools) -> dict[str, dict[str, float]]:
    rates = {}
    for name, (codes, values) in table.items():
        links, counts = (np.bincount(codes, weights, len(values) + 1)[1:] for weights in (linked, None))
        smoothed = ((links + 20 * linked.mean()) / (counts + 20)).round(3).tolist()
        rates[name] = {value: rate for value, rate, count in zip(values, smoothed, counts, strict=True) if count >= 20}
    return rates


def _matrix(rows: ShortlistRows, inputs: Sequence[str], rates: Mapping[str, Mapping[str, float]]) -> Floats:
    columns = dict(rows.evidence)
    for name, known in rates.items():
        codes, values = rows.table[name]
        columns[name] = np.array([-1.0, *(known.get(value, -1.0) for value in values)])[codes]
    if missing := [name for name in inputs if name not in columns]:
        raise CorefkitError(f"this release has no feature {missing[0]!r}; upgrade corefkit")
    # Rounded, so that the last bit of an exponential, which varies by processor, does not move a split.
    return np.array([columns[name] for name in inputs], float).round(5).T


def boost(bins: Ints, mention: Ints, scores: Floats, linked: Bools, seed: int) -> list[tuple[float, Any]]:
    """scikit-learn has no softmax over a mention's candidates, so each round is a weighted regression.

    A round gives the constant that its trees start from, which is the weighted mean, and the regressor.
    """
    from sklearn.ensemble import HistGradientBoostingRegressor
    from threadpoolctl import threadpool_limits

    models: list[tuple[float, Any]] = []
    with threadpool_limits(1):  # a sum over threads depends on their number
        for step in progress(range(ROUNDS), "reranker", ROUNDS):
            if models:  # in blocks, since each tree reads all the rows again
                blocks = (bins[start : start + BLOCK] for start in range(0, len(bins), BLOCK))
                scores = scores + np.concatenate([models[-1][1].predict(block) for block in blocks])
            probability = softmax(scores, mention)
            curvature = (probability * (1 - probability)).clip(FLATTEST).round(5)
            target = ((wanted(scores, mention, linked) - probability) / curvature).round(5)
            model = HistGradientBoostingRegressor(**TREES, random_state=(seed + step) % 2**32)
            model.fit(bins, target, sample_weight=curvature)
            models.append((float(np.average(target, weights=curvature)), model))
    return models


class Reranker(NamedTuple):
    inputs: Sequence[str]
    rates: Mapping[str, Mapping[str, float]]
    forest: Forest

    @staticmethod
    def fit(documents: Sequence[ShortlistRows], links: Sequence[Bools], seed: int) -> "Reranker":
        if sum(map(len, links)) < FEWEST_ROWS:
            return IDLE
        linked = np.concatenate(links)
        tables = [{name: rows.table[name] for name in CATEGORIES if name in rows.table} for rows in documents]
        rates = _rates(concatenate(tables), linked)
        inputs = [*documents[0].evidence, *rates]
        matrix = np.vstack([_matrix(rows, inputs, rates) for rows in documents])
        mention = np.cumsum(np.concatenate([rows.rank for rows in documents]) == 0)
        scores = np.concatenate([rows.evidence["score"] for rows in documents])
        edges = bin_edges(matrix)
        bins = to_bins(matrix, edges)
        del matrix
        return Reranker(inputs, rates, Forest.of(boost(bins, mention, scores, linked, seed), edges))

    def adjustments(self, rows: ShortlistRows) -> Floats:
        return self.forest.predict(_matrix(rows, self.inputs, self.rates))

    def state(self) -> dict[str, Any]:
        return {"inputs": self.inputs, "rates": self.rates, "trees": self.forest.state()}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "Reranker":
        inputs = [str(name) for name in state["inputs"]]
        rates = {name: {value: float(rate) for value, rate in known.items()} for name, known in state["rates"].items()}
        bounded([rate for known in rates.values() for rate in known.values()], "a rate", 1)
        return Reranker(inputs, rates, Forest.from_state(state["trees"], len(inputs)))


IDLE = Reranker(["score"], {}, Forest.of([], []))  # it has no trees, and leaves every decision to the ranker
