"""Each notebook alone under papermill, the rules for what is stored, and the manual's sweep."""

import ast
import dis
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from unittest import mock

import pandas as pd
import papermill
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from corefkit import write
from corefkit.batch import runner, tables
from corefkit.batch.kernel import SKIPPED
from corefkit.batch.reproduce import reproduce
from corefkit.batch.values import CHECKS
from corefkit.resolver import MaxentResolver
from corefkit.text import obstacle
from tests.public import public_names
from tools import store_results

NOTEBOOKS = runner.notebooks()
each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


def execute(content, folder, **variables):
    """The executed notebook: from an empty cache, in a folder of its own, with no corpus to be had."""
    runner.write(folder / "in.ipynb", content)
    with mock.patch.dict(os.environ, COREFKIT_CACHE=str(folder / "cache"), COREFKIT_MIRROR="", **variables):
        options = {"kernel_name": runner.KERNEL, "cwd": folder, "progress_bar": False}
        return papermill.execute_notebook(folder / "in.ipynb", None, **options)


@pytest.fixture(scope="module", autouse=True)
def kernel():
    with runner.own_kernel():
        yield


def code_cells(content):
    return [cell for cell in content.cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """Call it with a notebook to get its cells after Run All and then each cell again, from the last.

    It runs without spaCy: an entry of None in sys.modules makes a package look absent.
    """
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text("import sys\nsys.modules['spacy'] = None\n", encoding="utf-8")
    path = os.pathsep.join([str(site), str(Path(__file__).parents[2])])

    @cache
    def run(notebook):
        content = runner.read(notebook)
        content.cells += [new_code_cell(cell.source, metadata={"again": True}) for cell in code_cells(content)[:0:-1]]
        return code_cells(execute(content, tmp_path_factory.mktemp(notebook.stem), PYTHONPATH=path))

    return run


@pytest.mark.slow
@each_notebook
def test_it_runs_alone_on_the_sample(notebook, alone):
    outputs = [output for cell in alone(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    said = str(outputs)
    assert ("This is not the reproduction" in said) == bool({"corpus", "corpora"} & set(runner.declared(notebook)))
    assert notebook.stem != "11_your_own" or "Skipped: this needs spaCy" in said


@pytest.mark.slow
@each_notebook
def test_after_run_all_each_cell_can_be_run_again_and_shows_the_same(notebook, alone):
    def shown(cell):
        return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)

    cells = alone(notebook)
    first, again = (
        {c.source: shown(c) for c in cells[1:] if ("again" in c.metadata) == side} for side in (False, True)
    )
    assert again == first


def standalone(number):
    (notebook,) = (path for path in NOTEBOOKS if path.name.startswith(number))
    (cell,) = (cell for cell in runner.read(notebook).cells if "standalone" in runner.tags(cell))
    return cell.source


@pytest.mark.slow
@pytest.mark.parametrize("number", ["05", "06", "09"])
def test_a_standalone_cell_runs_in_a_fresh_kernel_also_with_another_split_and_other_systems(number, tmp_path):
    def shown(cell):
        outputs = [output.get("data", {}) for output in cell.outputs]
        assert any("image/png" in data for data in outputs) and any("text/html" in data for data in outputs)
        return "\n".join(data.get("text/plain", "") for data in outputs)

    source = standalone(number).replace('load_corpus("gum")', 'load_corpus("sample")')
    other_split, count = re.subn(r'splits="\w+"', 'splits="devtest"', source)
    others = {"base": "luo04", "base+synt": "luo04+synt", "b-dist": "singletons", "b-dist+synt": "string-match"}
    other_systems = re.sub(r'(?<=")[\w+-]+(?=")', lambda name: others.get(name[0], name[0]), source)
    cells = [new_code_cell(each) for each in (source, "%reset -f", other_split, "%reset -f", other_systems)]
    first, second, third = map(shown, execute(new_notebook(cells=cells), tmp_path).cells[::2])
    assert count == 1 and first != second
    assert all(others[name] in third for name in others if f'"{name}"' in source) and "base+synt" not in third


@pytest.mark.slow
def test_a_run_without_gum_skips_a_standalone_cell_until_it_is_changed(tmp_path):
    set_up = "from corefkit.batch.parameters import Parameters\nsource = Parameters.of(globals()).one_corpus()"
    sources = ["corpus = 'sample'", set_up, standalone("05"), standalone("05").replace('"gum"', '"sample"'), set_up]
    cells = execute(new_notebook(cells=[*map(new_code_cell, [*sources, "source"])]), tmp_path).cells
    assert cells[2].outputs[0].text.strip() == SKIPPED and "base+synt" in str(cells[3].outputs)
    assert "'sample'" in cells[-1].outputs[0].data["text/plain"]


@pytest.mark.slow
def test_05_and_08_write_the_published_pairs_gains_as_reproduce_does(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    given = {"corpora": "sample", "language": "en", "systems": "luo04, luo04+synt"}
    reproduce(given, tmp_path / "results", notebooks=["none"])
    for notebook in (path for path in NOTEBOOKS if path.name.startswith(("05", "08"))):
        runner.execute(notebook, tmp_path / notebook.name, given | {"out": str(tmp_path / "out")})
    for name in ("gains.csv", "held_out.csv", "scores.csv"):
        ours, theirs = (
            {key: row for key, row in tables.figures(tmp_path / folder / name).items() if "luo04+synt" in key}
            for folder in ("out", "results")
        )
        assert ours == theirs != {}


def names_in(source):
    """The global names that a cell reads before it sets them, and those that it sets."""
    read, written = set(), set()

    def walk(code):
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in written:
                read.add(step.argval)
            elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                written.add(step.argval)
            elif inspect.iscode(step.argval):
                walk(step.argval)

    walk(compile(source, "cell", "exec"))
    return read, written - {"__conditional_annotations__"}  # which Python 3.14 adds


@each_notebook
def test_no_cell_overwrites_what_an_earlier_one_reads(notebook):
    """Or a student who goes back to change that one would work on something else."""
    needed, overwritten = set(), set()
    for read, written in (names_in(cell.source) for cell in code_cells(runner.read(notebook))):
        needed |= read
        overwritten |= needed & written
    assert overwritten == set()


@each_notebook
def test_it_says_what_it_is_about_and_what_it_assumes(notebook):
    opening = " ".join(cell.source for cell in runner.read(notebook).cells[:2])
    assert all(part in opening for part in ("oreference", "This notebook assumes", "aclanthology.org/H05-1083"))


@pytest.mark.parametrize("notebook", NOTEBOOKS[:-1], ids=lambda path: path.stem)
def test_it_links_to_the_glossary_and_never_into_another_notebook(notebook):
    """JupyterLab opens a notebook at its top, whatever heading the link names."""
    text = " ".join(cell.source for cell in runner.read(notebook).cells)
    assert f"({NOTEBOOKS[-1].name})" in text and "glossary" in NOTEBOOKS[-1].name
    assert ".ipynb#" not in text


def test_no_usual_notebook_links_to_one_that_runs_on_request():
    """A default run writes no page of that."""
    usual = runner.chosen(None)
    text = " ".join(cell.source for notebook in usual for cell in runner.read(notebook).cells)
    assert set(re.findall(r"\((\w+\.ipynb)\)", text)) <= {notebook.name for notebook in usual}


def test_storing_collapses_the_parameters(tmp_path, monkeypatch):
    monkeypatch.setattr(store_results, "ROOT", tmp_path)
    cell = new_code_cell("beam = 20", metadata={"tags": ["parameters"], "papermill": {"duration": 1}})
    runner.write(tmp_path / "a.ipynb", new_notebook(cells=[cell]))
    store_results.store(tmp_path / "a.ipynb")
    (stored,) = runner.read(tmp_path / "notebooks" / "a.ipynb").cells
    assert stored.metadata == {"tags": ["parameters"], "jupyter": {"source_hidden": True}}


@each_notebook
def test_what_is_stored(notebook):
    code = [cell for cell in runner.read(notebook).cells if cell.cell_type == "code"]
    assert sum("parameters" in runner.tags(cell) for cell in code) == 1
    assert all(cell.execution_count for cell in code), "run `make notebooks`"
    assert not any(cell.outputs for cell in code if "quotes-corpus" in runner.tags(cell))
    assert "This is not the reproduction" not in notebook.read_text(encoding="utf-8")


def code_of(notebook):
    return "\n".join(cell.source for cell in runner.read(notebook).cells if cell.cell_type == "code")


@each_notebook
def test_it_imports_only_what_the_manual_lists_as_public(notebook):
    nodes, meaning = list(ast.walk(ast.parse(code_of(notebook)))), {"corefkit": "corefkit"}
    for node in (node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("corefkit")):
        meaning |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    modules = {name: full for name, full in meaning.items() if inspect.ismodule(pkgutil.resolve_name(full))}
    dotted = (node for node in nodes if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules)
    used = {*meaning.values(), *(f"{modules[node.value.id]}.{node.attr}" for node in dotted)} - {*modules.values()}
    assert used - public_names() == set()


@each_notebook
def test_each_parameter_has_a_type_a_meaning_and_the_packages_default(notebook):
    found, defaults = papermill.inspect_notebook(str(notebook)), MaxentResolver.defaults()
    assert list(found) == runner.declared(notebook)
    assert all(p["inferred_type_name"] != "None" and len(p["help"]) > 10 for p in found.values())
    assert all(found[name]["default"] in ("None", repr(defaults[name])) for name in found.keys() & defaults.keys())
    assert "beam" not in found or defaults.keys() & CHECKS.keys() <= found.keys()
    cells = [cell for cell in code_cells(runner.read(notebook)) if "standalone" not in runner.tags(cell)]
    assigned_later = [name for cell in cells for name in runner.assigned(cell.source)]
    assert all(assigned_later.count(name) == 1 for name in found), "a cell that is run again must find its parameters"


@pytest.mark.slow
def test_notebook_04_takes_a_users_feature_and_changes_no_global_state(tmp_path):
    notebook = runner.read(NOTEBOOKS[5])
    state = "(gc.get_threshold(), gc.isenabled(), dict(matplotlib.rcParams), pandas.get_option('display.max_colwidth'))"
    first = (
        f"import gc, matplotlib.pyplot, pandas\nmatplotlib.pyplot.close(matplotlib.pyplot.figure())\nbefore = {state}"
    )
    feature = "def near(m1, m2):\n    return m2.start - m1.end < 3"
    for cell in notebook.cells:
        cell.source = re.sub(r'make_system\("base\+synt"', r"\g<0>, features=[near]", cell.source)
    last = f"assert before == {state}\nassert 'own' in set(weights.group)"
    notebook.cells = [*map(new_code_cell, [first, feature]), *notebook.cells, new_code_cell(last)]
    assert execute(notebook, tmp_path).cells[-1].execution_count


@pytest.mark.slow
def test_the_calls_that_notebook_10_shows_make_its_stored_tables(tmp_path, lacking):
    if reason := obstacle("en"):
        lacking(reason)
    notebook = runner.read(next(path for path in NOTEBOOKS if path.stem == "10_beyond"))
    code_cells(notebook)[0].source += "\ncostly, corpora = True, ['sample']"
    last = """made = by_model | by_group | by_entities | by_parser | by_size | by_split | by_source
for name, table in studies.stored("sample").items():
    pd.testing.assert_frame_equal(made[name], table, atol=1e-3)"""
    notebook.cells.append(new_code_cell(last))
    assert execute(notebook, tmp_path).cells[-1].execution_count


@pytest.mark.slow
def test_the_examples_of_the_page_on_experiments(tmp_path, sample, lacking):
    if reason := obstacle("en"):
        lacking(reason)
    page = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text(encoding="utf-8")
    for name in ("key.conll", "a.conll", "b.jsonl"):
        write(tmp_path / name, sample.devtest, response=True)
    script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)).replace('"gum"', '"sample"')
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "value", "message"), [("beem", "3", "did you mean beam"), ("beam", "0", "from 1")])
def test_plain_papermill_checks_parameters_too(name, value, message, tmp_path):
    command = [sys.executable, "-m", "papermill", NOTEBOOKS[7], "out.ipynb", "-k", runner.KERNEL, "-p", name, value]
    variables = os.environ | {"COREFKIT_CACHE": str(tmp_path / "cache"), "COREFKIT_MIRROR": ""}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode != 0
    assert message in done.stderr


@pytest.mark.slow
def test_the_sweep_in_the_docs(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "guides" / "sweep.md").read_text(encoding="utf-8")
    script = re.search(r"## With papermill.*?```python\n(.*?)```", page, re.DOTALL)[1]
    script = script.replace('"gum"', '"sample"').replace('"python3"', repr(runner.KERNEL))
    assert '"sample"' in script
    subprocess.run([sys.executable, "-m", "corefkit", "notebooks", "notebooks"], cwd=tmp_path, check=True)
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    ranking = pd.read_csv(tmp_path / "sweep" / "ranking.csv")
    assert len(ranking) == len(ranking.groupby(["settings", "system"])) == 8
    assert ranking["held_out_f"].is_monotonic_decreasing
    typed = ranking["settings"].str.endswith("True")
    assert ranking.groupby([typed, "system"])["cross_validated_f"].nunique().max() == 1  # whatever the beam
    gains = pd.read_csv(tmp_path / "sweep" / "gains.csv")
    assert len(gains) == 4 and gains["gain"].between(gains["low"], gains["high"]).all()
    assert (tmp_path / "sweep" / "gains.png").read_bytes().startswith(b"\x89PNG")
    assert not any((pd.read_csv(path)["split"] == "test").any() for path in tmp_path.glob("sweep/*/scores.csv"))
