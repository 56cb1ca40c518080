"""The cases on which each exercise is checked. Their answers are worked by hand, or come from the package itself."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import Any, NamedTuple

from corefkit.document import Partition
from corefkit.metrics import score
from corefkit.metrics.ceaf import align
from corefkit.metrics.parts import Parts
from corefkit.teaching import solutions


class Case(NamedTuple):
    words: str  # completes "For ..."
    arguments: tuple[Any, ...]
    expected: Any
    hint: str  # how the right answer to this very case comes about


def _lists(entities: Partition) -> list[list[int]]:
    return [list(entity) for entity in entities]


def _pairs(answer: Callable[[Partition, Partition], tuple[Any, str]]) -> Iterator[Case]:
    """Every pair of a few partitions of seven mentions. On aaaaabb and aaabbaa, a greedy alignment loses."""
    partitions = [Partition.from_labels(labels) for labels in ("aaaaabb", "aaaaaaa", "aaabbaa", "abcabcd", "abbacca")]
    for key, response in product(partitions, repeat=2):
        lists = _lists(key), _lists(response)
        yield Case("the key {} and the response {}".format(*lists), lists, *answer(key, response))


def ceaf_m() -> Iterator[Case]:
    def answer(key: Any, response: Any) -> tuple[float, str]:
        found, (keys, responses) = score(key, response).ceafm, ([list(e) for e in side] for side in (key, response))
        pairs = " and ".join(f"{keys[k]} with {responses[r]}" for k, r in align(key, response))
        shares = "which share {0:g} mentions, of {1:g} in the key and {3:g} in the response".format(*found)
        return found.f1, f"The best one-to-one alignment pairs {pairs}, {shares}."

    yield from _pairs(answer)
    for lists in ([[1], [2, 3], [4]], [[1, 2], [3], [5], [6]]), ([[1, 2, 3], [4, 5]], [[1, 2]]):
        yield Case("the key {} and the response {}".format(*lists), lists, *answer(*lists))


def muc_recall() -> Iterator[Case]:
    def answer(key: Partition, response: Partition) -> tuple[float, str]:
        found = score(key, response).muc
        return found.recall, "All the key's entities together need {1:g} links, and the response keeps {0:g}.".format(
            *found
        )

    return _pairs(answer)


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


_TREES = (
    _LIKES,
    _MOTHER,
    _BELIEVES,
    _UNARY,
    "(S (NP (NP (NP Ann))) (VP (V told) (NP Bo) (SBAR (C that) (S (NP she) (VP (V saw) (NP him))))))",
    "(S (S (NP Ann) (VP (V met) (NP Bo))) (CC and) (S (NP she) (VP (V thanked) (NP him))))",
    "(S (PP (P Near) (NP Ann)) (NP he) (VP (V spoke) (PP (P to) (NP Bo)) (PP (P about) (NP her))))",
    "(S (NP (NP (NP Ann's)) (N son) (PP (P beside) (NP her))) (VP (V has) (VP (V hurt) (NP himself))))",
    "(S (S (VP (V Showing) (NP her) (NP Ann))) (VP (V pleased) (NP her)))",
    "(ROOT (S (S (VP (V Meeting) (NP Ann))) (VP (V pleased) (NP (NP Bo) (CC and) (NP her)))))",
)
_PRONOUNS = ("he", "him", "himself", "she", "her", "herself")


def _before_pronouns() -> Iterator[tuple[str, Any, tuple[int, ...], tuple[int, ...], tuple[int, ...]]]:
    """Each tree with each NP before a pronoun, that pronoun, and the first branching node above the NP."""
    import nltk

    for brackets, tree in zip(_TREES, map(nltk.Tree.fromstring, _TREES), strict=True):
        nouns = [at for at in tree.treepositions() if not isinstance(tree[at], str) and tree[at].label() == "NP"]
        for m1, m2 in combinations(nouns, 2):
            if tree[m2][0] in _PRONOUNS and m2[: len(m1)] != m1:
                yield brackets, tree, m1, m2, solutions.branching(tree, m1)


def _steps(position: tuple[int, ...]) -> str:
    return "".join(map(str, position))


def ccmd() -> Iterator[Case]:
    for brackets, tree, m1, m2, top in _before_pronouns():
        answer = solutions.ccmd(tree, m1, m2)
        hint = f"The first node above m1 with two children or more is the {tree[top].label()} at {top}, "
        hint += f"and m2 {'lies' if answer else 'does not lie'} below it."
        yield from _on_trees((brackets, _steps(m1), _steps(m2), answer, hint))


def path_counts() -> Iterator[Case]:
    for brackets, tree, m1, m2, top in _before_pronouns():
        if solutions.ccmd(tree, m1, m2):
            between = ", ".join(tree[m2[:depth]].label() for depth in range(len(m2) - 1, len(top), -1)) or "nothing"
            hint = (
                f"Between m2 and the first branching node above m1, the {tree[top].label()} at {top}, lies {between}."
            )
            yield from _on_trees((brackets, _steps(m1), _steps(m2), solutions.path_counts(tree, m1, m2), hint))


def appos() -> Iterator[Case]:
    only = "They are the only two NP children of one NP, and there is no CC among its children."
    with_cc, three = "With a CC among the children, it is a coordination.", "They must be the only two NP children."
    apart = "Both must be children of the same node."
    return _on_trees(
        ("(NP (NP Carter) (, ,) (NP the president))", "0", "2", True, only),
        ("(NP (NP Al) (CC and) (NP Bob))", "0", "2", False, with_cc),
        ("(NP (NP Al) (, ,) (NP Bob) (, ,) (NP Charlie))", "0", "2", False, three),
        ("(VP (V gave) (NP Al) (NP a book))", "1", "2", False, "Their parent must be an NP."),
        ("(NP (NP Al) (PP (P of) (NP Rome)))", "0", "11", False, apart),
        ("(NP (NP my friend) (NP Al))", "0", "1", True, f"{only} No comma is needed."),
        ("(S (NP (NP Al) (, ,) (NP the cook) (, ,)) (VP left))", "00", "02", True, only),
        ("(NP (ADVP even) (NP Al) (, ,) (ADVP once) (NP a cook))", "1", "4", True, only),
        ("(NP (NP Al) (, ,) (CC or) (NP Bob))", "0", "3", False, with_cc),
        ("(NP (CC neither) (NP Al) (, ,) (NP Bob))", "1", "3", False, with_cc),
        ("(NP (NP Al) (, ,) (NP Bob) (, ,) (NP Charlie))", "2", "4", False, three),
        ("(S (NP Yesterday) (, ,) (NP Al) (VP left))", "0", "2", False, "Their parent must be an NP."),
        ("(NP (NP Al) (, ,) (NP (NP a cook) (CC and) (NP poet)))", "0", "2", True, f"{only} The CC is lower down."),
        ("(S (NP (NP Al) (, ,) (NP a cook)) (CC and) (NP Bo))", "00", "02", True, f"{only} The CC is higher up."),
        ("(NP (NP Al) (, ,) (NP (NP the son) (PP (P of) (NP Bo))))", "0", "211", False, apart),
        ("(NP (NP (NP the son) (PP (P of) (NP Bo))) (, ,) (NP Al))", "011", "2", False, apart),
        ("(S (NP (NP Al) (, ,) (NP a cook)) (NP (NP Bo) (, ,) (NP a poet)))", "00", "12", False, apart),
    )


def link_and_start() -> Iterator[Case]:
    for entities, p in (
        ([[0]], [0.7]),
        ([[0, 2], [1]], [0.9, 0.6, 0.1]),
        ([[0], [1, 2]], [0.2, 0.1, 0.3]),
        ([[0, 1, 3], [2]], [0.1, 0.8, 0.4, 0.2]),
        ([], []),
    ):
        links, start = solutions.link_and_start(entities, p)
        each = "".join(f"The best member of {e} has {link}. " for e, link in zip(entities, links, strict=True))
        hint = (
            f"{each}A start is 1 minus the best link, {max(links)}." if links else "With no entity, a start is certain."
        )
        yield Case(f"the entities {entities} and p = {p}", (entities, p), (links, start), hint)


def beam_step() -> Iterator[Case]:
    two = [(0.6, [[0, 1]]), (0.4, [[0], [1]])]
    for nodes, p, alpha, beam in (
        ([(1.0, [[0]])], [0.7], 1.0, 2),
        ([(1.0, [[0]])], [0.4], 0.5, 1),
        ([(1.0, [[0]])], [0.2], 0.5, 5),
        (two, [0.1, 0.8], 0.5, 3),
        (two, [0.7, 0.2], 0.9, 5),
    ):
        words = f"the nodes {nodes}, p = {p}, alpha = {alpha} and a beam of {beam}"
        scores = ", ".join(f"{score:.4g}" for score, _ in solutions.beam_step(nodes, p, alpha, 99))
        hint = f"A child scores its parent times the link, or times alpha times the start. All the children: {scores}."
        yield Case(words, (nodes, p, alpha, beam), solutions.beam_step(nodes, p, alpha, beam), hint)


def bell() -> Iterator[Case]:
    for n, leaves in enumerate((1, 2, 5, 15, 52, 203, 877, 4140), 1):
        hint = "A node with k entities has k children that link, with k entities still, and one that starts another."
        yield Case(f"n = {n}", (n,), leaves, hint if n > 1 else "One mention can only start an entity.")


def _parts(key: Partition, response: Partition) -> list[list[int]]:
    return sorted(Parts(key.entities, response.entities).mentions.values())


def count_errors() -> Iterator[Case]:
    def answer(key: Partition, response: Partition) -> tuple[tuple[int, int], str]:
        parts = Parts(key.entities, response.entities)
        kinds = [kind for part in parts.mentions.values() for kind in parts.kinds(part[0])]
        hint = (
            f"The parts are {_parts(key, response)}. Each entity has one main part, so {len(response)} of them are "
            f"not conflated, and {len(key)} are not divided."
        )
        return (kinds.count("conflated"), kinds.count("divided")), hint

    return _pairs(answer)


def mend_conflated() -> Iterator[Case]:
    hint = (
        "Two mentions stay together only if both the key and the response have them together. Both levels are sorted."
    )
    return _pairs(lambda key, response: (_parts(key, response), hint))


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
