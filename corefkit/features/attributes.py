"""Attributes of each mention, and who is speaking. They come to life in pairs: see `conjunctions`."""

import numpy as np

from corefkit.features.candidates import Pairs
from corefkit.features.columns import Column, Feature, first_of, of_each


def speaker(pairs: Pairs) -> Column:
    """How the speakers of the two sentences are related."""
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
    """The first of person, number and gender in which the two are known to differ."""
    cases = {}
    for name in ("person", "number", "gender"):
        known = np.logical_and(*pairs.both(lambda m: bool(getattr(m, name)), bool))  # noqa: B023
        cases[f"{name} differs"] = known & ~pairs.same(lambda m: getattr(m, name))  # noqa: B023
    return first_of(cases, "agree")


FEATURES: dict[str, Feature] = {
    **of_each("type", lambda m: m.type),
    **of_each("entity_type", lambda m: m.entity_type),
    **of_each("tag", lambda m: m.tag),
    **of_each("gender", lambda m: m.gender),
    **of_each("number", lambda m: m.number),
    **of_each("person", lambda m: m.person + m.number if m.person in ("1", "2") else m.person),
    **of_each("possessive", lambda m: str(m.possessive)),
    **of_each("reflexive", lambda m: str(m.reflexive)),
    **of_each("definiteness", lambda m: m.definiteness),
    **of_each("count", lambda m: ("1", "2", "3-4", "5-8", "9+")[min((m.count - 1).bit_length(), 4)]),
    **of_each("length", lambda m: ("1", "2", "3-4", "5-8", "9+")[min(max(len(m.words) - 1, 0).bit_length(), 4)]),
    **of_each("paradigm", lambda m: m.person + m.gender + m.number),
    "speaker": speaker,
    "agreement": agreement,
}
