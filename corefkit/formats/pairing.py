"""Lays a response beside its key, whatever their formats, so that the metrics can compare their mentions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Sized
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Annotated, Document, Mention, place
from corefkit.errors import bad_input, warn
from corefkit.formats.brackets import unescape
from corefkit.formats.conllu.reader import Original
from corefkit.formats.fitting import one_a_place
from corefkit.formats.mentions import counted
from corefkit.formats.reading import read
from corefkit.formats.text import excerpt

# These stand for any word: in files whose text was taken out, and as the filler of the reference scorer's own keys.
_PLACEHOLDERS = ("_", "[WORD]", "jnk")

Clusters = list[list[Hashable]]


class Sides(NamedTuple):
    """One document. A mention is known by its place in the text."""

    name: str
    key: Clusters
    response: Clusters
    mention_types: dict[Hashable, str]
    entity_classes: dict[Hashable, str]
    answered: Document | None  # the response's document, unless it lacks this one
    by_characters: bool

    def numbers(self, document: Document) -> dict[Hashable, int]:
        """For each place in the key's or the response's document, the number of its first mention."""
        where = partial(_characters, document) if self.by_characters else place
        return {where(mention): number for number, mention in reversed(list(enumerate(document.mentions)))}


def read_side(path: str | Path) -> list[Annotated]:
    """A key or a response."""
    documents = read(path, trees=False)
    require_coreference(documents, path)
    return documents


def require_coreference(documents: Sequence[Annotated], path: str | Path) -> None:
    """A parser's CoNLL-U is neither a key nor a response, and must not score zero."""
    originals = [annotated.original for annotated in documents]
    unmarked = all(isinstance(original, Original) and "Entity" not in original.text for original in originals)
    if originals and unmarked and not any(annotated.document.mentions for annotated in documents):
        cause = "this CoNLL-U has no coreference; it needs Entity fields, or a '# global.Entity' line if it has none"
        raise bad_input(path, None, cause)


def warn_of_singletons(
    keys: Iterable[Iterable[Sized]], responses: Iterable[Iterable[Sized]], name: str | Path, option: str
) -> None:
    in_key, in_response = ({len(entity) for entities in side for entity in entities} for side in (keys, responses))
    if in_key and in_response and (1 in in_key) != (1 in in_response):
        has, lacks = ("the key", name) if 1 in in_key else (name, "the key")
        warn(f"{has} has singletons and {lacks} has none; {option} scores both without them")


def pair(keys: Sequence[Annotated], responses: Sequence[Annotated], response_path: str | Path) -> list[Sides]:
    """A pair for each document of the key, in its order."""
    left = {annotated.document.name: annotated for annotated in responses}
    found = [left.pop(key.document.name, None) for key in keys]
    for index, key in enumerate(keys):  # e2e-coref calls part 0 of a story story_0
        name = key.document.name
        found[index] = found[index] or left.pop(f"{name}_0", None) or left.pop(name.removesuffix("_0"), None)
    if keys and responses and not any(found):
        names = f"{excerpt(responses[0].document.name)} where the key has {excerpt(keys[0].document.name)}"
        if len(keys) > 1 or len(responses) > 1 or _first_difference(keys[0].document, responses[0].document):
            raise bad_input(response_path, None, f"no document is in the key: it has {names}; give both the same names")
        warn(f"{response_path} has the name {names}; the words are the same, so they are compared")
        found = [left.popitem()[1]]
    if lacking := [key.document.name for key, response in zip(keys, found, strict=True) if not response]:
        warn(f"{response_path} lacks {_listed(lacking)} of the key; all their mentions count as missed")
    if left:
        warn(f"{response_path} has {_listed(list(left))} that the key lacks; they are not scored")
    return [_pair(key, response) for key, response in zip(keys, found, strict=True)]


def _listed(names: list[str]) -> str:
    return f"{counted(len(names), 'document')} ({', '.join(names[:3])}{', ...' * (len(names) > 3)})"


def _pair(key: Annotated, response: Annotated | None) -> Sides:
    # ACE's tokens depend on the mentions, so two annotations of one text are compared by characters.
    by_characters = response is not None and _same_characters(key.document, response.document)
    if response and not by_characters and (difference := _first_difference(key.document, response.document)):
        cause = f"in document {key.document.name}, {difference}; key and response need the same tokens"
        raise bad_input(response.path, None, cause)
    types: dict[Hashable, str] = {}
    classes: dict[Hashable, str] = {}
    sides = []
    for side in (response, key):  # the key's types have the last word
        clusters: dict[int, list[Hashable]] = {}
        if side:
            class_of = dict(zip(side.document.mentions, side.entity_classes, strict=False)) if side is key else {}
            kept = one_a_place(side, Counter())
            if repeated := len(side.document.mentions) - len(kept):
                warn(f"{side.path}: an extent is scored once, which leaves out {counted(repeated, 'mention')}")
            for mention, entity in kept:
                where = _characters(side.document, mention) if by_characters else place(mention)
                clusters.setdefault(entity, []).append(where)
                if mention.mention_type:
                    types[where] = mention.mention_type
                if class_of:
                    classes[where] = class_of[mention]
        sides.append(list(clusters.values()))
    return Sides(
        key.document.name, sides[1], sides[0], types, classes, response.document if response else None, by_characters
    )


def _same_characters(key: Document, response: Document) -> bool:
    if not all(token.characters for document in (key, response) for token in document.tokens):
        return False
    return "".join(token.word for token in key.tokens) == "".join(token.word for token in response.tokens)


def _characters(document: Document, mention: Mention) -> Hashable:
    first, last = document.tokens[mention.start].characters, document.tokens[mention.end - 1].characters
    return first and last and (first[0], last[1])


def _first_difference(key: Document, response: Document) -> str:
    ours, theirs = [token.word for token in key.tokens], [token.word for token in response.tokens]
    if ours == theirs:
        return ""
    for index, words in enumerate(zip_longest(ours, theirs)):
        if words[0] != words[1] and (None in words or not _same_word(*words)):
            in_key, in_response = ("missing" if word is None else excerpt(word) for word in words)
            after = f" (after {excerpt(' '.join(ours[max(0, index - 3) : index]))})" if index else ""
            return f"word {index + 1}{after} is {in_response} here but {in_key} in the key"
    return ""


def _same_word(first: str, second: str) -> bool:
    return first in _PLACEHOLDERS or second in _PLACEHOLDERS or _spelling(first) == _spelling(second)


def _spelling(word: str) -> str:
    """The word, whichever way a format escapes it. OntoNotes has /. and /? for stops in speech."""
    word = word[1:] if word in ("/.", "/?", "/-") else word
    return unicodedata.normalize("NFC", re.sub(r"[\s_]+", "_", unescape(word)).strip("_"))
