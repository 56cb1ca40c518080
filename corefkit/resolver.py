"""The paper's resolver: features, the maxent link model and the Bell tree, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.events import Events, Triples, entity_table
from corefkit.features import BASE, GROUP_OF, SYNTACTIC, conjunctions_of, pair_table
from corefkit.features.candidates import WINDOW, Ints, Pairs, candidates
from corefkit.features.columns import PairFunction, Table, concatenate
from corefkit.maxent import Maxent
from corefkit.metrics.ceaf import shared
from corefkit.progress import progress, spread
from corefkit.protocol import Candidate, Contribution, Explanation, Resolver, partial_entities
from corefkit.search import BellTree, Links
from corefkit.tuning import LOG_ALPHAS, Tuning, folds

ROUGH = 1.0  # the solver's tolerance for the first fit
UNTUNED = -0.8  # Luo et al.'s start penalty, for training data too small to hold any out


def _fit(events: Sequence[Events], *settings: Any) -> Maxent:
    table, linked = concatenate([e.table for e in events]), np.concatenate([e.linked for e in events])
    return Maxent.fit(table, linked, *settings)


def _fit_and_try(train: Sequence[Triples], held_out: Sequence[Triples], *settings: Any) -> tuple[Maxent, Ints]:
    """A model, and the held-out mentions that greedy search gets right with it at each start penalty."""
    rough = _fit([t.events() for t in train], *settings, ROUGH)  # only to find each entity's best member
    model = _fit([t.events(rough.scores(t.table)) for t in train], *settings)
    right = np.zeros(len(LOG_ALPHAS), int)
    for t in held_out:
        tree = BellTree(t.links, model.scores(t.table), model.entity_odds)
        right += [shared(t.key, tree.search(log_alpha, beam=1)) for log_alpha in LOG_ALPHAS]
    return model, right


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

    model_: Maxent = field(init=False, repr=False)
    log_alpha_: float = field(init=False, repr=False)
    tuning_: Tuning | None = field(init=False, repr=False, default=None)

    def __post_init__(self) -> None:
        conjunctions_of(self.groups, self.features)
        for name in ("cutoff", "prior", "beam", "window"):
            if not getattr(self, name) > 0:
                raise CorefkitError(f"{name} is {getattr(self, name)!r}, but must be above 0")
        if not (0 <= self.prune <= 1 and abs(self.log_alpha or 0) <= 20):
            raise CorefkitError("prune must lie between 0 and 1, and log_alpha between -20 and 20")

    def _pairs(self, document: Document) -> tuple[Pairs, Table]:
        pairs = candidates(self.mentions(document), self.window)
        return pairs, pair_table(pairs, conjunctions_of(self.groups, self.features), self.features)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        triples = [
            Triples(document.name, *self._pairs(document), key, self.seed)
            for document, key in progress(zip(documents, keys, strict=True), "features", len(keys))
        ]
        splits: list[tuple[list[Triples], list[Triples]]] = [(triples, [])]
        fold_of = folds(documents, sources)
        for fold in sorted(set(fold_of)) if self.log_alpha is None else ():
            rest = [t for t, other in zip(triples, fold_of, strict=True) if other != fold]
            if any(t.linked.any() for t in rest) and not all(t.linked.all() for t in rest):
                splits.append((rest, [t for t, other in zip(triples, fold_of, strict=True) if other == fold]))
        settings = conjunctions_of(self.groups, self.features), self.cutoff, self.prior, self.seed
        (self.model_, _), *tried = spread(_fit_and_try, [(*split, *settings) for split in splits], jobs, "fitting")
        mentions = sum(len(h.links.alone) for _, held in splits for h in held)
        self.tuning_, self.log_alpha_ = None, UNTUNED if self.log_alpha is None else self.log_alpha
        if mentions:
            self.tuning_ = Tuning(
                LOG_ALPHAS, tuple((100 * np.sum([right for _, right in tried], axis=0) / mentions).tolist())
            )
            self.log_alpha_ = self.tuning_.log_alpha

    def bell_tree(self, document: Document) -> BellTree:
        """The document's search space, to be searched with any start penalty or beam."""
        pairs, table = self._pairs(document)
        return BellTree(Links.of(pairs), self.model_.scores(table), self.model_.entity_odds)

    def _predict(self, document: Document) -> Partition:
        return self.bell_tree(document).search(self.log_alpha_, self.beam, self.prune)

    def explain(self, document: Document, mention: int) -> Explanation:
        return self.explain_all(document, [mention])[0]

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        """`explain` for several mentions, with one search."""
        pairs, table = self._pairs(document)
        tree = BellTree(Links.of(pairs), self.model_.scores(table), self.model_.entity_odds)
        response = tree.search(self.log_alpha_, self.beam, self.prune)
        table |= entity_table(pairs, response)
        return [self._explanation(pairs, table, response, mention) for mention in mentions]

    def _explanation(self, pairs: Pairs, table: Table, response: Partition, mention: int) -> Explanation:
        entity_of, chosen = partial_entities(response, mention)
        rows = np.flatnonzero(pairs.second == mention)
        table = {name: column.take(rows) for name, column in table.items()}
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

    def _state(self) -> dict[str, Any]:
        return {
            "settings": {name: getattr(self, name) for name in SETTINGS},
            "features": [function.__name__ for function in self.features],
            "log_alpha": self.log_alpha_,
            "tuning": self.tuning_,
            "link_model": self.model_.state(),
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> "MaxentResolver":
        given = {function.__name__: function for function in features}
        if missing := [name for name in state["features"] if name not in given]:
            raise CorefkitError(f"the model needs your feature {missing[0]!r}; pass it as load(path, features=[...])")
        settings: dict[str, Any] = {name: kind(state["settings"][name]) for name, kind in SETTINGS.items()}
        resolver = cls(features=[given[name] for name in state["features"]], **settings)
        resolver.model_, resolver.log_alpha_ = Maxent.from_state(state["link_model"]), float(state["log_alpha"])
        resolver.tuning_ = state["tuning"] and Tuning(*map(tuple, state["tuning"]))
        if unknown := sorted({name for c in resolver.model_.index.values for name in c} - {*GROUP_OF, *given}):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        return resolver


SETTINGS = {"groups": tuple, "cutoff": int, "prior": float, "beam": int, "prune": float, "window": int, "seed": int}
