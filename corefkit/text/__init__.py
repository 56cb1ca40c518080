"""Plain text in one call."""

from pathlib import Path
from typing import NamedTuple

from corefkit.beyond.plain_text import PlainTextResolver, characters
from corefkit.document import Document, Partition
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.support.errors import CorefkitError
from corefkit.syntax import parser
from corefkit.syntax.foreign import warn_if_foreign
from corefkit.text import first_use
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
        from corefkit.display import show_entities  # slow to import, and the commands never need it

        return show_entities(self.document, self.response)._repr_html_()


def resolve_text(model: Resolver | str | Path, text: str) -> Resolved:
    """Find the mentions of a text and group them.

    model: one from ``corefkit train --plain-text``, its path, or a system's name such as "best". A named system is
        trained on GUM, for English, when it is first used, and then comes from the cache. A file of that name wins.
    text: as it was typed or pasted. If it seems to be in another language than the model's, there is a warning.
    """
    if not isinstance(text, str):
        raise CorefkitError(f"the text is a {type(text).__name__}; give a string, as from Path(...).read_text()")
    resolver = model if isinstance(model, Resolver) else first_use.from_file(model)
    if resolver is not None and not isinstance(resolver, PlainTextResolver):
        raise CorefkitError("this model needs marked mentions; train one with `corefkit train --plain-text`")
    warn_if_foreign(text, resolver.language_ if resolver else first_use.LANGUAGE, "the text")
    resolver = resolver or first_use.for_plain_text(str(model))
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
