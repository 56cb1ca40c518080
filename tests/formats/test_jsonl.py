import json
from dataclasses import replace

import pytest

from corefkit import formats
from corefkit.support.errors import CorefkitError

RECORD = {"doc_key": "d", "sentences": [["a", "b"], ["c"]], "clusters": [[[0, 1], [2, 2]]]}


def test_offsets_count_from_the_start_of_the_document_and_include_the_last_word(load, entities):
    assert entities(load("a.jsonl", json.dumps(RECORD))) == [["a b", "c"]]


@pytest.mark.parametrize("text", [json.dumps(RECORD, indent=2), json.dumps([RECORD])], ids=["indented", "in a list"])
def test_plain_json_reads_alike(text, load, entities):
    assert entities(load("a.json", text)) == [["a b", "c"]]


def test_whole_numbers_in_other_spellings(load, entities):
    assert entities(load("a.jsonl", json.dumps(RECORD | {"clusters": [[[0.0, "1"]]]}))) == [["a b"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"clusters": [[[2, 3]]]}, "no span of the 3 words.* include the last word"),
        ({"clusters": [[[1, 0]]]}, "no span"),
        ({"clusters": [[[-1, 0]]]}, "no span"),
        ({"clusters": [[0, 1]]}, "not a mention"),
        ({"clusters": [[[0.5, 1]]]}, "not a mention"),
        ({"clusters": None}, "clusters must be"),
        ({"sentences": ["a b c"]}, "sentences must be lists of words"),
        ({"sentences": [["\ud800", "b", "c"]]}, "surrogate"),
        ({"speakers": [["A"]]}, "speakers must have the shape"),
        ({"mention_types": [["NAM"]]}, "shape of clusters"),
        ({"mention_types": [["NAM", "name"]]}, "mention_types one of"),
        ({"doc_key": None}, "doc_key must be"),
    ],
)
def test_a_fault_names_its_line(change, message, save):
    with pytest.raises(CorefkitError, match=f"a.jsonl:3: .*{message}"):
        formats.read(save("a.jsonl", f"{json.dumps(RECORD)}\n\n{json.dumps(RECORD | change)}\n"))


def test_a_document_without_clusters_is_refused_not_taken_as_empty(save):
    with pytest.raises(CorefkitError, match=":1: clusters is missing"):
        formats.read(save("a.jsonl", json.dumps(RECORD).replace("clusters", "chains")))


@pytest.mark.parametrize("depth", [101, 1_000_000])
def test_deep_nesting_is_refused(depth, save):
    with pytest.raises(CorefkitError, match=":1: lists are nested over the limit"):
        formats.read(save("a.jsonl", "[" * depth + "]" * depth))


def test_types_heads_and_other_keys_are_written_back(load, tmp_path):
    more = {"entity_types": [["PER", "PER"]], "mention_types": [["NAM", "PRO"]], "heads": [[[1, 1], None]], "id": 4}
    record = RECORD | more | {"speakers": [["A", "A"], ["-"]]}
    formats.write(tmp_path / "b.jsonl", [load("a.jsonl", json.dumps(record))])
    assert json.loads((tmp_path / "b.jsonl").read_text("utf-8")) == record


def test_character_offsets_slice_the_original_text(load, tmp_path):
    text, annotated = "a  b\nc", load("a.jsonl", json.dumps(RECORD))
    sentences = tuple(
        s._replace(tokens=tuple(t._replace(characters=(text.index(t.word), text.index(t.word) + 1)) for t in s.tokens))
        for s in annotated.document.sentences
    )
    formats.write(tmp_path / "b.jsonl", [replace(annotated, document=replace(annotated.document, sentences=sentences))])
    (offsets,) = json.loads((tmp_path / "b.jsonl").read_text("utf-8"))["character_offsets"]
    assert [text[start:end] for start, end in offsets] == ["a  b", "c"]
