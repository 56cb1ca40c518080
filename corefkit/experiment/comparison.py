"""Scores responses from anywhere against a key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from corefkit.document import Annotated, Partition, chains
from corefkit.experiment.answers import Answer, Key
from corefkit.experiment.result import Result
from corefkit.formats.mentions import with_repeats
from corefkit.scoring.crac import MATCHES
from corefkit.scoring.documents import check_key
from corefkit.scoring.pairing import pair
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError

SPLIT = "all"


def _answers(
    label: Any, keys: Sequence[Key], response: Sequence[Any], match: str | None, drop: bool, align: bool
) -> list[Answer]:
    if isinstance(response, str) or not isinstance(response, Sequence):
        raise CorefkitError(f"the response {label!r} must be a list, as `read` or `predict` gives it")
    if all(isinstance(document, Annotated) for document in response):
        paired = pair([key.annotated for key in keys], response, str(label), match, drop, align)
        for key, sides in zip(keys, paired, strict=True):
            key.entities = sides.key
        return [Answer(SPLIT, 0, key, s.response, s.given, s.lacking) for key, s in zip(keys, paired, strict=True)]
    if len(response) != len(keys) or not all(isinstance(entities, Partition) for entities in response):
        raise CorefkitError(f"the response {label!r} must have documents, or a partition for each of the key's")
    answers = [Answer.of(SPLIT, 0, key, entities, label) for key, entities in zip(keys, response, strict=True)]
    return [replace(answer, entities=chains(answer.entities)) for answer in answers] if drop else answers


def compare(
    key: Sequence[Annotated],
    responses: Mapping[Any, Sequence[Annotated] | Sequence[Partition]],
    match: str | None = None,
    drop_singletons: bool = False,
    align: bool = False,
) -> Result:
    """Score responses from any system against a key. The result is of the same kind as that of `evaluate`.

    key: annotated documents, as `read` gives them or as in ``corpus.devtest``. The mention types are the key's: those
        in its files, or else those that its trees or tags give.
    responses: a dict from a label to annotated documents. These are paired with the key's by name, as in
        ``corefkit score``, and their mentions by span, so the two sides may have different mentions. A response may
        also be what `predict` gave for the key's own documents. Where a document has `.predicted`, that is scored.
    match: None pairs mentions whose spans are the same. "exact", "partial" and "head" pair them as the scorer of the
        CRAC shared tasks does, whose ranking is the CoNLL average with "head" and without singletons.
    drop_singletons: whether to leave out the entities of one mention on both sides, as OntoNotes does.
    align: whether to score a response whose text has changed, added or lost words. A warning counts the mentions that
        this moves, and those without a place in the key's text, which are spurious. Other tokens alone need no flag.

    >>> import corefkit
    >>> corpus = corefkit.load_corpus("sample")
    >>> model = corefkit.make_system("string-match").fit(corpus.train)
    >>> result = corefkit.compare(corpus.devtest, {"mine": model.predict(corpus.devtest), "true": corpus.devtest})
    >>> float(result.table().loc["true", "ALL"]), result.errors("mine").kind.iloc[0]
    (100.0, 'divided')
    """
    check_names([] if match is None else [match], MATCHES, "way to match mentions called")
    if not isinstance(key, Sequence) or not key or not all(isinstance(annotated, Annotated) for annotated in key):
        raise CorefkitError("the key must be a list of annotated documents, as corefkit.read(path) gives it")
    if not isinstance(responses, Mapping) or not responses:
        raise CorefkitError('the responses must be a dict with labels, as in {"mine": corefkit.read(path)}')
    check_key(key, key[0].path or key[0].document.name, drop_singletons)
    if match and not any(
        isinstance(each, Sequence) and each and isinstance(each[0], Partition) for each in responses.values()
    ):
        key = list(map(with_repeats, key))
    keys = [Key(a, chains(a.entities.entities) if drop_singletons else a.entities.entities) for a in key]
    answers = {label: _answers(label, keys, each, match, drop_singletons, align) for label, each in responses.items()}
    return Result(answers)
