"""What sort of thing a mention stands for, and so which pronouns could stand for it. It is evidence, and no rule."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.languages.profile import Profile
from corefkit.languages.word_list import Sense, WordList, word_list
from corefkit.syntax.anchors import Anchored

HE, SHE, IT, THEY = 1, 2, 4, 8
ANY = HE | SHE | IT | THEY
OF_GENDER = {"m": HE, "f": SHE, "n": IT}
PRONOUNS = {
    "person": (HE | SHE, THEY),
    "first name": (HE | SHE, IT),
    "group": (IT | THEY, 0),
    "animal": (IT, HE | SHE),
    "name": (0, ANY),
    "": (0, ANY),
}
"""For one of a sort, the pronouns that are likely, and the others that are possible. All other sorts take "it"."""


class Meaning(NamedTuple):
    sort: str = ""
    sex: str = ""
    likely: int = 0  # a sum of HE, SHE, IT and THEY
    possible: int = 0  # the same, or 0 for a pronoun of the first or second person
    senses: Sequence[Sense] = ()


UNKNOWN = Meaning()


def _name_words(m: Anchored) -> list[str]:
    """The run of names that ends in the head: "Major Hugh Lorne" in "old Major Hugh Lorne of the Guards"."""
    start, end, words = m.head, m.head + 1, m.parse.words
    while start > max(m.span[0], 0) and words[start - 1].category == "PROPN":
        start -= 1
    while end < min(m.span[1], len(words)) and words[end].category == "PROPN":
        end += 1
    return list(m.parse.spelling[start:end])


def _of_name(m: Anchored, listed: WordList) -> tuple[str, str, list[Sense]]:
    words = _name_words(m)
    known, as_noun = listed.senses(" ".join(words)), listed.senses(words[-1].lower())
    first = next((sex for word in words[:-1] or words if (sex := listed.first_name(word)) is not None), None)
    titles = [sense for word in words[:-1] for sense in listed.senses(word.lower())[:1] if sense.sort == "person"]
    sex = m.gender or first or next((sense.sex for sense in titles), "")
    if known and known[0].sort != "person":
        return (known[0].sort, "", known) if first is None or len(words) > 1 else ("first name", sex, known)
    opens_with_first = listed.first_name(words[0]) is not None and m.definiteness != "definite"
    institution = len(words) > 1 and as_noun and as_noun[0].sort == "group" and not m.gender
    if known or m.gender or (not institution and (opens_with_first or (first is not None and titles))):
        return "person", sex, known or titles
    if as_noun and (len(words) > 1 or m.definiteness == "definite" or as_noun[0].sort == "person"):
        return as_noun[0].sort, as_noun[0].sex, as_noun
    return "person" if titles else "name", sex, titles


def _meaning(m: Anchored, sort: str, sex: str, senses: Sequence[Sense]) -> Meaning:
    if m.person in ("1", "2"):
        return UNKNOWN
    likely, others = PRONOUNS.get(sort, (IT, 0))
    others |= (HE | SHE) * any(sense.sort == "person" for sense in senses)
    others |= THEY * any(sense.sort == "group" for sense in senses)
    if m.number in ("pl", "du"):
        likely, others = THEY, IT * (m.type == "NAM")
    elif sex:
        likely, others = OF_GENDER[sex], others & IT * (m.type == "NAM")
    return Meaning(sort, sex if sex != "n" else "", likely, likely | others, senses)


def meanings(mentions: Sequence[Anchored], profile: Profile) -> list[Meaning]:
    """A lone name is read as the latest full name of a person that holds it: "Carver" as "Judith Carver"."""
    listed = word_list(profile.word_list) if profile.word_list else None
    found: list[Meaning] = []
    people: dict[str, tuple[str, str, list[Sense]]] = {}
    for m in mentions:
        category = m.parse.words[m.head].category
        sort, sex, senses = "", m.gender if m.gender in OF_GENDER else "", list[Sense]()
        spelt = m.parse.spelling[m.head]
        mistagged = listed and spelt.istitle() and not listed.senses(m.lemma) and listed.first_name(spelt) is not None
        if listed and (category == "PROPN" or (mistagged and category != "PRON" and len(m.words) == 1)):
            sort, sex, senses = _of_name(m, listed)
            if len(words := _name_words(m)) == 1:
                sort, sex, senses = people.get(words[0], (sort, sex, senses))
            elif sort == "person" and m.number != "pl":
                people |= dict.fromkeys(words, (sort, sex, senses))
        elif listed and category == "NOUN" and (senses := listed.senses(m.lemma) or listed.senses(m.head_word)):
            sort, sex = senses[0].sort, sex or senses[0].sex
        elif category == "VERB":
            sort = "clause"
        found.append(_meaning(m, sort, sex, senses))
    return found
