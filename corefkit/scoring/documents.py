"""Which document of a response answers which of the key, and the refusal of a side that cannot be scored."""

from collections.abc import Sequence
from pathlib import Path

from corefkit.document import Annotated, chains
from corefkit.formats.mentions import with_repeats
from corefkit.formats.original import likely_cause, original_of
from corefkit.scoring.letters import first_difference
from corefkit.support.errors import bad_input, counted, excerpt, warn


def check_key(keys: Sequence[Annotated], path: str | Path, drop_singletons: bool) -> None:
    """Against a key without mentions, every response would score 0."""
    if not any(annotated.entities for annotated in keys):
        cause = likely_cause(keys) if not keys or keys[0].original else "give one that is annotated"
        raise bad_input(path, None, f"the key marks no mention, so nothing can be scored; {cause}")
    if drop_singletons and not any(chains(with_repeats(annotated).entities) for annotated in keys):
        cause = "the key has only singletons, so drop_singletons=True leaves nothing to score"
        raise bad_input(path, None, f"{cause}; leave it out")


def require_coreference(documents: Sequence[Annotated], path: str | Path) -> None:
    """A parser's CoNLL-U is neither a key nor a response, and must not score zero. Nor must a shifted column."""
    if not any(annotated.document.mentions for annotated in documents):
        for annotated in documents:
            if cause := original_of(annotated).why_unscorable():
                raise bad_input(path, None, cause)


def check_unread(responses: Sequence[Annotated], path: str | Path, may_be_key: bool) -> None:
    """A system may add its clusters to its input under any name, and then the key would be scored in their place.

    may_be_key: whether what was read could be that input's own annotation.
    """
    remedies: dict[str, str] = {}
    for annotated in responses:
        remedies |= original_of(annotated).unread_clusters()
    for name, remedy in remedies.items():
        cause = f"{excerpt(name)} seems to hold clusters"
        if may_be_key:
            cause += ", and those that are read add nothing to the key"
            raise bad_input(path, None, f"{cause}; if it is the response, {remedy}, and otherwise remove it")
        warn(f"{path}: {cause}, but is not scored; if it is the response, {remedy}")


def responses_to(keys: Sequence[Annotated], responses: Sequence[Annotated], path: str | Path) -> list[Annotated | None]:
    """For each document of the key, that of the response."""
    left = {annotated.document.name: annotated for annotated in responses}
    found = [left.pop(key.document.name, None) for key in keys]
    for index, key in enumerate(keys):  # e2e-coref calls part 0 of a story story_0
        name = key.document.name
        found[index] = found[index] or left.pop(f"{name}_0", None) or left.pop(name.removesuffix("_0"), None)
    unmatched = bool(keys and responses and not any(found))
    # Names such as out-1 and out-2 say nothing, even where both sides have them. A file's own name may be the key's.
    numbered = any(original_of(a).nameless and a.document.name != Path(a.path).stem for a in responses)
    if (keys and numbered) or (unmatched and any(original_of(a).nameless for a in [*keys, *responses])):
        _check_order(keys, responses, path)
        return list(responses)
    if unmatched:
        names = f"{excerpt(responses[0].document.name)} where the key has {excerpt(keys[0].document.name)}"
        if len(keys) > 1 or len(responses) > 1 or first_difference(keys[0], responses[0]):
            raise bad_input(path, None, f"no document is in the key: it has {names}; give both the same names")
        warn(f"{path} has the name {names}; the words are the same, so they are compared")
        return list(responses)
    if lacking := [key.document for key, response in zip(keys, found, strict=True) if not response]:
        names_by_text = {annotated.document.wording: name for name, annotated in left.items()}
        if renamed := next((document for document in lacking if document.wording in names_by_text), None):
            cause = f"document {excerpt(names_by_text[renamed.wording])} is {excerpt(renamed.name)} in the key"
            raise bad_input(path, None, f"{cause}; give both the same name")
        warn(f"{path} lacks {named_briefly([d.name for d in lacking])} of the key; all their mentions count as missed")
    if left:
        warn(f"{path} has {named_briefly(list(left))} that the key lacks; they are not scored")
    return found


def _check_order(keys: Sequence[Annotated], responses: Sequence[Annotated], path: str | Path) -> None:
    """Without names, only the texts show that the right documents are compared."""
    rule = "documents without names are paired in order"
    remedy = "give each its name in doc_key, on both sides"
    if len(keys) != len(responses):
        raise bad_input(path, None, f"{rule}, but it has {len(responses):,} and the key {len(keys):,}; {remedy}")
    for number, (key, response) in enumerate(zip(keys, responses, strict=True), 1):
        if difference := first_difference(key, response):
            raise bad_input(path, None, f"{rule}, but in document {number}, {difference}; {remedy}")


def with_changed_text(keys: Sequence[Annotated], responses: Sequence[Annotated | None], align: bool) -> list[str]:
    """The names of the documents whose text the response has changed. Without `align`, there must be none."""
    names = []
    for key, response in zip(keys, responses, strict=True):
        if response and (difference := first_difference(key, response)):
            if not align:
                remedy = "if the response has changed the text, align=True scores it all the same"
                raise bad_input(response.path, None, f"in document {key.document.name}, {difference}; {remedy}")
            names.append(key.document.name)
    return names


def named_briefly(names: list[str]) -> str:
    return f"{counted(len(names), 'document')} ({', '.join(names[:3])}{', ...' * (len(names) > 3)})"
