import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefkit.document import Dependency, Document, Mention, Sentence, Token
from corefkit.features.apposition import appos, same_parent
from corefkit.features.binding import NP_count, S_count, VP_count, ccmd
from corefkit.features.dependency import mod, same_head
from corefkit.formats.brackets import format_tree
from corefkit.prepare import anchor
from corefkit.syntax.arcs import ROLES
from corefkit.syntax.heads import governors
from corefkit.syntax.phrases import to_phrases


@pytest.fixture
def mentions(arcs_of):
    def find(text, *spans, language="en"):
        tokens, arcs = arcs_of(text)
        sentence = Sentence(tokens, to_phrases(tokens, arcs))
        return anchor(Document("example", (sentence,), tuple(Mention((span,)) for span in spans), language))

    return find


@pytest.fixture
def brackets(arcs_of):
    return lambda text: format_tree(to_phrases(*arcs_of(text)))


def counts(m1, m2):
    return NP_count(m1, m2), VP_count(m1, m2), S_count(m1, m2)


@pytest.mark.parametrize("relation", ["obj", "dobj"])
def test_john_likes_himself(mentions, relation):
    john, himself = mentions(f"John/PROPN/2/nsubj likes/VERB/0/root himself/PRON/2/{relation}", (0, 1), (2, 3))
    assert ccmd(john, himself) and counts(john, himself) == (0, 1, 0)
    assert same_head(john, himself) == "likes" and not mod(john, himself)


@pytest.mark.parametrize("ending", ["of/ADP/8/case herself/PRON/6/nmod", "of/ADP/6/prep herself/PRON/7/pobj"])
def test_a_possessor_is_the_subject_of_its_noun_phrase(mentions, ending):
    text = "John/PROPN/2/nsubj believes/VERB/0/root Miss/PROPN/4/compound Smith/PROPN/6/poss 's/PART/4/case "
    john, smith, herself = mentions(text + f"description/NOUN/2/obj {ending}", (0, 1), (2, 4), (7, 8))
    assert counts(smith, herself) == (1, 0, 0)
    assert counts(john, herself) == (2, 1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "John/PROPN/4/nsubj is/AUX/4/cop the/DET/4/det president/NOUN/0/root of/ADP/6/case ABC/PROPN/4/nmod",
        "John/PROPN/2/nsubj is/AUX/0/ROOT the/DET/4/det president/NOUN/2/attr of/ADP/4/prep ABC/PROPN/5/pobj",
    ],
)
def test_the_copula_is_a_head(mentions, brackets, text):
    assert same_head(*mentions(text, (0, 1), (2, 6))) == "is"
    assert brackets(text) == (
        "(ROOT (S (NP (PROPN John)) (VP (AUX is) (NP (NP (DET the) (NOUN president)) (PP (ADP of) (NP (PROPN ABC)))))))"
    )


@pytest.mark.parametrize("commas", [(5, 5), (1, 1), (1, 8)])
def test_an_appositive_pair_wherever_its_commas_attach(mentions, commas):
    text = (
        f"Carter/PROPN/8/nsubj ,/PUNCT/{commas[0]}/punct the/DET/5/det former/ADJ/5/amod president/NOUN/1/appos "
        f",/PUNCT/{commas[1]}/punct is/AUX/8/aux visiting/VERB/0/root Europe/PROPN/8/obj"
    )
    carter, president, europe = mentions(text, (0, 1), (2, 5), (8, 9))
    assert appos(carter, president) == "appositive" and not appos(president, europe)
    assert president.parse.tree.spans[president.node] == (2, 5)


@pytest.mark.parametrize("last", ["and/CCONJ/7/cc Charlie/PROPN/3/conj", "and/CCONJ/5/cc Charlie/PROPN/5/conj"])
def test_a_list_is_no_apposition(mentions, last):
    text = f"John/PROPN/2/nsubj called/VERB/0/root Al/PROPN/2/obj ,/PUNCT/5/punct Bob/PROPN/3/conj {last}"
    al, bob, charlie = mentions(text, (2, 3), (4, 5), (6, 7))
    assert not appos(al, bob) and not appos(bob, charlie) and same_parent(al, charlie)


def test_his_colleague(mentions):
    text = "John/PROPN/2/nsubj called/VERB/0/root his/PRON/4/nmod:poss colleague/NOUN/2/obj"
    john, colleague, his = mentions(text, (0, 1), (2, 4), (2, 3))
    assert same_parent(colleague, his) and not same_parent(john, his)


def test_a_verb_phrase_shares_its_subject_and_a_clause_does_not(mentions):
    shared = "John/PROPN/2/nsubj came/VERB/0/root and/CCONJ/4/cc saw/VERB/2/conj him/PRON/4/obj"
    apart = "John/PROPN/2/nsubj came/VERB/0/root and/CCONJ/5/cc she/PRON/5/nsubj saw/VERB/2/conj him/PRON/5/obj"
    assert ccmd(*mentions(shared, (0, 1), (4, 5)))
    assert not ccmd(*mentions(apart, (0, 1), (5, 6)))


def test_auxiliaries_and_complementisers_add_their_phrases(brackets):
    text = "said/VERB/0/root that/SCONJ/6/mark he/PRON/6/nsubj has/AUX/6/aux been/AUX/6/cop ill/ADJ/1/ccomp"
    assert "(SBAR (SCONJ that) (S (NP (PRON he)) (VP (AUX has) (VP (AUX been) (ADJ ill)))))" in brackets(text)


@pytest.mark.parametrize("order", ["SVO", "SOV", "VSO", "VOS", "OVS", "OSV"])
@pytest.mark.parametrize("labels", [("nsubj", "obj"), ("Subj", "Obj"), ("subj <<kan>>", "pred <<kan>>")])
def test_only_the_object_is_in_the_verb_phrase_in_every_word_order(mentions, order, labels):
    verb, (subject, object_) = order.index("V") + 1, (label.replace(" ", "~") for label in labels)
    words = {"V": "likes/VERB/0/root", "S": f"he/PRON/{verb}/{subject}", "O": f"him/PRON/{verb}/{object_}"}
    spans = [(order.index(part), order.index(part) + 1) for part in "SO"]
    he, him = mentions(" ".join(words[part] for part in order), *spans)
    assert counts(he, him) == (0, 1, 0) and same_head(he, him) == "likes"
    assert not ccmd(him, he)
    tree = he.parse.tree
    assert tree.labels[tree.parents[him.node]] == "VP" and not tree.dominates(tree.parents[him.node], he.node)


def test_an_object_does_not_c_command_its_subject_in_a_verb_first_clause(mentions):
    he, him = mentions("saw/VERB/0/root he/PRON/1/Subj him/PRON/1/Obj there/ADV/1/link", (1, 2), (2, 3))
    assert ccmd(he, him) and not ccmd(him, he)


def test_a_quranic_nominal_sentence_and_a_construct_state(brackets):
    text = "و/CCONJ/1/NonRel هو/PRON/2/root معلم/NOUN/2/Pred ال/DET/4/NonRel ولد/NOUN/3/Poss"
    assert brackets(text) == "(ROOT (CCONJ و) (S (NP (PRON هو)) (NP (NOUN معلم) (NP (DET ال) (NOUN ولد)))))"


def test_spacy_chinese(mentions):
    text = "他/PRON/5/nsubj 是/VERB/5/cop 我/PRON/5/nmod:assmod 的/PART/3/case 老师/NOUN/5/ROOT"
    he, teacher, my = mentions(text, (0, 1), (2, 5), (2, 3), language="zh")
    assert same_head(he, teacher) == "是" and ccmd(he, my) and same_parent(teacher, my)


def test_a_crossing_arc_is_lifted(brackets):
    text = "a/DET/2/det man/NOUN/3/nsubj came/VERB/0/root who/PRON/5/nsubj sang/VERB/2/acl:relcl"
    assert brackets(text).endswith("(NOUN man)) (VP (VERB came) (S (NP (PRON who)) (VP (VERB sang))))))")


def test_several_roots_and_a_cycle(brackets):
    text = "Al/PROPN/0/root Bo/PROPN/3/nmod Cy/PROPN/2/nmod"
    assert brackets(text) == "(ROOT (NP (PROPN Al)) (NP (PROPN Bo) (NP (PROPN Cy))))"


def test_a_very_deep_tree():
    depth = 5000
    tree = to_phrases([Token("said", upos="VERB")] * depth, [Dependency(i - 1, "ccomp") for i in range(depth)])
    assert len(list(tree.ancestors(tree.leaves[-1]))) > depth


@st.composite
def any_arcs(draw):
    size = draw(st.integers(1, 9))
    tags = st.sampled_from(["NOUN", "PRON", "VERB", "AUX", "ADP", "DET", "SCONJ", "PART", "ADJ", "PUNCT", "X"])
    relations = st.sampled_from([*ROLES, "root", *["case", "cop", "aux", "mark", "conj", "Pred"] * 3])
    tokens = [Token(f"w{i}", upos=draw(tags)) for i in range(size)]
    return tokens, [Dependency(draw(st.integers(-1, size)), draw(relations)) for _ in tokens]


@pytest.mark.slow
@settings(max_examples=500)
@given(any_arcs())
def test_any_arcs_give_a_sound_tree(sentence):
    tree = to_phrases(*sentence)
    assert tree.words == tuple(token.word for token in sentence[0])
    assert tree.spans[0] == (0, len(tree.words)) and tree.parents.count(-1) == 1
    for node, children in enumerate(tree.children()):
        if children and tree.heads[node] not in [tree.heads[child] for child in children]:
            assert tree.labels[node] == "VP" and tree.heads[node] == tree.heads[tree.parents[node]]
    heads = governors(tree)
    for word in range(len(heads)):
        for _ in heads:
            word = heads[word] if word >= 0 else -1
        assert word == -1


@st.composite
def projective_heads(draw):
    heads = [-1] * draw(st.integers(1, 10))
    stretches = [(0, len(heads), -1)]
    for start, end, head in stretches:
        while start < end:
            stop = end if head < 0 else draw(st.integers(start + 1, end))
            word = draw(st.integers(start, stop - 1))
            heads[word] = head
            stretches += [(start, word, word), (word + 1, stop, word)]
            start = stop
    return heads


@given(projective_heads(), st.data())
def test_arcs_between_content_words_survive(heads, data):
    tokens = [Token("w", upos=data.draw(st.sampled_from(["NOUN", "VERB", "ADJ"]))) for _ in heads]
    relations = st.sampled_from(["nsubj", "obj", "nmod", "appos", "poss", "amod", "acl"])
    assert governors(to_phrases(tokens, [Dependency(head, data.draw(relations)) for head in heads])) == heads
