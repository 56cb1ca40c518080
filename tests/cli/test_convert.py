import json

import pytest

from corefkit import formats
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
