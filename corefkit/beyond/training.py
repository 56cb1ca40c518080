"""How `best` learns. Each stage learns from what the one before makes of texts that it has not seen."""

import zlib
from collections import UserDict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from corefkit.beyond import ranker
from corefkit.beyond.discourse import Situated
from corefkit.beyond.excerpts import Example
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.model import Model
from corefkit.beyond.reranker import Reranker, ShortlistRows
from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Document, Partition, chains
from corefkit.features.columns import Table, concatenate
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent
from corefkit.metrics import Scores, score
from corefkit.protocol.inspection import warn_if_idle
from corefkit.support.arrays import Bools, Floats, Ints
from corefkit.support.errors import CorefkitError
from corefkit.support.progress import progress
from corefkit.support.splitters import folds, out_of_fold

CUTOFF = 5
FOLDS = 5
PENALTIES = (0.0, -0.4, -0.8, -1.2, -1.6)  # the score of a new entity; below 0, a link needs less than even odds
NEAR = 0.003  # a mention with wrong edges counts as right in choosing among them, which flatters bold linking


@dataclass(eq=False)
class TrainingText:
    example: Example
    pairs: Pairs[Situated]
    labels: Ints  # of the key
    scores: Floats = field(init=False)  # of each pair, by a ranker that never saw it

    @property
    def linked(self) -> Bools:
        return np.asarray(self.labels[self.pairs.first] == self.labels[self.pairs.second])


class Packed(UserDict[Any, Any]):
    """Columns, kept compressed: they repeat themselves so much that this saves most of the memory."""

    def __setitem__(self, key: object, column: Any) -> None:
        self.data[key] = column._replace(codes=zlib.compress(column.codes.tobytes(), 1)), column.codes.dtype

    def __getitem__(self, key: object) -> Any:
        column, dtype = self.data[key]
        return column._replace(codes=np.frombuffer(zlib.decompress(column.codes), dtype))


class Bundle(NamedTuple):
    """A document and its excerpts share a table, since looking up the features of a table has a high fixed cost."""

    texts: list[TrainingText]
    table: Packed
    fold: int


@dataclass
class Stages:
    groups: Collection[str]
    conjunctions: Sequence[Conjunction]
    own: Sequence[PairFunction]  # a user's features
    seed: int
    describe: Callable[[Document, Lexicon, Sequence[Conjunction]], tuple[Pairs[Situated], Table]]
    fit_corrections: Callable[[list[TrainingText]], list[Floats]]

    def model(self, examples: Sequence[Example], tune: bool) -> Model:
        """With `tune`, the whole documents choose a start penalty."""
        lexicon = Lexicon.of([example.document for example in examples if example.is_whole])
        unseen = lexicon._replace(own=1)
        bundles, samples = self._described(examples, unseen)
        final, ranker_for = self._rankers(bundles, samples)
        self._rank(bundles, [ranker_for.get(place, final) for place in range(len(bundles))])
        lists = [_listed(bundles[place], Model(self.groups, unseen, own), tune) for place, own in ranker_for.items()]
        del bundles  # the trees need their memory
        reranker = Reranker.fit([own.rows for own in lists], [own.linked for own in lists], self.seed)
        penalty = _start_penalty([curve for own in lists for curve in own.curves])
        return Model(self.groups, lexicon, final, reranker, penalty)

    def _described(self, examples: Sequence[Example], lexicon: Lexicon) -> tuple[list[Bundle], list[ranker.Sample]]:
        """The features of all pairs, and for each bundle a sample of them."""
        parts = folds([e.document for e in examples], [e.source for e in examples], FOLDS)
        runs = [list(run) for _, run in groupby(range(len(parts)), lambda p: (examples[p].document.name, parts[p]))]
        bundles, samples = [], []
        for run in progress(runs, "features", len(runs)):
            own = [examples[place] for place in run]
            pairs, tables = zip(*(self.describe(e.document, lexicon, self.conjunctions) for e in own), strict=True)
            table, labels = concatenate(tables), [np.array(example.key.labels(), np.intp) for example in own]
            bundles.append(Bundle(list(map(TrainingText, own, pairs, labels)), Packed(table), parts[run[0]]))
            samples.append(ranker.sample(pairs, table, labels, (self.seed, zlib.crc32(own[0].document.name.encode()))))
        return bundles, samples

    def _rankers(self, bundles: Sequence[Bundle], samples: list[ranker.Sample]) -> tuple[Maxent, dict[int, Maxent]]:
        """The ranker, and for each bundle one that never saw it: later stages must meet a ranker's real mistakes."""
        if not any(sample.linked.any() for sample in samples):
            raise CorefkitError("the training data needs mentions that corefer")
        index = Index.count(concatenate([sample.table for sample in samples]), self.conjunctions, CUTOFF)
        warn_if_idle(self.own, [bundle.table for bundle in bundles], index)
        batches = [ranker.batches(index, samples.pop(0)) for _ in bundles]  # each takes its sample's memory

        def ranker_of(training_set: list[list[ranker.Batch]]) -> Maxent:
            return ranker.fit(index, [batch for own in training_set for batch in own], self.seed)

        def rankers_of(training_sets: list[list[list[ranker.Batch]]]) -> list[Maxent]:
            return [ranker_of(own) for own in progress(training_sets, "held-out rankers", len(training_sets))]

        return ranker_of(batches), out_of_fold(batches, [b.fold for b in bundles], rankers_of, any).model_for

    def _rank(self, bundles: Sequence[Bundle], rankers: Sequence[Maxent]) -> None:
        """Give each text its scores, with their corrections."""
        for bundle, own_ranker in zip(bundles, rankers, strict=True):
            scores = ranker.score(own_ranker, dict(bundle.table))
            for text in bundle.texts:
                text.scores, scores = np.split(scores, [len(text.pairs)])
        texts = [text for bundle in bundles for text in bundle.texts]
        for text, corrections in zip(texts, self.fit_corrections(texts), strict=True):
            text.scores += corrections


class Listed(NamedTuple):
    """What a bundle's shortlists teach."""

    rows: ShortlistRows
    linked: Bools  # for each row
    curves: list[Floats]


def _listed(bundle: Bundle, model: Model, tune: bool) -> Listed:
    shortlists = [Shortlist(text.pairs, text.scores, ranker.entities(text.pairs, text.scores)) for text in bundle.texts]
    both = list(zip(bundle.texts, shortlists, strict=True))
    linked = np.concatenate([text.linked[shortlist.pair] for text, shortlist in both])
    curves = [_curve(shortlist, text.example.key) for text, shortlist in both if tune and text.example.is_whole]
    return Listed(model.rows(shortlists, dict(bundle.table)), linked, curves)


def _curve(shortlist: Shortlist, key: Partition) -> Floats:
    """One held-out document's counts under each start penalty, without singletons."""
    responses = (Partition.from_labels(shortlist.choose(shortlist.score - penalty).tolist()) for penalty in PENALTIES)
    return np.array([score(chains(key), chains(response)).counts() for response in responses])


def _start_penalty(curves: Sequence[Floats]) -> float:
    """The mildest one whose CoNLL average is near the highest; 0 without any document."""
    averages = [Scores.from_counts(counts).conll for counts in np.sum(curves, axis=0)] if curves else [0.0]
    return next(penalty for penalty, own in zip(PENALTIES, averages, strict=True) if own >= max(averages) - NEAR)
