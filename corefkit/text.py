"""Plain text in one call."""

from pathlib import Path
from typing import NamedTuple

from corefkit.beyond.plain_text import PlainTextResolver, characters
from corefkit.display import show_entities
from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.syntax import parser
from corefkit.tree import Span


class Resolved(NamedTuple):
    """A text with its entities. A notebook shows it in colour."""

    text: str
    document: Document
    response: Partition

    def spans(self) -> list[list[Span]]:
        """Each entity's mentions, as slices of the text."""
        places = [characters(self.document, (m.start, m.end)) for m in self.document.mentions]
        return [[places[m] for m in entity] for entity in self.response]

    def __repr__(self) -> str:
        return repr([[self.text[start:end] for start, end in entity] for entity in self.spans()])

    def _repr_html_(self) -> str:
        return show_entities(self.document, self.response)._repr_html_()


def resolve_text(model: Resolver | str | Path, text: str) -> Resolved:
    """Find the mentions of a text and group them, with a model from ``corefkit train --plain-text`` or its path."""
    resolver = model if isinstance(model, Resolver) else Resolver.load(model)
    if not isinstance(resolver, PlainTextResolver):
        raise CorefkitError("this model needs marked mentions; train one with `corefkit train --plain-text`")
    document = resolver.read(text)
    return Resolved(text, document, resolver.predict([document])[0])


def obstacle(language: str) -> str:
    """Why no plain-text model can be made for this language here, if there is a reason."""
    profile = profile_for(language)
    if not profile.spacy_model:
        return f"corefkit has no parser for plain text in {profile.name}"
    if not parser.available(profile):
        return f"this needs spaCy; run `pip install spacy` and `python -m spacy download {profile.spacy_model}`"
    return ""
