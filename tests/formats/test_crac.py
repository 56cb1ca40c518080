"""Pairing mentions as the CRAC scorer does: its own cases, a slow obvious assignment, and files without heads."""

import csv
import json
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import compare, read
from corefkit.cli import main
from corefkit.scoring import crac
from corefkit.support.errors import CorefkitWarning, held_warnings


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
def test_every_result_of_the_crac_scorer(crac_cases, capsys):
    with open(crac_cases / "expected.tsv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 324
    for row in rows:
        key, response, drop = crac_cases / row["key"], crac_cases / row["response"], row["singletons"] == "dropped"
        assert (
            main(["score", str(key), str(response), "--json", "--match", row["match"], *["--drop-singletons"] * drop])
            == 0
        )
        found = json.loads(capsys.readouterr().out)
        for metric, side in (name.split("_") for name in row if "_" in name):
            assert found[metric][side] == pytest.approx(float(row[f"{metric}_{side}"]), abs=1e-6), row
        in_python = compare(read(key), {"r": read(response)}, row["match"], drop).table("conll").ALL["r"]
        assert in_python == pytest.approx(100 * found["conll"]["f1"])


@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.fractions(0, 1, max_denominator=4)))
def test_the_assignment_is_the_first_of_the_best_ones(worth):
    every = {frozenset(pair for pair in enumerate(order) if worth.get(pair)) for order in permutations(range(4))}
    most = max(sum(map(worth.get, pairs)) for pairs in every)
    best = [sorted(pairs) for pairs in every if sum(map(worth.get, pairs)) == most]
    doubts = Counter()
    assert crac.assign(worth, doubts) == {r: k for k, r in min(best)}
    assert bool(doubts) == (len(best) > 1)


def test_many_ties_need_little_memory():
    worth = {(k, r): Fraction(1) for k in range(150) for r in range(150)}
    tracemalloc.start()
    pairs = crac.assign(worth)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert pairs == {k: k for k in range(150)} and peak < 20e6  # a bit for each pair would take 70 MB


def test_ties_go_to_the_earlier_mention():
    assert crac.assign({(0, 1): Fraction(1, 2), (0, 0): Fraction(1, 2)}) == {0: 0}
    assert crac.assign({(1, 0): Fraction(1, 3), (0, 0): Fraction(1, 3)}) == {0: 0}


ROWS = ["1 The 3 det", "2 old 3 amod", "3 cat 4 nsubj", "4 licked 0 root", "5 itself 4 obj"]


def conllu(path, marks, fields="eid-etype-head-other", rows=ROWS):
    lines = ["# newdoc id = d", f"# global.Entity = {fields}"]
    for id, word, head, relation in map(str.split, rows):
        arc = ["_", "_", f"{head}:{relation}"] if "." in id else [head, relation, "_"]
        lines.append("\t".join([id, word, *"____", *arc, f"Entity={marks[id]}" if id in marks else "_"]))
    path.write_text("\n".join(lines) + "\n\n", encoding="utf-8")
    return path


def muc(key, response, match):
    return compare(read(key), {"r": read(response)}, match).table("muc").ALL["r"]


def test_a_response_of_heads_and_the_hint(tmp_path, capsys):
    key = conllu(tmp_path / "k.conllu", {"1": "(e1--3", "3": "e1)", "5": "(e1--1)"})
    response = conllu(tmp_path / "r.conllu", {"3": "(e1--1)", "5": "(e1--1)"})
    assert [muc(key, response, match) for match in (None, "exact", "partial", "head")] == [0, 0, 100, 100]
    for options, hinted in [([], True), (["--match", "head"], False)]:
        assert main(["score", str(key), str(response), *options]) == 0
        said = capsys.readouterr()
        assert ("--match head --drop-singletons" in said.err) == hinted and "--match" not in said.out


def test_the_head_field_wins_over_the_minspan(tmp_path):
    key = conllu(tmp_path / "k.conllu", {"1": "(e1--2-3", "3": "e1)", "5": "(e1--1-1)"}, "eid-etype-head-minspan")
    by_word = [muc(key, conllu(tmp_path / "r.conllu", {word: "(e1--1)", "5": "(e1--1)"}), "head") for word in "23"]
    assert by_word == [100, 0]


def test_a_format_without_heads_takes_them_from_the_key(tmp_path):
    key, response = conllu(tmp_path / "k.conllu", {"1": "(e1--3", "3": "e1)", "5": "(e1--1)"}), tmp_path / "r.jsonl"
    for span, expected in [([0, 2], 100), ([1, 2], 100), ([0, 1], 0)]:
        line = {"doc_key": "d", "sentences": [[row.split()[1] for row in ROWS]], "clusters": [[span, [4, 4]]]}
        response.write_text(json.dumps(line), encoding="utf-8")
        with pytest.warns(CorefkitWarning, match="marks no single head for 1 mention; .* the key's dependencies"):
            assert muc(key, response, "head") == expected


def doubts(key, response, match="head"):
    with held_warnings() as said:
        compare(read(key), {"r": read(response)}, match)
    return " ".join(message for message in said if "CRAC scorer" in message)


def test_a_key_without_heads_takes_them_from_the_response(tmp_path):
    key, response = tmp_path / "k.jsonl", tmp_path / "r.conllu"
    line = {"doc_key": "d", "sentences": [[row.split()[1] for row in ROWS]], "clusters": [[[0, 2], [4, 4]]]}
    key.write_text(json.dumps(line), encoding="utf-8")
    for first, head, expected in [("1", 3, 100), ("1", 2, 100), ("2", 2, 100), ("2", 1, 0)]:
        conllu(response, {first: f"(e1--{head}", "3": "e1)", "5": "(e1--1)"})
        with pytest.warns(CorefkitWarning, match="k.jsonl marks no single head for 1 .* the response's dependencies"):
            assert muc(key, response, "head") == expected


def test_a_tie_is_pointed_out(tmp_path):
    key = conllu(tmp_path / "k.conllu", {"2": "(e1--2", "3": "e1)"})
    tied = conllu(tmp_path / "a.conllu", {"1": "(e1--3", "2": "(e2--2", "3": "e1)", "4": "e2)"})
    clear = conllu(tmp_path / "b.conllu", {"1": "(e1--3", "3": "(e2--1)e1)"})
    assert "equally good" in doubts(key, tied) and not doubts(key, clear) and not doubts(key, tied, "exact")


def test_zeros_that_change_places_are_pointed_out(tmp_path):
    def zeros(name, *rows):
        marks = {row.split()[0]: f"(e{number}--1)" for number, row in enumerate(rows, 1)}
        return conllu(tmp_path / name, marks, rows=[*ROWS[:4], *rows, *ROWS[4:]])

    key = zeros("k.conllu", "4.1 _ 4 nsubj", "4.2 _ 4 obj")
    assert "change places" in doubts(key, zeros("r.conllu", "4.1 _ 4 obj", "4.2 _ 4 nsubj"))
    moved = conllu(tmp_path / "m.conllu", {"1.1": "(e1--1)"}, rows=[ROWS[0], "1.1 _ 4 nsubj", *ROWS[1:]])
    assert not doubts(key, key) and not doubts(key, moved)


def test_a_longer_mention_is_a_zero_if_its_head_is_one(tmp_path):
    before, after = [*ROWS[:1], "1.1 _ 4 nsubj", *ROWS[1:]], [*ROWS[:4], "4.1 _ 4 nsubj", *ROWS[4:]]
    key = conllu(tmp_path / "k.conllu", {"1": "(e1--2", "2": "e1)", "5": "(e1--1)"}, rows=before)
    assert muc(key, conllu(tmp_path / "r.conllu", {"4.1": "(e1--1)", "5": "(e1--1)"}, rows=after), "exact") == 100


@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
def test_a_repeated_span_is_settled_after_singletons_and_heads(tmp_path):
    key = conllu(tmp_path / "k.conllu", {"3": "(e1--1)", "5": "(e1--1)"})
    response = conllu(tmp_path / "r.conllu", {"3": "(e2--1)(e1--1)", "5": "(e1--1)"})
    assert compare(read(key), {"r": read(response)}, "exact", drop_singletons=True).table("conll").ALL["r"] == 100
    key = conllu(tmp_path / "k.conllu", {"1": "(e2--1)", "2": "(e1--2(e2--1", "3": "e2)e1)", "5": "(e1--1)"})
    response = conllu(tmp_path / "r.conllu", {"1": "(e2--1)", "2": "(e2--1)", "3": "(e1--1)", "5": "(e1--1)"})
    result = compare(read(key), {"r": read(response)}, "head")
    assert (result.mentions().ALL, result.table("conll").ALL["r"]) == (4, 100) and "Documents" in result.page().html


@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
def test_a_systems_predictions_are_scored_and_never_the_key_beside_them(tmp_path, capsys):
    record = {"sentences": [list("abcd")], "clusters": [[[0, 0], [1, 1]], [[2, 2], [3, 3]]]}
    lines = [{"doc_key": "d", "predicted_clusters": [[[0, 0], [1, 2]]], **record}, {"doc_key": "e", **record}]
    (path := tmp_path / "out.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    assert main(["score", str(path), str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ceafm"] == pytest.approx(
        {"recall": 1 / 8, "precision": 1 / 2, "f1": 0.2}
    )
    assert compare(read(path), {"r": read(path)}).table().ALL["r"] == pytest.approx(20)
