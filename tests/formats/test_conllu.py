import re
from dataclasses import replace

import conllu
import pytest

from corefkit import formats
from corefkit.document import Mention, Partition
from corefkit.formats.limits import MAX_OPEN_MENTIONS
from corefkit.support.errors import CorefkitError, CorefkitWarning


def sentence(*rows, fields="eid-etype-head-other", name="d"):
    """A row is "id word MISC"."""
    lines = ["{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n".format(*row.split()) for row in rows]
    return f"# newdoc id = {name}\n# global.Entity = {fields}\n{''.join(lines)}\n"


EMPTY_NODES = sentence(
    "0.1 pro Entity=(e1-person-1)", "1 a Entity=(e1-person-3", "1.1 x Entity=(e2", "2 b Entity=e2)", "2.1 y Entity=e1)"
)
PIECES = sentence(
    "1 a Entity=(e5[1/2]-thing-3", "2 b Entity=e5[1/2])", "3 c Entity=(e5)", "4 d Entity=(e5[2/2]-thing-3)"
)
BRIDGED = sentence(
    "1 a Entity=(1-person-new-1-Ann)|Note=x",
    "2 b Entity=(2-place-new-1)",
    "3 c Bridge=1<3:part|Entity=(3-place-acc-1)|SpaceAfter=No",
    "4 d Entity=(4-person-giv-1)|SplitAnte=1<4,2<4",
    fields="GRP-etype-infstat-minspan-identity",
)


def assert_as_the_library_reads(text, annotated):
    parsed = conllu.parse(text, field_parsers={"feats": lambda row, i: row[i], "xpos": lambda row, i: row[i]})
    for theirs, ours, arcs in zip(parsed, annotated.document.sentences, annotated.dependencies, strict=True):
        words = [token for token in theirs if isinstance(token["id"], int)]
        columns = [[token[name] for name in ("form", "lemma", "xpos", "upos", "feats")] for token in words]
        assert [[column or "_" for column in token[:5]] for token in ours.tokens] == columns
        assert list(arcs) == [(token["head"] - 1, token["deprel"]) for token in words]
        assert ours.speaker == theirs.metadata.get("speaker", "")


def test_words_and_arcs_are_as_the_conllu_library_reads_them(story, load):
    text = story[".conllu"].replace("1\tIt\tit", "1-2\tItpurred" + "\t_" * 8 + "\n1\tThe cat\tthe cat")
    assert_as_the_library_reads(text, load("a.conllu", text))


def test_gum_is_as_the_conllu_library_reads_it(real_corpus):
    for document in real_corpus("gum").devtest[::10]:
        with open(document.path, encoding="utf-8") as file:
            assert_as_the_library_reads(file.read(), formats.read(document.path)[0])


@pytest.mark.parametrize(
    ("fields", "values", "expected"),
    [
        ("eid-etype-head-other", "e1-person-2-mtype:NAM", ((1, 2), "person", "NAM")),
        ("GRP-etype-infstat-minspan-link", "1-person-new-1,2-coref", ((0, 2), "person")),
        ("entity-GRP-infstat", "person-1-new", (None, "person")),
        ("eid-etype-head-other", "e1", ()),
        ("eid-etype-head-other", "e1--9", ()),
    ],
)
def test_global_entity_names_the_fields_and_the_last_may_be_missing(fields, values, expected, load):
    closing = "e1" if fields.startswith("eid") else "1"
    annotated = load("a.conllu", sentence(f"1 a Entity=({values}", f"2 b Entity={closing})", fields=fields))
    assert annotated.document.mentions == (Mention(((0, 2),), *expected),)


def test_no_break_spaces_in_comments(load):
    text = sentence("1 a Entity=(e1-1-place)", fields="eid-head-etype")
    assert load("a.conllu", text.replace(" ", "\xa0")) == load("a.conllu", text)


def test_range_lines_are_not_words(load, entities):
    assert entities(load("a.conllu", sentence("1-2 du _", "1 de _", "2 le Entity=(e1)"))) == [["le"]]


def test_empty_nodes_can_open_close_or_be_a_mention(load):
    annotated = load("a.conllu", EMPTY_NODES)
    assert [(m.pieces, m.head, m.empty_nodes) for m in annotated.document.mentions] == [
        (((0, 0),), None, ("0.1",)),
        (((0, 2),), (1, 2), ("2.1",)),
        (((1, 2),), None, ("1.1",)),
    ]
    assert annotated.entities == Partition([[0, 1], [2]])


def test_a_discontinuous_mention_is_one_mention(load, entities):
    annotated = load("a.conllu", PIECES)
    assert entities(annotated) == [["a b d", "c"]]
    assert annotated.document.mentions[0].head == (3, 4)


def test_bridging_and_split_antecedents_are_not_coreference(load):
    assert len(load("a.conllu", BRIDGED).entities) == 4


def test_nothing_in_the_document_betrays_the_key(load):
    other = BRIDGED.replace("(2-place-new-1)", "(1-place-giv-1-Ann)").replace("1<3", "4<3")
    assert load("a.conllu", other).document == load("a.conllu", BRIDGED).document


def test_entity_ids_end_with_their_document_but_global_entity_goes_on(save):
    second = sentence("1 b Entity=(e1-1-place)", name="e").replace("# global.Entity = eid-etype-head-other\n", "")
    documents = formats.read(save("a.conllu", sentence("1 a Entity=(e1)", fields="eid-head-etype") + second))
    assert [(a.document.name, a.entities) for a in documents] == [("d", Partition([[0]])), ("e", Partition([[0]]))]
    assert documents[1].document.mentions[0].entity_type == "place"


def test_a_parsers_output_is_named_after_its_file(load):
    annotated = load("tale.conllu", "# meta::dateCreated = 2001-02-03\n# meta::genre = news\n1\ta" + "\t_" * 8)
    assert (annotated.document.name, annotated.date, annotated.source) == ("tale", "2001-02-03", "news")
    assert annotated.dependencies is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sentence("1 a Entity=e1)"), ":3: entity 'e1' is closed here"),
        (sentence("1 a _") + sentence("1 a Entity=(e1", name="e"), ":7: entity 'e1' is opened here"),
        (sentence("1 a Entity=e1"), ":3: Entity='e1' is not a list of brackets"),
        (sentence("1 a Entity=(e1[1/2])"), ":3: piece 2/2 of 'e1' never comes"),
        (sentence("1 a Entity=(e1[2/2])"), ":3: .* without the piece before it"),
        (sentence("1-2 ab Entity=(e1)", "1 a _", "2 b _"), ":3: the range 1-2 is not a word"),
        (sentence("1 a _", "3 c _"), ":4: word 2 should come here"),
        (sentence("1 a _").replace("\t_\n", "\n"), ":3: a CoNLL-U row has 10 columns"),
        (sentence("1 a _").replace("\t_\t_\t_\t_\n", "\t5\t_\t_\t_\n"), ":3: .* a head is word 5"),
        (sentence("1 a Entity=" + "(e1" * (MAX_OPEN_MENTIONS + 1)), ":3: the open mentions are over the limit"),
    ],
    ids=lambda value: value[:40] if value.startswith(":") else "",
)
def test_a_fault_names_its_line(text, message, save):
    with pytest.raises(CorefkitError, match=f"a.conllu{message}"):
        formats.read(save("a.conllu", text))


@pytest.mark.parametrize("text", [EMPTY_NODES, PIECES, BRIDGED], ids=["empty nodes", "pieces", "bridged"])
def test_an_unchanged_document_is_given_back_whole(text, load, tmp_path):
    formats.write(tmp_path / "b.conllu", [load("a.conllu", text)])
    assert (tmp_path / "b.conllu").read_text("utf-8") == text


@pytest.mark.parametrize("text", [EMPTY_NODES, PIECES, None], ids=["empty nodes", "pieces", "story"])
def test_a_response_changes_only_the_entity_field(text, story, load, tmp_path):
    text = text or story[".conllu"]
    annotated = load("a.conllu", text)
    response = replace(annotated, entities=Partition.from_labels(annotated.document.mentions))
    formats.write(tmp_path / "a.conllu", [response])
    assert formats.read(tmp_path / "a.conllu") == [response]
    assert re.sub(r"e\d+", "", (tmp_path / "a.conllu").read_text("utf-8")) == re.sub(r"e\d+", "", text)


def test_links_follow_the_new_ids_and_fields_about_the_old_entities_go(load, tmp_path):
    response = replace(load("a.conllu", BRIDGED), entities=Partition.from_labels("abbb"))
    with pytest.warns(CorefkitWarning, match="SplitAnte links .*: 2"):
        formats.write(tmp_path / "b.conllu", [response])
    assert [line.split("\t")[9] for line in (tmp_path / "b.conllu").read_text("utf-8").splitlines()[2:6]] == [
        "Entity=(e1-person-1---1)|Note=x",
        "Entity=(e2-place-1---1)",
        "Bridge=e1<e2:part|Entity=(e2-place-1---1)|SpaceAfter=No",
        "Entity=(e2-place-1-owntype:person--1)",
    ]


@pytest.mark.parametrize("extension", [".conll", ".jsonl"])
@pytest.mark.parametrize(
    ("text", "warning", "expected"),
    [
        (PIECES, "discontinuous mentions: 1", [["a b c d", "c"]]),
        (EMPTY_NODES, "are empty nodes: 1; .* with an empty node: 2", [["a b"], ["b"]]),
    ],
    ids=["pieces", "empty nodes"],
)
def test_what_other_formats_cannot_hold_is_counted(extension, text, warning, expected, load, entities, tmp_path):
    with pytest.warns(CorefkitWarning, match=warning):
        formats.write(tmp_path / f"b{extension}", [load("a.conllu", text)], response=True, lossy=True)
    assert entities(formats.read(tmp_path / f"b{extension}")[0]) == expected
