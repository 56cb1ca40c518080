"""The system `best`: a ranker of antecedents, and a reranker of the entities that it builds."""

import zlib
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from corefkit.beyond import leanings, ranker, start_penalty, superseded
from corefkit.beyond.conjunctions import FOR_TEXT, conjunctions_for
from corefkit.beyond.discourse import Situated
from corefkit.beyond.feature_set import CURRENT, FeatureSet
from corefkit.beyond.features import table_of
from corefkit.beyond.lexicon import Lexicon
from corefkit.beyond.reranker import Reranker, Rows, subtotals
from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Document, Partition
from corefkit.features import BASE, SYNTACTIC
from corefkit.features.candidates import candidates
from corefkit.features.columns import Table, concatenate, take
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Pairs
from corefkit.languages import profile_for
from corefkit.maxent import Maxent
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import (
    LEANING,
    LOOK_AHEAD,
    Candidate,
    Contribution,
    Explanation,
    of_best_links,
    partial_entities,
)
from corefkit.protocol.inspection import ScoredPairs, warn_if_idle, weight_frame
from corefkit.protocol.model_file import maxent_from, maxent_state
from corefkit.support.arrays import Floats, Ints
from corefkit.support.checks import bounded
from corefkit.support.errors import CorefkitError
from corefkit.support.packed import Packed
from corefkit.support.progress import progress
from corefkit.support.splitters import folds, out_of_fold

if TYPE_CHECKING:
    import pandas as pd

CUTOFF = 5
FOLDS = 5
PASSES = 2  # of the reranker: first over the ranker's entities, then over its own


class Decisions(NamedTuple):
    shortlist: Shortlist
    table: Table  # of each row's best member
    corrections: Floats  # to that member's score
    adjustments: Floats  # by the reranker
    look_ahead: Floats
    labels: Ints

    @property
    def scores(self) -> Floats:
        return self.shortlist.score + (self.adjustments + self.look_ahead)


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

    lexicon_: Lexicon = field(init=False, repr=False)
    ranker_: Maxent = field(init=False, repr=False)
    reranker_: Reranker = field(init=False, repr=False)
    start_penalty_: float = field(init=False, repr=False, default=0.0)
    against_object_: float = field(init=False, repr=False, default=0.0)  # 0 in a model without rules
    for_text_: bool = field(init=False, repr=False, default=False)  # whether it has the conjunctions for plain text
    superseded_: bool = field(init=False, repr=False, default=False)  # whether it names features of that module

    def __post_init__(self) -> None:
        self.weighed()
        self._check_settings()

    def weighed(self) -> list[Conjunction]:
        return conjunctions_for(self.groups, self.features)

    @property
    def _feature_set(self) -> FeatureSet:
        return superseded.SUPERSEDED if self.superseded_ else CURRENT

    def _table(self, pairs: Pairs[Situated], lexicon: Lexicon | None) -> Table:
        conjunctions = conjunctions_for(self.groups, self.features, self.for_text_)
        if self.superseded_:
            conjunctions = [*self.ranker_.index.numbers, tuple(self.reranker_.rates)]
        return table_of(pairs, conjunctions, self.features, lexicon, self._feature_set.features)

    def _pairs(self, document: Document, lexicon: Lexicon | None) -> tuple[Pairs[Situated], Table]:
        reading = self._reading(document)
        found, profile = self._memory.pairs(document, reading), profile_for(document.language, reading.profile)
        situate = self._feature_set.situate
        mentions = self._memory.recall(document, (reading, situate), lambda: situate(document, found.mentions, profile))
        pairs = Pairs(mentions, found.first, found.second)
        pairs.columns = found.columns
        table = self._table(pairs, lexicon)
        return Pairs(mentions, found.first, found.second), table  # without what the features have left on them

    def _features(self, document: Document) -> tuple[Pairs[Situated], Table]:
        return self._pairs(document, None)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        self._train(documents, keys, sources, Lexicon.of(documents), tune_on=())

    def _train(
        self,
        documents: list[Document],
        keys: list[Partition],
        sources: list[str],
        lexicon: Lexicon,
        tune_on: Collection[int],
    ) -> None:
        """For plain text, `tune_on` has the places of the documents that choose the start penalty."""
        self.for_text_ = bool(tune_on)
        if not (conjunctions := conjunctions_for(self.groups, self.features, self.for_text_)):
            raise CorefkitError("these feature groups leave `best` nothing to weigh; add 'lexical' or 'attributes'")
        self.lexicon_, self.superseded_ = lexicon, False
        lexicon, labels = self.lexicon_._replace(own=1), [np.array(key.labels(), np.intp) for key in keys]
        parts = folds(documents, sources, FOLDS)
        # A document and its excerpts share a table, since looking up the features of a table has a high fixed cost.
        bundles = [list(run) for _, run in groupby(range(len(keys)), lambda p: (documents[p].name, parts[p]))]
        pairs_of: list[Pairs[Situated]] = []
        tables, samples = [], []
        for bundle in progress(bundles, "features", len(bundles)):
            texts, own_tables = zip(*(self._pairs(documents[place], lexicon) for place in bundle), strict=True)
            table = concatenate(own_tables)
            pairs_of += texts
            tables.append(Packed(table))
            seed = self.seed, zlib.crc32(documents[bundle[0]].name.encode())
            samples.append(ranker.sample(texts, table, [labels[place] for place in bundle], seed))
        if not any(sample.linked.any() for sample in samples):
            raise CorefkitError("the training data needs mentions that corefer")
        index = Index.count(concatenate([sample.table for sample in samples]), conjunctions, CUTOFF)
        warn_if_idle(self.features, tables, index)
        self.ranker_, ranker_for = self._fit_rankers(index, samples, [parts[bundle[0]] for bundle in bundles])

        scores_of: list[Floats] = []
        for number, bundle in enumerate(bundles):
            scores = ranker.score(index, ranker_for.get(number, self.ranker_).weights, dict(tables[number]))
            scores_of += np.split(scores, np.cumsum([len(pairs_of[place]) for place in bundle[:-1]], dtype=int))
        corrections = self._fit_corrections(documents, sources, list(zip(pairs_of, scores_of, strict=True)), labels)

        rows, links, tuning = [], [], []
        for number, model in ranker_for.items():
            shortlists = []
            for place in bundles[number]:
                scores = scores_of[place] + corrections[place]
                shortlist = Shortlist(pairs_of[place], scores, ranker.entities(pairs_of[place], scores))
                shortlists.append(shortlist)
                links.append(labels[place][shortlist.member] == labels[place][shortlist.mention])
                if place in tune_on:
                    tuning.append(start_penalty.curve(shortlist, keys[place]))
            rows.append(self._rows(dict(tables[number]), shortlists, model, lexicon))
        del pairs_of, tables, scores_of, corrections
        self.start_penalty_, self.against_object_ = start_penalty.best(tuning), 0.0
        self.reranker_ = Reranker.fit(rows, links, self.seed)

    def _fit_rankers(
        self, index: Index, samples: list[ranker.Sample], parts: Sequence[int]
    ) -> tuple[Maxent, dict[int, Maxent]]:
        """The ranker, and for each sample one that never saw it: later stages must meet a ranker's real mistakes."""
        batches = [ranker.batches(index, samples.pop(0)) for _ in parts]  # each takes its sample's memory

        def ranker_of(places: Sequence[int]) -> Maxent:
            steps = [batch for place in places for batch in batches[place]]
            return Maxent(index, ranker.fit_weights(steps, len(index), self.seed, ranker.spreads(index)), 0.0)

        def rankers_of(training_sets: list[list[int]]) -> list[Maxent]:
            return [ranker_of(places) for places in progress(training_sets, "held-out rankers", len(training_sets))]

        def can_learn(places: list[int]) -> bool:
            return any(batches[place] for place in places)

        places = range(len(parts))
        return ranker_of(places), out_of_fold(places, parts, rankers_of, can_learn).model_for

    def _fit_corrections(
        self,
        documents: Sequence[Document],
        sources: Sequence[str],
        ranked: Sequence[tuple[Pairs[Situated], Floats]],
        labels: Sequence[Ints],
    ) -> list[Floats]:
        """A subclass may learn to correct the ranker. This gives its corrections, as on documents it has not seen."""
        return [np.zeros(1)] * len(documents)

    def _corrections(self, document: Document, pairs: Pairs[Situated], scores: Floats) -> Floats:
        return np.zeros(len(pairs))

    def without_reranker(self) -> Self:
        """The fitted system with its ranker deciding alone."""
        self._require_fit()
        alone = copy(self)
        alone.reranker_ = Reranker.idle()
        return alone

    def _leanings(self) -> Floats:
        """The part of each of the ranker's weights that was set by hand."""
        leans = self._leans and self.against_object_
        return leanings.amounts(self.ranker_.index, self._feature_set.leanings if leans else {})

    def _without_rules(self) -> Self:
        """The fitted system as training left it, without the leanings and the look-ahead."""
        self._require_fit()
        weights, by_hand = self.ranker_.weights, self._leanings()
        learned = copy(self)
        learned.ranker_ = Maxent(self.ranker_.index, np.where(by_hand, (weights - by_hand).round(5), weights), 0.0)
        learned.against_object_ = 0.0
        return learned

    def _rows(self, table: Table, shortlists: Sequence[Shortlist], model: Maxent, lexicon: Lexicon) -> Rows:
        """`table` has the pairs of one shortlist's text after another."""
        pair, mention, first_pair, first_mention = [], [], 0, 0
        for shortlist in shortlists:
            pair.append(first_pair + shortlist.pair)
            mention.append(first_mention + shortlist.mention)
            first_pair += len(shortlist.pairs)
            first_mention += shortlist.size
        table = take(table, np.concatenate(pair))
        each = [self._feature_set.evidence(shortlist, lexicon, self.groups) for shortlist in shortlists]
        known = {name: np.concatenate([evidence[name] for evidence in each]) for name in each[0]}
        known |= subtotals(model.index, model.weights, table, self._feature_set.groups)
        return Rows(known, table, np.concatenate(mention), np.concatenate([own.score for own in shortlists]))

    def _decide(self, document: Document) -> Decisions:
        self._require_fit()
        pairs, table = self._pairs(document, self.lexicon_)
        scores = ranker.score(self.ranker_.index, self.ranker_.weights, table)
        return self._rerank(pairs, table, scores, self._corrections(document, pairs, scores))

    def _rerank(self, pairs: Pairs[Situated], table: Table, scores: Floats, corrections: Floats) -> Decisions:
        scores = scores + corrections
        labels = ranker.entities(pairs, scores)
        for _ in range(PASSES):
            shortlist = Shortlist(pairs, scores, labels)
            rows = self._rows(table, [shortlist], self.ranker_, self.lexicon_)
            adjustments = self.reranker_.adjustments(rows)
            look_ahead = np.zeros(len(adjustments))
            if self.against_object_:
                look_ahead -= self.against_object_ * leanings.has_own_object(shortlist)
            labels = shortlist.choose(rows.score + (adjustments + look_ahead) - self.start_penalty_)
            if np.array_equal(labels, shortlist.labels):
                break  # another pass would see the same entities
        return Decisions(shortlist, rows.table, corrections[shortlist.pair], adjustments, look_ahead, labels)

    def _predict(self, document: Document) -> Partition:
        return Partition.from_labels(self._decide(document).labels.tolist())

    def _predict_with_probabilities(self, document: Document) -> tuple[Partition, Floats]:
        decisions = self._decide(document)
        rows, response = decisions.shortlist, Partition.from_labels(decisions.labels.tolist())
        probability = ranker.softmax(decisions.scores, rows.mention)
        return response, of_best_links(response, rows.member, rows.mention, probability)

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        decisions = self._decide(document)
        response = Partition.from_labels(decisions.labels.tolist())
        learned, by_hand = self._without_rules().ranker_, Maxent(self.ranker_.index, self._leanings(), 0.0)
        return [self._explanation(decisions, response, mention, learned, by_hand) for mention in mentions]

    def _explanation(
        self, decisions: Decisions, response: Partition, mention: int, learned: Maxent, by_hand: Maxent
    ) -> Explanation:
        entity_of, chosen = partial_entities(response, mention)
        shortlist, rows = decisions.shortlist, np.flatnonzero(decisions.shortlist.mention == mention)
        table = take(decisions.table, rows)
        fired, leaned = learned.contributions(table), by_hand.contributions(table)
        scores = decisions.scores[rows]
        probabilities = ranker.softmax(scores, np.zeros(len(rows), int))
        best: dict[tuple[int, ...], Candidate] = {}
        for place in np.argsort(-scores, kind="stable"):
            row, member = rows[place], int(shortlist.member[rows[place]])
            contributions = (
                *(Contribution(*weight) for weight in fired[place] if weight[2]),
                *(Contribution(LEANING, f"{name} = {value}", added) for name, value, added in leaned[place] if added),
                *(Contribution(LOOK_AHEAD, "", float(added)) for added in [decisions.look_ahead[row]] if added),
                *(Contribution(self.kind, "", float(added)) for added in [decisions.corrections[row]] if added),
                Contribution("other members", "", float(shortlist.score[row] - shortlist.scores[shortlist.pair[row]])),
                Contribution("reranker", "", float(decisions.adjustments[row])),
            )
            found = Candidate(
                entity_of[member], member, float(scores[place]), float(probabilities[place]), contributions
            )
            best.setdefault(found.entity, found)
        start = float(1 / (1 + ranker.odds_of(scores).sum()))
        return Explanation(mention, tuple(best.values()), start, self.start_penalty_, chosen)

    def _weights(self) -> "pd.DataFrame":
        own = {function.__name__ for function in self.features}
        groups = {name: group for name, group in self._feature_set.groups.items() if name not in own}
        frame = weight_frame(self.ranker_.index, self._without_rules().ranker_.weights, groups)
        by_hand = self._leanings()[1:]
        return frame.assign(rule=by_hand) if by_hand.any() else frame

    def _scored(self, document: Document) -> ScoredPairs:
        """The probability is the ranker's, that m1 of all candidates is the antecedent."""
        pairs, table = self._pairs(document, self.lexicon_)
        scores = self.ranker_.scores(table)
        return ScoredPairs(
            pairs, table, ranker.softmax(scores + self._corrections(document, pairs, scores), pairs.second)
        )

    def _state(self) -> dict[str, Any]:
        return {
            "lexicon": {"documents": self.lexicon_.documents, "counts": self.lexicon_.counts},
            "ranker": maxent_state(self.ranker_),
            "reranker": self.reranker_.state(),
            "start penalty": self.start_penalty_,
            "against object" if self.superseded_ else "look-ahead": self.against_object_,
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        resolver = super()._from_state(state, features)
        counts, documents = state["lexicon"]["counts"], state["lexicon"]["documents"]
        if not all(
            isinstance(count, int) and 0 < count <= documents < 2**31 for count in (documents, *counts.values())
        ):
            raise ValueError("a word's count is out of range")
        resolver.lexicon_ = Lexicon(counts, documents)
        resolver.start_penalty_ = float(bounded(state.get("start penalty", 0), "the start penalty"))
        resolver.against_object_ = float(bounded(state.get("look-ahead", state.get("against object", 0)), "a weight"))
        resolver.ranker_, resolver.reranker_ = (
            maxent_from(state["ranker"]),
            Reranker.from_state(state["reranker"]),
        )
        read = set(resolver.ranker_.index.code_of)
        own = {function.__name__ for function in resolver.features}
        resolver.for_text_ = not set(FOR_TEXT).isdisjoint(resolver.ranker_.index.numbers)
        named = read.union(resolver.reranker_.inputs, filter(state.get, state)) - own
        resolver.superseded_ = not superseded.NAMES.isdisjoint(named)
        known = {
            name for name, group in resolver._feature_set.groups.items() if group in {*resolver.groups} - {"entity"}
        }
        if unknown := sorted(read - known - own - {"type1", "type2"}):  # which come with any feature of a user's
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        if resolver.ranker_.bias:
            raise ValueError("the ranker has a bias")
        # Whether the parts fit together shows even on an empty document, so let it show now.
        nothing: Pairs[Situated] = candidates([])
        table = resolver._table(nothing, resolver.lexicon_)
        resolver._rerank(nothing, table, resolver.ranker_.scores(table), np.zeros(0))
        return resolver
