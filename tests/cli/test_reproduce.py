"""`reproduce` and `notebooks`, as a user runs them."""

import csv
import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import joblib
import nbformat
import pandas as pd
import pytest

from corefkit import read, score_corpus, write
from corefkit.batch import runner, verify
from corefkit.batch.folder import results_folder
from corefkit.cli import main
from corefkit.corpora import NAMES
from corefkit.systems import SYSTEMS
from corefkit.text import obstacle
from tests.batch.runs import RUN, write_notebook
from tests.german import write_german

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
OVERVIEW = ("--notebook", "00_o", "-p", "seeds", "1")


def reproduce(folder, *arguments, **variables):
    """From an empty cache, with no corpus to be had."""
    variables = {"COREFKIT_CACHE": str(folder / "cache"), "COREFKIT_MIRROR": "", **variables}
    command = [sys.executable, "-m", "corefkit", "reproduce", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True)
    return subprocess.CompletedProcess(command, done.returncode, lines(done.stdout), lines(done.stderr))


def lines(output):
    """A carriage return that ends no line is kept."""
    return output.decode().replace("\r\n", "\n")


def scores(results):
    with open(results / "scores.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def assert_responses_give_the_scores(results):
    totals = [row for row in scores(results) if row["mention_type"] == "ALL"]
    assert totals
    for row in totals:
        folder = results / "responses" / row["corpus"] / row["split"]
        key, response = ([a.entities for a in read(folder / f"{name}.conll")] for name in ("key", row["system"]))
        assert 100 * score_corpus(key, response).ceafm.f1 == pytest.approx(float(row["f"]), abs=1e-3)


def readable_report(results):
    """The report's text, once it has what every report must have, whatever ran."""
    page = (results / "report.html").read_text(encoding="utf-8")
    text = " ".join(html.unescape(re.sub("(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())
    corpora = json.loads((results / "run.json").read_bytes())["corpora"]
    opening = ["is coreference resolution", "they reported that", "What we found", "The paper's claims, one by one"]
    assert sorted(opening, key=text.index) == opening
    assert page.index("What we found") < min(page.index("<img"), page.index("<table"))
    assert not re.search(r"\b(nan|None)\b", text)
    assert all(
        page.count(f"with the paper&#x27;s {table}</b>") == text.count(table) for table in re.findall(r"Table \d", text)
    )
    assert text.count("Our corpora are not ACE") == ("ace" not in [c["kind"] for c in corpora.values()])
    assert all(page.count(caveat) == 1 for caveat in re.findall("<li>([^<]*)</li>", page))
    assert not re.search('src="(?!data:)', page)
    assert all((results / link).is_file() for link in re.findall('href="([^"#]+)"', page))
    assert re.findall('<a href="#(.*?)">', page) == re.findall('<h2 id="(.*?)">', page) != []
    plots = [path.read_bytes()[:4] for path in results.glob("figures/*.pdf")]
    assert plots == [b"%PDF"] * page.count("<img")
    assert not any(b"/Type3" in path.read_bytes() for path in results.glob("figures/*.pdf"))
    for path in results.glob("notebooks/*.ipynb"):
        exported, cells = path.with_suffix(".html").read_text(encoding="utf-8"), runner.read(path).cells
        assert html.unescape(re.search("<title>(.*?)</title>", exported)[1]) in cells[0].source.splitlines()[0]
        assert 'href="../report.html"' in exported and "application/pdf" not in str(cells)
    return text


def assert_gains_are_those_of_the_report_and_the_scores(results):
    gains = pd.read_csv(results / "gains.csv")
    assert ",".join(gains) == "corpus,language,splits,system,over,mention_type,mentions,gain,low,high,p"
    assert not gains.duplicated(list(gains)[:6]).any()
    assert ((gains.low > 0) | (gains.high < 0)).equals(gains.p < 0.05)
    f = {(row["corpus"], row["split"], row["system"], row["mention_type"]): float(row["f"]) for row in scores(results)}
    page = (results / "report.html").read_text(encoding="utf-8")
    for row in pd.read_csv(results / "held_out.csv").itertuples():
        if row.split != "devtest":
            f[row.corpus, row.split, row.system, row.mention_type] = row.f
        if row.system in ("base", "base+synt") and row.mention_type == "ALL":
            assert any(f"<td>{row.f + rounding:.2f}</td>" in page for rounding in (-5e-5, 5e-5))
    for row in gains.itertuples():
        after, before = (f.get((row.corpus, row.splits, name, row.mention_type)) for name in (row.system, row.over))
        if None not in (after, before):
            assert row.gain == pytest.approx(after - before, abs=1e-3)
        if row.splits in ("quarters", "documents") and (row.over, row.mention_type) == ("base", "ALL"):
            assert None not in (after, before)
            assert f"<td>{row.gain:z.2f}</td>" in page
    return gains


def test_a_wheel_reproduces_on_the_sample_anywhere(tmp_path):
    """Offline, in a folder with an awkward name, for a user whose own Python kernel is broken."""
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", *install, ROOT], check=True)
    assert (tmp_path / "site" / "corefkit" / "bundled" / "data_manifest.yaml").is_file()
    kernel = tmp_path / "jupyter" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text('{"argv": ["absent"], "display_name": "x", "language": "python"}', "utf-8")
    folder = tmp_path / "my {café}"
    folder.mkdir()
    variables = {"PYTHONPATH": str(tmp_path / "site"), "JUPYTER_PATH": str(tmp_path / "jupyter"), "COREFKIT_QUIET": ""}
    done = reproduce(folder, **variables)
    assert done.returncode == 0, done.stderr
    results = folder / "results"
    report = (results / "report.html").read_text(encoding="utf-8")
    assert "This is not the reproduction" in done.stderr
    assert report.index("This is not the reproduction") < report.index("<h2")
    text = readable_report(results)
    assert "the built-in sample is too small to test a claim" in text
    assert set(re.findall("<b>([^<]*)</b></td>", report)) == {"not tested"}
    assert not re.search("[\x1b\r]", done.stderr) and "Done 1 of" in done.stderr
    assert all(text.count(f"Not run: {name}.") == 1 for name in NAMES)
    assert set(assert_gains_are_those_of_the_report_and_the_scores(results).splits) == {"devtest", "test", "quarters"}
    assert len(list(results.glob("notebooks/*.html"))) == len(list(results.glob("notebooks/*.ipynb"))) == 14
    assert list(scores(results)[0]) == ["corpus", "language", "split", "system", "mention_type", "mentions", "f"]
    assert {row["system"] for row in scores(results)} == set(SYSTEMS)
    assert {row["split"] for row in scores(results)} == {"devtest", "test"}
    assert_responses_give_the_scores(results)
    run = json.loads((results / "run.json").read_bytes())
    assert list(run["not_run"]) == list(NAMES)
    assert run["corpora"]["sample"]["checksums"]


def test_an_ace_release(ace_release, tmp_path):
    release = ["--corpus", ace_release.path, "--extra-train", ace_release.earlier, "--test", ace_release.evaluation]
    done = reproduce(tmp_path, *release, "--trees", ace_release.trees, "-p", "seeds", "1")
    assert done.returncode == 0, done.stderr
    assert "licensed" in done.stderr
    assert {(row["language"], row["split"]) for row in scores(tmp_path / "results")} == {
        (language, split) for language in ("en", "ar", "zh") for split in ("devtest", "test")
    }
    assert_responses_give_the_scores(tmp_path / "results")
    assert_gains_are_those_of_the_report_and_the_scores(tmp_path / "results")
    assert "With one seed, no interval here covers training" in readable_report(tmp_path / "results")


def test_english_and_chinese_run_although_arabic_has_no_trees(ace_release, tmp_path, lacking):
    if reason := obstacle("en") or obstacle("zh"):
        lacking(reason)
    few = ["--notebook", "09", "-p", "seeds", "1", "-p", "systems", "base,base+synt"]
    done = reproduce(tmp_path, "--corpus", ace_release.path, *few)
    assert done.returncode == 0, done.stderr
    assert {row["language"] for row in scores(tmp_path / "results")} == {"en", "zh"}
    assert re.search("Not run: Arabic in .*--trees", (tmp_path / "results" / "report.html").read_text("utf-8"))


def test_a_users_corpus_with_changed_settings(sample, tmp_path):
    """In a language without a profile, and without entity types or dates."""
    for name, documents in {"train": sample.train, "dev": sample.devtest[:1], "test": sample.test}.items():
        write(tmp_path / "=my <b>corpus" / name / "all.conll", documents, response=True)
    options = ["--corpus", "=my <b>corpus", "--language", "xx", "--out", "out", "-p", "beam", "3"]
    done = reproduce(tmp_path, *options, "-p", "systems", "base,string-match")
    assert done.returncode == 0, done.stderr
    found = {(row["split"], row["system"]) for row in scores(tmp_path / "out")}
    assert found == {("devtest", "base"), ("devtest", "string-match")}
    assert json.loads((tmp_path / "out" / "run.json").read_bytes())["settings"]["beam"] == 3
    assert set(assert_gains_are_those_of_the_report_and_the_scores(tmp_path / "out").splits) == {"devtest", "quarters"}
    text = readable_report(tmp_path / "out")
    assert re.search(r"What we found .* xx \(my-b-corpus\) gets no verdict on syntax", text)  # no pronoun is known
    assert text.count("no corpus in this run") == 17 and "This is not the reproduction" not in text


def test_a_users_corpus_with_pronouns_has_its_gain_in_the_headline(sample, tmp_path):
    for name, documents in {"train": sample.train, "dev": sample.devtest}.items():
        write(tmp_path / "stories" / name / "all.conll", documents, response=True)
    done = reproduce(tmp_path, "--corpus", "stories", "--language", "en", "-p", "systems", "base", *OVERVIEW)
    assert done.returncode == 0, done.stderr
    gains = assert_gains_are_those_of_the_report_and_the_scores(tmp_path / "results")
    (gain,) = gains.query("splits == 'quarters' and over == 'base' and mention_type == 'ALL'").gain
    gain = re.escape(f"{gain:+z.2f} [")
    assert re.search(
        rf"What we found .* In English \(stories\), [a-z ]+: {gain}", readable_report(tmp_path / "results")
    )
    said = ["Training mentions by type", "F on the devtest", f"base\\+synt [\\d.]+, gain {gain}"]
    assert re.search("(?s)" + ".*".join(said), done.stderr)
    assert "Done 1 of" not in done.stderr  # the tests set COREFKIT_QUIET


def test_tags_that_are_not_understood_give_a_warning_and_no_verdict(tmp_path):
    options = ["-p", "systems", "base", *OVERVIEW, "--notebook", "01"]
    done = reproduce(tmp_path, "--corpus", write_german(tmp_path / "stts"), "--language", "gsw", *options)
    assert done.returncode == 0, done.stderr
    before_fitting = done.stderr.partition("fitting the systems")[0]
    assert "NOM 100.0%" in before_fitting and "gets no verdict" in before_fitting
    assert re.search(r"(?m)^gsw \(stts\), .*: base [\d.]+, base\+synt [\d.]+, no verdict$", done.stderr)
    text = readable_report(tmp_path / "results")
    assert text.index("gets no verdict") < text.index("What we found") < text.index("What was recognised")
    assert not re.search("syntax (helps|shows no gain|does harm)", text)
    assert_gains_are_those_of_the_report_and_the_scores(tmp_path / "results")


def test_a_corpus_that_cannot_be_had_is_not_run_and_the_rest_is_reported(real_corpus, tmp_path):
    real_corpus("korkor")
    assert main(["data", "korkor", "--mirror", str(tmp_path / "mirror")]) == 0
    options = ["-p", "systems", "base", *OVERVIEW, "--notebook", "07"]
    done = reproduce(tmp_path, *options, COREFKIT_MIRROR=str(tmp_path / "mirror"))
    assert done.returncode == 0, done.stderr
    text = readable_report(tmp_path / "results")
    assert [text.count(f"Not run: {name}.") for name in NAMES] == ["korkor" not in name for name in NAMES]
    assert "In Hungarian (news and Wikipedia), " in text and "Do dropped pronouns add to the gain" in text
    assert "mean gain" not in text and text.count("no corpus in this run") == 17
    assert set(assert_gains_are_those_of_the_report_and_the_scores(tmp_path / "results").language) == {"hu"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-p", "baem", "3"], "did you mean beam?"),
        (["-p", "beam", "wide"], "whole number"),
        (["-p", "seeds", "0"], "whole number from 1"),
        (["-p", "systems", "+synt"], "one or more of"),
        (["--corpus", "gum"], "gum"),
        (["--corpus", "gmu"], "did you mean gum?"),
        (["--notebook", "00"], "00_overview, 00_primer"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(arguments, message, tmp_path):
    done = reproduce(tmp_path, *arguments)
    assert done.returncode == 1
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "results").exists()


@pytest.fixture
def run_one_cell(monkeypatch, tmp_path):
    def run(code, *options):
        cells = [nbformat.v4.new_markdown_cell("# Trial"), *map(nbformat.v4.new_code_cell, ["x = 1", code])]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": runner.STORED_KERNEL})
        runner.write(tmp_path / "07_trial.ipynb", notebook)
        monkeypatch.setattr(runner, "notebooks", lambda: [tmp_path / "07_trial.ipynb"])
        arguments = ["--corpus", "sample", "--language", "zh", "--jobs", "1", "--out", str(tmp_path / "out")]
        return main(["reproduce", *arguments, "-p", "seeds", "1", "-p", "systems", *(options or ["base"])])

    return run


@pytest.mark.parametrize("code", ["1 / 0", "import sys; sys.exit(0)", "import os; os._exit(1)"])
def test_a_failure_names_the_notebook_and_the_cell(code, run_one_cell, tmp_path, capsys):
    with results_folder(tmp_path / "out", []) as folder:
        (folder.staging / "scores.csv").write_text("earlier", encoding="utf-8")
        folder.publish(RUN)
    assert run_one_cell(code) == 1
    assert f"07_trial.ipynb, cell 3 (`{code}`)" in capsys.readouterr().err
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"failed.ipynb", "run.json", "scores.csv"}
    assert (tmp_path / "out" / "scores.csv").read_text(encoding="utf-8") == "earlier"


def test_one_failure_ends_the_other_kernels(tmp_path):
    write_notebook(tmp_path / "a.ipynb", "import os, time\nos.mkdir('began')\ntime.sleep(90)\nos.mkdir('went on')")
    wait = "for _ in range(300):\n    if not os.path.exists('began'): time.sleep(0.1)"
    write_notebook(tmp_path / "b.ipynb", f"import os, time\n{wait}\n1 / 0")
    few = ["--corpus", "sample", "--language", "zh", "-p", "seeds", "1", "-p", "systems", "base", "--jobs", "2"]
    done = reproduce(tmp_path, *few, "--notebook", "a.ipynb", "--notebook", "b.ipynb")
    assert "ZeroDivisionError" in done.stderr and "Kernel died" not in done.stderr
    assert (tmp_path / "began").exists() and not (tmp_path / "went on").exists()


def test_a_rerun_replaces_its_own_files_and_no_others(run_one_cell, tmp_path):
    assert run_one_cell("x", "base", "--notebook", "none") == 0
    (tmp_path / "out" / "notes.txt").write_text("mine", encoding="utf-8")
    assert run_one_cell("x", "singletons", "--notebook", "none") == 0
    assert {path.stem for path in (tmp_path / "out").rglob("*.conll")} == {"key", "singletons"}
    assert (tmp_path / "out" / "notes.txt").exists()


def test_runs_of_some_notebooks_share_a_folder(tmp_path, capsys):
    def run(*options):
        arguments = ["--corpus", "sample", "--language", "zh", "-p", "systems", "base", "-p", "seeds", "1"]
        assert main(["reproduce", *arguments, "--out", str(out), *map(str, options)]) == 0
        page = (out / "report.html").read_text(encoding="utf-8")
        assert all((out / unquote(link)).is_file() for link in re.findall('href="([^"#]+)"', page))
        return page, json.loads((out / "run.json").read_bytes())

    out, own = tmp_path / "out", tmp_path / "my <b> #1.ipynb"
    say = "from corefkit.display import say; say(f'{corpus} with a beam of {beam}')"
    plot = "import matplotlib.pyplot as plt; plt.plot([1]); plt.show()"
    tagged = {"corpus = None\nbeam = 20": ["parameters"], say: ["report"], plot: ["report", "figure:start-penalty"]}
    cells = [nbformat.v4.new_code_cell(code, metadata={"tags": tags}) for code, tags in tagged.items()]
    runner.write(own, nbformat.v4.new_notebook(cells=cells))  # with neither a title nor a kernel

    page, record = run("--notebook", own, "-p", "beam", "3")
    assert "sample with a beam of 3" in page and "as asked: my &lt;b&gt; #1.ipynb" in page
    assert list(record["seconds"]["notebooks"]) == [own.name]
    made = {
        path: path.read_bytes() for path in [*out.glob("notebooks/*"), out / f"figures/{own.stem}/start-penalty.pdf"]
    }

    page, record = run("--notebook", "none", "-p", "beam", "3")
    assert "as asked: none" in page and "sample with a beam of 3" in page and "from an earlier run" in page
    (f,) = pd.read_csv(out / "held_out.csv").query("system == 'base+synt' and mention_type == 'ALL'").f
    assert f"<td>{f:.2f}</td>" in page
    assert record["seconds"]["notebooks"] == {}

    page, record = run("--notebook", "none")
    assert "with a beam of" not in page and "no part of this report" in page
    assert record["notebooks"][own.name] != record["stamp"]
    assert made == {path: path.read_bytes() for path in made}


SMALL = ["reproduce", "--corpus", "sample", "--language", "zh", "-p", "systems", "base"]


def test_notebooks_as_users_write_them(tmp_path):
    cells = {
        "magic": [("%matplotlib inline\nseed = 0", ["parameters"]), ("print('seed is', seed)", ["report"])],
        "printed": [("print('My <gain> is', 6 * 7)", ["report"]), ("6 * 9", ["report"])],
        "untagged": [("seed = 0", [])],
    }
    options = ["-p", "seed", "4"]
    for name, codes in cells.items():
        made = [nbformat.v4.new_code_cell(code, metadata={"tags": tags}) for code, tags in codes]
        runner.write(tmp_path / f"{name}.ipynb", nbformat.v4.new_notebook(cells=made))
        options += ["--notebook", f"{name}.ipynb"]
    done = reproduce(tmp_path, *SMALL[1:], *options)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "results" / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"<pre>(.*?)\s*</pre>", page) == ["seed is 4", "My &lt;gain&gt; is 42", "54"]
    assert "untagged.ipynb has no cell tagged `parameters`" in done.stderr
    assert "untagged.ipynb has no cell tagged <code>parameters</code>" in page
    assert "magic.ipynb" not in done.stderr and "unknown parameter" not in done.stderr


def test_a_run_with_the_default_settings_says_whether_it_matches(tmp_path, monkeypatch, capsys):
    def run(out, *options):
        assert main([*SMALL, "--notebook", "none", "--out", str(tmp_path / out), *options]) == 0
        return capsys.readouterr().out.splitlines()[-1], (tmp_path / out / "report.html").read_text(encoding="utf-8")

    run("published")
    settings = json.loads((tmp_path / "published" / "run.json").read_bytes())["settings"]
    assert (settings["beam"], settings["log_alpha"], settings["blind_test"]) == (20, "tuned", True)
    monkeypatch.setattr(verify, "PUBLISHED", tmp_path / "published")
    assert all("A match with the published figures" in text for text in run("again"))
    assert not any("published figures" in text for text in run("other", "-p", "beam", "3"))
    table = pd.read_csv(tmp_path / "published" / "scores.csv")
    table.assign(f=table.f - 1).to_csv(tmp_path / "published" / "scores.csv", index=False)
    assert all("No match with the published figures" in text for text in run("again"))


def test_it_runs_on_a_dask_cluster(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    own = write_notebook(tmp_path / "own.ipynb", "import os; os.getppid()")
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with distributed.Client(**local) as client, joblib.parallel_config(backend="dask"):
        assert main([*SMALL, "--notebook", str(own), "--out", str(tmp_path / "dask")]) == 0
        workers = client.run(os.getpid).values()
    (output,) = runner.read(tmp_path / "dask" / "notebooks" / own.name).cells[-1].outputs
    assert int(output.data["text/plain"]) in workers
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "another cache"))
    assert main([*SMALL, "--notebook", "none", "--out", str(tmp_path / "here")]) == 0
    for name in ("scores.csv", "held_out.csv", "gains.csv"):
        assert (tmp_path / "dask" / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


def test_notebook_12_takes_a_users_corpus_apart_and_checks_it_on_a_second(sample, tmp_path):
    for name, documents in {"mine": sample.train[:8], "other": sample.train[8:] + sample.devtest}.items():
        write(tmp_path / name / "all.conll", documents, response=True)  # without genres or entity types
    quick = ["-p", "systems", "base", "-p", "seeds", "1", "-p", "log_alpha", "-0.8", "--jobs", "1"]
    done = reproduce(tmp_path, "--corpus", "mine", "--corpus", "other", "--language", "en", "--notebook", "12", *quick)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "results" / "report.html").read_text(encoding="utf-8")
    assert "Check: in English (other)" in page and "Not tested: this run scores no blind test" in page
    assert "only persons" not in page
    assert len(list(tmp_path.glob("results/figures/*.pdf"))) == page.count("<img") == 2


def test_notebooks_are_copied_but_never_over_a_students_work(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in runner.notebooks()]
    (tmp_path / "02_metrics.ipynb").write_text("my answers", encoding="utf-8")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / "02_metrics.ipynb").read_text(encoding="utf-8") == "my answers"
    assert "is kept" in capsys.readouterr().err
