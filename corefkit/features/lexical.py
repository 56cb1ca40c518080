"""Lexical features. String matches are for non-pronouns; pronouns are told apart by the pair of spellings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from corefkit.features.columns import Column, binned, first_of
from corefkit.features.pairs import Pairs, named, of_each, without_pronouns
from corefkit.support.arrays import Ints
from corefkit.syntax.anchors import Anchored

LONGEST = 64  # characters compared; a mention can be a whole sentence


def _compare(pairs: Pairs, scorer: Callable[..., Any], text: Callable[[Anchored], str]) -> Any:
    return cpdist(*pairs.both(text, object), scorer=scorer) if len(pairs) else np.zeros(0, int)


def _shared(pairs: Pairs, words: Callable[[Anchored], frozenset[str]]) -> tuple[Ints, Ints, Ints]:
    """How many words the two share, how many only m1 has, and how many only m2."""
    sets = [words(m) for m in pairs.mentions]
    first, second = pairs.both(lambda m: len(sets[m.id]))
    # Few pairs share a word. One bit a word rules the others out without touching the sets.
    bits1, bits2 = pairs.both(lambda m: sum({1 << hash(word) % 63 for word in sets[m.id]}), np.int64)
    rows = np.flatnonzero(bits1 & bits2)
    shared = np.zeros(len(pairs), np.int32)
    shared[rows] = [len(sets[i] & sets[j]) for i, j in zip(pairs.first[rows].tolist(), pairs.second[rows].tolist())]  # noqa: B905
    return shared, first - shared, second - shared


def match(pairs: Pairs) -> Column:
    """The closest way in which the strings match: `exact` for "Rome" and "Rome", `prefix` for "Ann Lee" and "Ann"."""
    shorter = np.minimum(*pairs.both(lambda m: len(m.text)))
    cases = {
        "exact": pairs.same(lambda m: " ".join(m.words).casefold() if m.words else m.id),
        "but for the article": pairs.same(lambda m: m.text),
        "prefix": _compare(pairs, Prefix.similarity, lambda m: m.text) == shorter,
        "suffix": _compare(pairs, Postfix.similarity, lambda m: m.text) == shorter,
    }
    return first_of(cases, "none")


def head_match(pairs: Pairs) -> Column:
    """The closest way in which the head words match: `word` for "an old dog" and "the dog"."""
    first, second = pairs.both(lambda m: m.head_word, object)
    content1, content2 = pairs.both(lambda m: m.content, object)
    cases = {
        "word": pairs.same(lambda m: m.head_word),
        "lemma": pairs.same(lambda m: m.lemma),
        "m2's in m1": np.fromiter(map(frozenset.__contains__, content1, second), bool, len(pairs)),
        "m1's in m2": np.fromiter(map(frozenset.__contains__, content2, first), bool, len(pairs)),
        "stem": pairs.same(lambda m: m.lemma[:4]),
    }
    return first_of(cases, "none")


def acronym(pairs: Pairs) -> Column:
    """One mention is the initials of the other: "UN" and "the United Nations"."""

    def letters(m: Anchored) -> object:
        initials = "".join(word[0] for word in m.words if word[:1].isupper() and word.casefold() in m.content)
        return m.head_word.replace(".", "") if short(m) else initials.casefold() if len(initials) > 1 else m.id

    def short(m: Anchored) -> bool:
        return len(m.head_word) > 1 and m.parse.tokens[m.head].word.isupper()

    return first_of({"True": pairs.same(letters) & ~pairs.same(short)})


def edit_distance(pairs: Pairs) -> Column:
    """The letters to change between the two, in percent of the longer: `20-34` for "Anne" and "Anna"."""
    distance = _compare(pairs, Levenshtein.distance, lambda m: m.text[:LONGEST])
    longer = np.maximum(*pairs.both(lambda m: len(m.text[:LONGEST]) or 1))
    return binned(100 * distance // longer, (0, 1, 20, 35, 50, 65, 80))


def capitalised_difference(pairs: Pairs) -> Column:
    """How many capitalised words only one of the two has: 2 for "Ann Lee" and "Bo Lee"."""

    def capitalised(m: Anchored) -> frozenset[str]:
        return frozenset(word for word in m.words if word[:1].isupper() and word.casefold() in m.content)

    _, only1, only2 = _shared(pairs, capitalised)
    return binned(only1 + only2, (0, 1, 2, 3, 5))


def overlap(pairs: Pairs) -> Column:
    """How their nouns, names, adjectives and numbers compare: `m1 adds` for "an old dog" and "the dog"."""
    shared, only1, only2 = _shared(pairs, lambda m: m.content)
    cases = {
        "none": shared == 0,
        "all": only1 + only2 == 0,
        "m1 adds": only2 == 0,
        "m2 adds": only1 == 0,
        "most": shared >= np.minimum(only1, only2) + 1,
    }
    return first_of(cases, "some")


FEATURES = {
    **without_pronouns(named(match, head_match, acronym, edit_distance, capitalised_difference, overlap)),
    **of_each("spelling", 'The head word of {}, in lower case: `dog` for "the old Dog".', lambda m: m.head_word),
    **of_each(
        "form",
        '{} itself if it is a pronoun, and else its type: `she` for "She", `NAM` for "Ann".',
        lambda m: m.text if m.type == "PRO" and len(m.words) < 3 else m.type,
    ),
}
