"""Features inspired by binding theory (section 3.1): c-command, and what lies on the c-command path."""

from corefkit.features.pairs import in_sentence
from corefkit.syntax.anchors import Anchored


def _commanding(m1: Anchored, m2: Anchored) -> int | None:
    """The first branching node above min(m1), if it lies above min(m2) too."""
    if m1.sentence != m2.sentence:
        return None
    node = m1.parse.branching[m1.node]
    return node if node >= 0 and node != m2.node and m1.parse.tree.dominates(node, m2.node) else None


def c_commands(m1: Anchored, m2: Anchored) -> bool:
    """Whether m1 c-commands m2, whatever their types."""
    return m1.sentence == m2.sentence and _commanding(m1, m2) is not None


def c_command_path(m1: Anchored, m2: Anchored) -> list[int] | None:
    """The nodes from min(m2) up to the first branching node above min(m1), if that node dominates min(m2)."""
    top = _commanding(m1, m2)
    return None if top is None else [m2.node, *(node for node in m1.parse.tree.ancestors(m2.node) if node >= top)]


def ccmd(m1: Anchored, m2: Anchored) -> bool:
    """m2 is a pronoun, and m1 c-commands it: "John likes himself"."""
    return m2.type == "PRO" and _commanding(m1, m2) is not None


def _count(phrase: str, m1: Anchored, m2: Anchored) -> int | None:
    parse, top = m1.parse, _commanding(m1, m2) if m2.type == "PRO" else None
    if top is None:
        return None
    return parse.above(m2.node, phrase) - parse.above(top, phrase) - (parse.phrases[top] == phrase)


def NP_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the noun phrases on the path from m2 up to the branching node, both ends left out: 1 in "John likes
    his dog".
    """
    return _count("NP", m1, m2)


def VP_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the verb phrases on that path: 1 in "John likes himself"."""
    return _count("VP", m1, m2)


def S_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the clauses on that path: 0 in "John likes himself", and 1 in "John says he sings"."""
    return _count("S", m1, m2)


FEATURES = in_sentence(ccmd, NP_count, VP_count, S_count)
