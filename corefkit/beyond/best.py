"""The system `best`: a ranker of antecedents, and a reranker of the entities that it builds."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from corefkit.beyond import ranker
from corefkit.beyond.conjunctions import conjunctions_for
from corefkit.beyond.evidence import evidence
from corefkit.beyond.features import table_of
from corefkit.beyond.reranker import Reranker, Rows, subtotals
from corefkit.beyond.scene import Lexicon, Scene
from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.features import BASE, SYNTACTIC
from corefkit.features.candidates import Floats, Ints
from corefkit.features.columns import PairFunction, Table, concatenate
from corefkit.features.index import Index
from corefkit.maxent import Maxent
from corefkit.progress import progress
from corefkit.protocol import Candidate, Contribution, Explanation, Resolver, partial_entities
from corefkit.syntax.anchors import Anchored
from corefkit.tuning import folds

CUTOFF = 5
FOLDS = 5
PASSES = 2  # of the reranker: first over the ranker's entities, then over its own


class Decisions(NamedTuple):
    shortlist: Shortlist
    table: Table  # of each row's best member
    adjustments: Floats
    labels: Ints


@dataclass(eq=False)
class BestResolver(Resolver):
    """A mention ranker with latent antecedents, then boosted trees over its likeliest entities.

    groups: the feature groups that it reads. Its own features belong to the paper's groups too.
    entity_types: whether to use entity types where the training data has them.
    seed: for the sample of pairs, the order of training and the trees.
    """

    kind = "best"

    groups: Sequence[str] = BASE + SYNTACTIC
    entity_types: bool = True
    seed: int = 0

    lexicon_: Lexicon = field(init=False, repr=False)
    ranker_: Maxent = field(init=False, repr=False)
    reranker_: Reranker = field(init=False, repr=False)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        if not (conjunctions := conjunctions_for(self.groups)):
            raise CorefkitError("these feature groups leave `best` nothing to weigh; add 'lexical' or 'attributes'")
        self.lexicon_ = Lexicon.of(documents)
        labels = [np.array(key.labels(), np.intp) for key in keys]
        scenes, tables, samples = [], [], []
        for document, true in progress(zip(documents, labels, strict=True), "features", len(keys)):
            scenes.append(Scene(document, self.mentions(document), self.lexicon_._replace(own=1)))
            tables.append(table_of(scenes[-1], conjunctions))
            random = np.random.default_rng([self.seed, zlib.crc32(document.name.encode())])
            samples.append(ranker.sample(scenes[-1].pairs, tables[-1], true, random))
        if not any(sample.linked.any() for sample in samples):
            raise CorefkitError("the training data needs mentions that corefer")
        index = Index.count(concatenate([sample.table for sample in samples]), conjunctions, CUTOFF)
        batches = [ranker.batches(index, sample) for sample in samples]
        del samples

        # The reranker must meet the ranker's real mistakes, so it learns from rankers that never saw the document.
        fold_of, rows, links = folds(documents, sources, FOLDS), [], []
        for fold in progress(sorted(set(fold_of)), "held-out rankers", len(set(fold_of))):
            rest = [batch for own, other in zip(batches, fold_of, strict=True) if other != fold for batch in own]
            weights = ranker.fit_weights(rest, len(index.features), self.seed)
            for scene, table, true, other in zip(scenes, tables, labels, fold_of, strict=True):
                if rest and other == fold:
                    scores = ranker.score(index, weights, table)
                    shortlist = Shortlist(scene.pairs, scores, ranker.entities(scene.pairs, scores))
                    rows.append(self._rows(scene, table, shortlist, Maxent(index, weights, 0.0)))
                    links.append(true[shortlist.member] == true[shortlist.mention])
        weights = ranker.fit_weights([batch for own in batches for batch in own], len(index.features), self.seed)
        del scenes, tables, batches
        self.ranker_, self.reranker_ = Maxent(index, weights, 0.0), Reranker.fit(rows, links, self.seed)

    def _rows(self, scene: Scene, table: Table, shortlist: Shortlist, model: Maxent) -> Rows:
        table = {name: column.take(shortlist.pair) for name, column in table.items()}
        known = evidence(scene, shortlist, self.groups) | subtotals(model.index, model.weights, table)
        return Rows(known, table, shortlist.mention, shortlist.score)

    def _decide(self, document: Document, mentions: Sequence[Anchored]) -> Decisions:
        scene = Scene(document, mentions, self.lexicon_)
        table = table_of(scene, self.ranker_.index.values)
        scores = ranker.score(self.ranker_.index, self.ranker_.weights, table)
        labels = ranker.entities(scene.pairs, scores)
        for _ in range(PASSES):
            shortlist = Shortlist(scene.pairs, scores, labels)
            rows = self._rows(scene, table, shortlist, self.ranker_)
            adjustments = self.reranker_.adjustments(rows)
            labels = shortlist.choose(rows.score + adjustments)
        return Decisions(shortlist, rows.table, adjustments, labels)

    def _predict(self, document: Document) -> Partition:
        return Partition.from_labels(self._decide(document, self.mentions(document)).labels.tolist())

    def explain(self, document: Document, mention: int) -> Explanation:
        return self.explain_all(document, [mention])[0]

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        """`explain` for several mentions, with one pass over the document."""
        decisions = self._decide(document, self.mentions(document))
        response = Partition.from_labels(decisions.labels.tolist())
        return [self._explanation(decisions, response, mention) for mention in mentions]

    def _explanation(self, decisions: Decisions, response: Partition, mention: int) -> Explanation:
        entity_of, chosen = partial_entities(response, mention)
        shortlist, rows = decisions.shortlist, np.flatnonzero(decisions.shortlist.mention == mention)
        fired = self.ranker_.contributions({name: column.take(rows) for name, column in decisions.table.items()})
        scores = shortlist.score[rows] + decisions.adjustments[rows]
        probabilities = ranker.softmax(scores, np.zeros(len(rows), int))
        best: dict[tuple[int, ...], Candidate] = {}
        for place in np.argsort(-scores, kind="stable"):
            row, member = rows[place], int(shortlist.member[rows[place]])
            contributions = (
                *(Contribution(*weight) for weight in fired[place] if weight[2]),
                Contribution("other members", "", float(shortlist.score[row] - shortlist.scores[shortlist.pair[row]])),
                Contribution("reranker", "", float(decisions.adjustments[row])),
            )
            found = Candidate(
                entity_of[member], member, float(scores[place]), float(probabilities[place]), contributions
            )
            best.setdefault(found.entity, found)
        return Explanation(mention, tuple(best.values()), float(1 / (1 + ranker.odds_of(scores).sum())), 0.0, chosen)

    def _state(self) -> dict[str, Any]:
        return {
            "settings": {"groups": list(self.groups), "seed": self.seed},
            "lexicon": {"documents": self.lexicon_.documents, "counts": self.lexicon_.counts},
            "ranker": self.ranker_.state(),
            "reranker": self.reranker_.state(),
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> "BestResolver":
        resolver = cls(groups=tuple(state["settings"]["groups"]), seed=int(state["settings"]["seed"]))
        counts, documents = state["lexicon"]["counts"], state["lexicon"]["documents"]
        if not all(
            isinstance(count, int) and 0 < count <= documents < 2**31 for count in (documents, *counts.values())
        ):
            raise ValueError("a word's count is out of range")
        resolver.lexicon_ = Lexicon(counts, documents)
        resolver.ranker_, resolver.reranker_ = (
            Maxent.from_state(state["ranker"]),
            Reranker.from_state(state["reranker"]),
        )
        read = {name for conjunction in resolver.ranker_.index.values for name in conjunction}
        if unknown := sorted(read - {name for names in conjunctions_for(resolver.groups) for name in names}):
            raise CorefkitError(f"this release has no feature {unknown[0]!r}; upgrade corefkit")
        if resolver.ranker_.bias:
            raise ValueError("the ranker has a bias")
        # Whether the parts fit together shows even on an empty document, so let it show now.
        resolver._decide(Document("", (), language=str(state["language"])), [])
        return resolver
