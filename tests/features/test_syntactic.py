"""The worked examples of the paper's section 3."""

import pytest

from corefkit.features.apposition import appos, same_parent
from corefkit.features.binding import NP_count, S_count, VP_count, ccmd
from corefkit.features.dependency import (
    mod,
    mod_reverse,
    same_head,
    same_head2,
    same_head2_reverse,
    same_head22,
    same_POS,
    same_POS2,
    same_POS2_reverse,
)
from tests.sentences import mentions

BELIEVES = """(S (NP* John) (VP (V believes)
    (NP (NP* (NNP Miss) (NNP Smith) (POS 's)) (NP (NP description) (PP (P of) (NP* (PRP herself)))))))"""


@pytest.mark.parametrize(
    ("tree", "first", "second", "counts"),
    [
        ("(S (NP* John) (VP (V likes) (NP* himself)))", "John", "himself", (0, 1, 0)),
        (BELIEVES, "Miss Smith 's", "herself", (1, 0, 0)),
        (BELIEVES, "John", "herself", (2, 1, 0)),
        ("(S (NP* John) (VP (V said) (SBAR (S (NP* he) (VP (V left))))))", "John", "he", (0, 1, 1)),
        ("(S (NP* John) (VP (V called) (NP (PRP$* his) (NN colleague))))", "John", "his", (1, 1, 0)),
    ],
)
def test_c_command_and_its_path(tree, first, second, counts):
    m = mentions(tree)
    assert ccmd(m[first], m[second])
    assert tuple(count(m[first], m[second]) for count in (NP_count, VP_count, S_count)) == counts


def test_a_possessor_modifies_what_it_possesses():
    smith = mentions(BELIEVES)["Miss Smith 's"]
    assert smith.parse.folded[smith.h] == "description"


def test_no_c_command_out_of_a_phrase():
    m = mentions("(S (NP (NP* (NNP John) (POS 's)) (NN mother)) (VP (V likes) (NP* him)))")
    assert not ccmd(m["John 's"], m["him"])
    assert VP_count(m["John 's"], m["him"]) is None


def test_c_command_is_for_pronouns():
    m = mentions("(S (NP* John) (VP (V likes) (NP* Mary)))")
    assert not ccmd(m["John"], m["Mary"])


def test_a_noun_phrase_c_commands_from_above_its_modifier():
    m = mentions("(S (NP (NP* (DT the) (NN man)) (PP (IN from) (NP (NNP Rome)))) (VP (V hurt) (NP* himself)))")
    assert ccmd(m["the man"], m["himself"])


def test_john_likes_him():
    m = mentions("(S (NP* John) (VP (V likes) (NP* him)))")
    pair = m["John"], m["him"]
    assert (same_head(*pair), same_POS(*pair), mod(*pair), mod_reverse(*pair)) == ("likes", "V", False, False)
    assert not same_parent(*pair)


def test_the_copula_is_a_head():
    m = mentions(
        """(S (NP* (NNP John)) (VP (VBZ is)
           (NP (NP* (DT the) (NN president)) (PP (IN of) (NP* (NNP ABC) (NNP Corporation))))))"""
    )
    assert same_head(m["John"], m["the president"]) == "is"
    assert same_head(m["John"], m["ABC Corporation"]) is None


def test_second_level_dependencies():
    m = mentions("(S (PP (IN To) (NP* Mary)) (NP* John) (VP (VBD spoke) (PP (IN of) (NP* Rome))))")
    assert (same_head2(m["Mary"], m["John"]), same_POS2(m["Mary"], m["John"])) == ("spoke", "VBD")
    assert same_head2(m["John"], m["Rome"]) is None
    assert (same_head2_reverse(m["John"], m["Rome"]), same_POS2_reverse(m["John"], m["Rome"])) == ("spoke", "VBD")
    assert same_head22(m["Mary"], m["Rome"]) == "spoke"
    assert same_head22(m["Mary"], m["John"]) is None


def test_apposition():
    m = mentions(
        """(S (NP (NP* (NNP Jimmy) (NNP Carter)) (, ,)
                  (NP (NP* (DT the) (JJ former) (NN president)) (PP (IN of) (NP (NNP US)))) (, ,))
              (VP (VBZ is) (VP (VBG visiting) (NP* (NNP Europe)))))"""
    )
    assert appos(m["Jimmy Carter"], m["the former president"]) == "appositive"
    assert appos(m["Jimmy Carter"], m["Europe"]) is None


def test_a_list_is_no_apposition():
    m = mentions("(S (NP John) (VP (V called) (NP (NP* Al) (, ,) (NP* Bob) (, ,) (CC and) (NP Charlie)) (NP night)))")
    assert appos(m["Al"], m["Bob"]) is None


def test_al_and_bob_get_a_value_of_their_own():
    m = mentions("(S (NP John) (VP (V called) (NP (NP* Al) (CC and) (NP* Bob))))")
    assert appos(m["Al"], m["Bob"]) == "coordinated"


def test_his_colleague():
    m = mentions("(S (NP* John) (VP (V called) (NP* (PRP$* his) (NN colleague))))")
    assert same_parent(m["his colleague"], m["his"])
    assert same_parent(m["his"], m["his colleague"])
    assert mod(m["his"], m["his colleague"])
    assert mod_reverse(m["his colleague"], m["his"])
    assert not same_parent(m["John"], m["his"])
