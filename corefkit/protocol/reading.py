"""How a system reads a document, and the door through which an experiment hands in what it has read before."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from corefkit.document import Document
from corefkit.features.candidates import WINDOW, candidates
from corefkit.features.columns import Column
from corefkit.features.pairs import Pairs
from corefkit.languages import profile_name
from corefkit.maxent import Maxent
from corefkit.support.errors import warn
from corefkit.syntax.anchors import Anchored, anchor
from corefkit.syntax.heads import with_profile
from corefkit.training.events import Triples
from corefkit.training.fitting import Training

Value = TypeVar("Value")
KnownColumns = dict[Hashable, Column]


def entity_types_in(document: Document) -> set[str]:
    """Those of its mentions, with "" for none. A mark such as _ or - is how files say that there is none."""
    return {name if any(map(str.isalnum, name)) else "" for name in {m.entity_type for m in document.mentions}}


def usable_entity_types(documents: Collection[Document]) -> tuple[str, ...]:
    """Those of the mentions, or none unless each has one: a mention without a type could join no mention with one."""
    types = {name for document in documents for name in entity_types_in(document)}
    if "" in types and len(types) > 1:
        first = next(document for document in documents if "" in entity_types_in(document))
        warn(f"entity types are not used, since some mentions have none, as in {first.name}")
    return () if "" in types else tuple(sorted(types))


class Reading(NamedTuple):
    """How a system sees a prepared document: with which language profile, and whether with its entity types."""

    profile: str
    entity_types: bool

    @staticmethod
    def of(document: Document, entity_types: bool = True, profile: str = "") -> "Reading":
        return Reading(profile or profile_name(document), entity_types and any(entity_types_in(document)))

    def document(self, document: Document) -> Document:
        if document.language and profile_name(document) != self.profile:
            document = with_profile(document, self.profile)
        if not self.entity_types and any(m.entity_type for m in document.mentions):
            document = replace(document, mentions=tuple(m._replace(entity_type="") for m in document.mentions))
        return document


class Memory:
    """The steps that systems may share, from anchoring to the fit. This one just takes them; `evaluate`'s remembers."""

    remembers = False

    @staticmethod
    def link_model(training: Training, triples: Sequence[Triples]) -> Maxent:
        return training.link_model(triples)

    def recall(self, document: Document, what: Hashable, compute: Callable[[], Value]) -> Value:
        """What `compute` gives, which must depend on nothing but the document and `what`."""
        return compute()

    def columns(self, document: Document, reading: Reading, window: int) -> KnownColumns:
        """The features of its `candidates` that are known, and a place for more."""
        return {}

    def mentions(self, document: Document, reading: Reading) -> list[Anchored]:
        """They may be shared, so they must never reach a user's code, which could change them."""
        return self.recall(document, reading, lambda: anchor(reading.document(document)))

    def candidates(self, document: Document, reading: Reading, window: int) -> Pairs[Anchored]:
        found = self.recall(document, (reading, window), lambda: candidates(self.mentions(document, reading), window))
        return Pairs(found.mentions, found.first, found.second)  # a fresh one, whose working memory is not kept

    def pairs(self, document: Document, reading: Reading, window: int = WINDOW) -> Pairs[Anchored]:
        pairs = self.candidates(document, reading, window)
        pairs.columns = self.columns(document, reading, window)
        return pairs
