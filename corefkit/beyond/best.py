"""The system `best`: a ranker of antecedents, and a reranker of the entities that it builds."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from corefkit.beyond import ranker
from corefkit.beyond.conjunctions import conjunctions_for
from corefkit.beyond.deciding import Decisions, decide, explanations
from corefkit.beyond.discourse import Situated
from corefkit.beyond.excerpts import Example, with_excerpts
from corefkit.beyond.feature_sets import CURRENT, FeatureSet
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.model import Model
from corefkit.beyond.reranker import IDLE
from corefkit.beyond.training import Stages, TrainingText
from corefkit.document import Document, Partition
from corefkit.features import BASE, SYNTACTIC
from corefkit.features.candidates import candidates
from corefkit.features.columns import Table
from corefkit.features.conjunctions import Conjunction
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Pairs
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import Explanation, of_best_links
from corefkit.protocol.inspection import ScoredPairs, weight_frame
from corefkit.support.arrays import Floats
from corefkit.support.errors import CorefkitError

if TYPE_CHECKING:
    import pandas as pd


@dataclass(eq=False)
class BestResolver(Resolver):
    """A mention ranker with latent antecedents, then boosted trees over its likeliest entities.

    groups: the feature groups that it reads. Its own features belong to the paper's groups too.
    entity_types: whether to use entity types where the training data has them.
    seed: for the sample of pairs, the order of training and the trees.
    features: a user's own features, as functions of (m1, m2).
    """

    kind = "best"
    _leans = True  # whether its plain-text models get the leanings

    groups: Sequence[str] = BASE + SYNTACTIC
    entity_types: bool = True
    seed: int = 0
    features: Sequence[PairFunction] = ()

    model_: Model = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.weighed()
        self._check_settings()

    def weighed(self) -> list[Conjunction]:
        return conjunctions_for(self.groups, self.features)

    def _pairs(
        self, document: Document, lexicon: Lexicon | None, read: Sequence[Conjunction], known: FeatureSet = CURRENT
    ) -> tuple[Pairs[Situated], Table]:
        reading, situate = self._reading(document), known.situate
        found, profile = self._memory.pairs(document, reading), profile_for(document.language, reading.profile)
        mentions = self._memory.recall(document, (reading, situate), lambda: situate(document, found.mentions, profile))
        pairs = Pairs(mentions, found.first, found.second)
        pairs.columns = found.columns
        table = known.table(pairs, read, self.features, lexicon)
        return Pairs(mentions, found.first, found.second), table  # without what the features have left on them

    def _features(self, document: Document) -> tuple[Pairs[Situated], Table]:
        return self._pairs(document, None, self.weighed())

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        self.model_ = self._train(list(map(Example, documents, keys, sources)), for_text=False)

    def _fit_for_text(self, documents: Sequence[Document], keys: Sequence[Partition], sources: Sequence[str]) -> None:
        """Learn from mentions that were found in plain text: with excerpts, a start penalty and rules."""
        examples = with_excerpts(list(map(Example, documents, keys, sources)))
        with self._learning_from(documents):
            self.model_ = self._train(examples, for_text=True).with_rules(self._leans)

    def _train(self, examples: Sequence[Example], for_text: bool) -> Model:
        if not (conjunctions := conjunctions_for(self.groups, self.features, for_text)):
            raise CorefkitError("these feature groups leave `best` nothing to weigh; add 'lexical' or 'attributes'")
        training = Stages(self.groups, conjunctions, self.features, self.seed, self._pairs, self._fit_corrections)
        return training.model(examples, tune=for_text)

    def _fit_corrections(self, texts: Sequence[TrainingText]) -> list[Floats]:
        """A subclass may learn to correct the ranker. This gives its corrections, as on texts that it has not seen."""
        return [np.zeros(1)] * len(texts)

    def _corrections(self, document: Document, pairs: Pairs[Situated], scores: Floats) -> Floats:
        return np.zeros(len(pairs))

    def without_reranker(self) -> Self:
        """The fitted system with its ranker deciding alone."""
        self._require_fit()
        alone = copy(self)
        alone.model_ = self.model_._replace(reranker=IDLE)
        return alone

    def _without_rules(self) -> Self:
        """The fitted system as training left it, without the leanings and the look-ahead."""
        learned = copy(self)
        learned.model_ = self.model_.without_rules()
        return learned

    def _ranked(self, document: Document) -> tuple[Pairs[Situated], Table, Floats, Floats]:
        """Its pairs, their features, the ranker's scores and the corrections to those."""
        self._require_fit()
        pairs, table = self._pairs(document, self.model_.lexicon, self.model_.conjunctions, self.model_.feature_set)
        scores = ranker.score(self.model_.ranker, table)
        return pairs, table, scores, self._corrections(document, pairs, scores)

    def _decide(self, document: Document) -> Decisions:
        ranked = self._ranked(document)
        return decide(self.model_, *ranked)

    def _predict(self, document: Document) -> Partition:
        return self._decide(document).response

    def _predict_with_probabilities(self, document: Document) -> tuple[Partition, Floats]:
        response, rows, scores, *_ = self._decide(document)
        return response, of_best_links(response, rows.member, rows.mention, ranker.softmax(scores, rows.mention))

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        decisions = self._decide(document)
        return list(explanations(self.model_, decisions, mentions, self.kind))

    def _weights(self) -> "pd.DataFrame":
        model, own = self.model_, {function.__name__ for function in self.features}
        groups = {name: group for name, group in model.feature_set.groups.items() if name not in own}
        frame = weight_frame(model.ranker.index, model.without_rules().ranker.weights, groups)
        by_hand = model.by_hand().weights[1:]
        return frame.assign(rule=by_hand) if by_hand.any() else frame

    def _scored(self, document: Document) -> ScoredPairs:
        """The probability is the ranker's, that m1 of all candidates is the antecedent."""
        pairs, table, scores, corrections = self._ranked(document)
        return ScoredPairs(pairs, table, ranker.softmax(scores + corrections, pairs.second))

    def _state(self) -> dict[str, Any]:
        return self.model_.state()

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        resolver = super()._from_state(state, features)
        own = {function.__name__ for function in resolver.features}
        resolver.model_ = model = Model.from_state(state, resolver.groups, own, cls._leans)
        # Whether the parts fit together shows even on an empty document, so let it show now.
        nothing: Pairs[Situated] = candidates([])
        table = model.feature_set.table(nothing, model.conjunctions, resolver.features, model.lexicon)
        decide(model, nothing, table, model.ranker.scores(table), np.zeros(0))
        return resolver
