"""Who speaks to whom: quotations, and what "I" and "you" point to."""

from collections.abc import Sequence
from functools import partial

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.parts import ByGroup, on_rows
from corefkit.features.columns import Column, first_of
from corefkit.features.pairs import Pairs, named, of_each
from corefkit.support.arrays import Ints


def by_quotation(first: Ints, second: Ints) -> Column:
    """From the numbers of the quotations that hold m1 and m2."""
    cases = {
        "neither": (first == 0) & (second == 0),
        "same": first == second,
        "only m2": first == 0,
        "only m1": second == 0,
        "next": second - first == 1,
        "next but one": second - first == 2,
    }
    return first_of(cases, "other")


def quoted(pairs: Pairs[Situated]) -> Column:
    """How the two stand to quotations: `only m2` for "Ann" and "I" in Ann said, "I agree"."""
    return by_quotation(*pairs.both(lambda m: m.talk.quotation))


def dialogue(pairs: Pairs[Situated]) -> Column:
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


def _names_participant(name: Situated, pronoun: Situated) -> bool:
    return name.type == "NAM" and bool(name.head_word) and name.head_word in pronoun.participant.casefold()


def participants(pairs: Pairs[Situated]) -> Column:
    """Whether two pronouns point to one participant of the talk, or a name is that participant's: `same` for Ann's "I"
    and Bo's "you" in reply.
    """
    known1, known2 = pairs.both(lambda m: bool(m.participant), bool)
    name1, name2 = pairs.both(lambda m: m.type == "NAM", bool)
    rows = (name1 & known2) | (name2 & known1)
    by_name = on_rows(pairs, rows, lambda m1, m2: _names_participant(m1, m2) or _names_participant(m2, m1))
    cases = {
        "named": by_name.codes > 0,
        "same": known1 & known2 & pairs.same(lambda m: m.participant),
        "different": known1 & known2,
    }
    return first_of(cases, "unknown")


def _is_sure(m: Situated) -> bool:
    return m.talk.grounds in ("says", "called")


def _deixis(mentions: Sequence[Situated], m1: Situated, m2: Situated) -> str | None:
    both_ways = (m1, m2), (m2, m1)
    pointing_to_other = [m for m, other in both_ways if m.talk.meant == other.id]
    if pointing_to_other:
        return "the other" if any(map(_is_sure, pointing_to_other)) else "perhaps the other"
    head1, head2 = (mentions[m.talk.meant].head_word if m.talk.meant >= 0 else m.head_word for m in (m1, m2))
    if m1.talk.meant >= 0 and m2.talk.meant >= 0:
        return "both the same" if head1 == head2 else "each another"
    beside_third_person = [m for m, other in both_ways if m.talk.meant >= 0 and other.person not in ("1", "2")]
    if beside_third_person and head1 == head2:
        return "a namesake"
    you_and_its_sayer = any(m.person == "2" and m.talk.sayer == other.id for m, other in both_ways)
    if you_and_its_sayer or any(map(_is_sure, beside_third_person)):
        return "someone else"
    return "perhaps someone else" if beside_third_person else None


def deixis(pairs: Pairs[Situated]) -> Column:
    """How the one whom an "I" or a "you" seems to mean stands to the other mention: `the other` for "Bo" and "You" in
    Ann told Bo, "You win", and `someone else` for "Ann" and "You".
    """
    points1, points2 = pairs.both(lambda m: m.talk.meant >= 0 or (m.person == "2" and m.talk.sayer >= 0), bool)
    return on_rows(pairs, points1 | points2, partial(_deixis, pairs.mentions))


FEATURES: ByGroup = {
    "attributes": named(quoted, participants),
    "dependency": {
        **named(deixis, dialogue),
        **of_each(
            "attribution",
            'Why the quotation that holds {} is ascribed as it is: `says` for "I" in "I agree," said Ann.',
            lambda m: m.talk.grounds or None,
        ),
    },
}
