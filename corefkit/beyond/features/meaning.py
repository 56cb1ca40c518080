"""What the two mentions stand for, by the word list: their sex, their sort, and whether one is a kind of the other."""

import numpy as np

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.parts import ByGroup, on_rows
from corefkit.beyond.meaning import HE, SHE, THEY
from corefkit.features.columns import Column, first_of
from corefkit.features.pairs import Pairs, named, of_each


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


def is_a(pairs: Pairs[Situated]) -> Column:
    """How the word list relates two different heads: `m1 is an m2` for "Lisbon" and "the city"."""
    senses = [{sense.id for sense in m.meaning.senses} for m in pairs.mentions]
    hypernyms = [{id for sense in m.meaning.senses for id in sense.above} for m in pairs.mentions]

    def relation(m1: Situated, m2: Situated) -> str | None:
        if senses[m1.id] & senses[m2.id]:
            return "synonyms"
        if hypernyms[m1.id] & senses[m2.id]:
            return "m1 is an m2"
        return "m2 is an m1" if hypernyms[m2.id] & senses[m1.id] else None

    listed1, listed2 = pairs.both(lambda m: m.type != "PRO" and bool(m.meaning.senses), bool)
    return on_rows(pairs, listed1 & listed2 & ~pairs.same(lambda m: m.lemma), relation)


FEATURES: ByGroup = {
    "lexical": named(is_a),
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
}
