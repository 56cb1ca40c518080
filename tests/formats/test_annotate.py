"""A text and slices of it become a document, by `annotate` and by the recipes in the docs."""

import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import CorefkitError, annotate, make_system, read, write
from corefkit.cli import main
from corefkit.support.errors import held_warnings
from corefkit.text import obstacle

TEXT = "Noor folded her kite. She took it home."
SPANS = [[(0, 4), (12, 15), (22, 25)], [(12, 20), (31, 33)]]
ENTITIES = [["Noor", "her", "She"], ["her kite", "it"]]
CASES = Path(__file__).parent / "annotations"
PAGE = (Path(__file__).parents[2] / "docs" / "annotations.md").read_text("utf-8")


def sentences(annotated):
    return [" ".join(token.word for token in sentence.tokens) for sentence in annotated.document.sentences]


def test_a_worked_example(entities):
    kite = annotate(TEXT, SPANS, name="kite", language="en")
    assert sentences(kite) == ["Noor folded her kite .", "She took it home ."]
    assert entities(kite) == ENTITIES
    assert (kite.document.name, kite.document.language) == ("kite", "en")


@pytest.mark.parametrize("extension", [".conll", ".conllu", ".jsonl"])
def test_it_is_written_in_every_format(extension, tmp_path, entities):
    write(tmp_path / f"a{extension}", [annotate(TEXT, SPANS, name="kite")], response=True)
    (kite,) = read(tmp_path / f"a{extension}")
    assert (kite.document.name, entities(kite)) == ("kite", ENTITIES)


@pytest.mark.parametrize(
    ("text", "span", "expected"),
    [
        ("Dámelo ya.", (4, 6), ["Dáme lo ya ."]),
        ("Yahoo! Mail fell. Why?", (0, 11), ["Yahoo ! Mail fell .", "Why ?"]),
        ("Dr. Noor left\n\nLater", (3, 9), ["Dr. Noor left", "Later"]),
        ("她来了。好", (0, 1), ["她 来 了 。", "好"]),
        ("वह आई। फिर", (0, 2), ["वह आई ।", "फिर"]),
    ],
)
def test_words_end_at_a_mentions_edges_and_no_sentence_ends_inside_it(text, span, expected):
    assert sentences(annotate(text, [[span]])) == expected


@given(st.text("ab é.,'!\n\r林🙂", min_size=1, max_size=30), st.data())
def test_every_mention_has_the_characters_of_its_slice(text, data):
    slices = [(i, j) for j in range(len(text) + 1) for i in range(j) if text[i:j] == text[i:j].strip()]
    spans = data.draw(st.lists(st.sampled_from(slices), unique=True, max_size=5)) if slices else []
    document = annotate(text, [[(i, j, text[i:j]) for i, j in spans]]).document
    assert "".join(token.word for token in document.tokens) == "".join(text.split())
    found = [
        (document.tokens[m.start].characters[0], document.tokens[m.end - 1].characters[1]) for m in document.mentions
    ]
    assert sorted(found) == sorted(spans)


def test_entities_may_be_a_dict_and_offsets_come_from_a_table(entities):
    assert entities(annotate(TEXT, {"Noor": np.array(SPANS[0], float), "kite": np.array(SPANS[1])})) == ENTITIES


@pytest.mark.parametrize(
    ("text", "spans", "message"),
    [
        (TEXT, [[(30, 99)]], "30 to 99 is no slice of the 39 characters"),
        (TEXT, [[(4, 4)]], "4 to 4 is no slice"),
        (TEXT, [[(-5, 3)]], "-5 to 3 is no slice"),
        (TEXT, [[(4, 5)]], "characters 4 to 5 are only white space"),
        (TEXT, [(0, 4)], "0 is no list; give a list of entities"),
        (TEXT, [[(0, 4, 7)]], ".* is no mention"),
        (TEXT, [[(0, float("nan"))]], ".* is no mention"),
        (TEXT.split(), [], "the text must be a string, not list"),
    ],
)
def test_bad_input_is_refused(text, spans, message):
    with pytest.raises(CorefkitError, match=f"^kite: {message}"):
        annotate(text, spans, name="kite")


@pytest.mark.parametrize(
    ("text", "span", "cause"),
    [
        ("🎉 So she won", (6, 9), "count UTF-16 units"),
        ("🎉 Go\nSo she won", (10, 13), "count UTF-16 units, in which an emoji is two, and a line end as two"),
        ("Go\r\nGo\r\nshe won", (6, 9), "count a line end as one character"),
        ("Go\nSo she won", (7, 10), "count a line end as two characters"),
        ("So she", (4, 7), "count from 1\\."),
        ("So she won", (4, 6), "count from 1, and include the last"),
        ("So she won", (3, 5), "include the last character"),
        ("So her cat", (3, 6), "belong to another text"),
    ],
)
def test_a_slice_that_is_not_its_text_is_refused_with_the_cause(text, span, cause):
    there = re.escape(repr(text[slice(*span)]))
    with pytest.raises(CorefkitError, match=f"are {there}, not 'she'; the offsets seem to {cause}"):
        annotate(text, [[(*span, "she")]])


def test_spans_that_mostly_cut_words_need_their_text(entities):
    with pytest.raises(CorefkitError, match="2 of 2 mentions cut a word, as 'me' at 2 does; offsets must count"):
        annotate("Dámelo ya.", [[(2, 4)], [(4, 6)]])
    assert entities(annotate("Dámelo ya.", [[(2, 4, "me")], [(4, 6, "lo")]])) == [["me"], ["lo"]]


def test_a_few_cut_words_are_refused_if_another_count_explains_them():
    with pytest.raises(CorefkitError, match="2 of 5 mentions cut a word.* count a line end as one character"):
        annotate(TEXT.replace(". ", ".\r\n"), SPANS)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("sibling", ENTITIES), ("bridging", ENTITIES), ("two-labels", ENTITIES), ("emoji", [["Mina", "She"]])],
)
def test_the_cases_of_brat(name, expected, entities):
    with held_warnings() as said:
        (annotated,) = read(CASES / "brat" / f"{name}.ann")
    assert entities(annotated) == expected and len(said) == (name in ("sibling", "bridging"))
    assert "Pronoun" not in {mention.entity_type for mention in annotated.document.mentions}


@pytest.mark.parametrize("links", ["R1\tRefers Arg1:T1 Arg2:T2", "*\tChain T1 T2", "* Coref T1 T2\n* Coref_part T2 T3"])
def test_brat_refuses_links_that_may_be_coreference_and_are_not_read(links, save):
    save("kite.txt", TEXT)
    with pytest.raises(CorefkitError, match="cannot tell whether these links are coreference: .* rename"):
        read(save("kite.ann", f"T1\tMention 0 4\nT2\tMention 12 15\nT3\tMention 22 25\n{links}"))


def test_a_table_of_input_that_came_in_characters_counts_characters(tmp_path, sample, lacking):
    if reason := obstacle("en"):
        lacking(reason)
    model, table = tmp_path / "model.json", tmp_path / "out.csv"
    make_system("string-match").fit(sample.train).save(model)
    assert main(["resolve", str(model), str(CASES / "brat" / "two-labels.ann"), "--out", str(table)]) == 0
    rows = csv.DictReader(table.read_text("utf-8").splitlines())
    assert {(int(row["start"]), int(row["end"])) for row in rows} == {*SPANS[0], *SPANS[1]}


def block(heading, language):
    """The first block of code in this language below a heading of the page."""
    return re.search(f"```{language}\n(.*?)```", PAGE[PAGE.index(heading) :], re.DOTALL)[1]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda heading: exec(block(heading, "python"), {})


def test_the_first_example_of_the_page(run, entities):
    run("# Your own annotations")
    assert entities(read("story.jsonl")[0]) == [["Ines", "her"], ["her cat"]]


@pytest.mark.parametrize(("top", "separator", "line_end"), [("", ",", "\n"), ("\ufeffMy mentions,,\n\n", ";", "\r\n")])
def test_the_recipe_for_a_spreadsheet(top, separator, line_end, run, save, entities):
    table = top + block("## A spreadsheet", "csv").replace("entity", " Entity") + ",,,\n\n,home,34.0,38.0\n"
    save("mentions.csv", table.replace(",", separator).replace("\n", line_end))
    save("texts/kite.txt", top[:1] + TEXT)
    run("## A spreadsheet")
    assert entities(read("key.jsonl")[0]) == [*ENTITIES, ["home"]]


@pytest.mark.parametrize("case", ["merged-cells", "crlf"])
def test_the_cases_of_spreadsheets(case, run, entities):
    shutil.copytree(CASES / case, ".", dirs_exist_ok=True)
    run("## A spreadsheet")
    assert entities(read("key.jsonl")[0]) == ENTITIES


@pytest.mark.parametrize(
    ("row", "message"),
    [("kite,,34,38", "this row needs"), ("kite,home,,38", "this row needs"), ("kite,home,26,30,home", "not 'home'")],
)
def test_a_doubtful_row_of_a_spreadsheet_is_refused(row, message, run, save):
    save("mentions.csv", block("## A spreadsheet", "csv") + row)
    save("texts/kite.txt", TEXT)
    with pytest.raises((ValueError, CorefkitError), match=message):
        run("## A spreadsheet")


@pytest.mark.slow
def test_a_spreadsheet_becomes_a_corpus(run, save, entities, lacking):
    if reason := obstacle("en"):
        lacking(reason)
    save("mentions.csv", block("## A spreadsheet", "csv") + "later,Omar,0,4,Omar\n")
    save("texts/kite.txt", TEXT)
    save("texts/later.txt", "Omar left.")
    names = {}
    exec(block("## A spreadsheet", "python") + block("With two documents", "python"), names)
    assert [*map(entities, names["corpus"].train), *map(entities, names["corpus"].devtest)] == [ENTITIES, [["Omar"]]]


@pytest.mark.parametrize(
    ("case", "expected"), [("emoji", [["Mina", "she"], ["Omar", "He"]]), ("skipped", [["Omar", "He"]])]
)
def test_the_recipe_for_label_studio(case, expected, run, entities):
    shutil.copy(CASES / f"label-studio-{case}.json", "export.json")
    run("## Label Studio")
    (task,) = read("key.jsonl")
    assert (task.document.name, entities(task)) == ("1", expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"was_cancelled": false', '"was_cancelled": true', "task 1 has no annotation"),
        ('"direction"', '"labels": ["Sibling"], "direction"', "call it Coref"),
        ("Mina called", "Bo called", "not '(Omar|He)'"),
    ],
)
def test_a_doubtful_export_of_label_studio_is_refused(old, new, message, run, save):
    save("export.json", (CASES / "label-studio-skipped.json").read_text("utf-8").replace(old, new))
    with pytest.raises((ValueError, CorefkitError), match=message):
        run("## Label Studio")


def test_an_answer_may_have_brackets_of_its_own(run, entities):
    shutil.copy(CASES / "answer-with-brackets.txt", "answer.txt")
    run("## A language model's answer")
    (kite,) = read("response.jsonl")
    assert entities(kite) == [["Noor", "She"], ["her [ sic ] kite", "it"]]
    assert sentences(kite)[-1] == "She took it home [ 1 ] ."


@pytest.mark.parametrize("answer", ["[Noor](1) took [her ki", "[Noor](1) took it](2)."])
def test_an_answer_with_an_unmatched_bracket_is_refused(answer, run, save):
    save("answer.txt", answer)
    with pytest.raises(ValueError, match="nothing (opens|closes) the bracket"):
        run("## A language model's answer")


def test_the_recipe_for_a_language_models_answer(run, save, entities, capsys):
    heading = "## A language model's answer"
    save("answer.txt", block(heading, "text"))
    run(heading)
    assert entities(read("response.jsonl")[0]) == ENTITIES
    write("key.jsonl", [annotate(TEXT, SPANS, name="kite")])
    assert main([*shlex.split(block(heading, "sh"))[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"]["f1"] == 1
