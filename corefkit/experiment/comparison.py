"""Scores responses from anywhere against a key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from corefkit.document import Annotated, Partition
from corefkit.errors import CorefkitError
from corefkit.experiment.answers import Answer, Entities, Key
from corefkit.experiment.result import Result
from corefkit.formats.pairing import Sides, pair, require_coreference, warn_of_singletons

SPLIT = "all"


def _numbered(key: Key, sides: Sides) -> Answer:
    """The response in the key's mention numbers."""
    numbers, size, words = sides.numbers(key.annotated.document), len(key.annotated.document.mentions), list[str]()
    if theirs := sides.answered:
        for where, number in sorted(sides.numbers(theirs).items(), key=lambda item: item[1]):
            if where not in numbers:
                numbers[where] = size + len(words)
                words.append(" ".join(theirs.words(theirs.mentions[number])))
    key.entities, response = ([[numbers[m] for m in entity] for entity in side] for side in (sides.key, sides.response))
    return Answer(SPLIT, 0, key, response, words)


def _answers(label: Any, keys: Sequence[Key], response: Sequence[Any]) -> list[Answer]:
    if isinstance(response, str) or not isinstance(response, Sequence):
        raise CorefkitError(f"the response {label!r} must be a list, as `read` or `predict` gives it")
    if all(isinstance(document, Annotated) for document in response):
        require_coreference(response, response[0].path if response else label)
        paired = pair([key.annotated for key in keys], response, str(label))
        return [_numbered(key, sides) for key, sides in zip(keys, paired, strict=True)]
    if len(response) != len(keys) or not all(isinstance(entities, Partition) for entities in response):
        raise CorefkitError(f"the response {label!r} must have documents, or a partition for each of the key's")
    return [Answer.of(SPLIT, 0, key, entities, label) for key, entities in zip(keys, response, strict=True)]


def _chains(entities: Entities) -> Entities:
    return [entity for entity in entities if len(entity) > 1]


def compare(
    key: Sequence[Annotated],
    responses: Mapping[Any, Sequence[Annotated] | Sequence[Partition]],
    match: str | None = None,
    drop_singletons: bool = False,
) -> Result:
    """Score responses from any system against a key. The result is of the same kind as that of `evaluate`.

    key: annotated documents, as `read` gives them or as in ``corpus.devtest``. The mention types are the key's: those
        in its files, or else those that its trees give once it has been through `prepare`.
    responses: a dict from a label to annotated documents. These are paired with the key's by name, as in
        ``corefkit score``, and their mentions by span, so the two sides may have different mentions. A response may
        also be what `predict` gave for the key's own documents.
    match: None, which is the only way so far: two mentions match if their spans are the same.
    drop_singletons: whether to leave out the entities of one mention on both sides, as OntoNotes does.

    >>> import corefkit
    >>> corpus = corefkit.load_corpus("sample")
    >>> model = corefkit.make_system("string-match").fit(corpus.train)
    >>> result = corefkit.compare(corpus.devtest, {"mine": model.predict(corpus.devtest), "true": corpus.devtest})
    >>> float(result.table().loc["true", "ALL"]), result.errors("mine").kind.iloc[0]
    (100.0, 'divided')
    """
    if match is not None:
        raise CorefkitError(f"match is {match!r}, but mentions can only be matched by their spans; leave it out")
    if not isinstance(key, Sequence) or not key or not all(isinstance(annotated, Annotated) for annotated in key):
        raise CorefkitError("the key must be a list of annotated documents, as corefkit.read(path) gives it")
    if not isinstance(responses, Mapping) or not responses:
        raise CorefkitError('the responses must be a dict with labels, as in {"mine": corefkit.read(path)}')
    require_coreference(key, key[0].path)
    keys = [Key(annotated, annotated.entities.entities) for annotated in key]
    answers = {label: _answers(label, keys, response) for label, response in responses.items()}
    if drop_singletons:
        for each in keys:
            each.entities = _chains(each.entities)
        return Result({k: [replace(a, entities=_chains(a.entities)) for a in found] for k, found in answers.items()})
    for label, found in answers.items():
        if any(isinstance(document, Annotated) for document in responses[label]):  # `predict` keeps every mention
            warn_of_singletons([k.entities for k in keys], [a.entities for a in found], label, "drop_singletons=True")
    return Result(answers)
