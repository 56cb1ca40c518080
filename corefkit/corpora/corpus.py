"""A corpus as the study uses it: split, and with a tree for every sentence."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from corefkit.document import Annotated, Partition, Sentence
from corefkit.languages import profile_for
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError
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

    @property
    def title(self) -> str:
        """For a table or a plot: "English (gum)"."""
        return f"{profile_for(self.language).name} ({self.name})"

    def with_splits(self, change: Callable[[tuple[Annotated, ...]], Iterable[Annotated]]) -> "Corpus":
        """With what `change` makes of train, devtest and test, in that order."""
        train, devtest, test = (tuple(change(split)) for split in (self.train, self.devtest, self.test))
        return replace(self, train=train, devtest=devtest, test=test)

    def select(self, sources: Iterable[str] | None = None, entity_types: Iterable[str] | None = None) -> "Corpus":
        """A part of this corpus, under a name of its own. Each document stays in its split.

        sources: keep only the documents of these sources, which in GUM are the genres.
        entity_types: keep only the mentions of these types, as if no others had been marked. Each mention goes by its
            own type, whatever the rest of its entity has. A document stays even if it has no mention left.

        >>> import corefkit
        >>> corefkit.load_corpus("sample").select(entity_types=["person", "place"])
        Corpus(name='sample-person-place', language='en', kind='sample')
        """
        documents = [*self.train, *self.devtest, *self.test]
        part, names, notes = self, [], list(self.notes)
        if sources is not None:
            chosen = self._chosen(sources, {a.source for a in documents}, "source")
            part = part.with_splits(lambda split: (a for a in split if a.source in chosen))
            names += chosen
            notes.append(f"Only the documents of these sources are kept: {', '.join(chosen)}.")
        if entity_types is not None:
            known = {m.entity_type for a in documents for m in a.document.mentions}
            chosen = self._chosen(entity_types, known, "entity type")
            part = part.with_splits(lambda split: (_of_types(a, chosen) for a in split))
            names += chosen
            notes.append(f"Only the mentions of these entity types are kept: {', '.join(chosen)}.")
        if not any(a.document.mentions for a in (*part.train, *part.devtest, *part.test)):
            raise CorefkitError(f"no mention of {self.name} is left by choosing {', '.join(names)}; choose more")
        return replace(part, name=_joined([self.name, *names]), notes=tuple(notes))

    def _chosen(self, given: Iterable[str], known: set[str], what: str) -> list[str]:
        if not any(known):
            raise CorefkitError(f"{self.name} marks no {what}s, so none can be selected")
        chosen = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        offered = sorted(known - {""})
        if not chosen:
            raise CorefkitError(f"no {what} is selected; leave the argument out, or choose from: {', '.join(offered)}")
        check_names(chosen, offered, what)
        return sorted(set(chosen))

    def compacted(self) -> "Corpus":
        """The same corpus with equal tokens, words, spans and arcs as one object, which is smaller and loads faster."""
        known: dict[tuple[type, Any], Any] = {}

        def shared(items: Iterable[Any]) -> tuple[Any, ...]:
            return tuple([known.setdefault((type(item), item), item) for item in items])

        def sentence(s: Sentence) -> Sentence:
            return s._replace(tokens=shared(s.tokens), tree=s.tree and Tree(*map(shared, s.tree)))

        def annotated(a: Annotated) -> Annotated:
            document = replace(a.document, sentences=tuple(map(sentence, a.document.sentences)))
            _ = document.digest, document.wording  # computed now, so that they are cached along
            return replace(a, document=document, dependencies=a.dependencies and tuple(map(shared, a.dependencies)))

        return self.with_splits(lambda split: map(annotated, split))


def _of_types(annotated: Annotated, entity_types: Collection[str]) -> Annotated:
    mentions, labels, classes = annotated.document.mentions, annotated.entities.labels(), annotated.entity_classes
    kept = [id for id, mention in enumerate(mentions) if mention.entity_type in entity_types]
    if len(kept) == len(mentions):
        return annotated
    return replace(
        annotated,
        document=replace(annotated.document, mentions=tuple(mentions[id] for id in kept)),
        entities=Partition.from_labels(labels[id] for id in kept),
        entity_classes=classes and tuple(classes[id] for id in kept),
        original=None,  # it has the other mentions too
    )


def _joined(names: list[str]) -> str:
    """As a corpus's name. Where it has to be shortened or respelled, a digest keeps it apart from others."""
    whole = "-".join(names)
    safe = re.sub(r"[^\w-]+", "-", whole)[:60]
    return whole if safe == whole else f"{safe.rstrip('-')}-{hashlib.sha256(ascii(names).encode()).hexdigest()[:6]}"
