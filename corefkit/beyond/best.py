"""The system `best`: a ranker of antecedents, and a reranker of the entities that it builds."""

import zlib
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from corefkit.arrays import Floats, Ints
from corefkit.beyond import ranker, start_penalty
from corefkit.beyond.conjunctions import conjunctions_for
from corefkit.beyond.discourse import Situated, situate
from corefkit.beyond.evidence import evidence
from corefkit.beyond.excerpts import excerpts
from corefkit.beyond.features import GROUPS, table_of
from corefkit.beyond.leanings import AGAINST_OBJECT, has_own_object, leaning
from corefkit.beyond.lexicon import Lexicon
from corefkit.beyond.reranker import Reranker, Rows, subtotals
from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.explanation import Candidate, Contribution, Explanation, partial_entities
from corefkit.features import BASE, SYNTACTIC
from corefkit.features.candidates import Pairs, candidates
from corefkit.features.columns import Packed, PairFunction, Table, concatenate, take
from corefkit.features.extraction import remembered
from corefkit.features.index import Index
from corefkit.features.own import warn_if_idle
from corefkit.inspection import Scored, weight_frame
from corefkit.languages import profile_for
from corefkit.maxent import Maxent
from corefkit.model_file import bounded
from corefkit.progress import progress
from corefkit.protocol import Resolver
from corefkit.splitters import each_held_out, folds

if TYPE_CHECKING:
    import pandas as pd

CUTOFF = 5
FOLDS = 5
PASSES = 2  # of the reranker: first over the ranker's entities, then over its own


class Decisions(NamedTuple):
    shortlist: Shortlist
    table: Table  # of each row's best member
    corrections: Floats  # to that member's score
    adjustments: Floats
    labels: Ints


@dataclass(eq=False)
class BestResolver(Resolver):
    """A mention ranker with latent antecedents, then boosted trees over its likeliest entities.

    groups: the feature groups that it reads. Its own features belong to the paper's groups too.
    entity_types: whether to use entity types where the training data has them.
    seed: for the sample of pairs, the order of training and the trees.
    features: a user's own features, as functions of (m1, m2).
    """

    kind = "best"
    _leans = True
    _whole = frozenset[int]()  # during `fit_for_text`, the ids of the documents that are no excerpts

    groups: Sequence[str] = BASE + SYNTACTIC
    entity_types: bool = True
    seed: int = 0
    features: Sequence[PairFunction] = ()

    lexicon_: Lexicon = field(init=False, repr=False)
    ranker_: Maxent = field(init=False, repr=False)
    reranker_: Reranker = field(init=False, repr=False)
    start_penalty_: float = field(init=False, repr=False, default=0.0)
    against_object_: float = field(init=False, repr=False, default=0.0)

    def __post_init__(self) -> None:
        conjunctions_for(self.groups, self.features)
        self._check_settings()

    def _pairs(self, document: Document, lexicon: Lexicon | None) -> tuple[Pairs[Situated], Table]:
        reading = self._reading(document)
        found, profile = reading.pairs(document), profile_for(document.language, reading.profile)
        mentions = remembered(document, (reading, Situated), lambda: situate(document, found.mentions, profile))
        pairs = Pairs(mentions, found.first, found.second)
        pairs.columns = found.columns
        table = table_of(pairs, conjunctions_for(self.groups, self.features), self.features, lexicon)
        return Pairs(mentions, found.first, found.second), table  # without what the features have left on them

    def extract(self, document: Document) -> None:
        self._pairs(document, None)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        if not (conjunctions := conjunctions_for(self.groups, self.features)):
            raise CorefkitError("these feature groups leave `best` nothing to weigh; add 'lexical' or 'attributes'")
        self.lexicon_ = Lexicon.of([d for d in documents if id(d) in self._whole] or documents)
        lexicon, labels = self.lexicon_._replace(own=1), [np.array(key.labels(), np.intp) for key in keys]
        extracted, samples = [], []
        for document, true in progress(zip(documents, labels, strict=True), "features", len(keys)):
            pairs, table = self._pairs(document, lexicon)
            extracted.append((pairs, Packed(table)))
            random = np.random.default_rng([self.seed, zlib.crc32(document.name.encode())])
            samples.append(ranker.sample(pairs, table, true, random))
        if not any(sample.linked.any() for sample in samples):
            raise CorefkitError("the training data needs mentions that corefer")
        index = Index.count(concatenate([sample.table for sample in samples]), conjunctions, CUTOFF)
        warn_if_idle(self.features, [table for _, table in extracted], index)
        batches = [ranker.batches(index, samples.pop(0)) for _ in documents]  # each takes its sample's memory

        def ranker_of(places: Sequence[int]) -> Maxent:
            steps = [batch for place in places for batch in batches[place]]
            return Maxent(index, ranker.fit_weights(steps, len(index.features), self.seed, ranker.spreads(index)), 0.0)

        # Later stages must meet the ranker's real mistakes, so they learn from rankers that never saw the document.
        splits, blind = each_held_out(range(len(keys)), folds(documents, sources, FOLDS)), dict[int, Maxent]()
        for train, held_out in progress(splits.values(), "held-out rankers", len(splits)):
            if any(batches[place] for place in train):
                blind |= dict.fromkeys(held_out, ranker_of(train))
        self.ranker_ = ranker_of(range(len(keys)))
        batches.clear()
        ranked = [
            (pairs, ranker.score(index, blind.get(place, self.ranker_).weights, dict(table)))
            for place, (pairs, table) in enumerate(extracted)
        ]
        corrections, rows, links, tuning = self._fit_corrections(documents, sources, ranked, labels), [], [], []
        for place, model in blind.items():
            pairs, scores = ranked[place][0], ranked[place][1] + corrections[place]
            shortlist = Shortlist(pairs, scores, ranker.entities(pairs, scores))
            rows.append(self._rows(dict(extracted[place][1]), shortlist, model, lexicon))
            links.append(labels[place][shortlist.member] == labels[place][shortlist.mention])
            if id(documents[place]) in self._whole:
                tuning.append(start_penalty.curve(shortlist, keys[place]))
        del extracted, ranked, corrections
        self.start_penalty_, self.against_object_ = start_penalty.best(tuning), 0.0
        self.reranker_ = Reranker.fit(rows, links, self.seed)

    def fit_for_text(self, documents: Sequence[Document], keys: Sequence[Partition], sources: Sequence[str]) -> None:
        """`fit`, for mentions that were found in plain text. It adds excerpts, a start penalty and leanings."""
        lessons = list(zip(documents, keys, sources, strict=True))
        lessons += [(*excerpt, source) for document, key, source in lessons for excerpt in excerpts(document, key)]
        self._whole = frozenset(map(id, documents))
        try:
            self.fit([own[0] for own in lessons], [own[1] for own in lessons], [own[2] for own in lessons])
        finally:
            del self._whole
        self.against_object_ = AGAINST_OBJECT
        if self._leans:
            self.ranker_ = leaning(self.ranker_)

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

    def _rows(self, table: Table, shortlist: Shortlist, model: Maxent, lexicon: Lexicon) -> Rows:
        table = take(table, shortlist.pair)
        known = evidence(shortlist, lexicon, self.groups) | subtotals(model.index, model.weights, table)
        return Rows(known, table, shortlist.mention, shortlist.score)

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
            rows = self._rows(table, shortlist, self.ranker_, self.lexicon_)
            adjustments = self.reranker_.adjustments(rows)
            if self.against_object_:
                adjustments -= self.against_object_ * has_own_object(shortlist)
            labels = shortlist.choose(rows.score + adjustments - self.start_penalty_)
        return Decisions(shortlist, rows.table, corrections[shortlist.pair], adjustments, labels)

    def _predict(self, document: Document) -> Partition:
        return Partition.from_labels(self._decide(document).labels.tolist())

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        decisions = self._decide(document)
        response = Partition.from_labels(decisions.labels.tolist())
        return [self._explanation(decisions, response, mention) for mention in mentions]

    def _explanation(self, decisions: Decisions, response: Partition, mention: int) -> Explanation:
        entity_of, chosen = partial_entities(response, mention)
        shortlist, rows = decisions.shortlist, np.flatnonzero(decisions.shortlist.mention == mention)
        fired = self.ranker_.contributions(take(decisions.table, rows))
        scores = shortlist.score[rows] + decisions.adjustments[rows]
        probabilities = ranker.softmax(scores, np.zeros(len(rows), int))
        best: dict[tuple[int, ...], Candidate] = {}
        for place in np.argsort(-scores, kind="stable"):
            row, member = rows[place], int(shortlist.member[rows[place]])
            contributions = (
                *(Contribution(*weight) for weight in fired[place] if weight[2]),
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
        groups = {name: group for name, group in GROUPS.items() if name not in own}
        return weight_frame(self.ranker_.index, self.ranker_.weights, groups)

    def _scored(self, document: Document) -> Scored:
        """The probability is the ranker's, that m1 of all candidates is the antecedent."""
        pairs, table = self._pairs(document, self.lexicon_ if self.language_ else None)
        if not self.language_:
            return Scored(pairs, table, np.full(len(pairs), np.nan))
        scores = self.ranker_.scores(table)
        return Scored(pairs, table, ranker.softmax(scores + self._corrections(document, pairs, scores), pairs.second))

    def _state(self) -> dict[str, Any]:
        return {
            "lexicon": {"documents": self.lexicon_.documents, "counts": self.lexicon_.counts},
            "ranker": self.ranker_.state(),
            "reranker": self.reranker_.state(),
            "start penalty": self.start_penalty_,
            "against object": self.against_object_,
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
        resolver.against_object_ = float(bounded(state.get("against object", 0), "a weight"))
        resolver.ranker_, resolver.reranker_ = (
            Maxent.from_state(state["ranker"]),
            Reranker.from_state(state["reranker"]),
        )
        read = {name for conjunction in resolver.ranker_.index.values for name in conjunction}
        conjunctions = conjunctions_for(resolver.groups, resolver.features)
        if unknown := sorted(read.difference(*conjunctions)):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        if resolver.ranker_.bias:
            raise ValueError("the ranker has a bias")
        # Whether the parts fit together shows even on an empty document, so let it show now.
        nothing: Pairs[Situated] = candidates([])
        table = table_of(nothing, conjunctions, resolver.features, resolver.lexicon_)
        resolver._rerank(nothing, table, resolver.ranker_.scores(table), np.zeros(0))
        return resolver
