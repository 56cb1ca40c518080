"""Lays a response beside its key, whatever their formats, so that the metrics can compare their mentions."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Sized
from functools import partial
from itertools import count, zip_longest
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Annotated, Document, Mention, place
from corefkit.formats import crac
from corefkit.formats.brackets import unescape
from corefkit.formats.conllu.reader import Original
from corefkit.formats.mentions import counted, with_repeats
from corefkit.formats.reading import read
from corefkit.formats.text import excerpt
from corefkit.formats.unmarked import warn_of_unread
from corefkit.support.errors import bad_input, warn
from corefkit.tree import Span

# These stand for any word: in files whose text was taken out, and as the filler of the reference scorer's own keys.
_PLACEHOLDERS = ("_", "[WORD]", "jnk")
_NO_HEAD = "marks no single head for {mentions}; it is taken from"

Clusters = list[list[int]]


class Sides(NamedTuple):
    """One document, in the key's mention numbers. Mentions that only the response has are numbered after those."""

    name: str
    key: Clusters
    response: Clusters
    mention_types: dict[Hashable, str]
    entity_classes: dict[Hashable, str]
    given: dict[int, Mention]  # the response's mentions, in the key's tokens
    lacking: bool = False  # whether the response has no such document


def read_side(path: str | Path, trees: bool = False) -> list[Annotated]:
    """A key or a response."""
    documents = read(path, trees=trees)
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


def pair(
    keys: Sequence[Annotated],
    responses: Sequence[Annotated],
    response_path: str | Path,
    match: str | None = None,
    drop_singletons: bool = False,
) -> list[Sides]:
    """A pair for each document of the key, in its order. Mentions pair by their places, or as `match` says."""
    warn_of_unread(responses, response_path)
    if any(annotated.predicted for annotated in responses):  # a document without it holds nothing but the key
        responses = [annotated.predicted for annotated in responses if annotated.predicted]
    if match:
        keys, responses = list(map(with_repeats, keys)), list(map(with_repeats, responses))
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
    doubts: Counter[str] = Counter()  # warnings with blanks to fill in, and how many mentions each is about
    paired = [_pair(key, each, match, drop_singletons, doubts) for key, each in zip(keys, found, strict=True)]
    for doubt, number in sorted(doubts.items()):
        warn(doubt.format(key=keys[0].path or "the key", response=response_path, mentions=counted(number, "mention")))
    return paired


def _listed(names: list[str]) -> str:
    return f"{counted(len(names), 'document')} ({', '.join(names[:3])}{', ...' * (len(names) > 3)})"


def _pair(key: Annotated, response: Annotated | None, match: str | None, drop: bool, doubts: Counter[str]) -> Sides:
    ours, theirs = _scored(key, match, drop), _scored(response, match, drop) if response else {}
    mentions, given = key.document.mentions, [response.document.mentions[m] for m in theirs] if response else []
    numbers, pairs = list(ours), {}
    if response:
        # ACE's tokens depend on the mentions, so two annotations of one text are compared by characters.
        by_characters = _same_characters(key.document, response.document)
        if not by_characters and (difference := _first_difference(key.document, response.document)):
            cause = f"in document {key.document.name}, {difference}; key and response need the same tokens"
            raise bad_input(response.path, None, cause)
        in_key, in_response = (partial(_characters, a.document) if by_characters else place for a in (key, response))
        places = {in_key(mentions[m]): k for k, m in enumerate(ours)}
        pairs = {r: places[where] for r, where in enumerate(map(in_response, given)) if where in places}
        if by_characters:
            given = [_in_tokens_of(key.document, response.document, mention) for mention in given]
        if match and not (by_characters and match == "exact"):
            pairs = _matched(key, [mentions[m] for m in ours], response, given, match, doubts)
    extra = count(len(mentions))
    named = [numbers[pairs[r]] if r in pairs else next(extra) for r in range(len(given))]
    typed = [*zip(named, given, strict=True), *((m, mentions[m]) for m in ours)]  # the key has the last word
    return Sides(
        key.document.name,
        _clusters(ours, ours.values()),
        _clusters(named, theirs.values()),
        {m: mention.mention_type for m, mention in typed if mention.mention_type},
        dict(enumerate(key.entity_classes)),
        dict(zip(named, given, strict=True)),
        lacking=response is None,
    )


def _scored(side: Annotated, match: str | None, drop_singletons: bool) -> dict[int, int]:
    """The entity of each mention that counts. Of those that cannot be told apart, the first stands for all."""

    def identity(mention: Mention) -> Hashable:
        return (
            (place(mention), mention.head, mention.empty_head, mention.marked_head)
            if match == "head"
            else place(mention)
        )

    entities = (e for e in side.entities if len(e) > 1 or not (match and drop_singletons))
    entity_of = {mention: index for index, entity in enumerate(entities) for mention in entity}
    kept = sorted({identity(side.document.mentions[m]): m for m in sorted(entity_of, reverse=True)}.values())
    if repeated := len(entity_of) - len(kept):
        official = ". The CRAC scorer counts every listing, and may give another figure" if match else ""
        warn(f"{side.path}: an extent is scored once, which leaves out {counted(repeated, 'mention')}{official}")
    sizes = Counter(map(entity_of.get, kept))
    return {m: entity_of[m] for m in kept if not drop_singletons or sizes[entity_of[m]] > 1}


def _clusters(mentions: Iterable[int], entities: Iterable[int]) -> Clusters:
    clusters: dict[int, list[int]] = {}
    for mention, entity in zip(mentions, entities, strict=True):
        clusters.setdefault(entity, []).append(mention)
    return list(clusters.values())


def _matched(
    key: Annotated, ours: list[Mention], response: Annotated, theirs: list[Mention], match: str, doubts: Counter[str]
) -> dict[int, int]:
    inner = isinstance(key.original, Original) and isinstance(response.original, Original)  # no other format has them
    keys, responses = crac.spots(key.document, ours, inner), crac.spots(response.document, theirs, inner)
    parsed, how = key, "the key's dependencies" if key.dependencies else "the order of the words"
    if not key.dependencies and response.dependencies and not _first_difference(key.document, response.document):
        parsed, how = response, "the response's dependencies"
    if match != "exact" and (lacking := sum(spot.head is None for spot in keys)):
        keys = crac.with_heads(keys, ours, parsed, responses)
        doubts[f"{{key}} {_NO_HEAD} the response's mention with the same words, or else from {how}"] += lacking
    if match == "head" and (lacking := sum(spot.head is None for spot in responses)):
        responses = crac.with_heads(responses, theirs, parsed, keys)
        doubts[f"{{response}} {_NO_HEAD} the key's mention with the same words, or else from {how}"] += lacking
    return crac.pair_mentions(keys, responses, match, doubts)


def _in_tokens_of(key: Document, response: Document, mention: Mention) -> Mention:
    """The mention over those tokens of the key that it touches."""

    def moved(start: int, end: int) -> Span:
        first, last = response.tokens[start].characters or (0, 0), response.tokens[end - 1].characters or (0, 0)
        before = bisect_right(key.tokens, first[0], key=lambda token: (token.characters or (0, 0))[1])
        return before, bisect_left(key.tokens, last[1], key=lambda token: (token.characters or (0, 0))[0])

    return mention._replace(pieces=(moved(mention.start, mention.end),), head=mention.head and moved(*mention.head))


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
