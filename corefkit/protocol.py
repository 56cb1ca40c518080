"""What every system offers, and the model file that all of them share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError, bad_input, warn
from corefkit.features.columns import PairFunction
from corefkit.files import write_atomically
from corefkit.progress import spread
from corefkit.syntax.anchors import Anchored, anchor

FORMAT, VERSION = "corefkit model", 1


class Contribution(NamedTuple):
    feature: str
    value: str
    weight: float


class Candidate(NamedTuple):
    """A partial entity that the mention could join."""

    entity: tuple[int, ...]
    member: int  # the m' that gave the maximum
    score: float  # the sum of the contributions' weights
    probability: float
    contributions: tuple[Contribution, ...]


class Explanation(NamedTuple):
    """One decision on the way to the response."""

    mention: int
    candidates: tuple[Candidate, ...]  # the likeliest first
    start: float  # the probability of a new entity, before the penalty
    log_alpha: float
    chosen: tuple[int, ...]  # the partial entity that the mention joined; empty if it started one


class Resolver(ABC):
    """A coreference system. A constructor only stores settings, and what `fit` learns ends in an underscore."""

    kind: ClassVar[str]
    entity_types = True
    language_ = ""
    entity_types_: tuple[str, ...] = ()  # those seen in training, if they are used

    def fit(
        self, documents: Sequence[Document], keys: Sequence[Partition], sources: Sequence[str] = (), jobs: int = 1
    ) -> Self:
        """Learn from prepared documents and their keys. Tuning leaves whole `sources` out, where they are given."""
        if not any(document.mentions for document in documents):
            raise CorefkitError("there are no mentions to train on")
        for document, key in zip(documents, keys, strict=True):
            if sorted(m for entity in key for m in entity) != list(range(len(document.mentions))):
                raise CorefkitError(f"the key of {document.name} does not hold each of its mentions once")
        self.language_ = documents[0].language
        seen = {m.entity_type for document in documents for m in document.mentions}
        self.entity_types_ = tuple(sorted(seen)) if self.entity_types and any(seen) else ()
        given = zip(documents, keys, sources or [""] * len(documents), strict=True)
        ordered = sorted(given, key=lambda item: (item[0].name, [token.word for token in item[0].tokens]))
        self._fit([item[0] for item in ordered], [item[1] for item in ordered], [item[2] for item in ordered], jobs)
        return self

    def predict(self, documents: Sequence[Document], jobs: int = 1) -> list[Partition]:
        """The response for each prepared document."""
        if jobs == 1:
            return spread(self._predict, [(document,) for document in documents], 1, "resolving")
        size = len(documents) // 8 + 1  # each call carries the model along
        batches = [(documents[start : start + size],) for start in range(0, len(documents), size)]
        return [response for batch in spread(self.predict, batches, jobs, "resolving") for response in batch]

    @abstractmethod
    def explain(self, document: Document, mention: int) -> Explanation:
        """Why the response puts this mention where it does."""

    def save(self, path: str | Path) -> None:
        """Write the model as one JSON file."""
        content = {"format": FORMAT, "version": VERSION, **self.state()}
        write_atomically(Path(path), json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n")

    @staticmethod
    def load(path: str | Path, features: Sequence[PairFunction] = ()) -> "Resolver":
        """Read a model of any kind. `features` are the user's own features that it was trained with."""
        from corefkit.formats.text import read_text

        try:
            state = json.loads(read_text(Path(path)))
        except (ValueError, RecursionError) as error:
            raise bad_input(path, getattr(error, "lineno", None), "not a corefkit model, or a damaged one") from None
        if not isinstance(state, dict) or state.get("format") != FORMAT:
            raise bad_input(path, None, "not a corefkit model; make one with `corefkit train`")
        if state.get("version") != VERSION:
            raise bad_input(path, None, f"model format {state.get('version')!r} is not {VERSION}; upgrade corefkit")
        try:
            return Resolver.from_state(state, features)
        except CorefkitError as error:
            raise bad_input(path, None, str(error)) from None
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise bad_input(path, None, f"the model is damaged ({error!r}); train it again") from None

    def state(self) -> dict[str, Any]:
        """The fitted system as plain data."""
        self._require_fit()
        return {"kind": self.kind, "language": self.language_, "entity_types": self.entity_types_, **self._state()}

    @staticmethod
    def from_state(state: dict[str, Any], features: Sequence[PairFunction] = ()) -> "Resolver":
        from corefkit.systems import KINDS

        if state["kind"] not in KINDS:
            raise CorefkitError(f"this release knows no model of the kind {state['kind']!r}; upgrade corefkit")
        resolver = KINDS[state["kind"]]._from_state(state, features)
        resolver.language_, resolver.entity_types_ = str(state["language"]), tuple(state["entity_types"])
        return resolver

    def mentions(self, document: Document) -> list[Anchored]:
        """The document's mentions as this system sees them."""
        self._require_fit()
        if document.language and document.language != self.language_:
            raise CorefkitError(f"{document.name} is in {document.language!r}, but the model is for {self.language_!r}")
        types = {m.entity_type for m in document.mentions}
        if self.entity_types_ and types == {""}:
            raise CorefkitError(
                f"the model needs entity types and {document.name} has none; "
                "train one with `corefkit train --no-entity-types`"
            )
        new = types.difference(self.entity_types_)
        if self.entity_types_ and ("" in new or (new == types and len(new) > 1)):
            what = "some mentions have no entity type" if "" in new else "knows none of the input's types"
            warn(f"the model links only mentions of one type, and {what}; see `corefkit train --no-entity-types`")
        if any(types) and not self.entity_types_:
            document = replace(document, mentions=tuple(m._replace(entity_type="") for m in document.mentions))
        return anchor(document)

    def _require_fit(self) -> None:
        if not self.language_:
            raise CorefkitError("this system has not been fitted on prepared documents; call fit first")

    @abstractmethod
    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None: ...

    @abstractmethod
    def _predict(self, document: Document) -> Partition: ...

    def _state(self) -> dict[str, Any]:
        return {}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> "Resolver":
        return cls()


def partial_entities(response: Partition, mention: int) -> tuple[dict[int, tuple[int, ...]], tuple[int, ...]]:
    """The partial entity of each earlier mention when `mention` comes up, and the one that it joins."""
    labels = response.labels()
    if not 0 <= mention < len(labels):
        raise CorefkitError(f"there is no mention {mention}; the document has {len(labels)}, numbered from 0")
    partial = [tuple(m for m in entity if m < mention) for entity in response]
    return {m: partial[labels[m]] for m in range(mention)}, partial[labels[mention]]
