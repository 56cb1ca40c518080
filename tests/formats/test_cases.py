"""Each small file in cases/ has its right result. test_dialects.py reads and converts the dialects among them."""

import json
from pathlib import Path

import pytest

from corefkit import CorefkitError, compare, read
from corefkit.cli import main
from corefkit.support.errors import held_warnings

CASES = Path(__file__).parent / "cases"
CRAC = "--match head --drop-singletons"
ONE_LINK_MISSED = (
    *("maverick-beside-key.jsonl", "wl-coref-beside-key.jsonl", "crac.json", "fastcoref-characters.jsonl"),
    *("allennlp.jsonl", "stanza.conllu", "ferry.ann"),
)


@pytest.mark.parametrize(
    ("folder", "key", "response", "flags", "expected"),
    [
        *(("responses", "key.jsonl", name, "", 83.33) for name in ONE_LINK_MISSED),
        *(
            ("responses", f"{name}.key.jsonl", f"{name}.jsonl", "", 100)
            for name in ("other-tokens", "spaces", "underscores")
        ),
        *(("jsonl", "key.conll", f"{name}.jsonl", "", 100) for name in ("e2e", "word-pieces", "wl-coref", "fastcoref")),
        ("responses", "contraction.key.conllu", "contraction.jsonl", "", 100),
        ("responses", "empty-clusters.key.jsonl", "empty-clusters.jsonl", "", 66.67),
        ("responses", "with-heads.key.conll", "with-heads.conllu", "--match head", 100),
        ("responses", "key.jsonl", "sacr.conll", "", 100),
        ("responses", "key.jsonl", "reworded.jsonl", "--align", 83.33),
        ("responses", "zeros.key.conllu", "zeros.json", CRAC, 100),
        ("responses", "zeros.key.conllu", "zeros.json", "", 100),
        ("conll", "word-first.conll", "word-first.conll", "", 100),
    ],
)
def test_the_conll_average(folder, key, response, flags, expected, tmp_path, capsys):
    files = [str(CASES / folder / key), str(CASES / folder / response)]
    assert main(["score", *files, *flags.split(), "--json"]) == 0
    printed = capsys.readouterr()
    assert round(100 * json.loads(printed.out)["conll"]["f1"], 2) == expected
    assert flags or not printed.err or "the words are the same" in printed.err
    assert main(["analyse", *files, *flags.split(), "--out", str(tmp_path / "a.html")]) == 0
    assert f"{expected:.2f}" in (tmp_path / "a.html").read_text("utf-8")
    if expected == 100:  # so it does not matter which is the key
        assert main(["score", *files[::-1], *flags.split(), "--json"]) == 0
        assert '"f1": 1.0\n  }\n}' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        ("responses/blank-key.key.conll", "responses/blank-key.conll", "blank-key.key.conll: the key marks no mention"),
        ("responses/key.jsonl", "responses/reworded.jsonl", "word 2 .* is 'mended' here .* align=True"),
        ("conll/craft.conll", "conll/craft.conll", "craft.conll:2: .*CRAFT"),
    ],
)
def test_what_is_refused(key, response, message, tmp_path, capsys):
    with pytest.raises(CorefkitError, match=message) as refusal:
        compare(read(CASES / key), {"r": read(CASES / response)})
    for command in (["score"], ["analyse", "--out", str(tmp_path / "a.html")]):
        assert main([*command, str(CASES / key), str(CASES / response)]) == 1
        assert capsys.readouterr() == ("", f"error: {refusal.value}\n".replace("align=True", "--align"))


def test_a_systems_output_is_scored_by_its_predictions(capsys):
    assert main(["score", str(CASES / "jsonl/key.conll"), str(CASES / "jsonl/e2e-predictions.jsonl"), "--json"]) == 0
    ceaf = json.loads(capsys.readouterr().out)["ceafm"]
    assert (ceaf["recall"], ceaf["precision"]) == (1 / 4, 1 / 2)


def test_a_short_tree_is_converted_with_a_warning(entities, tmp_path, capsys):
    assert main(["convert", str(CASES / "conll/short-tree.conll"), "--out", str(tmp_path / "a.jsonl")]) == 0
    assert "ends before its sentence" in capsys.readouterr().err
    assert entities(read(tmp_path / "a.jsonl")[0]) == [["Lotte", "sie"]]


def test_a_title_may_follow_any_typed_id(load, entities):
    marks = {"Oslo": "(place-2-Oslo_Fjord(place-1-Oslo)", "Fjord": "place-2-Oslo_Fjord)", "it": "(place-1-A-1%29)"}
    rows = "".join(f"{n}\t{word}\t{mark}\n" for n, (word, mark) in enumerate(marks.items()))
    annotated = load("a.conll", f"# begin document\n{rows}# end document\n")
    assert entities(annotated) == [["Oslo Fjord"], ["Oslo", "it"]]


def test_a_zero_in_json_pairs_by_its_parent_wherever_the_key_has_it(save):
    text = (CASES / "responses/zeros.key.conllu").read_text("utf-8")
    zero = next(line for line in text.splitlines(keepends=True) if line.startswith("5.1"))
    key = read(save("key.conllu", text.replace(zero, "").replace("4\tlo", zero.replace("5.1", "3.1") + "4\tlo")))
    (record,) = json.loads((CASES / "responses/zeros.json").read_text("utf-8"))
    under_pan = record | {"tokens": ["Marta", "llegó", ".", "Compró", "##", "pan", "##él", "y", "lo", "comió", "."]}
    under_pan["clusters_token_offsets"] = [[[0, 0], [4, 4], [6, 6]], [[5, 5], [8, 8]]]
    responses = {n: read(save(f"{n}.json", json.dumps(each))) for n, each in enumerate((record, under_pan))}
    with held_warnings():
        assert compare(key, responses, match="head").table().ALL.tolist() == pytest.approx([100, 80])


def test_other_tools_may_have_the_word_for_a_heading(load, entities):
    maverick = {"tokens": ["##", "Oslo"], "clusters_token_offsets": [[[0, 1]]]}
    assert entities(load("a.jsonl", json.dumps(maverick))) == [["## Oslo"]]
