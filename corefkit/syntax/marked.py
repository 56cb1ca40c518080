"""Sentences that a reader has typed, with their mentions in square brackets."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from corefkit.document import Document, Mention
from corefkit.formats.spans import Words
from corefkit.languages.profile import Profile
from corefkit.support.errors import CorefkitError
from corefkit.syntax.prose import parse_text
from corefkit.tree import Tree

_BRACKET = re.compile(r"(\[|(?:\|[^\[\]|]*)?\])")


def _with_single_verb_phrases(tree: Tree) -> Tree:
    """`to_phrases` sets a VP directly over the VP of "Did John hurt himself?", and the treebank has only one."""
    phrases = tree.phrases()
    single = (upper for upper, lower in pairwise(phrases) if upper.label != "VP" or upper[:3] != lower[:3])
    return tree.with_phrases([*single, *phrases[-1:]])


def parse_typed(text: str, profile: Profile) -> Document:
    """`parse_text` for a reader who will look at the trees. Stored models depend on those of `parse_text` itself."""
    document = parse_text(text, "typed", profile)
    sentences = (s._replace(tree=s.tree and _with_single_verb_phrases(s.tree)) for s in document.sentences)
    return replace(document, sentences=tuple(sentences))


def _unmarked(marked: str) -> tuple[str, list[tuple[int, int, str]]]:
    """The text without its brackets, and the start, end and entity type of each mention."""
    text, opened, found = "", [], []
    for piece in _BRACKET.split(marked):
        if piece == "[":
            opened.append(len(text))
        elif not piece.endswith("]"):
            text += piece
        elif not opened:
            raise CorefkitError(f"nothing opens the ] after {text[-20:]!r}; put a [ before its mention")
        else:
            found.append((opened.pop(), len(text), piece[1:-1].strip()))
    if opened:
        raise CorefkitError(f"nothing closes the [ before {text[opened[-1] :][:20]!r}; put a ] after its mention")
    if not found:
        raise CorefkitError("the text has no mentions; put each in square brackets, as in [John] likes [him]")
    return text, found


def _entity_type(typed: str, known: Collection[str]) -> str:
    """In the model's own spelling. A mention is a person unless it says otherwise."""
    spellings = {name.casefold(): name for name in known}
    person = spellings.get("person") or spellings.get("per") or "person"
    if typed.casefold() in ("", "person") or not known:
        return person
    if typed.casefold() not in spellings:
        raise CorefkitError(f"the model knows no entity type {typed!r}; write one of {', '.join(known)}")
    return spellings[typed.casefold()]


def parse_marked(marked: str, profile: Profile, entity_types: Collection[str] = ()) -> Document:
    """A parsed document from "[Ann] sold [[her] boat|object].", for a model that knows these entity types."""
    text, found = _unmarked(marked)
    document = parse_typed(text, profile)
    words = Words([token.characters for token in document.tokens if token.characters])
    mentions = {}
    for start, end, typed in found:
        first, after = words.under(start, end)
        if first >= after or words.starts[first] < start or words.ends[after - 1] > end:
            raise CorefkitError(f"[{text[start:end]}] is not whole words; move its brackets")
        mentions[first, after] = Mention(((first, after),), entity_type=_entity_type(typed, entity_types))
    return replace(document, mentions=tuple(sorted(mentions.values(), key=Mention.position)))
