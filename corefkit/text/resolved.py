"""A text with its entities, and the forms in which people want it."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from math import nan
from typing import TYPE_CHECKING, NamedTuple

from corefkit.beyond.retyping import characters
from corefkit.document import Document, Partition
from corefkit.protocol import Resolver
from corefkit.syntax.anchors import anchor
from corefkit.tree import Span

if TYPE_CHECKING:
    import pandas as pd


class ResolvedMention(NamedTuple):
    entity: int
    name: str
    start: int
    end: int
    text: str
    type: str
    probability: float


class _Parts(NamedTuple):
    text: str  # empty for a document that came in words
    document: Document
    response: Partition


class Resolved(_Parts):
    """A text with its entities. It unpacks into text, document and response, and a notebook shows it in colour."""

    _probabilities: Sequence[float] = ()  # of each mention's link

    def spans(self) -> list[list[Span]]:
        """Each entity's mentions, as slices of the text."""
        places = [characters(self.document, (m.start, m.end)) for m in self.document.mentions]
        return [[places[m] for m in entity] for entity in self.response]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each mention, in the order of the text.

        `entity` is its entity's place in `spans`, and `name` that entity's most informative mention. `start` and `end`
        give `text` as a slice. `type` is NAM, NOM, PRE or PRO. `probability` is the model's for the link by which the
        mention joined its entity, and NaN for an entity's first mention.
        """
        import pandas as pd

        return pd.DataFrame(rows_of(self), columns=ResolvedMention._fields).astype(ResolvedMention.__annotations__)

    def replaced(self) -> str:
        """The text with each pronoun of the third person replaced by its entity's name: "her boat" is "Ines's boat".

        A pronoun stays wherever a name might change the meaning, as in "let her sleep" or "it turned out that".
        Outside English and Chinese, where names may be inflected, only a subject is replaced, and only by a name.
        """
        from corefkit.text.replacing import Replacer

        return Replacer(*self).replaced()

    def __repr__(self) -> str:
        return repr([[self.text[start:end] for start, end in entity] for entity in self.spans()])

    def _repr_html_(self) -> str:
        from corefkit.display import show_entities  # slow to import, and the commands seldom need it

        document = self.document
        if self.text:  # which has the speakers' names itself
            document = replace(document, sentences=tuple(s._replace(speaker="") for s in document.sentences))
        return show_entities(document, self.response)._repr_html_()


def resolve(resolver: Resolver, document: Document, text: str = "") -> Resolved:
    """`text` is what the document was parsed from, if it was."""
    response, probabilities = resolver._predict_with_probabilities(document)
    resolved = Resolved(text, document, response.of(document))
    resolved._probabilities = probabilities.tolist()
    return resolved


def rows_of(resolved: Resolved) -> list[ResolvedMention]:
    """`start` and `end` count characters if the input came in those, as a text, brat and ACE do, and else words."""
    from corefkit.display.markup import spelled, text_of
    from corefkit.display.naming import name_of

    text, document, response = resolved
    names = [spelled(document, name_of(document, entity).span, text) for entity in response]
    in_characters = all(token.characters for token in document.tokens)
    rows = []
    for m, entity in zip(anchor(document), response.labels(), strict=True):
        start, end = characters(document, (m.start, m.end)) if in_characters else (m.start, m.end)
        words = text[start:end] or text_of(document, m.id, limit=sys.maxsize)
        is_first = m.id == response.entities[entity][0]
        probability = resolved._probabilities[m.id] if resolved._probabilities and not is_first else nan
        rows.append(ResolvedMention(entity, names[entity], start, end, words, m.type, probability))
    return rows
