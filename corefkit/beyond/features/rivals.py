"""What else m2 could go back to: the candidates that are nearer than m1, and whether its head is new."""

from collections import Counter
from functools import partial

import numpy as np

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.parts import ByGroup, on_rows
from corefkit.features.columns import Column, binned, first_of
from corefkit.features.pairs import Pairs, named
from corefkit.support.arrays import Bools, Ints

RECENT = 2  # sentences


def _fits(pairs: Pairs[Situated]) -> Bools:
    """A pronoun is likely for both, or for m2 while m1 is a name that the list lacks."""
    first = pairs.both(lambda m: m.meaning.likely or m.meaning.possible * (m.type == "NAM"))[0]
    return np.asarray(first & pairs.both(lambda m: m.meaning.likely or m.meaning.possible)[1] > 0)


def _recent_fitting(pairs: Pairs[Situated]) -> Ints:
    """For each mention, how many of its recent candidates fit it."""
    sentence1, sentence2 = pairs.both(lambda m: m.sentence)
    recent = _fits(pairs) & (sentence2 - sentence1 <= RECENT)
    return np.bincount(pairs.second[recent], minlength=len(pairs.mentions))


def nearer_heads(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that have m2's head: 1 for "a dog" and "the dog" if "another dog" lies between."""
    return binned(pairs.nearer(pairs.same(lambda m: m.lemma)), (0, 1, 2, 3, 5))


def nearer_agreeing(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that agree with m2 in number and person: 1 for "Ann" and "she" in "Ann met Bo, and she
    smiled".
    """
    alike = pairs.same(lambda m: (m.number, m.person in ("1", "2")))
    return binned(pairs.nearer(alike), (0, 1, 2, 3, 4, 6, 10))


def nearer_fitting(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that fit m2: 0 for "Ann" and "she" in "Ann met John, and she smiled"."""
    return binned(pairs.nearer(_fits(pairs)), (0, 1, 2, 3, 4, 6, 10))


def fitting(pairs: Pairs[Situated]) -> Column:
    """How many candidates from the last two sentences on fit m2: 1 for "she" in "Ann met John, and she smiled"."""
    return binned(_recent_fitting(pairs)[pairs.second], (0, 1, 2, 3, 5, 8))


def subjects_between(pairs: Pairs[Situated]) -> Column:
    """The nearer candidates that are subjects: 1 for "Ann" and "her" in "Ann sang. Bo heard her." """
    return binned(pairs.nearer(pairs.both(lambda m: m.slot == "subject", bool)[0]), (0, 1, 2, 3, 5))


def rival_subjects(pairs: Pairs[Situated]) -> Column:
    """The nearer subjects that fit m2 and are no pronouns: 1 for "He" and "he" in "He left. Tom came, and he sat"."""
    rival = pairs.both(lambda m: m.slot == "subject" and m.type != "PRO", bool)[0]
    return binned(pairs.nearer(rival & _fits(pairs)), (0, 1, 2, 4))


def repeats(side: int, pairs: Pairs[Situated]) -> Column:
    """How many mentions of the document have this head and entity type: 2 with "a dog" and "the old dog"."""
    counts = Counter((m.lemma, m.entity_type) for m in pairs.mentions)
    return binned(pairs.both(lambda m: counts[m.lemma, m.entity_type])[side], (1, 2, 3, 5, 9, 17))


def _is_novel(pairs: Pairs[Situated]) -> Bools:
    first_use = {word: m.id for m in reversed(pairs.mentions) for word in (m.head_word, *m.names)}
    return pairs.both(lambda m: m.type != "PRO" and first_use[m.head_word] == m.id, bool)[1]


def novel(pairs: Pairs[Situated]) -> Column:
    """m2 is a name or a noun whose head is in no mention before it: "Bo" in "Al left. He rang Bo"."""
    return first_of({"True": _is_novel(pairs)})


def bare_noun(pairs: Pairs[Situated]) -> Column:
    """m2 is a definite noun with no modifier, whose head no candidate has: "the firm" after "Acme"."""
    repeated = np.bincount(pairs.second, pairs.same(lambda m: m.lemma))[pairs.second] > 0
    bare = pairs.both(lambda m: m.definiteness in ("definite", "demonstrative") and len(m.words) == 2, bool)[1]
    return first_of({"True": bare & ~repeated & pairs.without_pronouns})


def ahead(pairs: Pairs[Situated]) -> Column:
    """m1 is a pronoun that runs ahead of m2 in one sentence, and what else it could go back to: `nothing before` for
    "When she woke, Ann sang" at the start of a text.
    """
    antecedents = _recent_fitting(pairs)

    def runs_ahead(m1: Situated, m2: Situated) -> str | None:
        if m1.type != "PRO" or m1.person != "3" or m2.type == "PRO":
            return None
        return "something before" if antecedents[m1.id] else "nothing before"

    return on_rows(pairs, pairs.in_one_sentence, runs_ahead)


def renamed(pairs: Pairs[Situated]) -> Column:
    """m2 is a new name or noun, and the pronoun m1 could go back to another: `name` for "He" and "Bo" in "Al sat. He
    read. Bo came".
    """
    fits = _fits(pairs)

    def could_go_back_to(type: str) -> Bools:
        candidate = pairs.both(lambda m: m.type == type, bool)[0]
        return np.isin(pairs.first, pairs.second[fits & candidate])

    rows = pairs.both(lambda m: m.person == "3", bool)[0] & _is_novel(pairs)
    return first_of({"name": rows & could_go_back_to("NAM"), "noun": rows & could_go_back_to("NOM"), "neither": rows})


FEATURES: ByGroup = {
    "lexical": {"repeats1": partial(repeats, 0), "repeats2": partial(repeats, 1), **named(novel, renamed, bare_noun)},
    "distance": named(nearer_heads, nearer_agreeing, nearer_fitting, fitting, ahead),
    "dependency": named(subjects_between, rival_subjects),
}
