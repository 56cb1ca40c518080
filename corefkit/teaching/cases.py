"""The built-in exercises: the cases of each, the plainest first, and how the right answer to a case comes about."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product
from typing import Any

from corefkit.document import Partition
from corefkit.metrics import score
from corefkit.metrics.ceaf import align
from corefkit.teaching import solutions
from corefkit.teaching.solutions import Entities, Node, Position, branching

Case = tuple[Any, ...]

# On aaaaabb and aaabbaa, a greedy alignment loses.
_PARTITIONS = [
    list(map(list, Partition.from_labels(labels))) for labels in ("aaaaabb", "aaaaaaa", "aaabbaa", "abcabcd", "abbacca")
]
_PAIRS = list(product(_PARTITIONS, repeat=2))
_OTHER_MENTIONS = [([[1], [2, 3], [4]], [[1, 2], [3], [5], [6]]), ([[1, 2, 3], [4, 5]], [[1, 2]])]
_FAR_APART = ([[3, 16], [1, 8, 9]], [[3, 8, 16], [1, 9]])  # a set would not keep these mentions in order
_TREES = (
    "(S (NP John) (VP (V likes) (NP himself)))",
    "(S (NP (NP John's) (N mother)) (VP (V likes) (NP him)))",
    "(S (NP John) (VP (V believes) (NP (NP Miss Smith's) (NP (NP description) (PP (P of) (NP herself))))))",
    "(S (NP (NP John)) (VP (V says) (S (NP he) (VP sleeps))))",
    "(S (NP (NP (N Ann) (N Lee))) (VP (V hurt) (NP herself)))",
    "(S (NP (NP (NP Ann))) (VP (V told) (NP Bo) (SBAR (C that) (S (NP she) (VP (V saw) (NP him))))))",
    "(S (S (NP Ann) (VP (V met) (NP Bo))) (CC and) (S (NP she) (VP (V thanked) (NP him))))",
    "(S (PP (P Near) (NP Ann)) (NP he) (VP (V spoke) (PP (P to) (NP Bo)) (PP (P about) (NP her))))",
    "(S (NP (NP (NP Ann's)) (N son) (PP (P beside) (NP her))) (VP (V has) (VP (V hurt) (NP himself))))",
    "(S (S (VP (V Showing) (NP her) (NP Ann))) (VP (V pleased) (NP her)))",
    "(ROOT (S (S (VP (V Meeting) (NP Ann))) (VP (V pleased) (NP (NP Bo) (CC and) (NP her)))))",
    "(S (S (NP Ann) (VP (V met) (NP her))) (CC and) (S (NP Bo) (VP (V thanked) (NP her))))",
)
_PRONOUNS = ("he", "him", "himself", "she", "her", "herself")
_APPOSITIONS = (
    ("(NP (NP Carter) (, ,) (NP the president))", (0,), (2,)),
    ("(NP (NP Al) (CC and) (NP Bob))", (0,), (2,)),
    ("(NP (NP Al) (, ,) (NP Bob) (, ,) (NP Charlie))", (0,), (2,)),
    ("(VP (V gave) (NP Al) (NP a book))", (1,), (2,)),
    ("(NP (NP Al) (PP (P of) (NP Rome)))", (0,), (1, 1)),
    ("(NP (NP my friend) (NP Al))", (0,), (1,)),
    ("(S (NP (NP Al) (, ,) (NP the cook) (, ,)) (VP left))", (0, 0), (0, 2)),
    ("(NP (ADVP even) (NP Al) (, ,) (ADVP once) (NP a cook))", (1,), (4,)),
    ("(NP (NP Al) (, ,) (CC or) (NP Bob))", (0,), (3,)),
    ("(NP (CC neither) (NP Al) (, ,) (NP Bob))", (1,), (3,)),
    ("(NP (NP Al) (, ,) (NP Bob) (, ,) (NP Charlie))", (2,), (4,)),
    ("(S (NP Yesterday) (, ,) (NP Al) (VP left))", (0,), (2,)),
    ("(NP (NP Al) (, ,) (NP (NP a cook) (CC and) (NP poet)))", (0,), (2,)),
    ("(S (NP (NP Al) (, ,) (NP a cook)) (CC and) (NP Bo))", (0, 0), (0, 2)),
    ("(NP (NP Al) (, ,) (NP (NP the son) (PP (P of) (NP Bo))))", (0,), (2, 1, 1)),
    ("(NP (NP (NP the son) (PP (P of) (NP Bo))) (, ,) (NP Al))", (0, 1, 1), (2,)),
    ("(S (NP (NP Al) (, ,) (NP a cook)) (NP (NP Bo) (, ,) (NP a poet)))", (0, 0), (1, 2)),
)
_LINKS = [
    ([[0]], [0.7]),
    ([[0, 2], [1]], [0.9, 0.6, 0.1]),
    ([[0], [1, 2]], [0.2, 0.1, 0.3]),
    ([[0, 1, 3], [2]], [0.1, 0.8, 0.4, 0.2]),
    ([], []),
]
_STEPS = [
    ([(1.0, [[0]])], [0.7], 1.0, 2),
    ([(1.0, [[0]])], [0.4], 0.5, 1),
    ([(1.0, [[0]])], [0.2], 0.5, 5),
    ([(0.6, [[0, 1]]), (0.4, [[0], [1]])], [0.1, 0.8], 0.5, 3),
    ([(0.6, [[0, 1]]), (0.4, [[0], [1]])], [0.7, 0.2], 0.9, 5),
]


def _tree(brackets: str) -> Any:
    import nltk

    return nltk.Tree.fromstring(brackets)


def _before_pronouns() -> Iterator[Case]:
    """Each tree with each NP before a pronoun, and that pronoun."""
    for tree in map(_tree, _TREES):
        nouns = [at for at in tree.treepositions() if not isinstance(tree[at], str) and tree[at].label() == "NP"]
        for m1, m2 in combinations(nouns, 2):
            if tree[m2][0] in _PRONOUNS and m2[: len(m1)] != m1:
                yield tree, m1, m2


def _named(tree: Any, node: Position) -> str:
    return f"the {tree[node].label()} “{' '.join(tree[node].leaves())}” at {node}"


def _alignment(key: Any, response: Any) -> str:
    pairs = " and ".join(f"{key[k]} with {response[r]}" for k, r in align(key, response))
    shares = "which share {0:g} mentions, of {1:g} in the key and {3:g} in the response"
    return f"The best one-to-one alignment pairs {pairs}, {shares.format(*score(key, response).ceafm)}."


def _kept_links(key: Entities, response: Entities) -> str:
    kept, needed, *_ = score(key, response).muc
    return f"All the key's entities together need {needed:g} links, and the response keeps {kept:g}."


def _command(tree: Any, m1: Position, m2: Position) -> str:
    top = f"The first node with two children or more above {_named(tree, m1)} is {_named(tree, branching(tree, m1))}"
    return f"{top}, and {_named(tree, m2)} {'lies' if solutions.ccmd(tree, m1, m2) else 'does not lie'} below it."


def _path(tree: Any, m1: Position, m2: Position) -> str:
    between = [tree[m2[:depth]].label() for depth in range(len(m2) - 1, len(branching(tree, m1)), -1)]
    return f"{_command(tree, m1, m2)} Between those two lies {', '.join(between) or 'nothing'}."


def _sisters(tree: Any, m1: Position, m2: Position) -> str:
    if m1[:-1] != m2[:-1]:
        return f"Both must be children of the same node, and {_named(tree, m1)} and {_named(tree, m2)} are not."
    found = f"{_named(tree, m1[:-1])}, with the children {' '.join(child.label() for child in tree[m1[:-1]])}"
    return f"Their parent must be an NP with exactly two NP children and no CC child. It is {found}."


def _best_members(entities: Entities, p: list[float]) -> str:
    links, _ = solutions.link_and_start(entities, p)
    each = "".join(f"The best member of {e} has {link}. " for e, link in zip(entities, links, strict=True))
    return f"{each}A start is 1 minus the best link, {max(links)}." if links else "With no entity, a start is certain."


def _children(nodes: list[Node], p: list[float], alpha: float, beam: int) -> str:
    scores = ", ".join(f"{score:.4g}" for score, _ in solutions.beam_step(nodes, p, alpha, 99))
    return f"A child scores its parent times the link, or times alpha times the start. All the children: {scores}."


def _leaves(n: int) -> str:
    return "The root has one entity. A node with k entities has k children that link, and one that starts another."


def _parts(key: Entities, response: Entities) -> str:
    return (
        f"The parts, which both sides keep together, are {solutions.mend_conflated(key, response)}. "
        f"Each entity has one main part, so {len(response)} parts are not conflated, and {len(key)} are not divided."
    )


# The cases are made when they are asked for, since nltk is slow to import.
EXERCISES: dict[str, tuple[Callable[[], Iterable[Case]], Callable[..., str]]] = {
    "ceaf_m": (lambda: _PAIRS + _OTHER_MENTIONS, _alignment),
    "muc_recall": (lambda: _PAIRS, _kept_links),
    "ccmd": (_before_pronouns, _command),
    "path_counts": (lambda: [case for case in _before_pronouns() if solutions.ccmd(*case)], _path),
    "appos": (lambda: [(_tree(brackets), m1, m2) for brackets, m1, m2 in _APPOSITIONS], _sisters),
    "link_and_start": (lambda: _LINKS, _best_members),
    "beam_step": (lambda: _STEPS, _children),
    "bell": (lambda: [(n,) for n in range(1, 9)], _leaves),
    "count_errors": (lambda: _PAIRS, _parts),
    "mend_conflated": (lambda: [*_PAIRS, _FAR_APART], _parts),
}
