"""Worked examples of what `best` reads beyond the paper."""

import weakref
from dataclasses import replace

import numpy as np
import pytest

from corefkit.beyond import features
from corefkit.beyond.evidence import evidence
from corefkit.beyond.feature_sets import CURRENT, OLD_NAMES, SUPERSEDED
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.shortlist import Shortlist
from corefkit.beyond.situate import situate
from corefkit.beyond.speech import LONGEST_QUOTATION, addressees, quotations
from corefkit.document import Document, Sentence, Token
from corefkit.features import BASE, GROUP_OF
from corefkit.features.candidates import candidates
from corefkit.languages import profile_of
from corefkit.prepare import anchor
from corefkit.support.progress import collecting_rarely
from tests.sentences import document

QUOTED = """(S (`` ") (S (NP* (PRP I)) (VP (MD will) (VP (VB pay) (NP* (PRP you))))) (, ,) ('' ")
    (NP* (NNP Ann)) (VP (VBD said) (PP (IN to) (NP* (NP* (PRP$ her)) (NN cook)))))"""


LEXICON = Lexicon({"red": 1, "old": 5}, 10)


def pairs_of(text):
    return candidates(situate(text, anchor(text), profile_of(text)))


def values(name, *trees, **options):
    """A feature's value for each pair of mention ids."""
    pairs = pairs_of(document(*trees, **options))
    codes, names = CURRENT.table(pairs, [(name,)], (), LEXICON)[name]
    pairs = zip(pairs.first.tolist(), pairs.second.tolist(), strict=True)
    return {pair: [None, *names][code] for pair, code in zip(pairs, codes, strict=True)}


def test_no_feature_keeps_its_pairs_until_the_collector_comes():
    """Training seldom collects, so a cycle through the pairs would hold the columns of a whole corpus."""
    for name in [*features.paper.FEATURES, *features.FEATURES, *features.LEARNED]:
        pairs = pairs_of(document(QUOTED))
        alive = weakref.ref(pairs)
        with collecting_rarely():
            CURRENT.table(pairs, [(name,)], (), LEXICON)
            del pairs
            assert alive() is None, name


def test_roles_quotations_and_nesting():
    i, you, ann, cook, her = pairs_of(document(QUOTED)).mentions
    assert [(s.slot, s.predicate, s.clauses) for s in (i, you, ann, cook)] == [
        ("subject", "pay", 2),
        ("VP after", "pay", 2),
        ("subject", "said", 1),
        ("PP after", "to", 1),
    ]
    assert [s.talk.quotation for s in (i, you, ann)] == [1, 1, 0]
    assert (cook.outer, her.outer, ann.after, cook.before) == (-1, 3, "said", "to")


@pytest.mark.parametrize(("verb", "grounds"), [("say", "says"), ("ran", "acts")])
def test_a_quotation_goes_to_the_subject_beside_it(verb, grounds):
    mentions = pairs_of(document(QUOTED.replace("said", verb))).mentions
    assert [s.talk.sayer for s in mentions] == [2, 2, -1, -1, -1]
    assert mentions[0].talk.grounds == grounds


YESTERDAY = "(S (NP* (NN Yesterday)) (NP* (NNP John)) (VP (VBD saw) (NP* (PRP him))))"


def test_the_subject_is_the_last_noun_phrase_before_the_verb():
    found = [(m.slot, m.subject) for m in pairs_of(document(YESTERDAY)).mentions]
    assert found == [("S before", -1), ("subject", -1), ("VP after", 1)]


def test_each_conjunct_of_a_subject_has_its_verb():
    tree = "(S (NP* (NP* (NNP Al)) (CC and) (NP* (NNP Bo))) (VP (VBD saw) (NP* (PRP them))))"
    *subjects, them = pairs_of(document(tree)).mentions
    assert [(m.slot, m.predicate) for m in subjects] == [("subject", "saw")] * 3
    assert them.subject == 0


def test_stored_models_keep_the_subject_that_they_were_trained_with():
    text = document(YESTERDAY)
    assert [m.slot for m in SUPERSEDED.situate(text, anchor(text), profile_of(text))] == [
        "subject",
        "S before",
        "VP after",
    ]


def words(*sentences):
    return Document("d", tuple(Sentence(tuple(map(Token, sentence.split()))) for sentence in sentences))


def test_quotation_marks_that_do_not_pair_up():
    assert quotations(words("a 「 b 」 c “ d", "e ”")) == [0, 1, 1, 0, 0, 2, 2, 2, 0]
    assert quotations(words('a "', '" b', '" c " d')) == [0, 0, 1, 1, 2, 2, 0, 0]
    assert quotations(words("“", *["a"] * (LONGEST_QUOTATION + 1)))[-2:] == [1, 0]


def test_the_addressee_is_the_speaker_before():
    talk = document(*["(VB Go)"] * 5, speakers=[("A",), ("A",), ("B",), ("C",), ("A", "B")])
    assert addressees(talk) == ["B", "B", "A", "B", "B"]


def test_participants():
    trees = "(NP* (PRP I))", "(NP* (PRP you))", "(NP* (PRP I))", "(NP* (NNP Ann))"
    found = values("participants", *trees, speakers=[("Ann Lee",), ("Bo",), ("Bo",), ("Bo",)])
    assert [found[pair] for pair in [(0, 1), (0, 2), (0, 3), (2, 3)]] == ["same", "different", "named", "unknown"]


def test_modifiers_and_rare_words():
    trees = [f"(NP* {before} (NN car))" for before in ("(JJ red) (JJ old)", "(JJ blue)", "(DT the)", "(JJ red)")]
    found = values("modifiers", *trees)
    assert [found[0, 1], found[0, 2], found[2, 3], found[0, 3]] == ["clash", "only m1", "only m2", "more in m1"]
    assert {pair: value for pair, value in values("rarest_shared", *trees).items() if value} == {(0, 3): "8-23"}
    assert [values("nearer_heads", *trees)[first, 3] for first in range(3)] == ["2", "1", "0"]


def test_paths_and_words_between():
    assert values("path", QUOTED)[0, 1] == "S > VP"
    assert values("path", QUOTED)[2, 3] == "S > VP PP"
    assert [values("words_between", QUOTED)[pair] for pair in [(0, 1), (0, 3), (3, 4)]] == ["will pay", None, None]


def test_a_training_document_does_not_vouch_for_its_own_words():
    lexicon = Lexicon.of([replace(words(text), language="en") for text in ("A b a", "a c", "d")])
    assert [lexicon.frequency(word) for word in "abz"] == pytest.approx([2 / 3, 1 / 3, 0])
    assert [lexicon._replace(own=1).frequency(word) for word in "abz"] == [0.5, 0, 0]


def test_the_reranker_sees_the_whole_entity_and_what_follows():
    pairs = pairs_of(document("(NP* (NNP Al))", "(NP* (PRP he))", "(NP* (DT the) (NN judge))", "(NP* (PRP she))"))
    scores = np.array([3.0, 0.0, -1.0, -4.0, -5.0, 2.0])
    rows = Shortlist(pairs, scores, np.array([0, 0, 2, 2]))
    known = evidence(rows, LEXICON, BASE)
    assert rows.mention.tolist() == [1, 2, 3]
    assert (known["size"].tolist(), known["share of pronouns"].tolist()) == ([1, 2, 1], [0, 0.5, 0])
    assert known["m' against m in hindsight"][1] == -6  # "she" takes "the judge" and shuns "Al"
    merged = evidence(Shortlist(pairs, scores, np.array([0, 0, 0, 0])), LEXICON, BASE)
    assert (merged["same gender"][2], merged["other gender"][2]) == (0, 1)


def test_every_feature_has_a_name_of_its_own():
    ours = {*features.FEATURES, *features.LEARNED}
    assert not ours & {*GROUP_OF, *OLD_NAMES}
