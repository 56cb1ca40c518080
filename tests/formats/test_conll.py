from dataclasses import replace

import pytest

from corefkit import formats
from corefkit.document import Partition
from corefkit.formats.brackets import format_tree, parse_trees
from corefkit.formats.limits import MAX_OPEN_MENTIONS, MAX_TREE_DEPTH
from corefkit.support.errors import CorefkitError, CorefkitWarning


def conll(*last_columns, title="(d); part 000"):
    rows = "".join(f"d\t0\t{n}\t{'abcdefg'[n]}\t{column}\n" for n, column in enumerate(last_columns))
    return f"#begin document {title}\n{rows}#end document\n"


def test_parts_of_one_name_are_separate_documents_and_the_part_may_be_missing(save):
    titles = ["(d); part 000", "(d); part 001", "(e);", "(f)", "g", "(h (2)); part 12"]
    documents = formats.read(save("a.conll", "".join(conll("-", title=title) for title in titles)))
    assert [annotated.document.name for annotated in documents] == ["d", "d_1", "e", "f", "g", "h (2)_12"]


@pytest.mark.parametrize("columns", [("(1|(2)", "_", "1)"), ("(1(2)", "-", "1)")])
def test_brackets_with_or_without_bars(columns, load, entities):
    assert entities(load("a.conll", conll(*columns))) == [["a b c"], ["a"]]


def test_a_bracket_closes_the_latest_open_one(load, entities):
    assert entities(load("a.conll", conll("(1", "(1", "1)", "1)"))) == [["a b c d", "b c"]]


def test_a_word_opens_before_it_closes_as_in_the_reference_scorer(load, entities):
    assert entities(load("a.conll", conll("(1", "1)|(1", "1)"))) == [["a b c", "b"]]


def test_columns_vary_and_a_word_may_be_a_hash(load, entities):
    text = "#begin document (d)\n# a comment\nd 0 0 # (1\nd 0 1 b NN - - - - Mrs Davis * -\nd 2 c 1)\n#end document"
    annotated = load("a.conll", text)
    assert entities(annotated) == [["# b c"]]
    assert annotated.document.sentences[0].tree is None


@pytest.mark.parametrize("row", ["d 0 It (1)", "0 It (1)", "d 0 It PRP (1)"])
def test_files_without_the_part_column(row, load, entities):
    assert entities(load("a.conll", f"#begin document (d)\n{row}\n#end document")) == [["It"]]


@pytest.mark.parametrize("separator", ["\t", " "])
def test_a_speakers_name_may_hold_spaces(separator, load):
    row = separator.join(["d", "0", "0", "Hi", "na", "na", "na", "na", "na", "Man in seat", "na", "na", "na", "(0)"])
    sentence = load("a.conll", f"#begin document (d)\n{row}\n#end document").document.sentences[0]
    assert (sentence.speaker, sentence.tokens[0][:3]) == ("Man in seat", ("Hi", "", ""))


@pytest.mark.parametrize("columns", [("(1)|(1)", "(1)", "(2)"), ("(1)", "(2)|(1)", "(2)")])
def test_a_span_that_is_listed_twice_stays_with_the_entity_that_came_first(columns, load, entities):
    with pytest.warns(CorefkitWarning, match="lists 1 span again"):
        assert entities(load("a.conll", conll(*columns))) == [["a", "b"], ["c"]]


def test_the_parse_column_is_the_tree(story, load):
    tree = load("a.conll", story[".conll"]).document.sentences[0].tree
    assert format_tree(tree) == "(TOP (S (NP (NNP Zoë)) (VP (VBD fed) (NP (PRP$ her) (NN cat)))))"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("-", "17)"), ":3: entity 17 is closed here but was never opened"),
        (conll("-", "(17", "-"), ":3: entity 17 is opened here but never closed"),
        (conll("-", "7"), ":3: the last column is '7'"),
        (conll("(e1)"), ":2: the last column is"),
        (conll("-") + conll("-", title="e").removesuffix("#end document\n"), ":4: this document has no '#end"),
        (conll("-").replace("#end document\n", "") + conll("-"), ":1: this document has no '#end"),
        (conll("-") + "\nd 0 0 a -\n", ":5: 'd 0 0 a -' is in no CoNLL-2012 document"),
        (conll("-") + "#end document\n", ":4: a document ends here"),
        (conll("-", "-").replace("d\t0\t1\tb\t", ""), ":3: the row '-' has too few columns"),
        (conll("NN\t(TOP(S*\t-", "NN\t*)\t-"), ":3: the brackets in column 6"),
        (conll("(1" * (MAX_OPEN_MENTIONS + 1)), ":2: the open mentions are over the limit"),
        (conll(f"NN\t{'(S' * (MAX_TREE_DEPTH + 1)}*\t-"), ":2: this tree is over the limit"),
    ],
    ids=lambda value: value[:40] if value.startswith(":") else "",
)
def test_a_fault_names_its_line(text, message, save):
    with pytest.raises(CorefkitError, match=f"a.conll{message}"):
        formats.read(save("a.conll", text))


def test_writing_back_keeps_the_title_and_the_other_columns(story, load, tmp_path):
    text = story[".conll"].replace("; part 000", "; ")
    formats.write(tmp_path / "b.conll", [replace(load("a.conll", text), entities=Partition.from_labels("aaaa"))])
    assert (tmp_path / "b.conll").read_text("utf-8") == text.replace("7)", "0)").replace("(3", "(0").replace("3)", "0)")


def test_trees_and_speakers_go_into_twelve_columns_with_brackets_escaped(story, load, tmp_path):
    annotated = load("a.jsonl", story[".jsonl"].replace("purred", ":)").replace("Bo", "Bo Li"))
    first, second = annotated.document.sentences
    (tree,) = parse_trees("(TOP (S (NP (PRP It)) (SYM :-RRB-)))")
    document = replace(annotated.document, sentences=(first, second._replace(tree=tree)))
    formats.write(tmp_path / "b.conll", [replace(annotated, document=document)])
    lines = (tmp_path / "b.conll").read_text("utf-8").splitlines()
    assert lines[-3].split("\t") == ["story", "0", "1", ":-RRB-", "SYM", "*))", "-", "-", "-", "Bo_Li", "*", "-"]
    assert formats.read(tmp_path / "b.conll")[0].document.sentences[1].tree == tree


def test_parts_survive_a_trip_through_another_format(save, tmp_path):
    text = conll("(1)") + conll("(1)", title="(d); part 001")
    formats.write(tmp_path / "b.jsonl", formats.read(save("a.conll", text)))
    formats.write(tmp_path / "c.conll", formats.read(tmp_path / "b.jsonl"))
    assert "#begin document (d); part 001\nd\t1\t0\ta" in (tmp_path / "c.conll").read_text("utf-8")
