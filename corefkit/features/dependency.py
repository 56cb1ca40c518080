"""Dependency features (section 3.2). h(m) is the head word that m modifies, and `h2` is h(h(m))."""

from corefkit.features.pairs import in_sentence
from corefkit.syntax.anchors import Anchored


def _word(m1: Anchored, one: int | None, m2: Anchored, other: int | None) -> str | None:
    return m1.parse.folded[one] if one is not None and one == other and m1.sentence == m2.sentence else None


def _tag(m1: Anchored, one: int | None, m2: Anchored, other: int | None) -> str | None:
    return m1.parse.tokens[one].tag if one is not None and one == other and m1.sentence == m2.sentence else None


def same_head(m1: Anchored, m2: Anchored) -> str | None:
    """The word that both mentions modify: "likes" in "John likes him"."""
    return _word(m1, m1.h, m2, m2.h)


def same_POS(m1: Anchored, m2: Anchored) -> str | None:
    """The tag of the word that both mentions modify: that of the verb in "John likes him"."""
    return _tag(m1, m1.h, m2, m2.h)


def same_head_kind(m1: Anchored, m2: Anchored) -> str | None:
    """Whether the word that both modify is a `copula`, as in "John was the cook", a `verb` or some `other` word.

    It is our addition, and pools the many forms of "be".
    """
    if m1.h is None or m1.h != m2.h or m1.sentence != m2.sentence:
        return None
    word = m1.parse.words[m1.h]
    return "copula" if word.copula or word.category == "AUX" else "verb" if word.category == "VERB" else "other"


def mod(m1: Anchored, m2: Anchored) -> bool:
    """m1 modifies the head word of m2: "John" and "dog" in "John's dog", where the bare noun is a mention."""
    return m1.sentence == m2.sentence and m1.h == m2.head


def same_head2(m1: Anchored, m2: Anchored) -> str | None:
    """The word h(h(m1)), if it is h(m2): "spoke" in "To Mary, John spoke"."""
    return _word(m1, m1.h2, m2, m2.h)


def same_POS2(m1: Anchored, m2: Anchored) -> str | None:
    """The tag of the word of `same_head2`: that of the verb in "To Mary, John spoke"."""
    return _tag(m1, m1.h2, m2, m2.h)


def same_head22(m1: Anchored, m2: Anchored) -> str | None:
    """The word h(h(m1)), if it is h(h(m2)): "went" in "went from Paris to Rome"."""
    return _word(m1, m1.h2, m2, m2.h2)


def mod_reverse(m1: Anchored, m2: Anchored) -> bool:
    """m2 modifies the head word of m1: "his colleague" and "his"."""
    return mod(m2, m1)


def same_head2_reverse(m1: Anchored, m2: Anchored) -> str | None:
    """The word h(h(m2)), if it is h(m1): "spoke" in "John spoke to Mary"."""
    return same_head2(m2, m1)


def same_POS2_reverse(m1: Anchored, m2: Anchored) -> str | None:
    """The tag of the word of `same_head2_reverse`: that of the verb in "John spoke to Mary"."""
    return same_POS2(m2, m1)


FEATURES = in_sentence(
    *(same_head, same_POS, same_head_kind, mod, mod_reverse),
    *(same_head2, same_head2_reverse, same_POS2, same_POS2_reverse, same_head22),
)
