"""The features that `best` adds to the paper's. Each belongs to one of the paper's groups."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np

from corefkit import features as paper
from corefkit.beyond import fit
from corefkit.beyond.discourse import Situated
from corefkit.beyond.lexicon import Lexicon
from corefkit.features.candidates import Pairs
from corefkit.features.columns import (
    Column,
    Feature,
    PairFunction,
    Table,
    binned,
    described,
    first_of,
    in_sentence,
    named,
    of_each,
    without_pronouns,
)
from corefkit.features.conjunctions import Conjunction
from corefkit.syntax.parse import Parse

LONGEST_PATH = 6
STEM = 5  # letters
COMMON = 0.25  # a word in this share of the documents says nothing of a sentence's topic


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


def rarest_shared(lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """In what percentage of documents the rarest word occurs that the two share, their heads aside: "Baltic" for "the
    Baltic coast" and "a Baltic port".
    """
    nominal, words = pairs.nominal, pairs.each(lambda m: m.content - {m.head_word})
    rarest_first = pairs.each(lambda m: tuple(sorted(words[m.id], key=lexicon.frequency)))[nominal.first]
    others = words[nominal.second]
    rows = ~np.fromiter(map(frozenset.isdisjoint, words[nominal.first], others), bool, len(nominal))
    rarest = (next(filter(both.__contains__, own)) for own, both in zip(rarest_first[rows], others[rows], strict=True))
    percent = np.array([100 * lexicon.frequency(word) for word in rarest], int)
    return binned(percent, (0, 2, 8, 24)).spread(rows).spread(pairs.without_pronouns)


def rarity(side: int, lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """In what percentage of the training documents the head word occurs: many for "people", few for "lighthouse"."""
    return binned(pairs.both(lambda m: 100 * lexicon.frequency(m.head_word))[side], (0, 1, 3, 8, 20, 50))


def topic(lexicon: Lexicon, pairs: Pairs[Situated]) -> Column:
    """How many uncommon stems the two sentences share: 1 for "The volcano smoked" and "Volcanoes sleep"."""
    stems = {
        sentence: {word[:STEM] for word in parse.folded if lexicon.frequency(word) < COMMON}
        for sentence, parse in {m.sentence: m.parse for m in pairs.mentions}.items()
    }
    apart, count = ~pairs.in_one_sentence, max(stems, default=0) + 1
    first, second = pairs.both(lambda m: m.sentence, np.int64)
    distinct, rows = np.unique((first * count + second)[apart], return_inverse=True)
    shared = np.array([len(stems[both // count] & stems[both % count]) for both in distinct.tolist()], int)
    return binned(shared[rows], (0, 1, 2, 3, 5)).spread(apart)


def quoting(pairs: Pairs[Situated]) -> Column:
    """How the two stand to quotations: `only m2` for "Ann" and "I" in Ann said, "I agree"."""
    first, second = pairs.both(lambda m: m.quotation)
    cases = {
        "neither": (first == 0) & (second == 0),
        "same": first == second,
        "only m2": first == 0,
        "only m1": second == 0,
        "next": second - first == 1,
        "next but one": second - first == 2,
    }
    return first_of(cases, "other")


def voice(pairs: Pairs[Situated]) -> Column:
    """One mention is the speaker of the quotation that holds the other: `m1 says m2` in Ann said, "I agree"."""
    first, second = pairs.both(lambda m: m.voice)
    return first_of({"m1 says m2": second == pairs.first, "m2 says m1": first == pairs.second})


def participants(pairs: Pairs[Situated]) -> Column:
    """Whether two pronouns point to one participant of the talk, or a name is that participant's: `same` for Ann's "I"
    and Bo's "you" in reply.
    """
    known = np.logical_and(*pairs.both(lambda m: bool(m.participant), bool))
    pointed1, pointed2 = pairs.both(lambda m: m.participant.casefold(), object)
    head1, head2 = pairs.both(lambda m: m.head_word if m.type == "NAM" else "", object)
    by_name = np.zeros(len(known), bool)
    for heads, pointed in ((head1, pointed2), (head2, pointed1)):
        rows = np.flatnonzero(heads.astype(bool) & pointed.astype(bool))
        by_name[rows] = [head in name for head, name in zip(heads[rows], pointed[rows], strict=True)]
    return first_of(
        {"named": by_name, "same": known & pairs.same(lambda m: m.participant), "different": known}, "unknown"
    )


def _between(m1: Situated, m2: Situated, most: int) -> slice | None:
    return slice(m1.span[1], m2.span[0]) if 0 <= m2.span[0] - m1.span[1] <= most else None


def words_between(m1: Situated, m2: Situated) -> str | None:
    """The words between the two, if there are three at most: `, also called` in "Al, also called Bo"."""
    return (words := _between(m1, m2, 3)) and " ".join(m1.parse.folded[words])


def tags_between(m1: Situated, m2: Situated) -> str | None:
    """The tags of the words between the two, if there are four at most: `VBZ` in "John likes him"."""
    return (words := _between(m1, m2, 4)) and " ".join(token.tag for token in m1.parse.tokens[words])


def _runs(parse: Parse, node: int, other: int, with_top: bool) -> list[str]:
    """The phrases from `node` up to where it meets `other`, a run of one label as one, until they are too many."""
    tree = parse.tree
    labels: list[str] = []
    while not tree.dominates(node, other) and len(labels) <= LONGEST_PATH:
        parent = tree.parents[node]
        if with_top or not tree.dominates(parent, other):
            labels.append(parse.phrases[parent])
        node = parse.top_of_run[parent]
    return labels


def path(m1: Situated, m2: Situated) -> str:
    """The phrases from m1 up and down to m2, a run of one label as one: `S > VP` in "John likes him"."""
    up, down = _runs(m1.parse, m1.top, m2.top, True), _runs(m1.parse, m2.top, m1.top, False)[::-1]
    return f"{' '.join(up)} > {' '.join(down)}" if len(up) + len(down) <= LONGEST_PATH else "long"


def nearer_heads(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that have m2's head: 1 for "a dog" and "the dog" if "another dog" lies between."""
    return binned(pairs.nearer(pairs.same(lambda m: m.lemma)), (0, 1, 2, 3, 5))


def nearer_agreeing(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that agree with m2 in number and person: 1 for "Ann" and "she" in "Ann met Bo, and she
    smiled".
    """
    alike = pairs.same(lambda m: (m.number, m.person in ("1", "2")))
    return binned(pairs.nearer(alike), (0, 1, 2, 3, 4, 6, 10))


def nearer_subjects(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that are subjects: 1 for "Ann" and "her" in "Ann sang. Bo heard her." """
    return binned(pairs.nearer(pairs.both(lambda m: m.slot == "subject", bool)[0]), (0, 1, 2, 3, 5))


def repeats(side: int, pairs: Pairs[Situated]) -> Column:
    """How many mentions of the document have this head and entity type: 2 with "a dog" and "the old dog"."""
    counts = Counter((m.lemma, m.entity_type) for m in pairs.mentions)
    return binned(pairs.both(lambda m: counts[m.lemma, m.entity_type])[side], (1, 2, 3, 5, 9, 17))


def _same(meaning: str, attribute: Callable[[Situated], object]) -> Feature[Situated]:
    return described(lambda pairs: first_of({"True": pairs.same(attribute)}, "False"), meaning)


def _shape(m: Situated) -> str:
    """Whether words stand before and after the head."""
    start, end = m.span
    return f"{'modified ' * bool(m.modifiers)}{'head' if start == m.head else 'opened'}{' tail' * (end > m.head + 1)}"


FEATURES: dict[str, dict[str, Feature[Situated]]] = {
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
        **of_each(
            "given_name",
            'The last two letters of the first word of {}, if it is a name: `na` for "Anna Lee".',
            lambda m: m.text.partition(" ")[0][-2:] if m.type == "NAM" else None,
        ),
        **of_each(
            "shape",
            'Which words stand around the head of {}: `modified opened tail` for "the old mayor of Rome".',
            _shape,
        ),
        "repeats1": partial(repeats, 0),
        "repeats2": partial(repeats, 1),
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
        "same_before": _same(
            'Whether the same word stands before both: `True` for "to Rome" and "to the city".', lambda m: m.before
        ),
        "same_after": _same(
            'Whether the same word follows both: `True` for "Ann said" and "she said".', lambda m: m.after
        ),
        "same_first": _same(
            'Whether both begin with the same word: `True` for "her dog" and "her pet".',
            lambda m: m.words[0].casefold() if m.words else "",
        ),
    },
    "distance": in_sentence(words_between, tags_between) | named(nearer_heads, nearer_agreeing),
    "attributes": {
        **of_each(
            "nested",
            'Whether {} lies within another mention: `True` for "her" in "her dog".',
            lambda m: str(m.outer >= 0),
        ),
        **of_each(
            "opens",
            'Whether {} opens its sentence: `True` for "John" in "John likes him".',
            lambda m: str(m.span[0] == 0),
        ),
        **of_each(
            "kind",
            '{} itself if it is a pronoun, and else its type, definiteness and number: `NOM definite sg` for "the'
            ' dog".',
            lambda m: m.text if m.type == "PRO" and len(m.words) < 2 else f"{m.type} {m.definiteness} {m.number}",
        ),
        **named(quoting, participants),
    },
    "dependency": {
        **of_each(
            "role",
            'Where {} stands in its clause: `subject` for "John" and `VP after` for "him" in "John likes him".',
            lambda m: m.slot,
        ),
        **of_each(
            "governor", 'The lemma of the word that {} modifies: `like` in "John likes him".', lambda m: m.predicate
        ),
        **of_each(
            "clauses", 'How many clauses lie above {}: 2 for "he" in "John says he sings".', lambda m: min(m.clauses, 4)
        ),
        "same_governor": _same(
            'Whether both modify the same lemma: `True` for "Ann" and "she" in "Ann sings, and she sang".',
            lambda m: m.predicate or m.id,
        ),
        **named(nearer_subjects, voice),
        **in_sentence(path),
    },
}
FEATURES = {group: FEATURES.get(group, {}) | features for group, features in fit.FEATURES.items()}
LEARNED: dict[str, Callable[[Lexicon, Pairs[Situated]], Column]] = {
    "rarity1": partial(rarity, 0),
    "rarity2": partial(rarity, 1),
    "rarest_shared": rarest_shared,
    "topic": topic,
}
"""Lexical features that read the training data's lexicon, and so cannot be shared between fits."""
GROUPS = paper.GROUP_OF | {name: group for group, features in FEATURES.items() for name in features}
GROUPS |= dict.fromkeys(LEARNED, "lexical")
_UNLEARNED = {**paper.FEATURES, **{name: f for features in FEATURES.values() for name, f in features.items()}}


def table_of(
    pairs: Pairs[Situated], conjunctions: Collection[Conjunction], own: Sequence[PairFunction], lexicon: Lexicon | None
) -> Table:
    """The columns that these conjunctions are made of; without a lexicon, those that are not learned."""
    needed = set().union(*conjunctions)
    learned = {name: feature(lexicon, pairs) for name, feature in LEARNED.items() if lexicon and name in needed}
    return paper.pair_table(pairs, conjunctions, own, _UNLEARNED) | learned
