"""Worked examples of who could be meant: the word list, quotations, and the features that read them."""

import gzip
import hashlib
from pathlib import Path

import numpy
import pytest

import corefkit
from corefkit import Partition
from corefkit.beyond.conjunctions import CONJUNCTIONS
from corefkit.beyond.excerpts import excerpts
from corefkit.beyond.leanings import LEANINGS, amounts, has_own_object
from corefkit.beyond.meaning import HE, IT, SHE, THEY
from corefkit.beyond.shortlist import Shortlist
from corefkit.beyond.speech import quotations
from corefkit.features.index import Index
from tests.beyond.test_cues import pairs_of, values, words
from tests.sentences import document


def np(tagged):
    """ "the/DT dog/NN" as a mention. A word without a tag is a name."""
    parts = (word.partition("/") for word in tagged.split())
    return "(NP* " + " ".join(f"({tag or 'NNP'} {word})" for word, _, tag in parts) + ")"


def clause(subject, verb, rest=""):
    return f"(S {np(subject)} (VP (VBD {verb}) {rest}))"


def test_the_word_list_is_the_one_that_stored_models_were_trained_with():
    content = gzip.decompress((Path(corefkit.__file__).parent / "languages" / "english_words.json.gz").read_bytes())
    assert hashlib.sha256(content).hexdigest()[:16] == "1a84741bfa109303"


@pytest.mark.parametrize(
    ("tagged", "sort", "likely"),
    [
        ("Owen", "person", HE),
        ("Zoë", "person", SHE),
        ("Robin", "person", HE | SHE),
        ("Mrs. John Lee", "person", SHE),
        ("Major Hugh Lorne", "person", HE),
        ("the/DT landlady/NN", "person", SHE),
        ("my/PRP$ stepfather/NN", "person", HE),
        ("the/DT kettle/NN", "thing", IT),
        ("the/DT kettles/NNS", "thing", THEY),
        ("the/DT committee/NN", "group", IT | THEY),
        ("Ford Motor Company", "group", IT | THEY),
        ("Lisbon", "place", IT),
        ("Xqz", "name", 0),
    ],
)
def test_what_a_mention_stands_for(tagged, sort, likely):
    text = document(np(tagged))
    sentence = text.sentences[0]
    lemmas = tuple(t._replace(lemma=t.word.removesuffix("s")) for t in sentence.tokens)
    (m,) = pairs_of(corefkit.Document("d", (sentence._replace(tokens=lemmas),), text.mentions, "en")).mentions
    assert (m.meaning.sort, m.meaning.likely) == (sort, likely)


def test_a_surname_has_the_sex_of_the_latest_full_name():
    text = document(*map(np, ["Judith Carver", "Carver", "Neil Carver", "Carver"]))
    assert [m.meaning.sex for m in pairs_of(text).mentions] == list("ffmm")


def test_fit_and_the_rivals():
    trees = [*map(np, ["Mary", "John", "the/DT cook/NN", "the/DT bank/NN", "she/PRP", "they/PRP"])]
    fit = values("fit", *trees)
    assert [fit[m1, 4] for m1 in range(4)] == ["same sex", "other sex", "likely", "clash"]
    assert (fit[0, 1], fit[3, 5]) == ("other sex", "may be a group")
    assert values("nearer_fitting", *trees)[0, 4] == "1"


def test_a_noun_for_a_name():
    is_a = values("is_a", *map(np, ["Lisbon", "a/DT sofa/NN", "the/DT city/NN", "the/DT couch/NN"]))
    assert {pair: value for pair, value in is_a.items() if value} == {(0, 2): "m1 is an m2", (1, 3): "synonyms"}


def test_a_pronoun_before_its_name():
    fronted = f"(S (SBAR (IN When) {clause('she/PRP', 'woke')}) {np('Ann')} (VP (VBD sang)))"
    assert (values("preposed", fronted), values("ahead", fronted)) == ({(0, 1): "SBAR"}, {(0, 1): "nothing before"})
    assert values("ahead", np("Mary"), fronted)[1, 2] == "something before"
    assert values("renamed", np("Mary"), fronted)[1, 2] == "name"
    commanding = clause("She/PRP", "thought", f"(SBAR {clause('Ann', 'sang')})")
    assert (values("principle_c", fronted), values("principle_c", commanding)) == (
        {(0, 1): None},
        {(0, 1): "in a lower clause"},
    )


def test_the_arguments_of_one_verb():
    found = values("coarguments", clause("Ann", "sang"), clause("Ann", "liked", np("her/PRP")))
    assert found == {(0, 1): None, (0, 2): "subject again", (1, 2): "object"}


PAY = clause("I/PRP", "paid", np("you/PRP"))


@pytest.mark.parametrize(
    ("tree", "i", "you"),
    [
        (clause("Ann", "tell", f'{np("Bo")} (, ,) (`` ") {PAY} (. .) (`` ")'), "Ann", "Bo"),
        (clause("Ann", "say", f"(PP (IN to) {np('Bo')}) (, ,) (`` ') {PAY} (. .) (`` ')"), "Ann", "Bo"),
        (f"(S (`` “) {PAY} (, ,) (`` ”) (VP (VBD sighed) {np('Ann')}))", "Ann", None),
        (f"(S (`` “) {np('Bo')} (, ,) {PAY} (, ,) (`` ”) {clause('Ann', 'say')})", "Ann", "Bo"),
        (f"(S {PAY} (, ,) {np('Owen')} (. .))", None, "Owen"),
        (f"(S {np('Owen')} (, ,) (NP (DT the) (NN cook)) (, ,) {PAY})", None, None),
    ],
)
def test_who_speaks_and_to_whom(tree, i, you):
    mentions = pairs_of(document(tree)).mentions
    meant = {m.text: mentions[m.talk.meant].words[0] if m.talk.meant >= 0 else None for m in mentions}
    assert (meant["i"], meant["you"]) == (i, you)


def test_whom_i_and_you_point_to():
    found = values("deixis", clause("Ann", "tell", f'{np("Bo")} (, ,) (`` ") {PAY} (. .) (`` ")'), np("Ann"))
    assert [found[pair] for pair in [(0, 1), (0, 2), (1, 3)]] == [None, "the other", "the other"]
    assert [found[pair] for pair in [(0, 3), (2, 3), (2, 4)]] == ["someone else", "each another", "a namesake"]


def test_an_apostrophe_does_not_end_a_quotation():
    assert quotations(words("' the boys ' dog , ' he said")) == [1, 1, 1, 1, 1, 1, 0, 0, 0]


def test_an_excerpt_stands_alone():
    ann, she = clause("Ann", "sang"), clause("She/PRP", "left")
    text = document(ann, she, she, she, clause("Bo", "came"), ann, she)
    found = list(excerpts(text, Partition.from_labels("aaaabaa")))
    assert [" ".join(e.words(m)[0] for m in e.mentions) for e, _ in found] == ["Ann She She", "Bo Ann She"]
    assert [key for _, key in found] == [Partition.from_labels("aaa"), Partition.from_labels("baa")]


def test_a_leaning_adds_to_the_weights_that_it_names():
    index = Index({("coarguments", "reflexive2"): [("object", "True"), ("object", "False"), ("oblique", "False")]})
    assert amounts(index).tolist() == [0, 2, -2, 0]
    assert {tuple(name.split(" & ")) for name in LEANINGS} <= set(CONJUNCTIONS)


@pytest.mark.parametrize(("verb", "found"), [("avoid", [False, True, False]), ("be", [False] * 3)])
def test_a_pronoun_is_not_its_own_object(verb, found):
    pairs = pairs_of(document(np("Robin"), np("Judith"), clause("She/PRP", verb, np("Robin"))))
    rows = Shortlist(pairs, numpy.array([0, 2, 1, 3, -9, -9.0]), numpy.array([0, 1, 0, 0]))
    assert (rows.mention[:3].tolist(), rows.entity[:3].tolist()) == ([1, 2, 2], [0, 0, 1])
    assert has_own_object(rows)[:3].tolist() == found
