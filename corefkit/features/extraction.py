"""From a document to its candidate pairs. In an experiment that is done once, and shared by all systems and seeds."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from corefkit.document import Document
from corefkit.features.candidates import WINDOW, Pairs, candidates
from corefkit.features.columns import Packed
from corefkit.languages import profile_name
from corefkit.syntax.anchors import Anchored, anchor
from corefkit.syntax.heads import with_profile

Value = TypeVar("Value")


class Store:
    """What has been extracted from one document. No column owes anything to a key or to training."""

    def __init__(self) -> None:
        self.columns: dict[Hashable, Packed] = {}
        self.objects: dict[Hashable, Any] | None = {}

    def __getstate__(self) -> dict[str, Any]:
        return {
            "columns": self.columns,
            "objects": None,
        }  # a worker rebuilds the mentions faster than it unpickles them

    def forget_own_features(self) -> None:
        """A user's function may read a variable that changes before the next experiment."""
        for columns in self.columns.values():
            for function in list(filter(callable, columns)):
                del columns[function]


def with_store(document: Document, store: Store) -> Document:
    """An equal document that keeps what is extracted from it. `dataclasses.replace` gives one that does not."""
    twin = copy(document)
    vars(twin)["store"] = store
    return twin


def is_shared(document: Document) -> bool:
    return "store" in vars(document)


def remembered(document: Document, key: Hashable, compute: Callable[[], Value]) -> Value:
    if not is_shared(document) or (objects := vars(document)["store"].objects) is None:
        return compute()
    if key not in objects:
        objects[key] = compute()
    return cast(Value, objects[key])


class Reading(NamedTuple):
    """How a system reads a document."""

    profile: str
    entity_types: bool

    @staticmethod
    def of(document: Document, entity_types: bool = True, profile: str = "") -> "Reading":
        typed = entity_types and any(m.entity_type for m in document.mentions)
        return Reading(profile or profile_name(document), bool(typed))

    def document(self, document: Document) -> Document:
        if document.language and profile_name(document) != self.profile:
            document = with_profile(document, self.profile)
        if not self.entity_types and any(m.entity_type for m in document.mentions):
            document = replace(document, mentions=tuple(m._replace(entity_type="") for m in document.mentions))
        return document

    def mentions(self, document: Document) -> list[Anchored]:
        """They may be shared, so they must never reach a user's code, which could change them."""
        return remembered(document, self, lambda: anchor(self.document(document)))

    def pairs(self, document: Document, window: int = WINDOW) -> Pairs[Anchored]:
        found = remembered(document, (self, window), lambda: candidates(self.mentions(document), window))
        pairs = Pairs(found.mentions, found.first, found.second)  # a fresh one, whose working memory is not kept
        if store := vars(document).get("store"):
            pairs.columns = store.columns.setdefault((self, window), Packed())
        return pairs
