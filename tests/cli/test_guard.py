"""No command loses a file by writing its output."""

import json
import os
import stat
from pathlib import Path

import pytest

from corefkit import CorefkitError, corpora, make_system, write
from corefkit.cli import main
from corefkit.languages import profiles
from corefkit.support.files import replacing, write_atomically
from tests.batch.runs import RUN

GOLD = "#begin document (d); part 000\nd 0 0 Ann (1)\nd 0 1 herself (1)\n#end document\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """Inputs, under several names. A command that began its work would fail to load a corpus."""
    monkeypatch.chdir(tmp_path)
    for name in ("in/gold.conll", "in/gold.html", "trees/d.conllu", "key.conll", "old.conll", "old.html", "model.html"):
        write_atomically(Path(name), GOLD)
    Path("in/story.txt").write_text("Ann left. She came back.", encoding="utf-8")
    Path("link.html").symlink_to("in/story.txt")
    Path("linked").symlink_to("in")
    os.link("in/gold.conll", "hard.conll")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(corpora, "fingerprint", object())
    monkeypatch.setattr(corpora, "load_corpus", object())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(line, capsys):
    before = contents()
    assert main(line.split()) == 1
    assert contents() == before
    return capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "resolve best in --out in/gold.conll",
        "resolve best in --out in/gold.html",
        "resolve best in --out linked/gold.conll",
        "resolve best linked --out new/../in/gold.conll",
        "resolve best in --out hard.conll",
        "resolve best in/gold.html --out in/gold.html",
        "resolve best in/story.txt --out link.html",
        "resolve model.html key.conll --out model.html",
        "resolve best key.conll --trees trees --out trees/d.conllu",
        "convert in --out hard.conll",
        "convert key.conll --trees trees --out trees/d.conllu",
        "analyse in key.conll --out in/gold.html",
        "analyse key.conll in --out link.html",
        "analyse key.conll old.html --out old.html",
        "train in --system base --out in/gold.conll",
        "train ~/in --system base --out hard.conll",
        "train sample --system base --trees trees --out trees/d.conllu",
        "train sample --system encoder --encoder in --out in/story.txt",
    ],
)
def test_no_output_replaces_an_input(line, capsys):
    assert "is among the inputs" in refusal(line, capsys)


@pytest.mark.parametrize(
    "given", ["--corpus in/gold.conll", "-p corpus in/gold.conll", "--corpus key.conll --test hard.conll"]
)
def test_reproduce_does_not_replace_a_result_that_it_reads(given, capsys):
    Path("in/run.json").write_text(json.dumps({**RUN, "files": ["gold.conll"]}), encoding="utf-8")
    assert "is among the inputs" in refusal(f"reproduce {given} --language en --out in", capsys)


@pytest.mark.parametrize(
    "command", ["resolve best key.conll", "convert key.conll", "analyse key.conll in", "train sample --system base"]
)
def test_what_cannot_be_written_is_refused_before_the_work(command, capsys):
    old = Path("old.html" if command.startswith("analyse") else "old.conll")
    old.chmod(0o444)
    assert "is read-only" in refusal(f"{command} --out {old}", capsys)
    assert "key.conll is not a folder" in refusal(f"{command} --out key.conll/{old}", capsys)
    old.unlink()
    os.mkfifo(old)
    assert "not an ordinary file" in refusal(f"{command} --out {old}", capsys)
    old.unlink()
    old.mkdir()
    assert "is a folder" in refusal(f"{command} --out {old}", capsys)


def test_a_mirror_is_checked_before_fetching(capsys):
    assert "key.conll is not a folder" in refusal("data gum --mirror key.conll", capsys)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("convert empty.jsonl --out old.conll", ""),
        ("convert empty.conll --out old.conll", "#begin document (d)\n#end document\n"),
        ("resolve best empty.conll --out old.conll", "\n"),
        ("resolve best empty.conll --out old.html", ""),
        ("resolve best empty.txt --out old.conll", " \n"),
    ],
)
def test_an_empty_input_empties_nothing(line, text, capsys):
    Path(line.split()[-3]).write_text(text, encoding="utf-8")
    assert "is empty, so old." in refusal(line, capsys)


def test_a_page_beside_its_inputs_is_renewed(capsys):
    Path("in/gold.html").unlink()
    assert main(["analyse", "in", "key.conll", "--out", "in/page.html"]) == 0
    assert main(["analyse", "in", "old.conll", "--out", "in/page.html"]) == 0
    assert "old.conll" in Path("in/page.html").read_text(encoding="utf-8")
    assert "is among the inputs" in refusal("analyse in in/page.html --out in/page.html", capsys)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode_and_its_links(mode):
    Path("old.conll").chmod(mode)
    Path("in/link.conll").symlink_to("../old.conll")
    with replacing(Path("in/link.conll")) as temporary:
        assert stat.S_IMODE(temporary.stat().st_mode) == mode
        temporary.write_text("new", encoding="utf-8")
    assert Path("in/link.conll").is_symlink()
    assert Path("old.conll").read_text(encoding="utf-8") == "new"
    assert stat.S_IMODE(Path("old.conll").stat().st_mode) == mode


def test_a_link_to_nothing_is_written_through_and_a_loop_is_refused():
    Path("ahead").symlink_to("later/file")
    write_atomically(Path("ahead"), "new")
    assert Path("later/file").read_text(encoding="utf-8") == "new"
    Path("loop").symlink_to("loop")
    with pytest.raises(CorefkitError, match="not an ordinary file"):
        write_atomically(Path("loop"), "new")


def test_python_respects_a_read_only_file(sample):
    Path("old.conll").chmod(0o444)
    with pytest.raises(CorefkitError, match="read-only"):
        write("old.conll", sample.devtest)
    with pytest.raises(CorefkitError, match="read-only"):
        make_system("singletons").fit(sample.train).save("old.conll")
    assert Path("old.conll").read_text(encoding="utf-8") == GOLD


@pytest.mark.parametrize("command", ["train", "reproduce"])
def test_the_help_names_every_profile(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"their own: {', '.join(sorted(profiles()))}" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("text", ["#begin document (d)\n", '{"doc_key": "d"}'])
def test_a_model_replaces_only_a_model(text, tmp_path, capsys, sample):
    gold, model = tmp_path / "gold.conll", make_system("singletons").fit(sample.train)
    gold.write_text(text, encoding="utf-8")
    assert main(["train", "no-such-corpus", "--system", "base", "--out", str(gold)]) == 1
    assert "gold.conll: is no corefkit model and would be lost" in capsys.readouterr().err
    with pytest.raises(CorefkitError, match="is no corefkit model"):
        model.save(gold)
    assert gold.read_text("utf-8") == text
    (tmp_path / "model.json").touch()
    model.save(tmp_path / "model.json")
    model.save(tmp_path / "model.json")
