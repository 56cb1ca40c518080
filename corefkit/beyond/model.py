"""What `best` has learned, and its form in a model file."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from corefkit.beyond.feature_sets import CURRENT, OLD_NAMES, SUPERSEDED, FeatureSet
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.leanings import AGAINST_OBJECT, amounts
from corefkit.beyond.reranker import IDLE, Reranker, ShortlistRows, subtotals
from corefkit.beyond.shortlist import Shortlist
from corefkit.features.columns import Table, take
from corefkit.features.conjunctions import Conjunction
from corefkit.maxent import Maxent
from corefkit.protocol.model_file import maxent_from, maxent_state
from corefkit.support.checks import bounded
from corefkit.support.errors import CorefkitError


class Model(NamedTuple):
    groups: Collection[str]
    lexicon: Lexicon
    ranker: Maxent  # its weights hold the leanings too
    reranker: Reranker = IDLE
    start_penalty: float = 0.0
    look_ahead: float = 0.0  # 0 in a model without rules
    leans: bool = False  # whether its rules, if it has any, include the leanings
    superseded: bool = False  # whether it names the features of version 0.1.0

    @property
    def feature_set(self) -> FeatureSet:
        return SUPERSEDED if self.superseded else CURRENT

    @property
    def conjunctions(self) -> list[Conjunction]:
        """The ranker's, and as one more the features that the reranker reads."""
        return [*self.ranker.index.numbers, tuple(self.reranker.rates)]

    def rows(self, shortlists: Sequence[Shortlist], table: Table) -> ShortlistRows:
        """What the reranker reads. `table` has the pairs of one shortlist's text after another."""
        offsets = accumulate((len(shortlist.pairs) for shortlist in shortlists), initial=0)
        table = take(table, np.concatenate([own.pair + at for own, at in zip(shortlists, offsets, strict=False)]))
        each = [self.feature_set.evidence(shortlist, self.lexicon, self.groups) for shortlist in shortlists]
        known = {name: np.concatenate([evidence[name] for evidence in each]) for name in each[0]}
        known |= subtotals(self.ranker, table, self.feature_set.groups)
        return ShortlistRows(known, table, np.concatenate([shortlist.rank for shortlist in shortlists]))

    def by_hand(self) -> Maxent:
        """The part of each of the ranker's weights that was set by hand."""
        leanings = self.feature_set.leanings if self.leans and self.look_ahead else {}
        return Maxent(self.ranker.index, amounts(self.ranker.index, leanings), 0.0)

    def with_rules(self, leans: bool) -> "Model":
        """With the look-ahead, and if it `leans`, with the leanings."""
        index, weights = self.ranker.index, self.ranker.weights
        ranker = Maxent(index, weights + amounts(index), 0.0) if leans else self.ranker
        return self._replace(ranker=ranker, look_ahead=AGAINST_OBJECT, leans=leans)

    def without_rules(self) -> "Model":
        """As training left it."""
        weights, by_hand = self.ranker.weights, self.by_hand().weights
        learned = np.where(by_hand, (weights - by_hand).round(5), weights)
        return self._replace(ranker=Maxent(self.ranker.index, learned, 0.0), look_ahead=0.0)

    def state(self) -> dict[str, Any]:
        return {
            "lexicon": {"documents": self.lexicon.documents, "counts": self.lexicon.counts},
            "ranker": maxent_state(self.ranker),
            "reranker": self.reranker.state(),
            "start penalty": self.start_penalty,
            "against object" if self.superseded else "look-ahead": self.look_ahead,
        }

    @staticmethod
    def from_state(state: dict[str, Any], groups: Collection[str], own: set[str], leans: bool) -> "Model":
        """`own` has the names of a user's features."""
        counts, documents = state["lexicon"]["counts"], state["lexicon"]["documents"]
        if not all(isinstance(n, int) and 0 < n <= documents < 2**31 for n in (documents, *counts.values())):
            raise ValueError("a word's count is out of range")
        penalty = float(bounded(state.get("start penalty", 0), "the start penalty"))
        look_ahead = float(bounded(state.get("look-ahead", state.get("against object", 0)), "a weight"))
        ranker, reranker = maxent_from(state["ranker"]), Reranker.from_state(state["reranker"])
        named = {*ranker.index.code_of, *reranker.inputs, *filter(state.get, state)} - own
        superseded = not OLD_NAMES.isdisjoint(named)
        model = Model(groups, Lexicon(counts, documents), ranker, reranker, penalty, look_ahead, leans, superseded)
        known = {name for name, group in model.feature_set.groups.items() if group in groups and group != "entity"}
        known |= own | {"type1", "type2"}  # which come with any feature of a user's
        if unknown := sorted(ranker.index.code_of.keys() - known):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        if ranker.bias:
            raise ValueError("the ranker has a bias")
        return model
