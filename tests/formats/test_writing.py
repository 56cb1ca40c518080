import re
import warnings
from dataclasses import replace

import conllu
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corefkit import formats
from corefkit.batch.outputs import write_responses
from corefkit.document import Annotated, Document, Mention, Partition, Sentence, Token, places
from corefkit.support.errors import CorefkitError, CorefkitWarning, held_warnings

every_format = pytest.mark.parametrize("extension", [".conll", ".conllu", ".jsonl"])
WORDS = ["a", "#", "-", "_", "(", "*", "7", "<b>", "$5", "=SUM(1)", '"', "猫", "كتابه", "Entity=(e1)", "a|b"]


@st.composite
def documents(draw, pieces=1):
    sentences = draw(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5), min_size=1, max_size=3))
    size = sum(map(len, sentences))
    edges = st.lists(st.integers(0, size), min_size=2, max_size=2 * pieces, unique=True).map(sorted)
    spans = draw(st.sets(edges.map(lambda e: tuple(zip(e[::2], e[1::2], strict=False))), max_size=8))
    mentions = tuple(sorted(map(Mention, spans), key=Mention.position))
    name = draw(st.sampled_from(["d", "bc/cnn/00/x_0001_2", "my (first) story; é", "#1"]))
    document = Document(name, tuple(Sentence(tuple(map(Token, words))) for words in sentences), mentions)
    return Annotated(document, Partition.from_labels([draw(st.integers(0, 3)) for _ in mentions]))


def written_and_read(annotated, path):
    with warnings.catch_warnings(record=True, action="always") as caught:
        formats.write(path, [annotated], lossy=True)
    with warnings.catch_warnings(action="error"):
        (again,) = formats.read(path)
    return again, " ".join(str(warning.message) for warning in caught)


def clusters(annotated, among):
    found = ({annotated.document.mentions[m] for m in entity} & set(among) for entity in annotated.entities)
    return {frozenset(entity) for entity in found if entity}


@pytest.mark.slow
@every_format
@given(annotated=documents() | documents(pieces=3))
def test_a_write_and_a_read_give_the_same_entities_but_for_what_is_counted(extension, annotated, tmp_path_factory):
    again, warning = written_and_read(annotated, tmp_path_factory.getbasetemp() / f"trip{extension}")
    before, after = annotated.document.mentions, again.document.mentions
    assert (again.document.name, again.document.tokens) == (annotated.document.name, annotated.document.tokens)
    starts = annotated.document.sentence_starts
    inside = {start for start in starts for m in after if m.start < start < m.end and extension == ".conllu"}
    assert set(again.document.sentence_starts) == set(starts) - inside
    assert clusters(again, before) == clusters(annotated, after)
    assert len(before) - len(after) == sum(map(int, re.findall(r"(?:another|entity): (\d+)", warning)))
    assert len(set(after) - set(before)) <= sum(map(int, re.findall(r"discontinuous mentions: (\d+)", warning)))
    crossing = [(a, b) for a in before for b in before if a.start <= b.start < a.end < b.end]
    if not crossing and not inside and all(len(mention.pieces) == 1 for mention in before):
        assert not warning


@pytest.mark.parametrize("extension", [".conllu", ".jsonl"])
def test_heads_and_types_are_kept(extension, tmp_path):
    mentions = (Mention(((0, 3),), (1, 3), "GPE-x (y)", "NAM"), Mention(((0, 1),), None, "", "PRO"))
    document = Document("d", (Sentence(tuple(map(Token, "abc")), speaker="Bo Li"),), mentions)
    again, _ = written_and_read(Annotated(document, Partition([[0, 1]])), tmp_path / f"a{extension}")
    assert again.document.sentences == document.sentences
    assert tuple(mention._replace(marked_head="") for mention in again.document.mentions) == mentions


def test_the_conllu_library_reads_what_we_write(story, load, tmp_path):
    formats.write(tmp_path / "b.conllu", [load("a.conll", story[".conll"])], response=True)
    first, _ = conllu.parse((tmp_path / "b.conllu").read_text("utf-8"))
    assert (first.metadata["newdoc id"], first.metadata["text"]) == ("story", "Zoë fed her cat")
    assert [token["misc"] and token["misc"]["Entity"] for token in first] == ["(e1)", None, "(e2(e1)", "e2)"]


@pytest.mark.parametrize(("extension", "word"), [(".conll", "New_York"), (".conllu", "New York")])
def test_white_space_in_a_word_cannot_break_a_row(extension, word, story, load, tmp_path):
    again, warning = written_and_read(
        load("a.jsonl", story[".jsonl"].replace("cat", r"New\nYork")), tmp_path / f"b{extension}"
    )
    assert again.document.tokens[3].word == word and "white space, respelled: 1" in warning


@every_format
def test_documents_without_words_or_mentions(extension, story, load, tmp_path):
    empty = Annotated(Document("empty", ()), Partition([]))
    plain = replace(empty, document=Document("plain", (Sentence((Token("a"),)),)))
    formats.write(tmp_path / f"b{extension}", [empty, plain])
    assert [annotated.document for annotated in formats.read(tmp_path / f"b{extension}")] == [
        empty.document,
        plain.document,
    ]


def test_crossing_mentions_of_one_entity_fit_only_json(load, tmp_path):
    annotated = load("a.jsonl", '{"doc_key": "d", "sentences": [["a", "b", "c"]], "clusters": [[[0, 1], [1, 2]]]}')
    assert not written_and_read(annotated, tmp_path / "b.jsonl")[1]
    with pytest.raises(
        CorefkitError, match=r"of their entity: 1; write to \.jsonl, which holds them all, or give lossy"
    ):
        formats.write(tmp_path / "b.conll", [annotated])
    with pytest.warns(CorefkitWarning, match="cross another of their entity: 1"):
        formats.write(tmp_path / "b.conll", [annotated], lossy=True)


@every_format
@given(annotated=documents(pieces=3))
def test_a_file_has_every_mention_or_is_not_written(extension, annotated, tmp_path_factory):
    path = tmp_path_factory.mktemp("all") / f"a{extension}"
    try:
        with held_warnings():
            formats.write(path, [annotated])
    except CorefkitError:
        assert not path.exists()
    else:
        (again,) = formats.read(path)
        assert (places(again.document.mentions), again.entities) == (
            places(annotated.document.mentions),
            annotated.entities,
        )


@given(annotated=documents(pieces=3), data=st.data())
def test_the_files_of_a_run_score_as_the_run_did(annotated, data, tmp_path_factory, sample):
    document, folder = annotated.document, tmp_path_factory.getbasetemp() / "run"
    assume(len(document.mentions) <= len(document.tokens))
    response = Partition.from_labels([data.draw(st.integers(0, 1)) for _ in document.mentions])
    write_responses(folder, replace(sample, devtest=[annotated]), "devtest", {"mine": [response]})
    (key,), (mine,) = formats.read(folder / "key.conll"), formats.read(folder / "mine.conll")

    def overlaps(one, other):
        return sorted(sorted(len({*a} & {*b}) for b in other) for a in one)

    assert key.document.mentions == mine.document.mentions
    assert overlaps(key.entities, mine.entities) == overlaps(annotated.entities, response)


@pytest.mark.parametrize(
    ("source", "old", "new", "target", "kinds"),
    [
        (".jsonl", '"clusters"', '"entity_types": [["a", "a"], ["b", "b"]], "clusters"', ".conll", "entity types"),
        (".jsonl", '"clusters"', '"character_offsets": [], "clusters"', ".jsonl", "character_offsets"),
        (".conll", "#end", "# checked by Bo\n#end", ".conll", "CoNLL-2012 comments"),
        (".conll", "", "", ".conllu", "trees, further CoNLL-2012 columns"),
    ],
)
def test_write_names_what_it_leaves_out_but_not_of_a_response(source, old, new, target, kinds, story, load, tmp_path):
    documents = [load(f"a{source}", story[source].replace(old, new))]
    with pytest.warns(CorefkitWarning, match=f"left out: {kinds}$"):
        formats.write(tmp_path / f"b{target}", documents)
    with warnings.catch_warnings(action="error"):
        formats.write(tmp_path / f"b{target}", documents, response=True)


def test_an_unknown_extension_is_refused(tmp_path):
    formats.check_target(tmp_path / "a.CONLL")
    with pytest.raises(CorefkitError, match="end the name in"):
        formats.check_target(tmp_path / "a.csv")
    with pytest.raises(CorefkitError, match="is a folder"):
        formats.check_target(tmp_path)
