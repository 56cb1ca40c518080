"""The cases on which each exercise is checked. Their answers are worked by hand, or come from the package itself."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from corefkit.document import Partition
from corefkit.metrics import score
from corefkit.metrics.parts import find_errors, mended


class Case(NamedTuple):
    words: str  # completes "For ..."
    arguments: tuple[Any, ...]
    expected: Any
    hint: str


def _lists(entities: Partition) -> list[list[int]]:
    return [list(entity) for entity in entities]


def _pairs(answer: Callable[[Partition, Partition], Any], hint: str) -> Iterator[Case]:
    """Every pair of a few partitions of seven mentions. On aaaaabb and aaabbaa, a greedy alignment loses."""
    partitions = [Partition.from_labels(labels) for labels in ("aaaaabb", "aaaaaaa", "aaabbaa", "abcabcd", "abbacca")]
    for key, response in product(partitions, repeat=2):
        lists = _lists(key), _lists(response)
        yield Case("the key {} and the response {}".format(*lists), lists, answer(key, response), hint)


def ceaf_m() -> Iterator[Case]:
    hint = "Each entity may be aligned only once, and taking the largest overlap first is not always best."
    yield from _pairs(lambda key, response: score(key, response).ceafm.f1, hint)
    lists = [[1], [2, 3], [4]], [[1, 2], [3], [5], [6]]
    hint = "Recall divides by the key's 4 mentions, and precision by the response's 5."
    yield Case("the key {} and the response {}".format(*lists), lists, 4 / 9, hint)


def muc_recall() -> Iterator[Case]:
    hint = "An entity of n mentions that falls into p parts keeps n - p of its n - 1 links. Sum before you divide."
    return _pairs(lambda key, response: score(key, response).muc.recall, hint)


def _on_trees(*rows: tuple[str, str, str, Any, str]) -> Iterator[Case]:
    """A row gives a tree, and two nodes as their positions with a digit a step."""
    import nltk

    for brackets, first, second, expected, hint in rows:
        tree, (m1, m2) = nltk.Tree.fromstring(brackets), (tuple(map(int, steps)) for steps in (first, second))
        one, other = (f"“{' '.join(tree[node].leaves())}” at {node}" for node in (m1, m2))
        yield Case(f"{one} and {other} in {brackets}", (tree, m1, m2), expected, hint)


_LIKES = "(S (NP John) (VP (V likes) (NP himself)))"
_BELIEVES = "(S (NP John) (VP (V believes) (NP (NP Miss Smith's) (NP (NP description) (PP (P of) (NP herself))))))"
_MOTHER = "(S (NP (NP John's) (N mother)) (VP (V likes) (NP him)))"
_UNARY = "(S (NP (NP John)) (VP (V says) (S (NP he) (VP sleeps))))"


def ccmd() -> Iterator[Case]:
    return _on_trees(
        (_LIKES, "0", "11", True, "The first branching node above John is S, which dominates everything."),
        (_MOTHER, "00", "11", False, "The first branching node above the possessor is the subject NP."),
        (_BELIEVES, "110", "11111", True, "The pronoun may lie at any depth below the branching node."),
        (_UNARY, "00", "110", True, "A node with one child does not branch: go on upwards."),
    )


def path_counts() -> Iterator[Case]:
    hint = "Leave out both ends of the path: the pronoun's own NP, and the first branching node above m1."
    return _on_trees(
        (_LIKES, "0", "11", (0, 1, 0), hint),
        (_BELIEVES, "110", "11111", (1, 0, 0), hint),
        (_BELIEVES, "0", "11111", (2, 1, 0), hint),
        (_UNARY, "00", "110", (0, 1, 1), hint),
    )


def appos() -> Iterator[Case]:
    return _on_trees(
        ("(NP (NP Carter) (, ,) (NP the president))", "0", "2", True, "A comma may stand between the two."),
        ("(NP (NP Al) (CC and) (NP Bob))", "0", "2", False, "With a CC among the children, it is a coordination."),
        ("(NP (NP Al) (, ,) (NP Bob) (, ,) (NP Charlie))", "0", "2", False, "They must be the only two NP children."),
        ("(VP (V gave) (NP Al) (NP a book))", "1", "2", False, "Their parent must be an NP."),
        ("(NP (NP Al) (PP (P of) (NP Rome)))", "0", "11", False, "Both must be children of the same node."),
    )


def link_and_start() -> Iterator[Case]:
    hint = "An entity is as good as its best member, and a start is 1 minus the best of all links."
    for entities, p, expected in (
        ([[0]], [0.7], ([0.7], 0.3)),
        ([[0, 2], [1]], [0.9, 0.6, 0.1], ([0.9, 0.6], 0.1)),
        ([[0], [1, 2]], [0.2, 0.1, 0.3], ([0.2, 0.3], 0.7)),
        ([], [], ([], 1.0)),
    ):
        yield Case(f"the entities {entities} and p = {p}", (entities, p), expected, hint)


def beam_step() -> Iterator[Case]:
    hint = (
        "A child's score is its parent's times the link, or times alpha times the start. Keep the best of all children."
    )
    two = [(0.6, [[0, 1]]), (0.4, [[0], [1]])]
    for nodes, p, alpha, beam, expected in (
        ([(1.0, [[0]])], [0.7], 1.0, 2, [(0.7, [[0, 1]]), (0.3, [[0], [1]])]),
        ([(1.0, [[0]])], [0.4], 0.5, 1, [(0.4, [[0, 1]])]),
        (two, [0.1, 0.8], 0.5, 3, [(0.48, [[0, 1, 2]]), (0.32, [[0], [1, 2]]), (0.06, [[0, 1], [2]])]),
    ):
        words = f"the nodes {nodes}, p = {p}, alpha = {alpha} and a beam of {beam}"
        yield Case(words, (nodes, p, alpha, beam), expected, hint)


def bell() -> Iterator[Case]:
    for n, leaves in enumerate((1, 2, 5, 15, 52, 203, 877, 4140), 1):
        yield Case(
            f"n = {n}", (n,), leaves, "A node with k entities has k + 1 children, and only one of them has k + 1."
        )


def count_errors() -> Iterator[Case]:
    def answer(key: Partition, response: Partition) -> tuple[int, int]:
        kinds = [error.kind for error in find_errors(key, response)]
        return kinds.count("conflated"), kinds.count("divided")

    return _pairs(answer, "An entity that falls into three parts counts twice. Conflations come first.")


def mend_conflated() -> Iterator[Case]:
    def answer(key: Partition, response: Partition) -> list[list[int]]:
        return _lists(mended(key, response, [e for e in find_errors(key, response) if e.kind == "conflated"]))

    return _pairs(answer, "Only split: what the response divided stays divided. Sort the entities and their mentions.")


EXERCISES: dict[str, Callable[[], Iterator[Case]]] = {
    cases.__name__: cases
    for cases in (
        ceaf_m,
        muc_recall,
        ccmd,
        path_counts,
        appos,
        link_and_start,
        beam_step,
        bell,
        count_errors,
        mend_conflated,
    )
}
