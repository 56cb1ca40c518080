"""A system's name in the place of a model file: it is trained when it is first used, and then comes from the cache."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar, cast

from corefkit.beyond.encoder.resolver import require_extra
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.document import Document
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.protocol.reading import entity_types_in
from corefkit.support.cache import cached
from corefkit.support.checks import check_names
from corefkit.support.errors import Unavailable
from corefkit.support.progress import collecting_rarely
from corefkit.syntax.prose import parse_text
from corefkit.systems import NAMES, make_system

CORPUS, LANGUAGE = "gum", "en"
System = TypeVar("System", bound=Resolver)


def from_file(model: str | Path) -> Resolver | None:
    """The model in a file, or None for a system's name. A file of that name wins, and a `Path` is always a file."""
    if isinstance(model, str) and not os.path.isfile(model) and model == Path(model).stem:
        check_names([model], NAMES, "model file or system")
        if model == "encoder":
            require_extra()
        return None
    return Resolver.load(model)


def for_plain_text(name: str, jobs: int = 1) -> PlainTextResolver:
    parse_text("", "", profile_for(LANGUAGE))  # without spaCy, stop before the corpus is fetched
    return _trained(name, PlainTextResolver(make_system(name, entity_types=False)), "plain text", jobs)


def for_mentions(name: str, documents: Sequence[Document], jobs: int = 1) -> Resolver:
    """It reads entity types only if each mention of these documents has one."""
    typed = {bool(name) for document in documents for name in entity_types_in(document)} == {True}
    purpose = f"mentions {'with' if typed else 'without'} entity types"
    return _trained(name, make_system(name, entity_types=typed), purpose, jobs)


def _trained(name: str, system: System, purpose: str, jobs: int) -> System:
    """As `corefkit train gum` makes it. The key needs only the corpus's checksums, so a second use parses nothing."""
    from corefkit.corpora import fingerprint, load_corpus

    def train() -> Resolver:
        from corefkit.experiment import cached_fit

        if not os.environ.get("COREFKIT_QUIET"):
            print(f"Training {name} on {CORPUS} for {purpose}. Later uses take it from the cache.", file=sys.stderr)
        with collecting_rarely():
            return cached_fit(system, load_corpus(CORPUS).train, jobs)

    try:
        data = fingerprint(CORPUS)
    except Unavailable as error:
        raise Unavailable(f"{name} is trained on {CORPUS}; {error}") from error
    return cast(System, cached([system.recipe(), data], train))
