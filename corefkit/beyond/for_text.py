"""Trains `best` or `encoder` on mentions that were found in plain text: with excerpts, a start penalty and rules."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.beyond.best import BestResolver
from corefkit.beyond.encoder.resolver import EncoderResolver
from corefkit.beyond.excerpts import excerpts
from corefkit.beyond.leanings import AGAINST_OBJECT, amounts
from corefkit.beyond.lexicon import Lexicon
from corefkit.document import Document, Partition
from corefkit.maxent import Maxent


class Example(NamedTuple):
    document: Document
    key: Partition
    source: str
    is_whole: bool  # and no excerpt


def _examples(documents: Sequence[Document], keys: Sequence[Partition], sources: Sequence[str]) -> list[Example]:
    """The documents and their excerpts, in the order that `Resolver.fit` would give them."""
    whole = [Example(*given, is_whole=True) for given in zip(documents, keys, sources, strict=True)]
    cut = [Example(*excerpt, e.source, is_whole=False) for e in whole for excerpt in excerpts(e.document, e.key)]
    return sorted(whole + cut, key=lambda e: (e.document.name, [token.word for token in e.document.tokens]))


def fit_for_text(
    system: BestResolver, documents: Sequence[Document], keys: Sequence[Partition], sources: Sequence[str]
) -> None:
    examples = _examples(documents, keys, sources)
    texts = [e.document for e in examples]
    whole = {place for place, e in enumerate(examples) if e.is_whole}
    with system._learning_from(texts):
        if isinstance(system, EncoderResolver):
            system.choose_encoder(system.language_).read_ahead(texts)
        system._train(texts, [e.key for e in examples], [e.source for e in examples], Lexicon.of(documents), whole)
    system.against_object_ = AGAINST_OBJECT
    if system._leans:
        index = system.ranker_.index
        system.ranker_ = Maxent(index, system.ranker_.weights + amounts(index), 0.0)
