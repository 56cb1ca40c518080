import warnings
from dataclasses import replace

import nltk
import pytest

from corefkit.corpora import load_corpus
from corefkit.display import example, from_nltk, parsed, show_tree, to_nltk, with_tree
from corefkit.document import Token
from corefkit.features.binding import ccmd
from corefkit.formats.brackets import format_tree
from corefkit.prepare import anchor
from corefkit.support.errors import CorefkitError, CorefkitWarning
from corefkit.text import obstacle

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


def fired(tree, *mentions):
    document = example(tree, *mentions)
    return [(m.type, m.gender, m.reflexive) for m in anchor(document)], show_tree(document, 0, 1).text.splitlines()[-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "tree",
    [
        "( (S (NP-SBJ-1 (NNP John)) (VP (V likes) (NP=2 (PRP himself)) (NP (-NONE- *T*)))))",
        "(S (NP (N John)) (VP (V likes) (NP (Pro himself))))",
        "(S (NP (PN John)) (VP (Verb likes) (NP (N himself))))",
        "(TP (DP (Name John)) (VP (V likes) (DP (Pron himself))))",
        "(s (np (PROPN John)) (vp (VERB likes) (np (PRON himself))))",
        "(S (NP John) (VP (V likes) (NP himself)))",
        "[S [NP John] [VP [V likes] [NP himself]]]",
        "[S [NP John] [VP likes [NP himself]]]",
        "[S [NP John_i] [VP likes [NP himself_{i/*j}]]]",
        "[S [NP Johnᵢ] [VP likes [NP [N himselfᵢ]]]]",
        "[S [NP_1 John] [VP likes [NP himself]₁]]",
        "[.S [.NP John ] [.VP [.V likes ] [.NP himself ] ] ]",
        "[TP [NP [N' [N John]]] [VP [V′ [V likes] [DP [D' [D himself]]]]]]",
    ],
)
def test_a_students_labels_give_the_treebanks_features(tree):
    assert fired(tree, "John", "himself") == fired(LIKES, "John", "himself")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (
            "(TP (DP (D He)) (T' (T will) (VP (V' (V see) (DP (D her))))))",
            "(S (NP (PRP He)) (VP (MD will) (VP (V see) (NP (PRP her)))))",
        ),
        ("[DP [D her] [NP [N cat]]]", "(NP (PRP$ her) (NP (NN cat)))"),
        ("[VP spoke [PP to [NP her]]]", "(VP (V spoke) (PP (P to) (NP (PRP her))))"),
        ("[VP Mark [NP it] Mark]", "(VP (V Mark) (NP (PRP it)) (NNP Mark))"),
        ("[NP her cat]", "(NP (PRP$ her) (NN cat))"),
        ("[CP [C’ [C that] [TP [NP it] [VP fell]]]]", "(SBAR (IN that) (S (NP (PRP it)) (VP (V fell))))"),
        ("[PP [P' [P to] [NP the cat]]]", "(PP (P to) (NP (DT the) (NN cat)))"),
    ],
)
def test_x_bar_trees(theirs, ours):
    assert from_nltk(theirs) == from_nltk(ours)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("typed", ["Mary's brother", "mary’s  brother", "Mary 's brother"])
@pytest.mark.parametrize(
    "subject",
    [
        "(NP (NP (NNP Mary) (POS 's)) (NN brother))",
        "(DP (DP (N Mary)) (D' (D 's) (NP (N brother))))",
        "(NP (NP Mary's) (N brother))",
    ],
)
def test_a_mention_is_found_as_it_is_typed(subject, typed):
    brother, himself = anchor(example(f"(S {subject} (VP (V likes) (NP himself)))", typed, "Himself"))
    assert (brother.start, brother.head_word, ccmd(brother, himself)) == (0, "brother", True)


def test_a_mention_may_have_its_index_and_a_documents_word_keeps_what_looks_like_one():
    document = example("[S [NP John_i] [VP likes [NP himself_i]]]", "John_i", "himself")
    assert ccmd(*anchor(document))
    sentence = document.sentences[0]
    sentence = sentence._replace(tokens=(Token("x_1"), *sentence.tokens[1:]))
    edited = with_tree(replace(document, sentences=(sentence,)), 0, LIKES.replace("John", "x_1"))
    assert edited.sentences[0].tree.words[0] == "x_1"


def test_a_model_with_entity_types_takes_a_typed_tree(systems):
    assert systems["base+synt"].explain(example(LIKES, "John", "himself"), 1).candidates


def test_a_warning_is_shown_each_time():
    with warnings.catch_warnings(record=True, action="default") as shown:
        for _ in range(2):
            from_nltk("(S (Subject John) (VP runs))")
    assert len(shown) == 2


def test_the_same_capitals_win():
    tree = "(S (NP (DT The) (NN cat)) (VP (V saw) (NP (DT the) (NN cat))))"
    assert [example(tree, typed).mentions[0].start for typed in ("The cat", "the cat", "THE CAT")] == [0, 3, 0]


@pytest.mark.filterwarnings("error")
def test_a_textbooks_determiners_and_chinese_tags():
    ours = "(S (NP (DT The) (JJ old) (NN king)) (VP (V fed) (NP (PRP$ his) (NN cat))))"
    theirs = "(S (NP (Det The) (Adj old) (N king)) (VP (V fed) (NP (Det his) (N cat))))"
    assert from_nltk(theirs) == from_nltk(ours)
    tree = "(IP (NP-SBJ (NR 张三)) (VP (VV 说) (IP (NP (PN 他)) (VP (VV 来)))))"
    mentions, features = fired(tree, "张三", "他")
    assert mentions == [("NAM", "", False), ("PRO", "m", False)] and "S_count = \u20681" in features


@pytest.mark.parametrize(
    ("tree", "language", "named"),
    [
        ("(S (Subject (NNP John)) (VP (Doing runs)))", None, "Subject, Doing"),
        ("(S (NP (NNP John)) (VP runs fast))", None, "the word 'fast' without a tag"),
        ("(S (NP (NR 张三)) (VP (VV 来)))", "en", "NR, VV"),
        ("(IP (NP (NNP 张三)) (VP (VV 来)))", None, "NNP"),
    ],
)
def test_what_is_not_understood_is_named(tree, language, named):
    with pytest.warns(CorefkitWarning, match=f"not understood in \\w+: {named}"):
        from_nltk(tree, language)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_the_samples_trees_are_understood_as_they_are(language):
    for sentence in (s for a in load_corpus("sample", language).train for s in a.document.sentences):
        assert from_nltk(to_nltk(sentence.tree)) == sentence.tree


@pytest.mark.slow
def test_a_typed_sentence_gets_a_parsers_tree(lacking):
    if reason := obstacle("en"):
        lacking(reason)
    assert "ccmd" in fired(parsed("The pilot trusts herself."), "The pilot", "herself")[1]
    assert str(parsed("Did John hurt himself?")).count("(VP") == 1
    with pytest.raises(CorefkitError, match="finds 2 sentences"):
        parsed("Ann left the room. Bo stayed there.")


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: from_nltk("(S (NP John)"), "check its brackets"),
        (lambda: from_nltk("(S)"), "no words"),
        (lambda: example(LIKES, "himself", "John"), "left to right"),
        (lambda: example(LIKES, "Jon"), "not whole words of the tree, which has: John likes himself"),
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


@pytest.mark.parametrize("depth", [201, 450])
def test_a_very_deep_tree_is_refused(depth):
    assert len(from_nltk("(VP (V go) " * 199 + ")" * 199).words) == 199
    with pytest.raises(CorefkitError, match="brackets deep"):
        from_nltk("(VP (V go) " * depth + ")" * depth)


def test_a_bare_word_before_a_tagged_verb_is_not_the_verb():
    with pytest.warns(CorefkitWarning, match="'often' without a tag"):
        tree = from_nltk("[S [NP Mary] [VP often [V saw] [NP herself]]]")
    assert tree.words[tree.heads[0]] == "saw"
