"""The rules of a plain-text model were set by hand, and never pass for learned weights."""

from math import fsum
from pathlib import Path

import pytest

from corefkit import Resolver, make_system
from corefkit.display import show_explanation
from corefkit.protocol.explanation import LEANING, LOOK_AHEAD, RULES
from tests.beyond.test_who_is_meant import clause, np
from tests.sentences import document, untyped

pytestmark = pytest.mark.slow
STORED = Path(__file__).parents[1] / "stored" / "plain-text-best-97db2fd.json"
TEXT = untyped(document(clause("Robin", "sang"), clause("She/PRP", "avoided", np("Robin"))))


def for_text(documents):
    system = make_system("best", entity_types=False)
    system._fit_for_text(
        [a.document for a in documents], [a.entities for a in documents], [a.source for a in documents]
    )
    return system


@pytest.fixture(scope="module", params=["new", "stored"])
def model(request, sample):
    return for_text(sample.train) if request.param == "new" else Resolver.load(STORED).system


def candidates(model, text):
    return [c for e in model.explain_all(text, range(len(text.mentions))) for c in e.candidates]


def test_rules_have_lines_of_their_own_that_add_up_with_the_rest(model, sample):
    weights = model.weights().set_index(["feature", "value"])
    learned, by_hand = weights.weight.to_dict(), weights.rule.to_dict()
    leaned = []
    for c in candidates(model, sample.devtest[0].document):
        assert fsum(weight for _, _, weight in c.contributions) == pytest.approx(c.score)
        for name, value, weight in c.contributions:
            if name == LEANING:
                leaned.append(weight == by_hand[tuple(value.split(" = "))])
            elif value:
                assert weight == learned[name, value]
    assert leaned and all(leaned)


def test_the_look_ahead_is_not_the_reranker(model):
    explanation = model.explain(TEXT, 1)
    (candidate,) = explanation.candidates
    assert (LOOK_AHEAD, "", -8.0) in candidate.contributions
    assert fsum(weight for _, _, weight in candidate.contributions) == pytest.approx(candidate.score)
    assert "rule: look-ahead</abbr>, set by hand" in show_explanation(TEXT, explanation).html


def test_the_rules_can_be_taken_out(model, sample):
    before = model.state()
    bare = Resolver.from_state(model._without_rules().state())
    found = candidates(bare, TEXT) + candidates(bare, sample.devtest[0].document)
    assert not [name for c in found for name, _, _ in c.contributions if name in RULES]
    assert bare.weights().equals(model.weights().drop(columns="rule"))
    assert model.state() == before


def test_without_rules_the_weights_are_those_that_training_gave(sample, monkeypatch):
    bare = for_text(sample.train[:3])._without_rules()
    monkeypatch.setattr("corefkit.beyond.best.BestResolver._leans", False)
    assert bare.model_.ranker.weights.tolist() == for_text(sample.train[:3]).model_.ranker.weights.tolist()


def test_a_stored_model_is_trained_again_with_todays_features(sample):
    again = Resolver.load(STORED).system.fit(sample.train[:3])
    assert again.state() == make_system("best", entity_types=False).fit(sample.train[:3]).state()
