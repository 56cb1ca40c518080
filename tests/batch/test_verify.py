"""`corefkit verify`, the verdict of `reproduce`, and the record that both rest on."""

import json
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from corefkit import load_corpus
from corefkit.batch import provenance, tables, verify
from corefkit.batch.parameters import Parameters
from corefkit.cli import main
from corefkit.support import source

ROOT = Path(__file__).parents[2]
ROW = "sample,en,devtest,base,NOM,59,88.1356"


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Two copies of a results folder of ba3f862: results and other."""
    monkeypatch.chdir(tmp_path)
    for name in ("results", "other"):
        shutil.unpack_archive(ROOT / "tests" / "stored" / "results-ba3f862.zip", name)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def verified(capsys, *arguments):
    status = main(["verify", *arguments])
    return status, "".join(capsys.readouterr())


def test_equal_folders_match(folders, capsys):
    status, said = verified(capsys, "--against", "other")
    assert status == 0 and "all 138 shared rows agree within 0.05 points" in said
    assert said.count(": the same") == 4


@pytest.mark.parametrize(
    ("figures", "listed"),
    [
        ("59,88.1856", None),
        ("59,88.1857", "f 88.1857 against 88.1356"),
        ("60,88.1356", "mentions 60 against 59"),
        ("59,", "f nan against 88.1356"),
    ],
)
def test_a_row_beyond_the_tolerance_is_listed_with_both_values(figures, listed, folders, capsys):
    edit("results/scores.csv", ROW, f"sample,en,devtest,base,NOM,{figures}")
    status, said = verified(capsys, "results", "--against", "other")
    assert status == bool(listed)
    assert (f"scores.csv, sample en devtest base NOM: {listed}\n" in said) == bool(listed)


def test_it_says_what_else_differs(folders, capsys):
    edit("other/run.json", '"beam": null', '"beam": 3')
    edit("other/run.json", '"cutoff": null', '"cutoff": 5')  # which is the default
    edit("other/run.json", "b2bf09a8", "00000000")
    edit("other/run.json", "e78b26d1", "11111111")
    edit("other/run.json", "2.4.6", "2.0.0")
    Path("other/held_out.csv").unlink()
    status, said = verified(capsys, "--against", "other")
    assert status == 0
    assert "Settings: beam 20 against 3\nData: the files of sample differ\n" in said
    assert (
        "source e78b26d188e6 against corefkit 0.3.0, source 1111111188e6\nLibraries: numpy 2.4.6 against 2.0.0" in said
    )
    Path("other/run.json").unlink()
    assert "not known, as no run.json describes other" in verified(capsys, "--against", "other")[1]


@pytest.mark.parametrize(
    ("folder", "cause"), [("results", "shares no row"), ("absent", "is not a folder"), (".", "holds none of")]
)
def test_nothing_to_compare_is_an_error(folder, cause, folders, capsys):
    status, said = verified(capsys, folder)
    assert status == 1 and said.startswith("error: ") and cause in said


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcorpus;language;split;system;mention_type;mentions;f\r\ngum;en;test;base;ALL;2.334;88,25\r\n;;;;;;\r\n",
        'Mine\n\nF,corpus,language,split,system,mention_type,mentions,note\n88.25,gum,en,test,base,ALL,"2,334"',
        "corpus\tlanguage\tsplit\tsystem\tmention_type\tmentions\tf\ngum\ten\ttest\tbase\tALL\t2334.00\t88.250\n",
    ],
)
def test_a_table_as_a_spreadsheet_saves_it(text, tmp_path):
    (tmp_path / "scores.csv").write_bytes(text.encode())
    read = tables.figures(tmp_path / "scores.csv")
    assert read == {("gum", "en", "test", "base", "ALL"): {"mentions": 2334, "f": 88.25}}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (ROW, f"{ROW}\n{ROW}", "scores.csv:4: this is the second row"),
        (ROW, ROW.replace("88.1356", "1 Aug"), "scores.csv:3: f is '1 Aug'"),
        (ROW, ROW.replace(".", ","), "scores.csv:3: this row cannot be read"),
        (ROW, ROW.removeprefix("sample"), "scores.csv:3: this row has no corpus"),
        ("mention_type", "type", "no row names the columns"),
    ],
)
def test_a_damaged_table_is_refused(old, new, message, folders, capsys):
    edit("results/scores.csv", old, new)
    status, said = verified(capsys, "--against", "other")
    assert status == 1 and message in said


@pytest.mark.filterwarnings("ignore:something in corefkit")
def test_the_verdict_on_what_was_published(folders, monkeypatch, capsys):
    edit("other/run.json", '"stamp"', '"commit": "abc", "stamp"')
    runpy.run_path(str(ROOT / "tools" / "store_results.py"))["publish"](Path("other"), Path("docs"))
    assert json.loads(Path("docs/run.json").read_bytes()).keys().isdisjoint({"seconds", "files", "not_run"})
    results = Path("results")
    assert verify.verdict(results, Parameters()) == ""  # no figure of the sample is published
    monkeypatch.setattr(verify, "PUBLISHED", Path("docs"))
    assert verified(capsys)[1].count(": the same") == 4
    assert verify.verdict(results, Parameters(corpora=("sample",), beam=20)).startswith("A match with the published")
    assert verify.verdict(results, Parameters(beam=3)) == verify.verdict(results, Parameters(seeds=2)) == ""
    edit("results/scores.csv", ROW, ROW.replace("88.", "87."))
    assert verify.verdict(results, Parameters()).startswith("No match with the published figures: 1 of 138")


def test_the_record_has_each_setting_as_it_was_used():
    run = provenance.record(Parameters(beam=3), {"sample": load_corpus("sample")})
    assert json.loads(json.dumps(run)) == run
    assert {name for name, value in run["settings"].items() if value is None} == {
        *("corpus", "language", "trees", "test", "parser")
    }
    assert run["settings"].items() >= {"beam": 3, "cutoff": 5, "log_alpha": "tuned", "blind_test": False}.items()


def test_other_trees_in_the_same_place_are_other_data(tmp_path):
    runs = []
    for tree in ("(S (NN a))", "(S (VB a))"):
        (tmp_path / "a.ptb").write_text(tree, encoding="utf-8")
        runs.append(provenance.record(Parameters(corpus="mine", trees=str(tmp_path)), {}))
    assert provenance.differences(*runs)["data"] == ["the files of trees differ"]


def _commit_of_the_package_in(folder):
    script = "from corefkit.batch.provenance import commit; print(commit())"  # the working folder is searched first
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, encoding="utf-8").strip()


def _repository(folder):
    git = ["git", "-C", folder, "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "data_manifest.yaml"], ["commit", "-qm", "Start"], ["tag", "v1"]):
        subprocess.run([*git, *command], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], encoding="utf-8").strip()


@pytest.mark.slow
def test_a_checkout_names_its_commit(tmp_path):
    shutil.copytree(source.FOLDER, tmp_path / "corefkit")
    manifest = shutil.copy(ROOT / "data_manifest.yaml", tmp_path)
    commit = _repository(tmp_path)
    assert _commit_of_the_package_in(tmp_path) == commit
    edit(manifest, "gum:", "gum: ")
    assert _commit_of_the_package_in(tmp_path) == f"{commit}-dirty"


@pytest.mark.slow
def test_a_wheel_has_the_published_figures_and_no_strangers_commit(tmp_path):
    build = ["wheel", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", *build, ROOT], check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for name in ("scores.csv", "held_out.csv", "gains.csv", "run.json"):
        assert (site / "corefkit" / "bundled" / "docs" / name).read_bytes() == (ROOT / "docs" / name).read_bytes()
    subprocess.run([sys.executable, "-m", "corefkit", "verify", ROOT / "docs"], cwd=site, check=True)

    shutil.copy(ROOT / "data_manifest.yaml", site)
    _repository(site)
    assert _commit_of_the_package_in(site) == "None"
    origin = next(site.glob("*.dist-info")) / "direct_url.json"
    origin.write_text('{"url": "x", "vcs_info": {"vcs": "git", "commit_id": "abc"}}', encoding="utf-8")
    assert _commit_of_the_package_in(site) == "abc"
