"""Attributes of each mention, and who is speaking. They come to life in pairs: see `conjunctions`."""

import numpy as np

from corefkit.features.columns import Column, first_of
from corefkit.features.pairs import Feature, Pairs, of_each


def speaker(pairs: Pairs) -> Column:
    """How the speakers of the two sentences are related: `in reply` for Ann's "you" and Bo's answer "I"."""
    codes = {"": 0}
    speaker1, speaker2 = pairs.both(lambda m: codes.setdefault(m.speaker, len(codes)))
    addressee1, addressee2 = pairs.both(lambda m: codes.setdefault(m.addressee, len(codes)))
    cases = {
        "unknown": (speaker1 == 0) & (speaker2 == 0),
        "same": (speaker1 == speaker2) & (addressee1 == addressee2),
        "same, to another": speaker1 == speaker2,
        "one unknown": (speaker1 == 0) | (speaker2 == 0),
        "in reply": (speaker1 == addressee2) & (speaker2 == addressee1),
        "m2's is addressed": speaker2 == addressee1,
        "m1's is addressed": speaker1 == addressee2,
    }
    return first_of(cases, "different")


def agreement(pairs: Pairs) -> Column:
    """The first of person, number and gender in which they are known to differ: `gender differs` for "he", "she"."""
    cases = {}
    for name in ("person", "number", "gender"):
        known = np.logical_and(*pairs.both(lambda m: bool(getattr(m, name)), bool))  # noqa: B023
        cases[f"{name} differs"] = known & ~pairs.same(lambda m: getattr(m, name))  # noqa: B023
    return first_of(cases, "agree")


FEATURES: dict[str, Feature] = {
    **of_each(
        "type", 'The mention type of {}: `NAM` for "Ann", `NOM` for "the cook", `PRO` for "she".', lambda m: m.type
    ),
    **of_each(
        "entity_type", 'What kind of thing {} is, where the corpus says: `place` for "Rome".', lambda m: m.entity_type
    ),
    **of_each(
        "tag", 'The part-of-speech tag of the head word of {}: `NNS`, a plural noun, for "the dogs".', lambda m: m.tag
    ),
    **of_each(
        "gender",
        'The gender of {}, where it is known: `f` for "her", `m` for "the king", `n` for "it".',
        lambda m: m.gender,
    ),
    **of_each("number", 'Whether {} is singular or plural: `sg` for "a dog", `pl` for "they".', lambda m: m.number),
    **of_each(
        "person",
        'The person of {}, if it is a pronoun: `1sg` for "I", `1pl` for "we", `3` for "she".',
        lambda m: m.person + m.number if m.person in ("1", "2") else m.person,
    ),
    **of_each("possessive", 'Whether {} is a possessive: `True` for "her" in "her dog".', lambda m: str(m.possessive)),
    **of_each(
        "reflexive",
        'Whether {} is a reflexive or a reciprocal: `True` for "herself" and "each other".',
        lambda m: str(m.reflexive),
    ),
    **of_each(
        "definiteness",
        'What the first word of {} marks: `definite` for "the dog", `indefinite` for "a dog".',
        lambda m: m.definiteness,
    ),
    **of_each(
        "count",
        'How many mentions in the document have the text of {}: `3-4` if "Ann" occurs three times.',
        lambda m: ("1", "2", "3-4", "5-8", "9+")[min((m.count - 1).bit_length(), 4)],
    ),
    **of_each(
        "length",
        'How many words {} has: `3-4` for "the old dog".',
        lambda m: ("1", "2", "3-4", "5-8", "9+")[min(max(len(m.words) - 1, 0).bit_length(), 4)],
    ),
    **of_each(
        "paradigm",
        'The person, gender and number of {} together: `3fsg` for "she".',
        lambda m: m.person + m.gender + m.number,
    ),
    "speaker": speaker,
    "agreement": agreement,
}
