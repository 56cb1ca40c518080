import re
from collections import Counter

import pytest

from corefkit.corpora import load_corpus, sample
from corefkit.document import Partition, Token
from corefkit.prepare import anchor

HEADER = "@ doc story 2020-01-02\n"


def documents(language):
    corpus = load_corpus("sample", language)
    return corpus.train + corpus.devtest + corpus.test


def read(tmp_path, text):
    path = tmp_path / "xx.txt"
    path.write_text(text, encoding="utf-8")
    return sample.read(path)


def test_the_notation(tmp_path):
    lines = """# a comment
    (S (NP=person:nora Nora/NNP) (VP said/VBD/say (NP=abstract her/PRP$=nora name/NN)) .)

    Ida > Nora: (S (NP=nora You/PRP) (VP have/VBP (NP=abstract luck/NN)))"""
    (annotated,) = read(tmp_path, HEADER + lines).devtest
    first, second = annotated.document.sentences
    assert (annotated.document.name, annotated.source, annotated.date) == ("doc", "story", "2020-01-02")
    assert (first.tokens[1], first.tokens[4]) == (Token("said", "say", "VBD"), Token(".", "", "."))
    assert first.tree.labels == ("S", "NP", "NNP", "VP", "VBD", "NP", "PRP$", "NN", ".")
    assert (second.speaker, second.addressee) == ("Ida", "Nora")
    assert [(m.start, m.end, m.entity_type) for m in annotated.document.mentions] == [
        (0, 1, "person"),
        (2, 4, "abstract"),
        (2, 3, "person"),
        (5, 6, "person"),
        (7, 8, "abstract"),
    ]
    assert annotated.entities == Partition([[0, 2, 3], [1], [4]])


@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_the_texts_have_no_slip(language):
    """The reader trusts them: it would pass over a line that is no tree, and take a misspelt name for a type."""
    types = ["abstract", "animal", "event", "object", "organization", "person", "place", "plant", "substance", "time"]
    lines = [line.strip() for line in sample.texts()[language].read_text(encoding="utf-8").splitlines()]
    trees = [line for line in lines if line and line[0] not in "#@"]
    assert all(line.count("(") == line.count(")") for line in trees)
    assert len(trees) == sum(len(a.document.sentences) for a in documents(language))
    assert {m.entity_type for a in documents(language) for m in a.document.mentions} <= set(types)
    for document in "\n".join(lines).split("\n@ "):
        names = re.findall(r"=[a-z]+:([a-z]+)", document)
        assert len({*names, *types}) == len(names) + len(types)


@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_each_language_has_what_the_notebooks_need(language):
    corpus = load_corpus("sample", language)
    assert (corpus.name, corpus.kind, corpus.language) == ("sample", "sample", language)
    assert len(corpus.train) >= 4 and len(corpus.devtest) >= 3 and len(corpus.test) >= 2
    for split in (corpus.train, corpus.devtest, corpus.test):
        mentions = [mention for a in split for mention in anchor(a.document)]
        assert {"NAM", "NOM", "PRO"} <= set(Counter(mention.type for mention in mentions))
        assert any(mention.reflexive for mention in mentions)
        assert any(len(entity) == 1 for a in split for entity in a.entities)
        assert len({a.source for a in split}) >= 2


@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_the_labels_are_consistent(language):
    for annotated in documents(language):
        mentions = anchor(annotated.document)
        assert len({mention.pieces for mention in annotated.document.mentions}) == len(mentions)
        for entity in annotated.entities:
            members = [mentions[index] for index in entity]
            genders = {member.gender for member in members if member.type == "PRO"} - {""}
            assert len(genders) <= 1, (annotated.document.name, members[0].text)
            for reflexive in (member for member in members if member.reflexive):
                assert any(m.sentence == reflexive.sentence and m.id < reflexive.id for m in members)
