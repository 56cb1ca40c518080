"""`corefkit notebooks --graded`, and what nbgrader makes of it."""

import csv
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from corefkit.cli import main
from corefkit.teaching import check, hidden, solutions
from corefkit.teaching.cases import EXERCISES

PAGE = Path(__file__).parents[2] / "docs" / "guides" / "teach.md"
# Plausible mistakes, each as a piece of solutions.py and what a student writes in its place.
MISTAKES = [
    ("ceaf_m", "permutations(more, len(fewer))", "[more[: len(fewer)]]"),
    ("ceaf_m", "permutations(more, len(fewer))", "permutations(more[: len(fewer)])"),
    (
        "ceaf_m",
        "permutations(more, len(fewer))",
        "[[max(more, key=lambda e: len(set(e) & set(one))) for one in fewer]]",
    ),
    ("ceaf_m", "sum(map(len, response))", "sum(map(len, key))"),
    ("muc_recall", "sum(len(entity) - 1 for entity in key)", "sum(len(entity) - 1 for entity in response)"),
    ("muc_recall", "sum(len(entity) - 1 for entity in key)", "sum(map(len, key))"),
    ("muc_recall", "bool(set(entity) & set(other))", "set(other) <= set(entity)"),
    ("ccmd", "while above and", "while False and"),
    ("ccmd", "while above and", "if above and"),
    ("ccmd", "len(tree[above]) == 1", "len(tree[above].leaves()) == 1"),
    ("ccmd", "len(tree[above]) == 1", "len(tree[above]) != 2"),
    ("ccmd", "len(tree[above]) == 1", "tree[above].label() != 'S'"),
    ("ccmd", "m2[: len(top)] == top", "tree[m2] in tree[top].subtrees()"),
    ("ccmd", "m2[: len(top)] == top", "len(m1) <= len(m2)"),
    ("path_counts", "(tree, m1)) + 1", "(tree, m1))"),
    ("path_counts", "while above and", "while False and"),
    ("path_counts", "len(tree[above]) == 1", "True"),
    ("path_counts", "len(m2))]", "len(m2) + 1)]"),
    ("appos", "m1[:-1] == m2[:-1]", "True"),
    ("appos", "m1[:-1] == m2[:-1]", "len(m1) == len(m2)"),
    ("appos", "m1[:-1] == m2[:-1]", "parent == tree[m2[: len(m1) - 1]]"),
    ("appos", 'parent.label() == "NP"', "True"),
    ("appos", 'parent.label() == "NP"', 'tree.label() == "NP"'),
    ("appos", 'labels.count("NP") == 2', 'labels.count("NP") >= 2'),
    ("appos", '"CC" not in labels', '"," in labels'),
    ("appos", '"CC" not in labels', '"and" not in parent.leaves()'),
    ("appos", '"CC" not in labels', '"CC" not in [node.label() for node in parent.subtrees()]'),
    ("link_and_start", "max(p[member] for member in entity)", "p[entity[-1]]"),
    ("link_and_start", "max(p[member] for member in entity)", "max(p[entity[0]], p[entity[-1]])"),
    ("link_and_start", "max(links, default=0.0)", "sum(links)"),
    ("link_and_start", "return links,", "return sorted(links, reverse=True),"),
    ("beam_step", "score * link,", "score * alpha * link,"),
    ("beam_step", "score * alpha * start", "score * start"),
    ("beam_step", "score * alpha * start", "alpha * start"),
    ("beam_step", "in nodes:", "in nodes[:1]:"),
    ("beam_step", "[*entities, [m]]", "[[m], *entities]"),
    ("beam_step", "[:beam]", ""),
    ("bell", "leaves(1, n - 1)", "leaves(1, min(n, 8) - 1)"),
    ("mend_conflated", "return sorted(part", "return list(part"),
    ("mend_conflated", "sorted(set(one) & set(other))", "list(set(one) & set(other))"),
    ("mend_conflated", "sorted(set(one) & set(other))", "set(one) & set(other) and one"),
    ("count_errors", "parts - len(response), parts - len(key)", "parts - len(key), parts - len(response)"),
    ("count_errors", "len(mend_conflated(key, response))", "max(len(key), len(response))"),
]


def code(folder):
    """The code cells of every notebook in a folder, in order."""
    notebooks = [nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))]
    return [cell for notebook in notebooks for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.slow
def test_the_source_notebooks_pass_their_own_tests(tmp_path):
    assert main(["notebooks", str(tmp_path), "--graded"]) == 0
    for cell in code(tmp_path):
        if cell.id == "setup":
            namespace = {}
        exec(cell.source, namespace)
        assert not cell.outputs
    roles = [cell.metadata.nbgrader for cell in code(tmp_path)]
    assert sorted(role.grade_id for role in roles if role.solution) == sorted(EXERCISES)
    assert sum(role.points for role in roles if role.grade) == 3 * len(EXERCISES)


def test_a_teachers_changes_are_kept_and_an_unchanged_notebook_is_not_remarked_on(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path), "--graded"]) == 0
    (tmp_path / "02_metrics_exercises.ipynb").write_text("my tests", encoding="utf-8")
    assert main(["notebooks", str(tmp_path), "--graded"]) == 0
    assert (tmp_path / "02_metrics_exercises.ipynb").read_text(encoding="utf-8") == "my tests"
    assert capsys.readouterr().err.count("is kept") == 1


@pytest.mark.parametrize(("name", "right", "wrong"), MISTAKES)
def test_the_checker_and_the_hidden_tests_both_reject_a_plausible_mistake(name, right, wrong):
    namespace = {}
    exec(inspect.getsource(solutions).replace(right, wrong), namespace)
    with pytest.raises(AssertionError):
        getattr(hidden, name)(namespace[name])
    assert not check(namespace[name]) or "min(n, 8)" in wrong  # that one has learned the cases by heart


def hand_in(course, student, notebook, **answers):
    """The student's version of the notebook, with these function bodies."""
    content = nbformat.read(notebook, 4)
    for cell in content.cells:
        if cell.id in answers:
            cell.source = cell.source.replace("raise NotImplementedError()", answers[cell.id])
    folder = course / "submitted" / student / "coreference"
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(content, folder / notebook.name)


@pytest.mark.slow
def test_nbgrader_marks_a_right_a_wrong_and_an_unsolved_answer(tmp_path, lacking):
    """With the commands of the page for teachers."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    nbgrader = shutil.which("nbgrader", path=path) or lacking('nbgrader is not installed: pip install ".[grading]"')
    commands = re.findall("^nbgrader ([^#\n]*)", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    generate, autograde, export = ([nbgrader, *command.split()] for command in commands)
    variables = {"COREFKIT_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": ""}  # or each kernel compiles
    options = {"cwd": tmp_path, "check": True, "env": os.environ | variables}
    source, release = (tmp_path / step / "coreference" for step in ("source", "release"))
    assert main(["notebooks", str(source), "--graded"]) == 0
    subprocess.run(generate, **options)

    regions = {cell.id: re.search("(?s)### BEGIN [A-Z ]+\n(.*)### END", cell.source) for cell in code(source)}
    secret = {line.strip() for region in regions.values() if region for line in region[1].splitlines()} - {""}
    assert secret and not secret & {line.strip() for cell in code(release) for line in cell.source.splitlines()}

    for notebook in release.glob("*.ipynb"):
        hand_in(tmp_path, "right", notebook, **{name: regions[name][1].strip() for name in EXERCISES})
    (search,) = release.glob("04*.ipynb")
    learned_by_heart = {n: solutions.bell(n) for (n,) in EXERCISES["bell"][0]()}
    # The first passes the visible test and earns its point. The second earns nothing.
    hand_in(tmp_path, "wrong", search, bell=f"return {learned_by_heart}.get(n)", link_and_start="return p, 1 - sum(p)")
    hand_in(tmp_path, "unsolved", search)
    subprocess.run(autograde, **options)
    subprocess.run(export, **options)

    rows = csv.DictReader((tmp_path / "grades.csv").read_text(encoding="utf-8").splitlines())
    marks = {row["student_id"]: float(row["score"]) for row in rows}
    assert marks == {"right": 3 * len(EXERCISES), "wrong": 1, "unsolved": 0}
    assert not (tmp_path / "cache").exists()
