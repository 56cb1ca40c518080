"""A corpus as the study uses it: split, and with a tree for every sentence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from corefkit.document import Annotated, Sentence
from corefkit.languages import profile_for
from corefkit.tree import Tree


class Splits(NamedTuple):
    """What a corpus's reader gives, before `prepare`."""

    train: list[Annotated]
    devtest: list[Annotated]
    test: list[Annotated]
    dropped: dict[str, int]  # how many things the reader left out, by reason


@dataclass(frozen=True)
class Corpus:
    name: str  # safe as a folder's name and as a spreadsheet's cell
    language: str
    train: tuple[Annotated, ...] = field(repr=False)
    devtest: tuple[Annotated, ...] = field(repr=False)
    test: tuple[Annotated, ...] = field(default=(), repr=False)  # the blind test; a user's corpus may have none
    description: str = field(default="", repr=False)  # what it is, and how it differs from ACE news
    notes: tuple[str, ...] = field(default=(), repr=False)  # how it was split
    dropped: Mapping[str, int] = field(default_factory=dict, repr=False)
    checksums: Mapping[str, str] = field(default_factory=dict, repr=False)  # the SHA-256 of each file
    kind: str = "own"  # "open", "sample", "own" or "ace"
    kept: dict[str, object] = field(default_factory=dict, repr=False, compare=False)  # by `evaluate`, for its next call

    @property
    def title(self) -> str:
        """For a table or a plot: "English (gum)"."""
        return f"{profile_for(self.language).name} ({self.name})"

    def compacted(self) -> "Corpus":
        """The same corpus with equal tokens, words, spans and arcs as one object, which is smaller and loads faster."""
        known: dict[tuple[type, Any], Any] = {}

        def shared(items: Iterable[Any]) -> tuple[Any, ...]:
            return tuple([known.setdefault((type(item), item), item) for item in items])

        def sentence(s: Sentence) -> Sentence:
            return s._replace(tokens=shared(s.tokens), tree=s.tree and Tree(*map(shared, s.tree)))

        def annotated(a: Annotated) -> Annotated:
            document = replace(a.document, sentences=tuple(map(sentence, a.document.sentences)))
            document.digest  # noqa: B018  (computed now, so that it is cached along)
            return replace(a, document=document, dependencies=a.dependencies and tuple(map(shared, a.dependencies)))

        train, devtest, test = (tuple(map(annotated, split)) for split in (self.train, self.devtest, self.test))
        return replace(self, train=train, devtest=devtest, test=test)
