import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.formats.brackets import format_tree, parse_trees
from corefkit.formats.limits import MAX_TREE_DEPTH
from corefkit.support.errors import CorefkitError

labels = st.sampled_from(["S", "NP", "PRP$", "-LRB-", ",", "WW[pv,tgw,met-t]"])
leaves = st.builds(lambda tag, word: nltk.Tree(tag, [word]), labels, st.sampled_from(["a", "#", "*", "猫", "3-4"]))
trees = st.recursive(leaves, lambda below: st.builds(nltk.Tree, labels, st.lists(below, min_size=1, max_size=3)))


@pytest.mark.slow
@given(st.lists(trees, max_size=3), st.integers(5, 80))
def test_trees_are_as_nltk_reads_them(expected, margin):
    ours = parse_trees("\n".join(tree.pformat(margin) for tree in expected))
    assert [nltk.Tree.fromstring(format_tree(tree)) for tree in ours] == expected
    for tree, theirs in zip(ours, expected, strict=True):
        assert [(label, list(tree.words[i:j])) for label, (i, j) in zip(tree.labels, tree.spans, strict=True)] == [
            (node.label(), node.leaves()) for node in theirs.subtrees()
        ]


def test_escapes_also_occur_inside_words():
    (tree,) = parse_trees("(NP (-LRB- -LRB-) (NN friend-LRB-s-RRB-) (SYM -LCB--RSB-))")
    assert (tree.words, tree.labels[1]) == (("(", "friend(s)", "{]"), "-LRB-")
    assert parse_trees(format_tree(tree)) == [tree]


def test_function_tags_and_traces_are_stripped():
    (tree,) = parse_trees("(S (NP-SBJ-1 (NP (-NONE- *T*-1))) (VP=2 (VB\n go) (NP-TMP=3 (NN today))))")
    assert format_tree(tree) == "(S (VP (VB go) (NP (NN today))))"


@pytest.mark.parametrize(("root", "label"), [("ROOT", "ROOT"), ("TOP", "TOP"), ("", "ROOT")])
def test_the_root_may_be_unlabelled(root, label):
    assert parse_trees(f"({root}(S (VB go)))")[0].labels == (label, "S", "VB")


def test_words_may_lack_tags_as_in_the_papers_examples():
    assert format_tree(*parse_trees("(S (NP Miss Smith) (V left))")) == "(S (NP (XX Miss) (XX Smith)) (V left))"


def test_a_very_deep_tree_does_not_overflow_the_stack():
    text = "(S " * MAX_TREE_DEPTH + "(NN a)" + ")" * MAX_TREE_DEPTH
    assert format_tree(*parse_trees(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(S (NN a))\n(S (NN b)", ":2: tree 2 opens here and is never closed"),
        ("(ROOT (S (NN a))\n(ROOT (NN b)))", ":1: tree 1 opens here and is never closed"),
        ("(S (NN a))\n\n)", r":3: '\)' stands outside"),
        ("It rains.", ":1: 'It' stands outside"),
        ("(S (NN a))\n(())", ":2: tree 2 has no words"),
        ("(S " * (MAX_TREE_DEPTH + 2), ":1: this tree is over the limit"),
    ],
    ids=lambda value: value[:40] if value.startswith(":") else "",
)
def test_a_fault_names_its_line(text, message):
    with pytest.raises(CorefkitError, match=f"a.ptb{message}"):
        parse_trees(text, "a.ptb")


@given(data=st.data())
def test_damaged_trees_give_our_error_or_whole_trees(damaged, data):
    try:
        found = parse_trees(data.draw(damaged("(ROOT (S (NP-SBJ (PRP It)) (VP (VBZ rains) (NP (-NONE- *)))))\n" * 2)))
    except CorefkitError:
        return
    assert all(tree.spans[0] == (0, len(tree.words)) for tree in found)
