"""The paper's resolver: features, the maxent link model and the Bell tree, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from corefkit.document import Document, Partition
from corefkit.features import BASE, GROUP_OF, SYNTACTIC, pair_table, select
from corefkit.features.candidates import WINDOW
from corefkit.features.columns import Table
from corefkit.features.conjunctions import Conjunction
from corefkit.features.own import EntityFunction, PairFunction
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import Explanation, by_best_members, of_best_links
from corefkit.protocol.inspection import ScoredPairs, warn_if_idle, weight_frame
from corefkit.protocol.model_file import maxent_from, maxent_state
from corefkit.protocol.reading import Memory
from corefkit.search import BellTree, Links
from corefkit.support.arrays import Floats
from corefkit.support.checks import bounded, check_names
from corefkit.support.errors import CorefkitError
from corefkit.support.progress import progress
from corefkit.support.splitters import folds
from corefkit.training.events import EVENTS, KeyPath, Triples, entity_table, own_entity_table
from corefkit.training.fitting import Training, check_classifier
from corefkit.training.tuning import UNTUNED, Tuning, fit_and_tune

if TYPE_CHECKING:
    import pandas as pd


@dataclass(eq=False)
class MaxentResolver(Resolver):
    """Luo and Zitouni's system. `make_system` describes the settings."""

    kind = "maxent"

    groups: Sequence[str] = BASE + SYNTACTIC
    features: Sequence[PairFunction] = ()
    cutoff: int = 5
    prior: float = 0.08
    log_alpha: float | None = None
    beam: int = 20
    prune: float = 0.001
    window: int = WINDOW
    entity_types: bool = True
    seed: int = 0
    classifier: Any = None
    passes: int | None = None
    without: Sequence[str] = ()
    conjunctions: Sequence[Sequence[str]] = ()
    entity_features: Sequence[EntityFunction] = ()
    baseline: str = "base"
    events: str = "sampled"

    weighed_: list[Conjunction] = field(init=False, repr=False)  # a stored model keeps those of its release
    model_: Maxent = field(init=False, repr=False)
    log_alpha_: float = field(init=False, repr=False)
    tuning_: Tuning | None = field(init=False, repr=False, default=None)

    def __post_init__(self) -> None:
        self.weighed()
        self._check_settings()
        check_names([self.events], EVENTS, "kind of events called")
        if self.classifier is not None:
            check_classifier(self.classifier, self.entity_features)

    def weighed(self) -> list[Conjunction]:
        return select(self.groups, self.baseline, self.without, self.conjunctions, self.features, self.entity_features)

    def _takes_effect(self, setting: str) -> bool:
        if setting == "log_alpha" and self.log_alpha is not None:
            self.log_alpha_, self.tuning_ = self.log_alpha, None
            return True
        return setting in ("beam", "prune")

    def tunes_start_penalty(self) -> bool:
        return self.log_alpha is None

    def start_penalty_curve(self) -> Tuning | None:
        return self.tuning_

    def _features(self, document: Document) -> tuple[Pairs, Table]:
        pairs = self._memory.pairs(document, self._reading(document), self.window)  # candidates(anchor(document))
        return pairs, pair_table(pairs, self.weighed_ if self._has_model else self.weighed(), self.features)

    def entities_along(self, pairs: Pairs, path: Partition) -> Table:
        """The entity features of these pairs, where the entities are those that `path` has built so far."""
        return entity_table(pairs, path) | own_entity_table(pairs, path, self.entity_features)

    def _triples(self, document: Document, key: Partition) -> Triples:
        pairs, table = self._features(document)
        memory = self._memory if self.is_built_in() else Memory()
        path = memory.recall(document, (self._reading(document), self.window, key), lambda: KeyPath(pairs, key))
        return Triples(pairs, table, path, key, self.events, self.entity_features)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        self.weighed_ = self.weighed()
        triples = [self._triples(*each) for each in progress(zip(documents, keys, strict=True), "features", len(keys))]
        training = Training(self.weighed_, self.cutoff, self.prior, self.seed, self.passes, self.classifier)
        fold_of = folds(documents, sources) if self.log_alpha is None else [0] * len(documents)  # one fold: no tuning
        self.model_, self.tuning_ = fit_and_tune(partial(self._memory.link_model, training), triples, fold_of, jobs)
        warn_if_idle([*self.features, *self.entity_features], [t.all_features for t in triples], self.model_.index)
        tuned = self.tuning_.log_alpha if self.tuning_ else UNTUNED
        self.log_alpha_ = tuned if self.log_alpha is None else self.log_alpha

    def bell_tree(self, document: Document) -> BellTree:
        """The document's search space, to be searched with any start penalty or beam."""
        self._require_fit()
        return self._tree_of(*self._features(document))

    def _tree_of(self, pairs: Pairs, table: Table) -> BellTree:
        odds = self.model_.odds_with(self.entity_features, pairs.mentions)
        return BellTree(Links.of(pairs), self.model_.scores(table), odds)

    def _predict(self, document: Document) -> Partition:
        return self.bell_tree(document).search(self.log_alpha_, self.beam, self.prune)

    def _predict_with_probabilities(self, document: Document) -> tuple[Partition, Floats]:
        (response,) = self.predict([document])
        pairs, table = self._features(document)
        scores = self.model_.scores(table | self.entities_along(pairs, response))
        return response, of_best_links(response, pairs.first, pairs.second, 1 / (1 + np.exp(-scores)))

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        self._require_fit()
        pairs, table = self._features(document)
        response = self._tree_of(pairs, table).search(self.log_alpha_, self.beam, self.prune)
        table |= self.entities_along(pairs, response)
        return [by_best_members(m, pairs, table, self.model_, response, self.log_alpha_) for m in mentions]

    def _weights(self) -> "pd.DataFrame":
        return weight_frame(self.model_.index, self.model_.weights, GROUP_OF)

    def _scored(self, document: Document) -> ScoredPairs:
        pairs, table = self._features(document)
        return ScoredPairs(pairs, table, 1 / (1 + np.exp(-self.model_.scores(table))))

    def _state(self) -> dict[str, Any]:
        curve, rule = (self.tuning_[:2], self.tuning_[2:]) if self.tuning_ else (None, ())
        state = {"log_alpha": self.log_alpha_, "tuning": curve, "link_model": maxent_state(self.model_)}
        return state | ({"tuning rule": rule} if rule and rule[0] else {})

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        resolver = super()._from_state(state, features)
        resolver.model_ = maxent_from(state["link_model"])
        resolver.weighed_ = list(resolver.model_.index.numbers)
        resolver.log_alpha_ = float(bounded(state["log_alpha"], "log_alpha", 20))
        if state["tuning"]:
            log_alphas, f = bounded(state["tuning"], "a tuning figure").tolist()
            rule = bounded(state.get("tuning rule", []), "a tuning figure").tolist()
            resolver.tuning_ = Tuning(tuple(log_alphas), tuple(f), *rule)
        if unknown := sorted(set(resolver.model_.index.code_of).difference(GROUP_OF, *resolver.weighed())):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        return resolver
