"""The features of `best` that ask who could be meant: by sex and sort, by the rivals, and by who speaks to whom."""

import numpy as np

from corefkit.arrays import Bools, Ints
from corefkit.beyond.discourse import Situated
from corefkit.beyond.meaning import HE, SHE
from corefkit.features.candidates import Pairs
from corefkit.features.columns import Column, Feature, binned, first_of, in_sentence, named, of_each

RECENT = 2  # sentences


def fit(pairs: Pairs[Situated]) -> Column:
    """Whether one pronoun could stand for both: `same sex` for "my uncle" and "he", `likely` for "the cook" and "he",
    `other sex` for "John" and "Mary".
    """
    likely1, likely2 = pairs.both(lambda m: m.meaning.likely)
    possible1, possible2 = pairs.both(lambda m: m.meaning.possible)
    sexed = np.isin(likely1, (HE, SHE)) & np.isin(likely2, (HE, SHE))
    cases = {
        "not third person": (possible1 == 0) | (possible2 == 0),
        "same sex": sexed & (likely1 == likely2),
        "other sex": sexed,
        "likely": likely1 & likely2 > 0,
        "unknown": ((likely1 == 0) | (likely2 == 0)) & (possible1 & possible2 > 0),
        "possible": possible1 & possible2 > 0,
    }
    return first_of(cases, "clash")


def _fits(pairs: Pairs[Situated]) -> Bools:
    """A pronoun is likely for both, or for m2 while m1 is a name that the list lacks."""
    first = pairs.both(lambda m: m.meaning.likely or m.meaning.possible * (m.type == "NAM"))[0]
    return np.asarray(first & pairs.both(lambda m: m.meaning.likely or m.meaning.possible)[1] > 0)


def nearer_fitting(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that fit m2: 0 for "Ann" and "she" in "Ann met John, and she smiled"."""
    return binned(pairs.nearer(_fits(pairs)), (0, 1, 2, 3, 4, 6, 10))


def fitting(pairs: Pairs[Situated]) -> Column:
    """How many candidates from the last two sentences on fit m2: 1 for "she" in "Ann met John, and she smiled"."""
    sentence1, sentence2 = pairs.both(lambda m: m.sentence)
    recent = _fits(pairs) & (sentence2 - sentence1 <= RECENT)
    return binned(np.bincount(pairs.second, recent).astype(int)[pairs.second], (0, 1, 2, 3, 5, 8))


def overtaken(pairs: Pairs[Situated]) -> Column:
    """The nearer subjects that fit m2 and are no pronouns: 1 for "He" and "he" in "He left. Tom came, and he sat"."""
    rival = pairs.both(lambda m: m.slot == "subject" and m.type != "PRO", bool)[0]
    return binned(pairs.nearer(rival & _fits(pairs)), (0, 1, 2, 4))


def ahead(pairs: Pairs[Situated]) -> Column:
    """m1 is a pronoun that runs ahead of m2 in one sentence, and what else it could go back to: `nothing before` for
    "When she woke, Ann sang" at the start of a text.
    """
    sentence1, sentence2 = pairs.both(lambda m: m.sentence)
    pronoun1, pronoun2 = pairs.both(lambda m: m.type == "PRO", bool)
    recent = _fits(pairs) & (sentence2 - sentence1 <= RECENT)
    has_antecedent = np.bincount(pairs.second, recent, len(pairs.mentions))[pairs.first] > 0
    runs_ahead = pairs.both(lambda m: m.person == "3", bool)[0] & pronoun1 & ~pronoun2 & (sentence1 == sentence2)
    return first_of({"nothing before": runs_ahead & ~has_antecedent, "something before": runs_ahead})


def fronted(m1: Situated, m2: Situated) -> str | None:
    """The phrase before the subject m2 that holds the pronoun m1: `PP` in "In her youth, Ann sang"."""
    if m1.person != "3" or m2.slot != "subject" or m2.type == "PRO":
        return None
    tree = m1.parse.tree
    holding = [node for node in tree.ancestors(m1.top) if tree.parents[node] == tree.parents[m2.top] and node != m2.top]
    return m1.parse.phrases[holding[0]] if holding else None


def arguments(pairs: Pairs[Situated]) -> Column:
    """m1 is the subject of the verb that m2 depends on, or has that subject's head: `object` for "Ann" and "her" in
    "Ann likes her", and `subject again` for the first "Ann" in "Ann sang. Ann likes her".
    """
    subject, heads = pairs.both(lambda m: m.subject)[1], pairs.each(lambda m: m.head_word)
    own, oblique = subject == pairs.first, pairs.both(lambda m: m.slot.startswith("PP"), bool)[1]
    again = (subject >= 0) & (heads[subject] == heads[pairs.first])
    return first_of({"oblique": own & oblique, "object": own, "subject again": again & ~oblique})


def is_a(pairs: Pairs[Situated]) -> Column:
    """How the word list relates two different heads: `m1 is an m2` for "Lisbon" and "the city"."""
    rows = pairs.without_pronouns & ~pairs.same(lambda m: m.lemma)
    bits: dict[int, int] = {}
    own = pairs.each(lambda m: sum({1 << bits.setdefault(s.id, len(bits)) for s in m.meaning.senses}))
    above = pairs.each(lambda m: sum({1 << bits[id] for s in m.meaning.senses for id in s.above if id in bits}))
    first, second = pairs.first[rows], pairs.second[rows]
    cases = {
        "synonyms": own[first] & own[second],
        "m1 is an m2": above[first] & own[second],
        "m2 is an m1": own[first] & above[second],
    }
    return first_of({name: shared.astype(bool) for name, shared in cases.items()}).spread(rows)


def bare_noun(pairs: Pairs[Situated]) -> Column:
    """m2 is a definite noun with no modifier, whose head no candidate has: "the firm" after "Acme"."""
    repeated = np.bincount(pairs.second, pairs.same(lambda m: m.lemma))[pairs.second] > 0
    bare = pairs.both(lambda m: m.definiteness in ("definite", "demonstrative") and len(m.words) == 2, bool)[1]
    return first_of({"True": bare & ~repeated & pairs.without_pronouns})


def said(pairs: Pairs[Situated]) -> Column:
    """How the two stand to who says a quotation and to whom: `m1 hears m2` for "Bo" and "you" in Ann told Bo, "You
    win".
    """
    sayer1, sayer2 = pairs.both(lambda m: m.talk.sayer)
    hearer1, hearer2 = pairs.both(lambda m: m.talk.hearer)
    quotation1, quotation2 = pairs.both(lambda m: m.talk.quotation)
    codes: dict[str, int] = {}
    heads = pairs.each(lambda m: codes.setdefault(m.head_word, len(codes)), int)
    both = (sayer1 >= 0) & (sayer2 >= 0)
    cases = {
        "m1 says m2": sayer2 == pairs.first,
        "m2 says m1": sayer1 == pairs.second,
        "m1 hears m2": hearer2 == pairs.first,
        "m2 hears m1": hearer1 == pairs.second,
        "one quotation": (quotation1 > 0) & (quotation1 == quotation2),
        "one sayer": both & (heads[sayer1] == heads[sayer2]),
        "in reply": both & (quotation2 == quotation1 + 1),
        "two sayers": both,
        "m1 said the last": (quotation2 > 1) & _says(pairs, quotation2 - 1),
        "m2 says the next": (quotation1 > 0) & _says(pairs, quotation1 + 1, second=True),
    }
    return first_of(cases)


def _says(pairs: Pairs[Situated], quotation: Ints, second: bool = False) -> Bools:
    sayers = np.full(max((m.talk.quotation for m in pairs.mentions), default=0) + 2, -1)
    sayers[pairs.each(lambda m: m.talk.quotation, int)] = pairs.each(lambda m: m.talk.sayer, int)
    return np.asarray(sayers[quotation] == (pairs.second if second else pairs.first))


def called(pairs: Pairs[Situated]) -> Column:
    """One mention calls by name the one that the other is said to: `m1` for "Bo" and "you" in "Bo, are you there?" """
    first, second = pairs.both(lambda m: m.talk.called)
    return first_of({"m1": second == pairs.first, "m2": first == pairs.second})


def _joined(m: Situated) -> str | None:
    parse = m.parse
    if parse.conjunctions(m.node):
        return "whole"
    parent = parse.tree.parents[m.node]
    return "part" if parent >= 0 and parse.phrases[parent] == "NP" and parse.conjunctions(parent) else None


def _next_tags(m: Situated) -> str | None:
    return " ".join(token.tag for token in m.parse.tokens[m.span[1] : m.span[1] + 3]) if m.type == "PRO" else None


FEATURES: dict[str, dict[str, Feature[Situated]]] = {
    "lexical": {
        **named(is_a, bare_noun),
        **of_each("next_tags", 'The three tags after the pronoun {}: `VBZ JJ TO` in "It is hard to say".', _next_tags),
    },
    "distance": named(nearer_fitting, fitting, ahead),
    "attributes": {
        **named(fit, called),
        **of_each(
            "sort",
            'What the word list says {} is, with its number: `group sg` for "the committee".',
            lambda m: m.meaning.sort and f"{m.meaning.sort} {m.number}" or None,
        ),
        **of_each(
            "sex",
            'The sex of {} by its first name, its noun or its pronoun: `f` for "Judith".',
            lambda m: m.meaning.sex or None,
        ),
    },
    "dependency": {
        **named(overtaken, arguments, said),
        **in_sentence(fronted),
        **of_each("joined", 'Whether {} is a coordination or in one: `part` for "Al" in "Al and Bo".', _joined),
        **of_each(
            "grounds",
            'Why the quotation that holds {} is ascribed as it is: `says` for "I" in "I agree," said Ann.',
            lambda m: m.talk.grounds or None,
        ),
    },
}
