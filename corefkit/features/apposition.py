"""Apposition and same-parent features (section 3.3)."""

from corefkit.features.pairs import in_sentence
from corefkit.syntax.anchors import Anchored


def appos(m1: Anchored, m2: Anchored) -> str | None:
    """min(m1) and min(m2) are the only two NP children of one NP: "Jimmy Carter, the former president".

    The definition also covers "Al and Bob". That case gets a value, and so a weight, of its own.
    """
    parse = m1.parse
    parent = parse.tree.parents[m1.node]
    if m1.sentence != m2.sentence or parent < 0 or parse.phrases[parent] != "NP":
        return None
    if parse.below(parent, "NP") != [m1.node, m2.node]:
        return None
    return "coordinated" if parse.conjunctions(parent) else "appositive"


def same_parent(m1: Anchored, m2: Anchored) -> bool:
    """Some NP dominates both, if only one mention's own: "his" and "his colleague"."""
    outermost = m1.parse.outermost_np
    return m1.sentence == m2.sentence and outermost[m1.node] == outermost[m2.node] >= 0


FEATURES = in_sentence(appos, same_parent)
