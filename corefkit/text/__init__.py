"""Plain text in one call."""

import os
from functools import lru_cache
from pathlib import Path

from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.support.errors import CorefkitError
from corefkit.support.files import cache_folder
from corefkit.syntax import parser
from corefkit.syntax.foreign import check_language
from corefkit.text import first_use
from corefkit.text.resolved import Resolved, resolve

__all__ = ["Resolved", "obstacle", "resolve_text"]

MODELS_KEPT = 4


def resolve_text(model: Resolver | str | Path, text: str, language: str | None = None) -> Resolved:
    """Find the mentions of a text and group them.

    model: one from ``corefkit train --plain-text``, its path, or a system's name such as "best". A named system is
        trained on GUM, for English, when it is first used, and then comes from the cache. A file of that name wins.
        The model stays loaded for the next call, for as long as its file is unchanged.
    text: as it was typed or pasted. If it seems to be in another language than the model's, it is refused.
    language: the model's language, to insist that the text is in it.
    """
    if not isinstance(text, str):
        raise CorefkitError(f"the text is a {type(text).__name__}; give a string, as from Path(...).read_text()")
    resolver = plain_text_model(model)
    check_language(text, "the text", resolver.language_, language, 'language="{}"')
    return resolve(resolver, resolver.read(text), text)


def plain_text_model(model: Resolver | str | Path) -> PlainTextResolver:
    resolver = model if isinstance(model, Resolver) else _loaded(model, _version_of(model))
    if not isinstance(resolver, PlainTextResolver):
        raise CorefkitError("this model needs marked mentions; train one with `corefkit train --plain-text`")
    return resolver


def _version_of(model: str | Path) -> tuple[object, ...]:
    """What changes whenever the model does that this name or path stands for."""
    if not os.path.isfile(model):
        return first_use.CORPUS, cache_folder()
    status = os.stat(model)
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=MODELS_KEPT)
def _loaded(model: str | Path, version: tuple[object, ...]) -> Resolver:
    return first_use.from_file(model) or first_use.for_plain_text(str(model))


def obstacle(language: str) -> str:
    """Why no plain-text model can be made for this language here, if there is a reason."""
    profile = profile_for(language)
    if not profile.spacy_model:
        return f"corefkit has no parser for plain text in {profile.name}"
    if not parser.available(profile):
        return f"this needs spaCy; run `pip install spacy` and `python -m spacy download {profile.spacy_model}`"
    return ""
