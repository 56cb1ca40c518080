import math

import nbformat
import pytest

from corefkit.files import bundled
from corefkit.teaching import check, solutions
from corefkit.teaching.cases import EXERCISES


def greedy_alignment(key, response):
    pairs = sorted((-len(set(k) & set(r)), i, j) for i, k in enumerate(key) for j, r in enumerate(response))
    chosen = []
    for size, i, j in pairs:
        if all(i != k and j != r for _, k, r in chosen):
            chosen.append((-size, i, j))
    return 2 * sum(size for size, _, _ in chosen) / sum(map(len, key + response))


def mean_of_members(entities, p):
    links = [sum(p[m] for m in entity) / len(entity) for entity in entities]
    return links, 1 - max(links, default=0)


def counts_with_the_top(tree, m1, m2):
    labels = [tree[m2[:depth]].label() for depth in range(len(m1) - 1, len(m2))]
    return tuple(map(labels.count, ("NP", "VP", "S")))


PLAUSIBLE = {
    "ceaf_m": greedy_alignment,
    "muc_recall": lambda key, response: solutions.muc_recall(response, key),
    "ccmd": lambda tree, m1, m2: m2[: len(m1) - 1] == m1[:-1],  # the parent, whether or not it branches
    "path_counts": counts_with_the_top,
    "appos": lambda tree, m1, m2: m1[:-1] == m2[:-1] and [n.label() for n in tree[m1[:-1]]].count("NP") == 2,
    "link_and_start": mean_of_members,
    "beam_step": lambda nodes, p, alpha, beam: solutions.beam_step(nodes[:1], p, alpha, beam),
    "bell": lambda n: math.comb(2 * n, n) // (n + 1),  # Catalan's numbers also begin 1, 2, 5
    "mend_conflated": lambda key, response: key,
    "count_errors": lambda key, response: (max(len(key) - len(response), 0), max(len(response) - len(key), 0)),
}


def named(name, function):
    def answer(*arguments):
        return function(*arguments)

    answer.__name__ = name
    return answer


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_is_accepted(name):
    assert repr(check(getattr(solutions, name))).startswith("Correct")


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("wrong", [PLAUSIBLE.get, lambda name: lambda *arguments: None])
def test_a_wrong_answer_is_given_a_failing_case(name, wrong):
    verdict = repr(check(named(name, wrong(name))))
    assert verdict.startswith("Not yet. For ") and f"{name} gives " in verdict and "but should give" in verdict


def test_a_crash_and_a_wrong_name_are_put_in_words():
    assert "For n = 1, bell raises ZeroDivisionError" in repr(check(named("bell", lambda n: n / 0)))
    assert "ceaf_m" in repr(check(len))


def test_each_exercise_stands_unsolved_in_one_notebook():
    found = []
    for name in ("02_metrics", "03_syntax", "04_model_and_search", "09_errors"):
        cells = nbformat.read(bundled("notebooks") / f"{name}.ipynb", 4).cells
        stubs = [cell.source for cell in cells if "exercise" in cell.metadata.get("tags", [])]
        assert "You will learn" in cells[0].source and 2 <= len(stubs) <= 4
        assert not any("solutions" in cell.source for cell in cells)
        for stub in stubs:
            exec(stub, {"check": found.append})
    assert sorted(function.__name__ for function in found) == sorted(EXERCISES)
    assert all(repr(check(function)).startswith("Not solved yet") for function in found)
