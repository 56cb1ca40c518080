"""The features of `best` that ask who could be meant: by sex and sort, by the rivals, and by who speaks to whom."""

import numpy as np

from corefkit.arrays import Bools, Ints
from corefkit.beyond.discourse import Situated
from corefkit.beyond.meaning import HE, SHE, THEY
from corefkit.features.candidates import Pairs
from corefkit.features.columns import Column, Feature, binned, first_of, in_sentence, named, of_each

RECENT = 2  # sentences


def _may_be_group(m: Situated) -> bool:
    named = m.type == "NAM" and m.meaning.sort not in ("person", "first name", "time")
    return m.number == "sg" and (named or any(sense.sort == "group" for sense in m.meaning.senses))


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
        "group": (likely1 & likely2 == THEY) & (likely1 != likely2),
        "may be a group": pairs.both(_may_be_group, bool)[0] & (likely2 == THEY),
        "likely": likely1 & likely2 > 0,
        "unknown": ((likely1 == 0) | (likely2 == 0)) & (possible1 & possible2 > 0),
        "possible": possible1 & possible2 > 0,
    }
    return first_of(cases, "clash")


def _fits(pairs: Pairs[Situated]) -> Bools:
    """A pronoun is likely for both, or for m2 while m1 is a name that the list lacks."""
    first = pairs.both(lambda m: m.meaning.likely or m.meaning.possible * (m.type == "NAM"))[0]
    return np.asarray(first & pairs.both(lambda m: m.meaning.likely or m.meaning.possible)[1] > 0)


def _recent_fitting(pairs: Pairs[Situated]) -> Ints:
    """For each mention, how many of its recent candidates fit it."""
    sentence1, sentence2 = pairs.both(lambda m: m.sentence)
    recent = _fits(pairs) & (sentence2 - sentence1 <= RECENT)
    return np.bincount(pairs.second[recent], minlength=len(pairs.mentions))


def nearer_fitting(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that fit m2: 0 for "Ann" and "she" in "Ann met John, and she smiled"."""
    return binned(pairs.nearer(_fits(pairs)), (0, 1, 2, 3, 4, 6, 10))


def fitting(pairs: Pairs[Situated]) -> Column:
    """How many candidates from the last two sentences on fit m2: 1 for "she" in "Ann met John, and she smiled"."""
    return binned(_recent_fitting(pairs)[pairs.second], (0, 1, 2, 3, 5, 8))


def overtaken(pairs: Pairs[Situated]) -> Column:
    """The nearer subjects that fit m2 and are no pronouns: 1 for "He" and "he" in "He left. Tom came, and he sat"."""
    rival = pairs.both(lambda m: m.slot == "subject" and m.type != "PRO", bool)[0]
    return binned(pairs.nearer(rival & _fits(pairs)), (0, 1, 2, 4))


def ahead(pairs: Pairs[Situated]) -> Column:
    """m1 is a pronoun that runs ahead of m2 in one sentence, and what else it could go back to: `nothing before` for
    "When she woke, Ann sang" at the start of a text.
    """
    pronoun1, pronoun2 = pairs.both(lambda m: m.type == "PRO", bool)
    has_antecedent = _recent_fitting(pairs)[pairs.first] > 0
    runs_ahead = pairs.both(lambda m: m.person == "3", bool)[0] & pronoun1 & ~pronoun2 & pairs.in_one_sentence
    return first_of({"nothing before": runs_ahead & ~has_antecedent, "something before": runs_ahead})


def renamed(pairs: Pairs[Situated]) -> Column:
    """m2 is a new name or noun, and the pronoun m1 could go back to another: `name` for "He" and "Bo" in "Al sat. He
    read. Bo came".
    """
    fits, count = _fits(pairs), len(pairs.mentions)
    name1, noun1 = (pairs.both(lambda m: m.type == type, bool)[0] for type in ("NAM", "NOM"))  # noqa: B023
    rows = pairs.both(lambda m: m.person == "3", bool)[0] & (novel(pairs).codes > 0)
    after_name, after_noun = (np.bincount(pairs.second, fits & own, count)[pairs.first] > 0 for own in (name1, noun1))
    return first_of({"name": rows & after_name, "noun": rows & after_noun, "neither": rows})


def commands(m1: Situated, m2: Situated) -> str | None:
    """The pronoun m1 c-commands m2, which is none: `in a lower clause` for "He thinks that Bo lies"."""
    node = m1.parse.branching[m1.node]
    if m1.person != "3" or m1.possessive or m2.type == "PRO" or node < 0 or not m1.parse.tree.dominates(node, m2.node):
        return None
    return "in a lower clause" if m2.clauses > m1.clauses else "in its clause"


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


def novel(pairs: Pairs[Situated]) -> Column:
    """m2 is a name or a noun whose head is in no mention before it: "Bo" in "Al left. He rang Bo"."""
    first_use = {word: m.id for m in reversed(pairs.mentions) for word in (m.head_word, *m.names)}
    return first_of({"True": pairs.both(lambda m: m.type != "PRO" and first_use[m.head_word] == m.id, bool)[1]})


def bare_noun(pairs: Pairs[Situated]) -> Column:
    """m2 is a definite noun with no modifier, whose head no candidate has: "the firm" after "Acme"."""
    repeated = np.bincount(pairs.second, pairs.same(lambda m: m.lemma))[pairs.second] > 0
    bare = pairs.both(lambda m: m.definiteness in ("definite", "demonstrative") and len(m.words) == 2, bool)[1]
    return first_of({"True": bare & ~repeated & pairs.without_pronouns})


def meant(pairs: Pairs[Situated]) -> Column:
    """How the one whom an "I" or a "you" seems to mean stands to the other mention: `the other` for "Bo" and "You" in
    Ann told Bo, "You win", and `someone else` for "Ann" and "You".
    """
    meant1, meant2 = pairs.both(lambda m: m.talk.meant)
    codes: dict[str, int] = {}
    heads = pairs.each(lambda m: codes.setdefault(m.head_word, len(codes)), int)
    head1, head2 = (
        np.where(own < 0, heads[id], heads[own]) for own, id in ((meant1, pairs.first), (meant2, pairs.second))
    )
    third1, third2 = pairs.both(lambda m: m.person not in ("1", "2"), bool)
    both, one = (meant1 >= 0) & (meant2 >= 0), ((meant1 >= 0) & third2) | ((meant2 >= 0) & third1)
    sure1, sure2 = pairs.both(lambda m: m.talk.grounds in ("says", "called"), bool)
    you1, you2 = pairs.both(lambda m: m.person == "2", bool)
    sayer1, sayer2 = pairs.both(lambda m: m.talk.sayer)
    cases = {
        "the other": (sure2 & (meant2 == pairs.first)) | (sure1 & (meant1 == pairs.second)),
        "perhaps the other": (meant2 == pairs.first) | (meant1 == pairs.second),
        "both the same": both & (head1 == head2),
        "each another": both,
        "a namesake": one & (head1 == head2),
        "someone else": (one & ((sure1 & (meant1 >= 0)) | (sure2 & (meant2 >= 0))))
        | (you2 & (sayer2 == pairs.first))
        | (you1 & (sayer1 == pairs.second)),
        "perhaps someone else": one,
    }
    return first_of(cases)


def turns(pairs: Pairs[Situated]) -> Column:
    """How the quotations that hold the two follow each other: `in reply` in "I lost," said Al. "You did," said Bo."""
    sayer1, sayer2 = pairs.both(lambda m: m.talk.sayer)
    quotation1, quotation2 = pairs.both(lambda m: m.talk.quotation)
    both = (sayer1 >= 0) & (sayer2 >= 0)
    cases = {
        "m1 says m2": sayer2 == pairs.first,
        "m2 says m1": sayer1 == pairs.second,
        "one quotation": (quotation1 > 0) & (quotation1 == quotation2),
        "one sayer": both & (sayer1 == sayer2),
        "in reply": both & (quotation2 == quotation1 + 1),
    }
    return first_of(cases)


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
        **named(is_a, novel, renamed, bare_noun),
        **of_each("next_tags", 'The three tags after the pronoun {}: `VBZ JJ TO` in "It is hard to say".', _next_tags),
    },
    "distance": named(nearer_fitting, fitting, ahead),
    "attributes": {
        **named(fit),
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
    "binding": in_sentence(commands),
    "dependency": {
        **named(overtaken, arguments, meant, turns),
        **in_sentence(fronted),
        **of_each("joined", 'Whether {} is a coordination or in one: `part` for "Al" in "Al and Bo".', _joined),
        **of_each(
            "grounds",
            'Why the quotation that holds {} is ascribed as it is: `says` for "I" in "I agree," said Ann.',
            lambda m: m.talk.grounds or None,
        ),
    },
}
