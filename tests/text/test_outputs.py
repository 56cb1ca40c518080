"""Names and the table, on texts whose tags and entities are given here and need no model."""

import csv
import re

import pandas as pd
import pytest

import corefkit
from corefkit.document import Dependency, Document, Mention, Partition, Sentence, Token
from corefkit.syntax.phrases import to_phrases
from corefkit.text import Resolved
from corefkit.text.resolved import resolve, rows_of

TAGS = {
    "PRP": "it",
    "PRP$": "her",
    "NNP": "ines tom joan pike france zoë =a1",
    "NN": "boat president",
    "DT": "the",
    "IN": "of",
    ".": ". ,",
}
TAG_OF = {word: tag for tag, words in TAGS.items() for word in words.split()}


def resolved(marked):
    """From a text in which "[Ines]1" is a mention of entity 1."""
    text, tokens, opened, mentions = "", [], [], []
    for part in re.findall(r"\[|\]\d|['’][a-z]+|=?\w+|.|\n", marked):
        if part == "[":
            opened.append(len(tokens))
        elif part[0] == "]":
            mentions.append((Mention(((opened.pop(), len(tokens)),)), part))
        else:
            if part.strip(" \r\n*"):
                tag = TAG_OF.get(part.lower(), "VBD")
                tokens.append(Token(part, "", tag, characters=(len(text), len(text) + len(part))))
            text += part
    mentions.sort(key=lambda listed: listed[0].position())
    sentence = Sentence(tuple(tokens), to_phrases(tokens, [Dependency(-1, "root")] * len(tokens)))
    document = Document("text", (sentence,), tuple(m for m, _ in mentions), "en")
    return Resolved(text, document, Partition.from_labels(entity for _, entity in mentions))


def test_the_table():
    story = resolved("[The president of [France]2]1, [Joan Pike]1, sold [[her]1 boat]3.")
    frame = story.to_frame()
    assert list(frame) == ["entity", "name", "start", "end", "text", "type", "probability"]
    assert frame.entity.tolist() == [0, 1, 0, 2, 0]
    assert frame.name.tolist() == ["Joan Pike", "France", "Joan Pike", "her boat", "Joan Pike"]
    assert frame.type.tolist()[1::3] == ["NAM", "PRO"]
    for row in frame.itertuples():
        assert story.text[row.start : row.end] == row.text and (row.start, row.end) in story.spans()[row.entity]
    assert list(resolved("sank").to_frame()) == list(frame)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["string-match", "base+synt", "best"])
def test_a_probability_is_that_of_the_explanation(system, fitted, sample):
    model, document = fitted(system), sample.devtest[0].document
    story = resolve(model, document)
    assert story.response == model.predict([document])[0]
    expected = [
        next((c.probability for c in why.candidates if c.entity == why.chosen), float("nan"))
        for why in model.explain_all(document, range(len(document.mentions)))
    ]
    assert [row.probability for row in rows_of(story)] == pytest.approx(expected, nan_ok=True)
    assert pd.Series(expected).count() == len(document.mentions) - len(story.response) > 0


def test_the_file_holds_the_table_and_no_formula(tmp_path):
    plain, odd = resolved("[Ines]1 sold [her]1 boat."), resolved("[=A1]1 met [Zoë,\rJoan]2.")
    corefkit.write(tmp_path / "a.csv", plain)
    assert (tmp_path / "a.csv").read_bytes().startswith(b"document,entity,name,start,end,text,type,probability\r\n")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "a.csv").drop(columns="document"), plain.to_frame())
    corefkit.write(tmp_path / "b.CSV", [plain, odd])
    assert (tmp_path / "b.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    with open(tmp_path / "b.CSV", encoding="utf-8-sig", newline="") as file:
        rows = [(row["document"], row["name"], row["text"]) for row in csv.DictReader(file)]
    assert rows[2:] == [("text-2", "'=A1", "'=A1"), ("text-2", "Zoë", "Zoë,\rJoan")]


@pytest.mark.parametrize("suffix", [".conll", ".conllu", ".jsonl"])
def test_resolved_texts_are_written_and_read_back(suffix, tmp_path):
    stories = [resolved("[Ines]1 sold [[her]1 boat]2."), resolved("[Tom]1 lost [it]2.")]
    corefkit.write(tmp_path / f"a{suffix}", stories)
    assert [(a.document.name, a.entities) for a in corefkit.read(tmp_path / f"a{suffix}")] == [
        ("text", stories[0].response),
        ("text-2", stories[1].response),
    ]
    with pytest.raises(corefkit.CorefkitError, match="either annotated documents or resolved texts"):
        corefkit.write(tmp_path / f"a{suffix}", [*stories, *corefkit.read(tmp_path / f"a{suffix}")])
