import math
import re
import sys
import warnings
from dataclasses import replace

import nbformat
import numpy as np
import pandas as pd
import pytest
from nltk import Tree

from corefkit import CorefkitError, score, teaching
from corefkit.display import example
from corefkit.document import Mention
from corefkit.features import binding
from corefkit.metrics.parts import Parts
from corefkit.prepare import anchor
from corefkit.support.files import bundled
from corefkit.teaching import check, solutions
from corefkit.teaching.cases import EXERCISES


def cases_of(name):
    return EXERCISES[name][0]()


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


def below(top, node):
    return node[: len(top)] == top


def labels(tree, m1):
    return [child.label() for child in tree[m1[:-1]] if not isinstance(child, str)]


def appos_without(condition):
    """The solution with one of its conditions forgotten, or else with one too many."""

    def appos(tree, m1, m2):
        found, parent = labels(tree, m1), tree[m1[:-1]]
        needed = {
            "sisters": m1[:-1] == m2[:-1],
            "NP": parent.label() == "NP",
            "two": found.count("NP") == 2,
            "CC": "CC" not in found,
        }
        too_many = {
            "comma": "," in found,
            "three children": len(found) <= 3,
            "first": m1[-1] == 0,
            "root": len(m1) == 1,
            "close": m2[-1] - m1[-1] <= 2,
            "no CC below": "CC" not in [tag for _, tag in parent.pos()],
            "no CC anywhere": "CC" not in str(tree),
        }
        if condition == "CC between":
            needed["CC"] = "CC" not in found[m1[-1] : m2[-1]]
        if condition == "depth":
            needed["sisters"] = len(m1) == len(m2)
        needed.pop(condition if condition in needed else "", None)
        return all(needed.values()) and too_many.get(condition, True)

    return appos


def with_start(start):
    def link_and_start(entities, p):
        links = solutions.link_and_start(entities, p)[0]
        return links, start(links)

    return link_and_start


def mean_muc(key, response):
    return sum(solutions.muc_recall([e], response) for e in key if e[1:]) / sum(len(e) > 1 for e in key)


APPOS = ["sisters", "NP", "two", "CC", "CC between", "depth", "comma", "three children", "first", "root", "close"]
PLAUSIBLE = {
    "ceaf_m": [
        greedy_alignment,
        lambda key, response: sum(max(len({*k} & {*r}) for r in response) for k in key) / sum(map(len, key)),
        lambda key, response: solutions.ceaf_m(key, response) * sum(map(len, key + response)) / 2 / sum(map(len, key)),
        lambda key, response: 2 * sum(len({*k} & {*r}) for k, r in zip(key, response, strict=False)) / 14,
    ],
    "muc_recall": [lambda key, response: solutions.muc_recall(response, key), mean_muc, solutions.ceaf_m],
    "ccmd": [
        lambda tree, m1, m2: below(m1[:-1], m2),  # the parent, whether or not it branches
        lambda tree, m1, m2: below(m1[:-1] if len(tree[m1[:-1]]) > 1 else m1[:-2], m2),  # skips one node at most
        lambda tree, m1, m2: below(m1[:-2], m2),
        lambda tree, m1, m2: len(m1) <= len(m2),
        lambda tree, m1, m2: len(solutions.branching(tree, m1)) < len(m2) - 1,
        lambda tree, m1, m2: solutions.branching(tree, m1) == () or m1[0] == m2[0],
        lambda tree, m1, m2: solutions.ccmd(tree, m2, m1),
        lambda tree, m1, m2: solutions.ccmd(tree, m1, m2) and len(tree[solutions.branching(tree, m1)]) == 2,
        lambda tree, m1, m2: solutions.ccmd(tree, m1, m2) and tree[solutions.branching(tree, m1)].label() == "S",
        lambda tree, m1, m2: tree[m2].leaves()[0] in tree[solutions.branching(tree, m1)].leaves(),
        lambda tree, m1, m2: tree[m2].leaves()[0] != "him",
    ],
    "path_counts": [
        counts_with_the_top,
        lambda tree, m1, m2: solutions.path_counts(tree, m1, (*m2, 0)),
        lambda tree, m1, m2: solutions.path_counts(tree, (0,), m2),
        lambda tree, m1, m2: tuple(min(count, 1) for count in solutions.path_counts(tree, m1, m2)),
    ],
    "appos": list(map(appos_without, [*APPOS, "no CC below", "no CC anywhere"])),
    "link_and_start": [
        mean_of_members,
        lambda entities, p: solutions.link_and_start([entity[-1:] for entity in entities], p),
        lambda entities, p: solutions.link_and_start([entity[:1] for entity in entities], p),
        with_start(lambda links: 1 - sum(links)),
        with_start(lambda links: math.prod(1 - link for link in links)),
    ],
    "beam_step": [
        lambda nodes, p, alpha, beam: solutions.beam_step(nodes[:1], p, alpha, beam),
        lambda nodes, p, alpha, beam: solutions.beam_step(nodes, p, 1, beam),
        lambda nodes, p, alpha, beam: solutions.beam_step(nodes, p, alpha, 99),
        lambda nodes, p, alpha, beam: solutions.beam_step([(1, node) for _, node in nodes], p, alpha, beam),
        lambda nodes, p, alpha, beam: [c for node in nodes for c in solutions.beam_step([node], p, alpha, beam)][:beam],
    ],
    "bell": [lambda n: math.comb(2 * n, n) // (n + 1), math.factorial, lambda n: solutions.bell(n + 1)],
    "mend_conflated": [lambda key, response: key, lambda key, response: response],
    "count_errors": [
        lambda key, response: (max(len(key) - len(response), 0), max(len(response) - len(key), 0)),
        lambda key, response: solutions.count_errors(response, key),
        lambda key, response: tuple(min(count, 1) for count in solutions.count_errors(key, response)),
    ],
}


def named(name, function):
    def answer(*arguments):
        return function(*arguments)

    answer.__name__ = name
    return answer


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_is_accepted(name):
    assert repr(check(getattr(solutions, name))).startswith("Correct")


@pytest.mark.parametrize(("name", "wrong"), [(name, wrong) for name in EXERCISES for wrong in PLAUSIBLE[name]])
def test_a_wrong_answer_is_given_a_failing_case(name, wrong):
    verdict = repr(check(named(name, wrong)))
    assert verdict.startswith("Not yet. For ") and f"{name} gives " in verdict and "but should give" in verdict


def test_the_trees_answers_are_the_packages():
    for tree, *nodes in cases_of("ccmd"):
        places = [tree.treepositions("leaves").index(node + tree[node].leaf_treeposition(0)) for node in nodes]
        spans = [(start, start + len(tree[node].leaves())) for start, node in zip(places, nodes, strict=True)]
        with warnings.catch_warnings(action="ignore"):
            document = replace(example(tree), mentions=tuple(Mention((span,)) for span in spans))
        assert binding.ccmd(*anchor(document)) == solutions.ccmd(tree, *nodes), (tree, nodes)


def test_the_scores_and_errors_are_the_packages():
    for key, response in cases_of("ceaf_m"):
        assert solutions.ceaf_m(key, response) == pytest.approx(score(key, response).ceafm.f1)
    for key, response in cases_of("count_errors"):
        assert solutions.muc_recall(key, response) == pytest.approx(score(key, response).muc.recall)
        parts = Parts(key, response)
        assert solutions.mend_conflated(key, response) == sorted(parts.mentions.values())
        kinds = [kind for part in parts.mentions.values() for kind in parts.kinds(part[0])]
        assert solutions.count_errors(key, response) == (kinds.count("conflated"), kinds.count("divided"))


def test_the_answers_that_are_worked_by_hand():
    assert [solutions.bell(*case) for case in cases_of("bell")] == [1, 2, 5, 15, 52, 203, 877, 4140]
    assert [n for n, case in enumerate(cases_of("appos")) if solutions.appos(*case)] == [0, 5, 6, 7, 12, 13]


@pytest.mark.parametrize("name", EXERCISES)
def test_every_case_has_a_hint(name):
    assert all(EXERCISES[name][1](*case).endswith(".") for case in cases_of(name))


def test_a_teachers_own_exercise():
    def square(x):
        return x * x

    def double(x):
        return x + x

    assert check(square, solution=square, cases=[(2,), (3,)])
    wrong = check(double, solution=square, cases=[2, 3], hint=lambda x: f"Take {x} times {x}.")
    assert not wrong and repr(wrong) == "Not yet. For x = 3, double gives 6, but should give 9. Take 3 times 3."
    assert not check(double)
    for half in ({"solution": square}, {"cases": [(2,)]}):
        with pytest.raises(CorefkitError, match="needs a solution and cases"):
            check(double, **half)


@pytest.mark.parametrize(
    ("right", "as_good", "wrong"),
    [
        ("him", "him", "her"),
        (None, None, 0),
        ({1, 2}, {2, 1}, {1}),
        ({"f": 0.3}, {"f": 0.1 + 0.2}, {"f": 0.4}),
        (["a", 0.3], ("a", 0.1 + 0.2), "a"),
        (np.array([1.0, 2.0]), [1, 2], np.array([1, 3])),
        (pd.DataFrame({"f": [1]}), pd.DataFrame({"f": [1.0]}), pd.DataFrame({"f": [2]})),
        (Tree("NP", ["he"]), Tree("NP", ["he"]), Tree("VP", ["he"])),
    ],
)
def test_a_solution_may_give_any_kind_of_value(right, as_good, wrong):
    assert check(lambda n: n and as_good, lambda n: n and right, [1, 0])
    assert "but should give" in repr(check(lambda n: n and wrong, lambda n: n and right, [1, 0]))


@pytest.mark.parametrize(
    "body",
    ["while True: pass", "while n:\n  try: n += 1\n  except Exception: pass", "return helper()"],
)
def test_an_answer_that_never_ends_is_stopped(body, monkeypatch):
    monkeypatch.setattr(teaching, "PATIENCE", 0.05)
    cells = {}
    exec("def helper():\n while True:\n  pass", cells)
    exec(f"import functools\n@functools.cache\ndef bell(n):\n {body}", cells)
    assert re.search(r"n = 1, bell was stopped after .* in line \d. Does a loop", repr(check(cells["bell"])))


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        (
            "ceaf_m",
            lambda *sides: round(solutions.ceaf_m(*sides), 4),
            "gives 0.7143, but should give 0.714285714286. That is close",
        ),
        ("ceaf_m", lambda *sides: 100 * solutions.ceaf_m(*sides), "not a percentage"),
        (
            "ceaf_m",
            greedy_alignment,
            "pairs [0, 1, 2, 3, 4] with [3, 4] and [5, 6] with [0, 1, 2, 5, 6], which share 4",
        ),
        ("bell", lambda n: None, "Is a `return` missing?"),
        ("bell", lambda n: n / 0, "raises ZeroDivisionError (division by zero) in line"),
        ("bell", lambda n: np.int64(solutions.bell(n)), "Correct"),
        ("path_counts", lambda *arguments: np.array(solutions.path_counts(*arguments)), "Correct"),
    ],
)
def test_the_message_fits_the_slip(name, answer, said):
    assert said in repr(check(named(name, answer)))


def test_a_crash_names_its_line_and_a_wrong_name_is_put_in_words():
    def bell(n):
        sizes = [1]
        return sizes[n]

    assert repr(check(bell)).endswith(f"in line {bell.__code__.co_firstlineno + 2}, `return sizes[n]`.")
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


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="a newer Python may raise only within the `try`, and so hang")
def test_a_loop_with_a_bare_except_is_stopped(monkeypatch):
    def asks_again(text):
        while True:
            try:
                return int(text)
            except:  # noqa: E722
                pass

    monkeypatch.setattr(teaching, "PATIENCE", 0.05)
    for _ in range(10):
        assert "was stopped" in check(asks_again, solution=len, cases=["ten"]).text


@pytest.mark.parametrize("solution", [lambda items: items.sort(), print, lambda items: (item for item in items)])
def test_a_solution_whose_results_cannot_tell_answers_apart_is_refused(solution):
    with pytest.raises(CorefkitError, match="compares what is returned"):
        check(lambda items: None, solution=solution, cases=[[2, 1]])


def test_a_hint_that_is_no_function_is_refused_before_a_student_meets_it():
    with pytest.raises(CorefkitError, match="are functions"):
        check(abs, solution=abs, cases=[1], hint="Drop the sign.")


def test_a_solution_may_be_built_in_or_give_nan():
    assert check(min, solution=max, cases=[(1, 2)]).text == "Not yet. For 1, 2, min gives 1, but should give 2."
    assert check(lambda x: np.array([x, np.nan]), solution=lambda x: [x, math.nan], cases=[1.0])
    assert not check(lambda x: 0.0, solution=lambda x: math.nan, cases=[1])
