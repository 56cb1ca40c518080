import json
import os
from pathlib import Path

import pytest

from corefkit import formats
from corefkit.cli import main

RECORD = {"doc_key": "d", "sentences": [["Ann", "fed", "her"]], "clusters": [[[0, 0], [2, 2]]]}
UNSORTED = [[[1, 1]], [[2, 2], [0, 0]]]
PREDICTED = json.dumps(RECORD | {"predicted_clusters": [[[0, 0], [1, 1]], [[1, 1]]]})
TREE = "(TOP (S (NP (NNP Ann)) (VP (VBD fed) (NP (PRP her)))))"
BITS = ("(TOP(S(NP*)", "(VP*", "(NP*))))")


def jsonl(**keys):
    return json.dumps(RECORD | keys)


def conll(bits="---", last=("(7)", "-", "(7)"), speaker="-", above=""):
    words = enumerate(zip(("Ann NNP", "fed VBD", "her PRP"), bits, last, strict=True))
    rows = "".join(f"d 0 {i} {word} {bit} - - - {speaker} * {entity}\n" for i, (word, bit, entity) in words)
    return f"#begin document (d); part 000\n{above}{rows}\n#end document\n"


def conllu(first="(e7-person-1)", top="# newdoc id = d\n# note = checked\n"):
    return f"{top}1\tAnn\t_\t_\t_\t_\t0\troot\t_\tEntity={first}\n2\ther\t_\t_\t_\t_\t1\tdep\t_\tEntity=(e7-person-1)\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("trees").mkdir()
    Path("trees/d.ptb").write_text(TREE, encoding="utf-8")


def convert(name, text):
    """A name that ends in + is converted with --trees."""
    path = Path(name.rstrip("+"))
    path.write_bytes(text.encode())
    return path, main(["convert", str(path), "--out", str(path), *(["--trees", "trees"] if "+" in name else [])])


@pytest.mark.parametrize(
    ("name", "text", "line", "lost"),
    [
        ("a.jsonl", jsonl(doc_key="c") + "\n" + PREDICTED, 2, "predicted_clusters"),
        ("a.jsonl", jsonl(clusters=[[[0, 0], [2, 2]], [[0, 0]]]), 1, "clusters"),
        ("a.jsonl", jsonl(clusters=[[[0, 0], [0, 0]]]), 1, "clusters"),
        ("a.jsonl", jsonl(speakers=[["Bo", "Bo", "Cy"]]), 1, "speakers"),
        ("a.jsonl", jsonl(character_offsets=[[[0, 3], [8, 11]]]), 1, "character_offsets"),
        ("a.jsonl", jsonl(sentences=[[], ["Ann", "fed", "her"]]), 1, "sentences"),
        ("a.jsonl", jsonl(clusters=UNSORTED, labels=["act", "Ann"]), 1, "labels"),
        ("a.jsonl", jsonl(note="one")[:-1] + ', "note": "two"}', 1, "note"),
        ("a.jsonl", jsonl()[:-1] + ', "p": 0.12345678901234567890123}', 1, "p"),
        ("a.conll", "#begin document (d)\nd\t1\tNew York\t(0)\n#end document\n", 2, "New York"),
        ("a.conll", conll(above="# checked by Bo\n"), 2, "# checked by Bo"),
        ("a.conll", conll() + "# document\n", 7, "# document"),
        ("a.conll", conll(last=("(7)|(8)", "(8)", "(7)")), 2, "(8)"),
        ("a.conll+", conll(("(TOP(S(NP*", "*)", "(NP*)))")), 2, "(TOP(S(NP*"),
        ("a.conll+", conll(("(TOP(S(NP*)", "*", "(NP*)))")), 3, "*"),
        ("a.conll+", conll(speaker="Bo Li"), 2, "Bo"),
        ("a.conllu", conllu("(e7-person-1)(e8-place-1)"), 3, "Entity=(e7-person-1)(e8-place-1)"),
        ("a.conllu", "# nothing but a note\n", 1, "# nothing but a note"),
    ],
)
def test_what_would_be_lost_is_named_and_the_file_is_left_alone(name, text, line, lost, capsys):
    path, status = convert(name, text)
    assert f"error: {path}:{line}: converting in place would lose or change {lost!r};" in capsys.readouterr().err
    assert status == 1 and path.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", jsonl(genre={"of": ["news", 1.5, None]}, ner=[])),
        ("a.jsonl", json.dumps([RECORD], indent=2)),
        ("a.jsonl", jsonl(predicted_clusters=UNSORTED)),
        ("a.jsonl", jsonl(doc_key=7, speakers=["Bo"], clusters=[[["0", 0.0]]], heads=None)),
        ("a.jsonl", jsonl(clusters=UNSORTED, entity_types=[["act"], ["", "person"]], genre="news")),
        ("a.conll", "\ufeff" + conll(speaker="Bo Li").replace("\n", "\r\n").replace("#begin", "# Begin")),
        ("a.conll", conll(last=("(7)(3", "_", "3)|(7)"))),
        ("a.conllu", conllu()),
        ("a.conllu", conllu(top="# newdoc\n")),
    ],
)
def test_a_lossless_conversion_in_place_works(name, text):
    Path(name).write_bytes(text.encode())
    before = formats.read(name)
    path, status = convert(name, text)
    assert status == 0 and path.read_bytes() != text.encode() and formats.read(path) == before


def test_another_tools_layout_is_not_replaced_by_ours(capsys):
    text = '{"doc_key": "d", "tokens": ["Ann"], "clusters": [[[0, 0]]]}'
    path, status = convert("a.jsonl", text)
    assert status == 1 and path.read_text("utf-8") == text and "change this file's layout" in capsys.readouterr().err


@pytest.mark.parametrize("text", [conll(), conll("***"), conll(BITS)])
def test_trees_can_be_added_in_place(text):
    path, status = convert("a.conll+", text)
    assert status == 0 and path.read_text("utf-8").split() == conll(BITS).split()


@pytest.mark.parametrize("name", ["a.conll", "a.conll+"])
def test_function_tags_survive_in_place(name):
    text = conll(("(TOP(S(NP-SBJ*)", *BITS[1:]))
    path, status = convert(name, text)
    assert status == 0 and path.read_text("utf-8").split() == text.split()


@pytest.mark.parametrize(
    ("source", "out"),
    [
        ("in/a.jsonl", "trees/../in/a.jsonl"),
        ("in/a.jsonl", "new/../in/a.jsonl"),
        ("in/a.jsonl", "links/soft.jsonl"),
        ("in/a.jsonl", "hard.jsonl"),
        ("in/a.jsonl", "soft.conll"),
        ("links/soft.jsonl", "in/a.jsonl"),
        ("in", "in/a.jsonl"),
        ("in", "new/../in/a.jsonl"),
        ("in", "hard.jsonl"),
        ("links", "in/a.jsonl"),
    ],
)
def test_the_input_is_known_by_any_name(source, out, capsys):
    for name in ("in", "links"):
        Path(name).mkdir()
    Path("in/a.jsonl").write_text(PREDICTED, encoding="utf-8")
    os.link("in/a.jsonl", "hard.jsonl")
    for name in ("links/soft.jsonl", "soft.conll"):
        Path(name).symlink_to(Path("in/a.jsonl").absolute())
    assert main(["convert", source, "--out", out]) == 1
    assert "--out" in capsys.readouterr().err
    assert Path(out).resolve().read_text("utf-8") == PREDICTED
