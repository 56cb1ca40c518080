import nltk
import pytest

from corefkit.corpora import load_corpus
from corefkit.display import example, from_nltk, show_tree, to_nltk, with_tree
from corefkit.errors import CorefkitError
from corefkit.formats.brackets import format_tree

LIKES = "(S (NP (NNP John)) (VP (V likes) (NP (PRP himself))))"


@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_nltk_reads_the_same_trees_and_gives_them_back(language):
    for annotated in load_corpus("sample", language).devtest:
        for sentence in annotated.document.sentences:
            assert to_nltk(sentence.tree) == nltk.Tree.fromstring(format_tree(sentence.tree))
            assert from_nltk(to_nltk(sentence.tree), language) == sentence.tree
        assert with_tree(annotated.document, 0, to_nltk(annotated.document.sentences[0].tree)) == annotated.document


def test_a_corrected_tag_reaches_the_token():
    document = with_tree(example(LIKES, "John"), 0, LIKES.replace("NNP", "NNS"))
    assert [token.tag for token in document.tokens] == ["NNS", "V", "PRP"]


def test_words_without_tags_are_kept():
    assert from_nltk("(S (NP Miss Smith) (VP sleeps))").words == ("Miss", "Smith", "sleeps")


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: from_nltk("(S (NP John)"), "check its brackets"),
        (lambda: from_nltk("(S)"), "no words"),
        (lambda: example(LIKES, "himself", "John"), "left to right"),
        (lambda: with_tree(example(LIKES), 0, LIKES.replace("John", "Al")), "John likes himself"),
    ],
)
def test_a_readers_slip_is_explained(attempt, message):
    with pytest.raises(CorefkitError, match=message):
        attempt()


def test_the_picture_has_the_mentions_the_path_and_the_features(drawn):
    view = show_tree(example(LIKES, "John", "himself"), 0, 1)
    x = drawn(view)
    assert x["NP · m1"] == x["John"] < x["likes"] < x["himself"] == x["NP · m2"]
    assert "NP → VP → S" in view.text and "same_head = \u2068likes" in view.text


def test_arabic_runs_from_right_to_left(drawn):
    x = drawn(show_tree(example("(S (VP (PV رأى) (NP (PRON ه)) (NP (NOUN ولد))))", "ه", "ولد", language="ar"), 0, 1))
    assert x["رأى"] > x["ه"] > x["ولد"]


def test_awkward_words_stay_text(drawn):
    view = show_tree(example('(S (NP (NN <b>"&)) (NP (NN a\x01b)))', '<b>"&', "a\x01b"), 0, 1)
    assert {'<b>"&', "a b"} <= set(drawn(view)) and "<b>" not in view.html


def test_of_a_long_sentence_only_the_shared_phrase_is_drawn(drawn):
    x = drawn(show_tree(example(f"(S {'(RB very) ' * 20} {LIKES})", "John", "himself"), 0, 1))
    assert "likes" in x and "very" not in x
