import json
import os
from pathlib import Path

import pytest

from corefkit.cli import main

RECORD = {"doc_key": "d", "sentences": [["Ann", "fed", "her"]], "clusters": [[[0, 0], [2, 2]]]}
PREDICTED = json.dumps(RECORD | {"predicted_clusters": [[[0, 0], [1, 1]], [[1, 1]]]})
TREE = "(TOP (S (NP (NNP Ann)) (VP (VBD fed) (NP (PRP her)))))"
BITS = ("(TOP(S(NP*)", "(VP*", "(NP*))))")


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


def test_the_original_is_kept_and_never_replaced(capsys):
    text = conll(above="# checked by Bo\n")
    path, status = convert("a.conll", text)
    assert status == 0 and "Bo" not in path.read_text("utf-8")
    assert main(["convert", ".", "--out", "all.jsonl"]) == 0  # which passes over the original
    assert convert("a.conll", conll())[1] == 1 and "a.conll.orig: holds an earlier original" in capsys.readouterr().err
    assert (path.read_text("utf-8"), Path("a.conll.orig").read_text("utf-8")) == (conll(), text)


def test_a_refused_conversion_leaves_no_copy():
    text = conllu("(e7[1/2]-person-1)").replace("(e7-person-1)", "(e7[2/2]-person-1)")
    Path("a.conllu").write_text(text, encoding="utf-8")
    Path("link.conll").symlink_to("a.conllu")
    assert main(["convert", "a.conllu", "--out", "link.conll"]) == 1
    assert Path("a.conllu").read_text("utf-8") == text and not [*Path().glob("*.orig")]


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
    if main(["convert", source, "--out", out, "--lossy"]):
        assert "--out" in capsys.readouterr().err and Path(out).resolve().read_text("utf-8") == PREDICTED
    else:
        assert Path(f"{Path(out).resolve()}.orig").read_text("utf-8") == PREDICTED
