"""Heads, mention types and attributes in English."""

from dataclasses import replace

import pytest

from corefkit.document import Mention
from corefkit.prepare import anchor
from corefkit.support.errors import CorefkitError
from tests.sentences import document, mentions

SENTENCE = """(S (NP* (NP* (NNP Mrs.) (NNP Lee) (POS 's)) (NN* garden) (NNS tools))
    (VP (VBD hurt) (NP* (NP* (NNP Al)) (CC and) (NP* (PRP$* her) (NN son)))
    (NP* (DT each) (JJ other)) (NP* (DT that))))"""


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Mrs. Lee 's garden tools",
            {"type": "NOM", "head_word": "tools", "number": "pl", "definiteness": "possessed"},
        ),
        ("Mrs. Lee 's", {"type": "NAM", "head_word": "lee", "gender": "f", "possessive": True, "text": "mrs. lee"}),
        ("garden", {"type": "PRE", "number": "sg"}),
        ("Al and her son", {"number": "pl"}),
        ("Al", {"type": "NAM", "number": "sg"}),
        ("her son", {"type": "NOM", "gender": "m"}),
        ("her", {"type": "PRO", "gender": "f", "person": "3", "possessive": True}),
        ("each other", {"type": "PRO", "reflexive": True, "number": "pl"}),
        ("that", {"type": "PRO", "definiteness": "demonstrative"}),
    ],
)
def test_attributes(words, expected):
    m = mentions(SENTENCE)[words]
    assert {name: getattr(m, name) for name in expected} == expected


def test_given_heads_and_types_win():
    given = replace(document("(NP (NNP Paris) (NN mayor))"), mentions=(Mention(((0, 2),), (0, 1), "GPE", "PRE"),))
    (m,) = anchor(given)
    assert (m.head_word, m.type, m.entity_type) == ("paris", "PRE", "GPE")


def test_mentions_that_match_no_node():
    odd = (Mention(((0, 0),)), Mention(((1, 3),)), Mention(((2, 5),)), Mention(((5, 5),)))
    text = document("(S (NP (DT the) (NN dog)) (VP (VBD ran)))", "(NP (DT a) (NN cat))")
    assert [m.head_word for m in anchor(replace(text, mentions=odd))] == ["∅", "ran", "ran", "∅"]


def test_an_empty_node_stays_in_its_sentence():
    nodes = tuple(Mention(((1, 1),), empty_nodes=(id,)) for id in ("1.1", "0.1"))
    text = replace(document("(S (VB Go))", "(S (VB Stay))"), mentions=nodes)
    assert [m.sentence for m in anchor(text)] == [0, 1]


def test_a_document_without_trees_is_refused():
    text = document("(NP* (NN dog))")
    with pytest.raises(CorefkitError, match="no trees"):
        anchor(replace(text, sentences=(text.sentences[0]._replace(tree=None),)))
