"""The paper's resolver: features, the maxent link model and the Bell tree, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from corefkit import classifier
from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.events import KeyPath, Triples, entity_table
from corefkit.explanation import Candidate, Contribution, Explanation, partial_entities
from corefkit.features import BASE, GROUP_OF, SYNTACTIC, conjunctions_of, pair_table
from corefkit.features.candidates import WINDOW, Pairs
from corefkit.features.columns import PairFunction, Table, take
from corefkit.features.extraction import is_shared, remembered
from corefkit.features.own import warn_if_idle
from corefkit.inspection import Scored, weight_frame
from corefkit.maxent import Maxent
from corefkit.model_file import bounded
from corefkit.progress import progress, spread
from corefkit.protocol import Resolver
from corefkit.search import BellTree, Links
from corefkit.splitters import Split, each_held_out, folds
from corefkit.training import Training
from corefkit.tuning import LOG_ALPHAS, UNTUNED, Tuning

if TYPE_CHECKING:
    import pandas as pd


def _can_learn(triples: Sequence[Triples]) -> bool:
    return any(t.path.linked.any() for t in triples) and not all(t.path.linked.all() for t in triples)


@dataclass(eq=False)
class MaxentResolver(Resolver):
    """Luo and Zitouni's system.

    groups: the feature groups that it reads.
    features: a user's own features, as functions of (m1, m2).
    cutoff: a feature that fires in fewer training events is dropped.
    prior: the variance of the Gaussian prior on the weights.
    log_alpha: the start penalty; None tunes it by cross-validation.
    beam, prune: the search keeps `beam` nodes a level, and none under `prune` times the best.
    window: how many earlier mentions of its type a mention is paired with; see `candidates`.
    entity_types: whether to use entity types where the training data has them.
    seed: for the sample of negative events and for the solver.
    classifier: a scikit-learn classifier with `predict_proba`, in the place of the maxent model.
    passes: the most passes of the solver over the events; None lets it converge, which takes about 20.
    """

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

    model_: Maxent = field(init=False, repr=False)
    log_alpha_: float = field(init=False, repr=False)
    tuning_: Tuning | None = field(init=False, repr=False, default=None)

    def __post_init__(self) -> None:
        conjunctions_of(self.groups, self.features)
        self._check_settings()
        if self.classifier is not None:
            classifier.check(self.classifier)

    def _takes_effect(self, setting: str) -> bool:
        if setting == "log_alpha" and self.log_alpha is not None:
            self.log_alpha_, self.tuning_ = self.log_alpha, None
            return True
        return setting in ("beam", "prune")

    def _pairs(self, document: Document) -> tuple[Pairs, Table]:
        pairs = self._reading(document).pairs(document, self.window)
        return pairs, pair_table(pairs, conjunctions_of(self.groups, self.features), self.features)

    def extract(self, document: Document) -> None:
        MaxentResolver._pairs(self, document)  # a subclass may add what needs a fit

    def _triples(self, document: Document, key: Partition) -> Triples:
        pairs, table = self._pairs(document)
        if not is_shared(document) or type(self) is not MaxentResolver:  # a subclass may make other pairs
            return Triples(document.name, pairs, table, key, self.seed)
        identity = document.digest, key.entities, self._reading(document), self.window
        path = remembered(document, identity, lambda: KeyPath(pairs, key))
        triples = Triples(document.name, pairs, table, key, self.seed, path)
        triples.identity = identity
        return triples

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        triples = [self._triples(*each) for each in progress(zip(documents, keys, strict=True), "features", len(keys))]
        splits = [Split(triples, [])]
        if self.log_alpha is None:
            splits += [s for s in each_held_out(triples, folds(documents, sources)).values() if _can_learn(s.train)]
        training = Training(
            self.groups, self.cutoff, self.prior, self.seed, self.features, self.classifier, self.passes
        )
        (self.model_, _), *tried = spread(training.fit_and_try, [(split,) for split in splits], jobs, "fitting")
        warn_if_idle(self.features, [t.table for t in triples], self.model_.index)
        self.tuning_, self.log_alpha_ = None, UNTUNED if self.log_alpha is None else self.log_alpha
        if mentions := sum(len(t.path.links.alone) for split in splits for t in split.held_out):
            f = 100 * np.sum([right for _, right in tried], axis=0) / mentions
            self.tuning_ = Tuning(LOG_ALPHAS, tuple(f.tolist()))
            self.log_alpha_ = self.tuning_.log_alpha

    def bell_tree(self, document: Document) -> BellTree:
        """The document's search space, to be searched with any start penalty or beam."""
        self._require_fit()
        pairs, table = self._pairs(document)
        return BellTree(Links.of(pairs), self.model_.scores(table), self.model_.entity_odds)

    def _predict(self, document: Document) -> Partition:
        return self.bell_tree(document).search(self.log_alpha_, self.beam, self.prune)

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        self._require_fit()
        pairs, table = self._pairs(document)
        tree = BellTree(Links.of(pairs), self.model_.scores(table), self.model_.entity_odds)
        response = tree.search(self.log_alpha_, self.beam, self.prune)
        table |= entity_table(pairs, response)
        return [self._explanation(pairs, table, response, mention) for mention in mentions]

    def _explanation(self, pairs: Pairs, table: Table, response: Partition, mention: int) -> Explanation:
        entity_of, chosen = partial_entities(response, mention)
        rows = np.flatnonzero(pairs.second == mention)
        table = take(table, rows)
        scores = self.model_.scores(table)
        best: dict[tuple[int, ...], Candidate] = {}
        for score, member, fired in sorted(
            zip(scores.tolist(), pairs.first[rows].tolist(), self.model_.contributions(table), strict=True),
            reverse=True,
        ):
            if entity_of[member] not in best:
                contributions = tuple(Contribution(*contribution) for contribution in fired)
                probability = float(1 / (1 + np.exp(-score)))
                best[entity_of[member]] = Candidate(entity_of[member], member, score, probability, contributions)
        start = 1 - max((candidate.probability for candidate in best.values()), default=0.0)
        return Explanation(mention, tuple(best.values()), start, self.log_alpha_, chosen)

    def _weights(self) -> "pd.DataFrame":
        return weight_frame(self.model_.index, self.model_.weights, GROUP_OF)

    def _scored(self, document: Document) -> Scored:
        pairs, table = self._pairs(document)
        scores = self.model_.scores(table) if self.language_ else np.full(len(pairs), np.nan)
        return Scored(pairs, table, 1 / (1 + np.exp(-scores)))

    def _state(self) -> dict[str, Any]:
        return {"log_alpha": self.log_alpha_, "tuning": self.tuning_, "link_model": self.model_.state()}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        log_alpha = float(bounded(state["log_alpha"], "log_alpha", 20))
        resolver = super()._from_state(state, features)
        resolver.model_, resolver.log_alpha_ = Maxent.from_state(state["link_model"]), log_alpha
        resolver.tuning_ = state["tuning"] and Tuning(*map(tuple, bounded(state["tuning"], "a tuning figure").tolist()))
        known = {*GROUP_OF, *(function.__name__ for function in resolver.features)}
        if unknown := sorted({name for c in resolver.model_.index.values for name in c} - known):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        return resolver
