"""Scoring from the bare text, where words, sentences, trees and mentions are all predicted."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count
from typing import Any

from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.beyond.retyping import as_text, characters
from corefkit.document import Document, Mention
from corefkit.experiment.answers import Answer, Key
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.syntax.prose import typed
from corefkit.tree import Span

Slices = Sequence[Sequence[Span]]  # each entity's mentions, in the characters of `as_text`


def with_finder(system: Resolver) -> Resolver:
    """Plain text has no entity types, so the system does without them."""
    if isinstance(system, PlainTextResolver):
        return system
    untyped = {"entity_types": False} if "entity_types" in system.get_params() else {}
    return PlainTextResolver(system.unfitted().set_params(**untyped))


def respond(model: Resolver, documents: Sequence[Document]) -> list[Slices]:
    assert isinstance(model, PlainTextResolver)
    parsed = [model.read(as_text(document)[0], document.name) for document in documents]
    responses: list[Slices] = []
    for document, response in zip(parsed, model.predict(parsed), strict=True):
        places = [characters(document, (m.start, m.end)) for m in document.mentions]
        responses.append([[places[m] for m in entity] for entity in response])
    return responses


def answer(split: Any, seed: int, key: Key, response: Slices) -> Answer:
    """A mention is the key's only if both its edges are right, to the character. Another gets the words it touches."""
    document = key.annotated.document
    numbers = {place: m for m, place in enumerate(as_text(document)[1])}
    starts = [start for start, _ in typed(document.sentences, profile_for(document.language).separator)[1]]
    further, given = count(len(document.mentions)), {}
    for start, end in sorted({place for entity in response for place in entity} - numbers.keys()):
        numbers[start, end] = number = next(further)
        given[number] = Mention(((bisect_right(starts, start) - 1, bisect_right(starts, end - 1)),))
    return Answer(split, seed, key, [[numbers[place] for place in entity] for entity in response], given)
