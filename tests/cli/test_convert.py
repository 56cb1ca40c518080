import json
import re

import pytest

from corefkit import CorefkitError, formats, load_corpus
from corefkit.cli import main

RECORD = {"doc_key": "d", "sentences": [["It", "rains"]], "clusters": [[[0, 0]]], "entity_types": [["weather"]]}


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps(RECORD), encoding="utf-8")
    return str(tmp_path / "in.jsonl")


def test_convert_says_what_the_target_cannot_hold(source, tmp_path, capsys):
    assert main(["convert", source, "--out", str(tmp_path / "out.conllu")]) == 0
    assert not capsys.readouterr().err
    assert main(["convert", source, "--out", str(tmp_path / "new folder" / "out.conll")]) == 0
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.endswith("left out: entity types")


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("a.conllu", "1 Go _ _ _ _ _ _ _ _\n1.1 you _ _ _ _ _ _ _ Entity=(e1)\n", "mentions that are empty nodes: 1"),
        ("a.jsonl", json.dumps(RECORD | {"predicted_clusters": [[[1, 1]]]}), "mentions in predicted_clusters: 1"),
    ],
)
def test_losing_a_mention_needs_lossy(name, text, lost, tmp_path, capsys):
    source, out = tmp_path / name, tmp_path / "out.conll"
    source.write_text(text, encoding="utf-8")
    assert main(["convert", str(source), "--out", str(out)]) == 1 and not out.exists()
    assert f"{lost}; write to {source.suffix}, which holds them all, or give --lossy" in capsys.readouterr().err
    assert main(["convert", str(source), "--out", str(out), "--lossy"]) == 0 and out.exists()
    assert f"cannot hold {lost}" in capsys.readouterr().err


def test_side_trees_go_into_the_parse_column(source, tmp_path):
    (tmp_path / "d.ptb").write_text("(ROOT (S (NP-SBJ (PRP It)) (VP (VBZ rains))))", encoding="utf-8")
    assert main(["convert", source, "--trees", str(tmp_path), "--out", str(tmp_path / "out.conll")]) == 0
    (annotated,) = formats.read(tmp_path / "out.conll")
    assert annotated.document.sentences[0].tree.labels == ("ROOT", "S", "NP", "PRP", "VP", "VBZ")


def test_trees_of_another_text_name_the_sentence_and_leave_no_output(source, tmp_path, capsys):
    (tmp_path / "d.ptb").write_text("(ROOT (S (NP (PRP It)) (VP (VBZ snows))))", encoding="utf-8")
    assert main(["convert", source, "--trees", str(tmp_path), "--out", str(tmp_path / "out.conll")]) == 1
    assert "sentence 1" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["d.ptb", "in.jsonl"]


def test_the_target_is_checked_before_anything_is_read(tmp_path, capsys):
    assert main(["convert", str(tmp_path / "missing"), "--out", str(tmp_path / "out.xml")]) == 1
    assert "out.xml: the extension picks the format" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.conll", "#begin document (d)\nd 0 0 It (1) -\n#end document", "column 5 has brackets"),
        ("a.conll", "#begin document (d)\nd 0 0 It -\n#end document", "the last column, which is empty"),
        ("a.conllu", "1 It _ _ _ _ _ _ _ ClusterId=c1", "this file has ClusterId="),
        ("a.conllu", "1 It _ _ _ _ _ _ _ _", "Entity= fields in column 10, and it has none"),
        ("a.jsonl", json.dumps(RECORD | {"clusters": [], "entity_types": [], "chains": []}), "chains is not read"),
        (
            "a.jsonl",
            '{"doc_key": "d", "sentences": [["It"]], "predicted_clusters": [[[0, 0]]]}',
            "in predicted_clusters",
        ),
        ("a.conll", "", "it holds no document"),
    ],
)
def test_finding_no_mentions_is_said_with_the_likely_cause(name, text, cause, tmp_path, capsys):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert main(["convert", str(tmp_path / name), "--out", str(tmp_path / "out.jsonl")]) == 0
    warning = capsys.readouterr().err.splitlines()[0]
    assert f"found no mentions in {tmp_path / name}" in warning and cause in warning


def test_every_broken_file_of_a_folder_is_named(source, tmp_path, capsys):
    (tmp_path / "a.conll").write_text("#begin document (d)\n", encoding="utf-8")
    (tmp_path / "z.jsonl").write_bytes(b"\n\xff")
    assert main(["convert", str(tmp_path), "--out", str(tmp_path / "out.conllu")]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "a.conll:1: " in first and "z.jsonl:2: " in second and not (tmp_path / "out.conllu").exists()
    with pytest.raises(CorefkitError, match="a.conll:1: .*\n.*z.jsonl:2: "):
        load_corpus(tmp_path, language="en")


def test_e2e_names_on_request_and_back_again(tmp_path):
    titles = ["(story); part 000", "(story); part 001", "(tale_1); part 000"]
    text = "".join(f"#begin document {title}\nd 0 0 It (1)\n#end document\n" for title in titles)
    (tmp_path / "a.conll").write_text(text, encoding="utf-8")

    def names(source, target, *options):
        assert main(["convert", str(tmp_path / source), "--out", str(tmp_path / target), *options]) == 0
        return [annotated.document.name for annotated in formats.read(tmp_path / target)]

    assert names("a.conll", "plain.jsonl") == ["story", "story_1", "tale_1"]
    for source, target in [("a.conll", "b.jsonl"), ("plain.jsonl", "c.jsonl"), ("b.jsonl", "d.conllu")]:
        assert names(source, target, "--e2e-names") == ["story_0", "story_1", "tale_1_0"]
    formats.write(tmp_path / "e.conll", formats.read(tmp_path / "b.jsonl"), e2e_names=True)
    assert re.findall("#begin document (.*)", (tmp_path / "e.conll").read_text("utf-8")) == titles
