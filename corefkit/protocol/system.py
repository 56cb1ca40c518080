"""What every system offers. To write a system of your own, see `Resolver`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from corefkit.document import Annotated, Document, Partition
from corefkit.features.columns import Table
from corefkit.features.conjunctions import Conjunction
from corefkit.features.index import Index
from corefkit.features.pairs import Pairs
from corefkit.languages import code_of, profile_name
from corefkit.protocol.explanation import Candidate, Explanation, partial_entities
from corefkit.protocol.inspection import ScoredPairs, pair_frame, weight_frame
from corefkit.protocol.model_file import as_json
from corefkit.protocol.reading import Memory, Reading, entity_types_in, usable_entity_types
from corefkit.protocol.saving import KINDS, Saved
from corefkit.support.arrays import Floats
from corefkit.support.errors import CorefkitError, warn
from corefkit.support.progress import progress, spread
from corefkit.syntax.anchors import Anchored, anchor, require_prepared
from corefkit.training.tuning import Tuning

if TYPE_CHECKING:
    import pandas as pd

Documents = Sequence[Document | Annotated]


def _bare(documents: Documents) -> list[Document]:
    if not isinstance(documents, Iterable):
        raise CorefkitError(f"give a list of documents, such as corpus.train, and not a {type(documents).__name__}")
    return [d.document if isinstance(d, Annotated) else d for d in documents]


class Resolver(Saved, ABC):
    """A coreference system. A constructor only stores settings, and what `fit` learns ends in an underscore.

    A subclass writes `_fit` and `_predict`, and names a `kind` of its own if it is to be saved:

    >>> class SameHead(Resolver):
    ...     kind = "same-head"
    ...     def _fit(self, documents, keys, sources, jobs): pass
    ...     def _predict(self, document): return Partition.from_labels(m.lemma for m in self.mentions(document))
    """

    entity_types = True
    _memory = Memory()  # it anchors and pairs the mentions; only `remembering` replaces it

    def set_params(self, **changes: Any) -> Self:
        """Change settings. A fitted model must then be fitted again, unless only those of the search have changed."""
        before = self.get_params()
        super().set_params(**changes)
        changed = {name for name, value in changes.items() if repr(before.get(name)) != repr(value)}
        if self._has_model and not all(self._takes_effect(name.rpartition("__")[2]) for name in changed):
            self._has_model = False
        return self

    def _takes_effect(self, setting: str) -> bool:
        """Apply a changed setting to the fitted model, if that is possible without training."""
        return False

    def fit(
        self, documents: Documents, keys: Sequence[Partition] | None = None, sources: Sequence[str] = (), jobs: int = 1
    ) -> Self:
        """Learn from prepared documents.

        documents: annotated ones, such as ``corpus.train``, which bring their keys and sources; or bare ones.
        keys: the true entities of each bare document.
        sources: the genre of each document. Tuning leaves whole sources out, where they are given.
        jobs: the processes to work in. The model is the same for any number.
        """
        bare = _bare(documents)
        if keys is None:
            annotated = [a for a in documents if isinstance(a, Annotated)]
            keys, sources = [a.entities for a in annotated], sources or [a.source for a in annotated]
        if len(keys) != len(bare):
            raise CorefkitError(f"there are {len(bare)} documents but {len(keys)} keys; give one for each")
        if not any(document.mentions for document in bare):
            raise CorefkitError("there are no mentions to train on")
        for document, key in zip(bare, keys, strict=True):
            if not document.language:
                require_prepared(document)
            if sorted(m for entity in key for m in entity) != list(range(len(document.mentions))):
                raise CorefkitError(f"the key of {document.name} does not hold each of its mentions once")
        given = zip(bare, keys, sources or [""] * len(bare), strict=True)
        ordered = sorted(given, key=lambda item: (item[0].name, [token.word for token in item[0].tokens]))
        with self._learning_from(bare):
            self._fit([item[0] for item in ordered], [item[1] for item in ordered], [item[2] for item in ordered], jobs)
        return self

    @contextmanager
    def _learning_from(self, documents: Sequence[Document]) -> Iterator[None]:
        """It counts as fitted already within the block, so that training reads documents as resolving will."""
        self.language_, self.profile_ = documents[0].language, profile_name(documents[0])
        self.entity_types_ = usable_entity_types(documents) if self.entity_types else ()
        self._has_model = True
        try:
            yield
        except BaseException:
            self._has_model = False  # half a model is none
            raise

    def predict(self, documents: Documents, jobs: int = 1) -> list[Partition]:
        """The response for each prepared document, computed in `jobs` processes. Any key is set aside first."""
        bare = _bare(documents)
        size = 1 if jobs == 1 else len(bare) // 8 + 1  # each call to a worker carries the model along
        batches = [(bare[start : start + size],) for start in range(0, len(bare), size)]
        responses = (response for batch in spread(self._predict_all, batches, jobs, "resolving") for response in batch)
        return [response.of(document) for response, document in zip(responses, bare, strict=True)]

    def _predict_all(self, documents: Sequence[Document]) -> list[Partition]:
        responses: list[Iterable[Iterable[int]]] = [self._predict(d) for d in documents]  # a user's may be lists
        return [response if isinstance(response, Partition) else Partition(response) for response in responses]

    def explain(self, document: Document, mention: int) -> Explanation:
        """Why the response puts this mention where it does."""
        return self.explain_all(_bare([document])[0], [mention])[0]

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        """`explain` for several mentions, with one pass over the document. By default it says only what was chosen."""
        if type(self).explain is not Resolver.explain:
            return [self.explain(document, mention) for mention in mentions]
        response = self._predict(document)
        chosen = [partial_entities(response, mention)[1] for mention in mentions]
        return [
            Explanation(m, (Candidate(e, e[-1], 0.0, 1.0, ()),) if e else (), float(not e), 0.0, e)
            for m, e in zip(mentions, chosen, strict=True)
        ]

    def weights(self) -> "pd.DataFrame":
        """What the model learned: a row for each value of each feature or conjunction. It takes no argument.

        The columns are `feature`, `value`, `group`, `weight` (added to the log odds of a link) and `count` (the
        training events in which it fired; NaN for a model of format 1). A system without weights gives no rows.

        >>> import corefkit
        >>> model = corefkit.make_system("base+synt", log_alpha=-0.8).fit(corefkit.load_corpus("sample").train)
        >>> model.weights().query("feature == 'appos'")[["value", "group"]].values.tolist()[0]
        ['appositive', 'apposition']
        """
        self._require_fit()
        return self._weights()

    def pairs(self, documents: Documents) -> "pd.DataFrame":
        """What the model sees: a row for each pair of an earlier mention m1 and a later one m2 that it would score.

        documents: prepared ones. If they are annotated, the column `corefer` gives the key's answer.

        The other columns are `document`, `m1` and `m2` (the mentions' numbers), `text1` and `text2`, each feature's
        value as text (missing where it does not fire), and the `probability` of a link, which is NaN before `fit`.
        The features of a whole entity are left out, also from the probability. A feature of yours that has the name of
        one of these columns stands beside it, as in ``probability (feature)``.

        >>> import corefkit
        >>> pairs = corefkit.make_system("base+synt").pairs(corefkit.load_corpus("sample").train)
        >>> bool(pairs.query("appos == 'appositive'").corefer.mean() > pairs.corefer.mean())
        True
        """
        bare, keys = _bare(documents), [a.entities for a in documents if isinstance(a, Annotated)]
        describe = self._scored if self._has_model else self._unscored
        return pair_frame(
            map(describe, progress(bare, "features", len(bare))), bare, keys if len(keys) == len(bare) else []
        )

    def mentions(self, document: Document) -> list[Anchored]:
        """The document's mentions as this system sees them."""
        self._require_fit()
        return anchor(self._reading(document).document(document))

    def recipe(self) -> str | None:
        """Its kind and settings as text, if they say all about what it computes: not with a user's code in it."""
        settings = {k: v.recipe() or v if isinstance(v, Resolver) else v for k, v in self.get_params(False).items()}
        try:
            return as_json([self.kind, settings, self.weighed()]) if self.is_built_in() else None
        except CorefkitError:  # a function or a classifier
            return None

    def is_built_in(self) -> bool:
        """Whether its class is one of corefkit's own. A user's subclass may read a document in any other way."""
        return f"{type(self).__module__}:{type(self).__name__}" in KINDS.values()

    def weighed(self) -> Sequence[Conjunction]:
        """The features and conjunctions that its settings give it."""
        return []

    def tunes_start_penalty(self) -> bool:
        """Whether `fit` chooses a setting `log_alpha`, which an experiment may then choose for several systems."""
        return False

    def start_penalty_curve(self) -> Tuning | None:
        """What `fit` chose it by."""
        return None

    @contextmanager
    def remembering(self, memory: Memory) -> Iterator[Self]:
        """Within the block, it shares its work through this memory, and so does any system among its settings."""
        with ExitStack() as inner:
            for setting in self.get_params(deep=False).values():
                if isinstance(setting, Resolver):
                    inner.enter_context(setting.remembering(memory))
            before, self._memory = self._memory, memory
            try:
                yield self
            finally:
                self._memory = before

    @abstractmethod
    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None: ...

    @abstractmethod
    def _predict(self, document: Document) -> Partition: ...

    def _predict_with_probabilities(self, document: Document) -> tuple[Partition, Floats]:
        """With each mention's probability for the entity that it joined, as in `explain`. By default that is 1."""
        return self.predict([document])[0], np.ones(len(document.mentions))

    def _weights(self) -> "pd.DataFrame":
        return weight_frame(Index({}), np.zeros(1), {})

    def _features(self, document: Document) -> tuple[Pairs, Table]:
        """The pairs that it would score, and those of their features that need no training."""
        return self._memory.pairs(document, self._reading(document)), {}

    def _unscored(self, document: Document) -> ScoredPairs:
        pairs, table = self._features(document)
        return ScoredPairs(pairs, table, np.full(len(pairs), np.nan))

    def _scored(self, document: Document) -> ScoredPairs:
        """By default a pair has the probability 1 if the response links it."""
        pairs, table = self._features(document)
        labels = np.array(self._predict(document).labels(), int)
        return ScoredPairs(pairs, table, 1.0 * (labels[pairs.first] == labels[pairs.second]))

    def _reading(self, document: Document) -> Reading:
        """How this system reads the document, which must suit what it was trained on."""
        if not self._has_model:
            return Reading.of(document, self.entity_types)
        if document.language and code_of(document.language) != code_of(self.language_):
            raise CorefkitError(f"{document.name} is in {document.language!r}, but the model is for {self.language_!r}")
        types = entity_types_in(document)
        if self.entity_types_ and "" in types:
            raise CorefkitError(
                f"the model needs entity types, and {'some' if any(types) else 'the'} mentions of {document.name} have "
                "none; train one with `corefkit train --no-entity-types`, or with entity_types=False in Python"
            )
        if self.entity_types_ and len(types) > 1 and types.isdisjoint(self.entity_types_):
            warn("the model knows none of the input's entity types, so they only say which mentions stay apart")
        return Reading.of(document, bool(self.entity_types_), self.profile_)
