"""Features inspired by binding theory (section 3.1): c-command, and what lies on the c-command path."""

from corefkit.features.columns import in_sentence
from corefkit.syntax.anchors import Anchored


def c_command_path(m1: Anchored, m2: Anchored) -> list[int] | None:
    """The nodes from min(m2) up to the first branching node above min(m1), if that node dominates min(m2)."""
    tree, children = m1.parse.tree, m1.parse.children

    def branches(node: int) -> bool:
        """A VP that the subject cuts off from its verb counts the verb as a branch."""
        return len(children[node]) > 1 or tree.heads[node] != tree.heads[children[node][0]]

    branching = next(filter(branches, tree.ancestors(m1.node)), None)
    if branching is None or branching == m2.node or not tree.dominates(branching, m2.node):
        return None
    return [m2.node, *(node for node in tree.ancestors(m2.node) if node >= branching)]


def ccmd(m1: Anchored, m2: Anchored) -> bool:
    """m2 is a pronoun, and m1 c-commands it: "John likes himself"."""
    return m2.type == "PRO" and c_command_path(m1, m2) is not None


def _count(phrase: str, m1: Anchored, m2: Anchored) -> int | None:
    path = c_command_path(m1, m2) if m2.type == "PRO" else None
    return None if path is None else [m1.parse.phrases[node] for node in path[1:-1]].count(phrase)


def NP_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the noun phrases on the path, both ends left out."""
    return _count("NP", m1, m2)


def VP_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the verb phrases on the path."""
    return _count("VP", m1, m2)


def S_count(m1: Anchored, m2: Anchored) -> int | None:
    """If `ccmd`: the clauses on the path."""
    return _count("S", m1, m2)


FEATURES = in_sentence(ccmd, NP_count, VP_count, S_count)
