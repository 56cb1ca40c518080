"""From plain text to entities: spaCy parses, the finder proposes mentions, and a resolver groups them."""

import re
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Self

from corefkit.beyond import finder
from corefkit.document import Document, Mention, Partition
from corefkit.errors import Unavailable
from corefkit.explanation import Explanation
from corefkit.features.columns import PairFunction
from corefkit.inspection import Scored
from corefkit.languages import profile_for
from corefkit.maxent import Maxent
from corefkit.progress import spread
from corefkit.protocol import Resolver
from corefkit.splitters import each_held_out, folds
from corefkit.syntax.parser import parse_text, spaces_after
from corefkit.tree import Span

if TYPE_CHECKING:
    import pandas as pd

_CLOSED = re.compile(r"[.!?。！？][\"'”’)\]」]*$")


def as_text(document: Document) -> tuple[str, list[Span]]:
    """An annotated document as someone would type it, and where each of its mentions then lies, in characters.

    A paragraph ends where the speaker changes, and after a sentence without a full stop, such as a heading.
    """
    separator = profile_for(document.language).separator
    text, places = "", []
    for index, sentence in enumerate(document.sentences):
        if index:
            runs_on = _CLOSED.search(text[-4:]) and sentence.speaker == document.sentences[index - 1].speaker
            text += separator if runs_on else "\n\n"
        tags = [token.tag for token in sentence.tokens[1:]] + [""]
        for token, following, spaced in zip(sentence.tokens, tags, spaces_after(sentence.tokens), strict=True):
            spaced &= token.tag not in ("HYPH", "``") and following not in ("HYPH", "''")  # hyphens and quotes cling
            places.append((len(text), len(text) + len(token.word)))
            text += token.word + separator * spaced
    return text, [
        (places[m.start][0], places[m.end - 1][1]) if m.end > m.start else (-1, -id)
        for id, m in enumerate(document.mentions)
    ]


def characters(document: Document, span: Span) -> Span:
    """Where some words of a parsed text lie in it."""
    first, last = document.tokens[span[0]].characters, document.tokens[span[1] - 1].characters
    assert first and last
    return first[0], last[1]


def _retyped(document: Document, key: Partition) -> tuple[Document, finder.Proposals, dict[Span, int]]:
    """The bare text as spaCy parses it, its proposals, and the entity of each that is a true mention."""
    text, places = as_text(document)
    parsed = parse_text(text, document.name, profile_for(document.language))
    proposals, entity_at = finder.propose(parsed), dict(zip(places, key.labels(), strict=True))
    true = {span: entity_at[place] for span in proposals.spans if (place := characters(parsed, span)) in entity_at}
    return parsed, proposals, true


def _key(document: Document, proposals: finder.Proposals, true: dict[Span, int]) -> Partition:
    """A mention with wrong edges takes the entity of a true one with its head; a spurious one stands alone."""
    found = {m.pieces[0] for m in document.mentions}
    missed = {
        head: true[span]
        for span, head in zip(proposals.spans, proposals.heads, strict=True)
        if span in true and span not in found
    }

    def label(m: Mention) -> Hashable:
        return true[m.pieces[0]] if m.pieces[0] in true else missed.pop((m.head or m.pieces[0])[0], m)

    return Partition.from_labels(map(label, document.mentions))


class PlainTextResolver(Resolver):
    """A mention finder, and a system that is trained on the finder's own mentions and spaCy's own trees."""

    kind = "plain-text"
    entity_types = False
    finder_: Maxent

    def __init__(self, system: Resolver) -> None:
        self.system = system

    def _takes_effect(self, setting: str) -> bool:
        return setting != "system" and bool(self.system.language_)

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        if not (profile := profile_for(self.language_, self.profile_)).spacy_model:
            raise Unavailable(f"plain text needs a spaCy model, and the profile for {profile.name} names none")
        self.system.fit(*self._fit_finder(documents, keys, sources, jobs), sources, jobs)

    def _fit_finder(
        self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int
    ) -> tuple[list[Document], list[Partition]]:
        """Also gives the documents as it reads them, with their keys. The proposals are freed on return."""
        retyped = spread(_retyped, list(zip(documents, keys, strict=True)), jobs, "parsing")
        self.finder_ = finder.fit([proposals for _, proposals, _ in retyped], [true for _, _, true in retyped])
        # The system should meet the finder's mistakes, so a document's mentions come from a finder that never saw it.
        fold_of, finders = folds(documents, sources), {}
        for fold, (train, _) in each_held_out(retyped, fold_of).items():
            if rest := [r for r in train if r[2]]:
                finders[fold] = finder.fit([r[1] for r in rest], [r[2] for r in rest])
        placed = zip(retyped, fold_of, strict=True)
        found = [finder.with_mentions(r[0], r[1], finders.get(fold, self.finder_)) for r, fold in placed]
        return found, [_key(document, *r[1:]) for document, r in zip(found, retyped, strict=True)]

    def read(self, text: str, name: str = "text") -> Document:
        """The text, parsed and with its mentions found."""
        self._require_fit()
        document = parse_text(text, name, profile_for(self.language_, self.profile_))
        return finder.with_mentions(document, finder.propose(document), self.finder_)

    def _predict(self, document: Document) -> Partition:
        return self.system.predict([document])[0]

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        return self.system.explain_all(document, mentions)

    def _weights(self) -> "pd.DataFrame":
        return self.system.weights()

    def _scored(self, document: Document) -> Scored:
        return self.system._scored(document)

    def _state(self) -> dict[str, Any]:
        return {"finder": self.finder_.state(), "system": self.system.state()}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        resolver = cls(Resolver.from_state(state["system"], features))
        resolver.finder_ = Maxent.from_state(state["finder"])
        return resolver
