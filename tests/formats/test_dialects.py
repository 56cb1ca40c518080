"""Files as other tools write them."""

import json
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefkit import formats
from corefkit.document import Partition
from corefkit.support.errors import CorefkitError, CorefkitWarning

CASES = Path(__file__).parent / "cases"
IDA = ("Ida fed all her cats", [["Ida", "her"], ["all her cats"]])
ANNIKA = ("Annika fed her cat and it purred", [["Annika", "her"], ["her cat", "it"]])
MARKS = ("(0)", "-", "(1", "(0)", "1)")
RIGHT = {
    **{
        f"conll/{name}.conll": IDA for name in ("ud-columns", "semeval", "name-with-space", "typed-ids", "bare-numbers")
    },
    **{f"jsonl/{name}.jsonl": ANNIKA for name in ("e2e", "e2e-predictions", "word-pieces", "wl-coref", "fastcoref")},
    "conll/slash-in-name.conll": ANNIKA,
    "conll/ontonotes-arabic.conll": ("زَيْدٌ هُوَ", [["زَيْدٌ", "هُوَ"]]),
    "conll/linked-ids.conll": ("Oslo grew and it thrived", [["Oslo", "it"]]),
    "conll/word-first.conll": ("Ann fed her cat", [["Ann", "her"]]),
    "jsonl/nested-maps.jsonl": ("小 林 来 了 他 很 早", [["小 林", "他"]]),
    "jsonl/preco.jsonl": ("Ida fed her cat It purred", [["Ida", "her"], ["her cat", "It"]]),
}


def words(annotated):
    return " ".join(token.word for token in annotated.document.tokens)


def record(name, **changes):
    """A case with some keys changed, and without those that are set to ``...``."""
    content = json.loads((CASES / "jsonl" / f"{name}.jsonl").read_text("utf-8")) | changes
    return json.dumps({key: value for key, value in content.items() if value is not ...})


def conll(row, text=IDA[0], title="(tale); part 000"):
    rows = (row.format(n=n, m=n + 1, word=word) + f"\t{MARKS[n]}\n" for n, word in enumerate(text.split()))
    return f"#begin document {title}\n{''.join(rows)}\n#end document\n"


@pytest.mark.parametrize("case", RIGHT)
@pytest.mark.parametrize("extension", [".conll", ".conllu", ".jsonl"])
def test_each_case_is_read_rightly_and_survives_a_conversion(case, extension, entities, tmp_path):
    with warnings.catch_warnings(action="error"):
        (annotated,) = formats.read(CASES / case)
    formats.write(tmp_path / f"a{extension}", [annotated], response=True)
    for read in (annotated, *formats.read(tmp_path / f"a{extension}")):
        assert (words(read), entities(read)) == RIGHT[case]


@pytest.mark.parametrize("text", [IDA[0], "1990 7 was - 12"])
@pytest.mark.parametrize(
    "row",
    [
        "{word}",
        "{word} 0 {n} _",
        "tale {word}",
        "tale 0 {word}",
        "tale t{n} {word} NN",
        "tale t{n} {word} {m} dep",
        "tale {n} {word} lemma NN",
        "tale 0 0 {word} NN",
        "tale 0 3 {n} {word} NN",
        "{m} {word} 0 dep",
        "{m}\t{word}\t{word}\tN\tNN\tFem|Sg\t0\troot\t_\t_",
        "{m} 6-1 {m} {word} lemma N(soort) 5 nsubj - 14 - I",
        "36 36_0 36_1ecb.xml 0 {n} {word} True",
        "other name.txt 0 {n} {word} - -",
    ],
)
def test_the_word_is_found_in_any_layout(row, text, load):
    annotated = load("a.conll", conll(row, text))
    assert words(annotated) == text and annotated.entities == Partition([[0, 2], [1]])


@pytest.mark.parametrize("row", ["tale", "{n}", "tale {n}", "tale 0 {n}", "tale 0 {n} - NN", "{m} _ {word} NOUN"])
def test_no_number_lemma_or_filler_is_taken_for_a_missing_word(row, load):
    assert words(load("a.conll", conll(row))) == "_ _ _ _ _"


def test_a_layout_that_cannot_be_told_is_refused(save):
    with pytest.raises(CorefkitError, match="a.conll:2: cannot tell which column .* 'number word ...'"):
        formats.read(save("a.conll", conll("{word} {word}s NN")))


def test_a_name_with_spaces_does_not_shift_the_other_columns(load):
    text = conll("notes 2 0 {n} {word} NN - - - - Bo *", title="(notes 2); part 000")
    (sentence,) = load("a.conll", text).document.sentences
    assert (sentence.tokens[0][:3], sentence.speaker) == (("Ida", "", "NN"), "Bo")


def test_ranges_are_no_words_and_are_written_back(load, entities, tmp_path):
    text = conll("{m}\t{word}\tx\tNOUN\t_\t_\t{n}\tdep\t_\t_").replace(
        "3\tall", "3-4\tall her" + "\t_" * 9 + "\n3\tall"
    )
    annotated = load("a.conll", text)
    assert (words(annotated), entities(annotated)) == IDA
    assert annotated.document.tokens[0].upos == "NOUN" and annotated.dependencies[0][2] == (1, "dep")
    formats.write(tmp_path / "b.conll", [annotated])
    assert (tmp_path / "b.conll").read_text("utf-8") == text
    with pytest.raises(CorefkitError, match=":4: row 3-4 is a range"):
        load("a.conll", text.replace("_\n3\t", "(5)\n3\t"))


def test_typed_ids_give_the_entity_types(load):
    text = (CASES / "conll/typed-ids.conll").read_text("utf-8").replace("Ida", "Ida Li")
    annotated = load("a.conll", text)
    assert [mention.entity_type for mention in annotated.document.mentions] == ["person", "animal", "person"]
    assert annotated.document.tokens[0].word == "Ida Li"
    with pytest.warns(CorefkitWarning, match=":5: entity 1 has a second type"):
        assert load("a.conll", text.replace("her\t(person", "her\t(place")).entities == annotated.entities


@pytest.mark.parametrize(
    ("case", "old", "new", "message"),
    [
        ("no-entity-id.conllu", "", "", ":2: .* no field for the entity's id"),
        ("universal-anaphora.key", "", "", ":4: this is the Universal Anaphora format"),
        ("universal-anaphora.key", "# global.columns", "# columns", ":4: this is the Universal Anaphora format"),
        ("bare-newdoc.conllu", "# newdoc", "# global.columns = ID LEMMA FORM", ":1: this is CoNLL-U Plus"),
        ("no-entity-id.conllu", "# global.Entity", "# note", ":5: the type seems to come before"),
    ],
)
def test_other_kinds_of_conllu_are_refused(case, old, new, message, save):
    text = (CASES / "conllu" / case).read_text("utf-8").replace(old, new).replace("(person)", "(person-1)")
    with pytest.raises(CorefkitError, match=message):
        formats.read(save(case, text))


@pytest.mark.parametrize("row", ["{w}", "d\t{w}", "{n}\t{w}", "d\t{n}\t{w}", "d\t{n}\t{w}\tX", "d\t0\t{n}\t{w}"])
def test_a_word_between_tabs_keeps_its_spaces(row, load, entities):
    marked = {"Ils": "-", "ont": "-", "10 000": "(0", "euros": "0)", "à": "-", "New York": "(1)"}
    rows = [f"{row.format(n=n, w=word)}\t{mark}\n" for n, (word, mark) in enumerate(marked.items(), 1)]
    annotated = load("a.conll", f"#begin document (d)\n{''.join(rows)}\n#end document\n")
    assert [token.word for token in annotated.document.tokens] == list(marked)
    assert entities(annotated) == [["10 000 euros"], ["New York"]]


def test_predictions_stand_beside_the_key(load, entities):
    annotated = load("a.jsonl", record("e2e-predictions"))
    assert entities(annotated.predicted) == [["Annika", "it"]]
    assert annotated.predicted.document == replace(annotated.document, mentions=annotated.predicted.document.mentions)
    assert load("a.jsonl", record("e2e")).predicted is None
    assert entities(load("a.jsonl", record("e2e", predicted_clusters=[])).predicted) == []
    in_pieces = load("a.jsonl", record("word-pieces", predicted_clusters=[[[1, 2], [8, 9]]]))
    assert entities(in_pieces.predicted) == [["Annika", "purred"]]
    wl_coref = load("a.jsonl", record("wl-coref", clusters=[[[0, 1]]]))
    assert (entities(wl_coref), entities(wl_coref.predicted)) == ([["Annika"]], ANNIKA[1])


def test_a_document_that_lacks_the_others_predictions_is_pointed_out(save):
    with pytest.warns(CorefkitWarning, match=":2: this document lacks the predicted_clusters"):
        formats.read(save("a.jsonl", record("e2e-predictions") + "\n" + record("e2e", doc_key="e")))


def test_predictions_are_kept_or_missed_aloud_but_never_in_a_response(load, tmp_path):
    annotated = load("a.jsonl", record("e2e-predictions"))
    formats.write(tmp_path / "a.jsonl", [annotated])
    assert formats.read(tmp_path / "a.jsonl") == [annotated]
    with pytest.raises(CorefkitError, match="mentions in predicted_clusters"):
        formats.write(tmp_path / "b.conll", [annotated])
    formats.write(tmp_path / "b.jsonl", [annotated], response=True)
    assert "predicted" not in (tmp_path / "b.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    "segments",
    [
        [["[CLS]", "Ann", "##ika", "left", "[SEP]"], ["[CLS]", "[UNK]", "too", "[SEP]"]],
        [["<s>", "▁Ann", "ika", "▁left", "</s>"], ["<s>", "<unk>", "▁too", "</s>"]],
        [["<s>", "ĠAnn", "ika", "Ġleft", "</s>"], ["<s>", "ĠÃ©", "Ġtoo", "</s>"]],
    ],
)
def test_pieces_are_joined_into_words_and_sentences(segments, load, entities):
    maps = {"subtoken_map": [0, 0, 0, 1, 1, 1, 2, 3, 3], "sentence_map": [0, 0, 0, 1, 2, 2, 2, 2, 2]}
    speakers = [["[SPL]", "A", "A", "B", "[SPL]"], ["[SPL]", "C", "C", "[SPL]"]]
    changes = {"sentences": segments, "tokens": ..., "speakers": speakers, "clusters": [[[1, 2], [7, 7]]]}
    annotated = load("a.jsonl", record("word-pieces", **maps, **changes))
    assert (words(annotated), entities(annotated)) == ("Annika left _ too", [["Annika", "too"]])
    assert [sentence.speaker for sentence in annotated.document.sentences] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (record("word-pieces", subtoken_map=...), "holds word pieces; add subtoken_map"),
        (record("word-pieces", subtoken_map=[0]), "subtoken_map must be a list of 11"),
        (record("word-pieces", tokens=["Annika"]), "counts 7 words, but tokens has 1"),
        (record("word-pieces", tokens=..., sentences=[[*range(11)]]), "do not spell the words"),
        (record("wl-coref", span_clusters=[[[2, 2]]]), "no span of the 7 words.* end after the last"),
        (record("preco", mention_clusters=[[[1, 0, 3]]]), "no span of its sentence"),
        (record("fastcoref", tokens=...), "sentences is missing; .* wl-coref's .* PreCo's"),
        (record("fastcoref", tokens=..., text="Annika fed"), "beside text, offsets count characters"),
        (record("e2e", predicted_clusters=[[[0, 7]]]), "no span"),
    ],
    ids=lambda value: "" if value[0] == "{" else value,
)
def test_json_that_cannot_be_told_is_refused(text, message, save):
    with pytest.raises(CorefkitError, match=f"a.jsonl:1: .*{message}"):
        formats.read(save("a.jsonl", text))


def test_wl_coref_has_parts_sentences_and_keys_that_are_left_out(load, tmp_path):
    annotated = load("a.jsonl", record("wl-coref", part_id=2, sent_id=[0] * 4 + [1] * 3, speaker=[*"AAAABBB"]))
    assert annotated.document.name == "d_2" and [s.speaker for s in annotated.document.sentences] == ["A", "B"]
    with pytest.warns(CorefkitWarning, match="left out: the JSON keys of another layout"):
        formats.write(tmp_path / "b.jsonl", [annotated])


@pytest.mark.parametrize("ids", [[[0, 0], [1]], [0, 0, 1], [0, 1]])
def test_speaker_ids(ids, load):
    text = json.dumps({"doc_key": "d", "sentences": [["a", "b"], ["c"]], "clusters": [], "speaker_ids": ids})
    assert [sentence.speaker for sentence in load("a.jsonl", text).document.sentences] == ["0", "1"]


@pytest.mark.parametrize("extension", [".conll", ".conllu", ".jsonl"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("Zoë", "Zoë\r").replace("Ann", "Ann\r"),
        lambda text: text.replace("purred", "pur\rred").replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r", 4),
    ],
    ids=["after a word", "inside a word", "as every line end", "as some line ends"],
)
def test_carriage_returns(extension, change, story, load):
    assert load(f"a{extension}", change(story[extension])) == load(f"a{extension}", story[extension])


@pytest.mark.slow
@settings(max_examples=300)
@given(data=st.data(), case=st.sampled_from(sorted(CASES.glob("*/*.[cjk]*"))))
def test_a_damaged_case_gives_our_error_or_can_be_written(damaged, tmp_path_factory, data, case):
    path = tmp_path_factory.getbasetemp() / case.name
    path.write_bytes(data.draw(damaged(case.read_text("utf-8"))).encode())
    with warnings.catch_warnings(action="ignore", category=CorefkitWarning):
        try:
            documents = formats.read(path)
        except CorefkitError as error:
            assert str(error).startswith(str(path)) and "\n" not in str(error)
            return
        for extension in (".conll", ".conllu", ".jsonl"):
            formats.write(path.with_name(f"again{extension}"), documents, lossy=True)
            again = formats.read(path.with_name(f"again{extension}"))
            assert [len(a.document.tokens) for a in again] == [len(a.document.tokens) for a in documents]
