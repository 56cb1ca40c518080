"""The words of the two mentions, and those around and between them."""

from collections.abc import Callable

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.parts import ByGroup, of_one, same
from corefkit.features.columns import Column, first_of
from corefkit.features.pairs import Feature, Pairs, described, in_sentence, of_each, without_pronouns


def _clash(meaning: str, words: Callable[[Situated], frozenset[str]]) -> Feature[Situated]:
    """How some of the words of each mention, such as its numerals, fare in the other."""

    def feature(pairs: Pairs[Situated]) -> Column:
        own1, own2 = pairs.both(words, object)
        has1, has2 = own1.astype(bool), own2.astype(bool)
        content1, content2 = pairs.both(lambda m: m.content, object)
        new1, new2 = has1.copy(), has2.copy()
        new1[has1], new2[has2] = ~(own1[has1] <= content2[has1]), ~(own2[has2] <= content1[has2])
        cases = {"clash": new1 & new2, "only m1": new1 & ~has2, "only m2": new2 & ~has1, "more in m1": new1}
        return first_of(cases | {"more in m2": new2, "same": has1 | has2}, "none")

    return described(feature, meaning)


def _between(m1: Situated, m2: Situated, most: int) -> slice | None:
    return slice(m1.span[1], m2.span[0]) if 0 <= m2.span[0] - m1.span[1] <= most else None


def words_between(m1: Situated, m2: Situated) -> str | None:
    """The words between the two, if there are three at most: `, also called` in "Al, also called Bo"."""
    return (words := _between(m1, m2, 3)) and " ".join(m1.parse.folded[words])


def tags_between(m1: Situated, m2: Situated) -> str | None:
    """The tags of the words between the two, if there are four at most: `VBZ` in "John likes him"."""
    return (words := _between(m1, m2, 4)) and " ".join(token.tag for token in m1.parse.tokens[words])


def _shape(m: Situated) -> str:
    """Whether words stand before and after the head."""
    start, end = m.span
    return f"{'modified ' * bool(m.modifiers)}{'head' if start == m.head else 'opened'}{' tail' * (end > m.head + 1)}"


def _next_tags(m: Situated) -> str | None:
    return " ".join(token.tag for token in m.parse.tokens[m.span[1] : m.span[1] + 3]) if m.type == "PRO" else None


FEATURES: ByGroup = {
    "lexical": {
        **of_each(
            "first",
            'The first word of {}: `the` for "The old dog".',
            lambda m: m.words[0].casefold() if m.words else None,
        ),
        **of_each(
            "last",
            'The last word of {}: `rome` for "the mayor of Rome".',
            lambda m: m.words[-1].casefold() if m.words else None,
        ),
        **of_each("before", 'The word before {}: `likes` for "him" in "John likes him".', lambda m: m.before),
        **of_each("after", 'The word after {}: `likes` for "John" in "John likes him".', lambda m: m.after),
        **of_each(
            "ending",
            'The last three letters of the head word of {}: `ess` for "the actress".',
            lambda m: m.head_word[-3:],
        ),
        **of_one(
            "given_name1",
            'The last two letters of the first word of {}, if it is a name: `na` for "Anna Lee".',
            lambda m: m.text.partition(" ")[0][-2:] if m.type == "NAM" else None,
        ),
        **of_each(
            "shape",
            'Which words stand around the head of {}: `modified opened tail` for "the old mayor of Rome".',
            _shape,
        ),
        **of_one("next_tags2", 'The three tags after the pronoun {}: `VBZ JJ TO` in "It is hard to say".', _next_tags),
        **without_pronouns(
            {
                "modifiers": _clash(
                    'How the words before the two heads compare: `clash` for "the red car" and "the blue car".',
                    lambda m: m.modifiers,
                ),
                "numerals": _clash(
                    'How their numbers compare: `clash` for "two dogs" and "three dogs".', lambda m: m.numerals
                ),
                "names": _clash(
                    'How the names within them compare: `clash` for "the mayor of Rome" and "the mayor of Oslo".',
                    lambda m: m.names,
                ),
                "tails": _clash(
                    'How the words after the two heads compare: `only m1` for "the key to the shed" and "the key".',
                    lambda m: m.content - m.modifiers - {m.head_word},
                ),
            }
        ),
        "same_before": same(
            'Whether the same word stands before both: `True` for "to Rome" and "to the city".', lambda m: m.before
        ),
        "same_after": same(
            'Whether the same word follows both: `True` for "Ann said" and "she said".', lambda m: m.after
        ),
        "same_first": same(
            'Whether both begin with the same word: `True` for "her dog" and "her pet".',
            lambda m: m.words[0].casefold() if m.words else "",
        ),
    },
    "distance": in_sentence(words_between, tags_between),
    "attributes": {
        **of_each(
            "nested",
            'Whether {} lies within another mention: `True` for "her" in "her dog".',
            lambda m: str(m.outer >= 0),
        ),
        **of_one(
            "opens1",
            'Whether {} opens its sentence: `True` for "John" in "John likes him".',
            lambda m: str(m.span[0] == 0),
        ),
        **of_each(
            "kind",
            '{} itself if it is a pronoun, and else its type, definiteness and number: `NOM definite sg` for "the'
            ' dog".',
            lambda m: m.text if m.type == "PRO" and len(m.words) < 2 else f"{m.type} {m.definiteness} {m.number}",
        ),
    },
}
