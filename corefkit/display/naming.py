"""What to call an entity: its most informative mention, without the asides."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from corefkit.document import Document, Mention
from corefkit.languages import profile_of
from corefkit.languages.profile import Word
from corefkit.tree import Span

NOUNS = ("NOUN", "PROPN")
OPENS_AN_ASIDE = frozenset("( [ ; : — – -- （ -LRB-".split())  # noqa: SIM905
RELATIVE_TAGS = ("WP", "WP$", "WDT", "WRB")


class Name(NamedTuple):
    span: Span  # in words
    category: str  # PROPN or NOUN, or "" where the entity has only pronouns and the like


def _meanings(document: Document, span: Span) -> list[Word]:
    return list(map(profile_of(document).read, document.tokens[slice(*span)]))


def _length_without_aside(document: Document, span: Span) -> int:
    """An aside follows a noun: a bracket, a relative clause, or a comma that is no part of a list."""
    categories = [word.category for word in _meanings(document, span)]
    after_noun = False
    for place, token in enumerate(document.tokens[slice(*span)]):
        is_comma = token.word in (",", "，") and "CCONJ" not in categories[place:]
        if after_noun and (is_comma or token.word in OPENS_AN_ASIDE or token.tag in RELATIVE_TAGS):
            return place
        after_noun = after_noun or categories[place] in NOUNS
    return len(categories)


def _as_name(document: Document, mention: Mention) -> Name:
    start, _ = span = mention.pieces[0]
    words = _meanings(document, span)[: _length_without_aside(document, span)]
    while len(words) > 1:
        is_ending = words[-1].possessive and words[-1].category == "PART"
        if not (is_ending or words[-1].category == "ADP" or document.tokens[start + len(words) - 1].word == ","):
            break
        words.pop()
    before_preposition = takewhile(lambda word: word.category != "ADP", words)
    nouns = [word.category for word in before_preposition if word.category in NOUNS]
    return Name((start, start + len(words)), nouns[-1] if nouns else "")


def name_of(document: Document, entity: Sequence[int]) -> Name:
    """The fullest proper name, or else the first mention with a noun, or else the first."""

    def merit(name: Name) -> tuple[bool, bool, int]:
        if name.category != "PROPN":
            return bool(name.category), False, 0
        categories = [word.category for word in _meanings(document, name.span)]
        return True, set(categories) == {"PROPN"}, categories.count("PROPN")

    return max((_as_name(document, document.mentions[m]) for m in entity), key=merit)
