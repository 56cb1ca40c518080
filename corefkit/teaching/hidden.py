"""The hidden tests of the graded notebooks. The body of each function becomes a cell, for a teacher to change.

They ask for nothing that the exercise does not state, and their answers do not come from the package.
"""

from collections.abc import Callable
from math import isclose
from typing import Any

from nltk import Tree

Function = Callable[..., Any]


def plain(value: Any) -> Any:
    """With lists for tuples and arrays, and with rounded numbers: such differences cost no mark."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    return round(value, 9) if isinstance(value, float) else value


def ceaf_m(ceaf_m: Function) -> None:
    # The order of the entities does not matter.
    assert isclose(ceaf_m([[1, 2], [3], [4, 5, 6]], [[4, 5, 6], [1, 2], [3]]), 1)
    # An entity has one partner at most, on either side, and the last one may be the best.
    assert isclose(ceaf_m([[1, 2, 3, 4, 5, 6]], [[1], [2, 3], [4, 5, 6]]), 3 / 6)
    assert isclose(ceaf_m([[1], [2, 3], [4, 5, 6]], [[1, 2, 3, 4, 5, 6]]), 3 / 6)
    # The largest overlap, of 4, is not in the best alignment.
    assert isclose(ceaf_m([[1, 2, 3, 4, 5, 6, 7], [8, 9, 10]], [[1, 2, 3, 4, 8, 9, 10], [5, 6, 7]]), 6 / 10)
    # Recall is 4/5 and precision 4/7.
    assert isclose(ceaf_m([[1, 2, 3], [4, 5]], [[4, 5, 6, 7], [1, 2], [8]]), 2 / 3)


def muc_recall(muc_recall: Function) -> None:
    # Links are summed over the entities, not averaged.
    assert isclose(muc_recall([[1, 2, 3, 4, 5], [6, 7]], [[1, 2, 3, 4, 5], [6], [7]]), 4 / 5)
    # Parts count, even if no two neighbours stay together.
    assert isclose(muc_recall([[1, 2, 3, 4]], [[1, 3], [2, 4]]), 2 / 3)
    # A singleton needs no link, and merging costs no recall.
    assert isclose(muc_recall([[1], [2, 3], [4, 5, 6]], [[1, 2, 3, 4, 5, 6]]), 1)
    assert muc_recall([[1, 2, 3], [4]], [[1], [2], [3], [4]]) == 0


def ccmd(ccmd: Function) -> None:
    # Climb past every node with one child, however many words it has.
    tree = Tree.fromstring("(S (NP (NP (NP (N Ada) (N King)))) (VP (V hurt) (NP herself)))")
    assert ccmd(tree, (0, 0, 0), (1, 1))
    # But stop at the first that branches.
    tree = Tree.fromstring("(S (NP (NP (NP Ada's)) (N dog)) (VP (V bit) (NP her)))")
    assert not ccmd(tree, (0, 0, 0), (1, 1))
    # That node may have three children, and need not be a clause.
    tree = Tree.fromstring("(S (NP (NP Ada) (CC and) (NP Bo)) (VP (V saw) (NP her)))")
    assert not ccmd(tree, (0, 0), (1, 1))
    tree = Tree.fromstring("(S (NP Bo) (VP (V told) (NP Ada) (PP (P about) (NP herself))))")
    assert ccmd(tree, (1, 1), (1, 2, 1))
    tree = Tree.fromstring("(S (NP Bo) (VP (V spoke) (PP (P to) (NP Ada)) (PP (P about) (NP her))))")
    assert not ccmd(tree, (1, 1, 1), (1, 2, 1))
    # Two nodes with the same words are still two nodes.
    tree = Tree.fromstring("(S (S (NP Bo) (VP (V saw) (NP her))) (CC and) (S (NP Cy) (VP (V met) (NP her))))")
    assert ccmd(tree, (0, 0), (0, 1, 1))
    assert not ccmd(tree, (0, 0), (2, 1, 1))


def path_counts(path_counts: Function) -> None:
    tree = Tree.fromstring("""(S (NP Bo) (VP (V may) (VP (V say)
        (S (NP Ada) (VP (V sold) (NP (NP photos) (PP (P of) (NP her))))))))""")
    # Only the nodes on the path count, and neither of its ends.
    assert plain(path_counts(tree, (0,), (1, 1, 1, 1, 1, 1, 1))) == [1, 3, 1]
    # The path ends at the branching node, which need not be the root.
    assert plain(path_counts(tree, (1, 1, 1, 0), (1, 1, 1, 1, 1, 1, 1))) == [1, 1, 0]
    # Nor need it be the parent of m1.
    tree = Tree.fromstring("(S (NP (NP (NP Ada))) (VP (V hurt) (NP herself)))")
    assert plain(path_counts(tree, (0, 0, 0), (1, 1))) == [0, 1, 0]
    tree = Tree.fromstring("(S (NP Bo) (VP (V showed) (NP Ada) (NP herself)))")
    assert plain(path_counts(tree, (1, 1), (1, 2))) == [0, 0, 0]


def appos(appos: Function) -> None:
    # The parent may stand anywhere in the tree, and have other children or none.
    assert appos(Tree.fromstring("(S (NP (NP Ada) (, ,) (NP a poet) (, ,)) (VP left))"), (0, 0), (0, 2))
    assert appos(Tree.fromstring("(NP (NP the poet) (NP Ada))"), (0,), (1,))
    # A conjunction counts only among the parent's own children, whatever its word.
    assert appos(Tree.fromstring("(NP (NP Ada) (, ,) (NP (N poet) (CC and) (N critic)))"), (0,), (2,))
    assert not appos(Tree.fromstring("(NP (NP Ada) (, ,) (CC or) (NP Bo))"), (0,), (3,))
    # The parent must be an NP with exactly two NP children.
    assert not appos(Tree.fromstring("(S (NP Ada) (, ,) (NP I) (VP agree))"), (0,), (2,))
    assert not appos(Tree.fromstring("(NP (NP Ada) (, ,) (NP Bo) (, ,) (NP Cy))"), (2,), (4,))
    # Both mentions must be its children.
    tree = Tree.fromstring("(S (NP (NP Ada) (, ,) (NP a poet)) (V met) (NP (NP Bo) (, ,) (NP a cook)))")
    assert not appos(tree, (0, 0), (2, 2))
    assert not appos(Tree.fromstring("(NP (NP Ada) (, ,) (NP (NP Bo's) (N aunt)))"), (0,), (2, 0))


def link_and_start(link_and_start: Function) -> None:
    # The best member may be the first, the last or neither, and the links keep the order of the entities.
    p = [0.1, 0.6, 0.4, 0.2, 0.3, 0.05, 0.45]
    assert plain(link_and_start([[0, 2, 4], [1, 3], [5, 6]], p)) == [[0.4, 0.6, 0.45], 0.4]
    # A start depends on the best link alone.
    assert plain(link_and_start([[0], [1], [2]], [0.8, 0.8, 0.7])) == [[0.8, 0.8, 0.7], 0.2]
    assert plain(link_and_start([[0, 1]], [0.0, 0.0])) == [[0.0], 1.0]
    assert plain(link_and_start([], [])) == [[], 1.0]


def beam_step(beam_step: Function) -> None:
    # A wide beam keeps every child. Alpha weighs on the starts alone, and no two children share an entity.
    kept = beam_step([(0.5, [[0], [1]])], [0.2, 0.6], 0.25, 10)
    assert plain(kept) == [[0.3, [[0], [1, 2]]], [0.1, [[0, 2], [1]]], [0.05, [[0], [1], [2]]]]
    # The beam is cut once, over the children of all nodes, so one node may give several.
    kept = beam_step([(0.5, [[0, 1], [2]]), (0.45, [[0], [1], [2]])], [0.8, 0.7, 0.1], 1.0, 3)
    assert plain(kept) == [[0.4, [[0, 1, 3], [2]]], [0.36, [[0, 3], [1], [2]]], [0.315, [[0], [1, 3], [2]]]]
    # A start can win.
    assert plain(beam_step([(0.5, [[0, 1]])], [0.1, 0.2], 0.5, 1)) == [[0.2, [[0, 1], [2]]]]


def bell(bell: Function) -> None:
    # Beyond the numbers that the checker names, and small enough for a walk over every leaf.
    assert bell(9) == 21147
    assert bell(10) == 115975


def mend_conflated(mend_conflated: Function) -> None:
    # An entity may fall into three parts, whose mentions are not neighbours.
    assert plain(mend_conflated([[0, 3], [1, 4], [2]], [[0, 1, 2, 3, 4]])) == [[0, 3], [1, 4], [2]]
    # What was divided stays divided.
    assert plain(mend_conflated([[0, 1, 2, 3], [4]], [[0, 2], [1, 3, 4]])) == [[0, 2], [1, 3], [4]]
    # Entities and mentions come sorted, which a set's are not.
    assert plain(mend_conflated([[3, 16], [1, 8, 9]], [[3, 8, 16], [1, 9]])) == [[1, 9], [3, 16], [8]]


def count_errors(count_errors: Function) -> None:
    assert plain(count_errors([[0, 1], [2]], [[2], [0, 1]])) == [0, 0]
    # Parts count, and not entities or mentions.
    assert plain(count_errors([[0, 1], [2, 3], [4, 5]], [[0, 1, 2, 3, 4, 5]])) == [2, 0]
    assert plain(count_errors([[0, 1, 2, 3, 4, 5]], [[0, 1], [2, 3], [4, 5]])) == [0, 2]
    # Both sides have as many entities, and yet there are errors of both kinds.
    assert plain(count_errors([[0, 1, 2], [3, 4, 5]], [[0, 3, 4], [1, 2, 5]])) == [2, 2]
