"""`without`, `conjunctions`, `entity_features`, and the baseline as it was published."""

from functools import reduce
from itertools import product
from math import exp

import pytest
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier

from corefkit import CorefkitError, Resolver, bell_tree, evaluate, make_system
from corefkit.features import PAIR_FEATURES, SYNTACTIC, apposition, binding, dependency
from corefkit.features.entity import Entity, joined
from corefkit.prepare import anchor
from corefkit.support.errors import CorefkitWarning
from tests.sentences import document

FIXED = {"log_alpha": -0.8}
SYNTACTIC_NAMES = [name for group in SYNTACTIC for name in PAIR_FEATURES[group]]


def both_subjects(m1, m2):
    return m1.role == m2.role == "subject"


def has_subject(e, m):
    return any(member.role == "subject" for member in e) and m.type


def last_two(e, m):
    return [member.type for member in e[-2:]], m.type


def weighed(model):
    return set(model.weights().feature.str.split(" & ").explode())


def test_without_leaves_out_each_conjunction_that_holds_a_name(sample, fitted):
    without = ["ccmd", "gender", "same_POS", "entity_size"]
    model = make_system("base+synt", without=without, **FIXED).fit(sample.train)
    gone = {"ccmd", "gender1", "gender2", "same_POS", "entity_size"}
    assert model.weighed() == [names for names in fitted("base+synt").weighed() if not gone & set(names)]
    assert gone <= weighed(fitted("base+synt")) and not gone & weighed(model)
    assert "same_POS2" in model.pairs(sample.devtest) and "ccmd" not in model.pairs(sample.devtest)


def test_without_every_syntactic_feature_it_is_the_baseline(sample, fitted):
    model = make_system("base+synt", without=SYNTACTIC_NAMES).fit(sample.train)
    assert model.weights().equals(fitted("base").weights()) and model.tuning_ == fitted("base").tuning_


def test_conjunctions_are_added(sample):
    added = [("both_subjects", "agreement"), ("ccmd", "tag1"), ("number", "sentences")]
    model = make_system("base", features=[both_subjects], conjunctions=added, **FIXED).fit(sample.train)
    groups = dict(model.weights()[["feature", "group"]].values)
    names = ["both_subjects & agreement", "ccmd & tag1", "number1 & number2 & sentences"]
    assert [groups[name] for name in names] == ["own", "binding", "attributes"]
    assert (
        make_system("base", conjunctions=[("ccmd", "tag1")], without=["ccmd"]).weighed()
        == make_system("base").weighed()
    )


def test_a_conjunction_that_is_there_already_counts_once():
    assert make_system("base", conjunctions=[("type2", "type1")]).weighed() == make_system("base").weighed()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"without": ["cmd"]}, "did you mean ccmd"),
        ({"without": ["binding"]}, "there is no feature 'binding'"),
        ({"without": [["ccmd"]]}, "did you mean ccmd"),
        ({"without": "ccmd"}, r"must be a list, as in without=\["),
        ({"conjunctions": ("ccmd", "tag1")}, r"must be a list, as in conjunctions=\[\("),
        ({"conjunctions": [("ccmd", "tag3")]}, "did you mean tag"),
        ({"conjunctions": [("entity_size", "tag1")]}, "no pair feature 'entity_size'"),
        ({"conjunctions": [("has_subject", "tag1")], "entity_features": [has_subject]}, "no pair feature"),
        ({"entity_features": has_subject}, "must be a list of functions"),
        ({"entity_features": [has_subject], "features": [has_subject]}, "a name of its own"),
        (
            {"entity_features": [has_subject], "classifier": SGDClassifier(loss="log_loss")},
            "only the features of a pair",
        ),
    ],
)
def test_a_wrong_setting_is_explained(settings, message):
    with pytest.raises(CorefkitError, match=message):
        make_system("base+synt", **settings)


def test_an_entity_feature_is_trained_on_the_keys_entities_so_far(sample):
    asked = []

    def spy(e, m):
        asked.append(([member.id for member in e], m.id))
        return len(e)

    story = sample.train[0]
    model = make_system("base", entity_features=[spy], entity_types=False, **FIXED).fit([story])
    so_far = {
        (tuple(i for i in entity if i < m), m) for entity in story.entities for m in range(len(story.document.mentions))
    }
    assert len(story.document.mentions) <= model.window
    assert sorted((tuple(e), m) for e, m in asked) == sorted(case for case in so_far if case[0])
    assert {"1", "2"} <= set(model.weights().query("feature == 'spy' and group == 'own'").value)


@pytest.mark.slow
@pytest.mark.parametrize("beam", [1, 3, 20])
def test_the_search_with_entity_features_is_the_obvious_one(beam, sample):
    own = [has_subject, last_two]
    model = make_system("base+synt", entity_features=own, prior=1.0, beam=beam, **FIXED).fit(sample.train)
    weights = model.weights().set_index(["feature", "value"]).weight.to_dict()
    responses, blind = [], []
    for annotated in sample.devtest:
        pairs, table = model._features(annotated.document)
        mentions = pairs.mentions
        of_pair = dict(zip(zip(pairs.first, pairs.second, strict=True), model.model_.scores(table), strict=True))

        def p(e, member, m, functions, mentions=mentions, of_pair=of_pair):
            if (member, m) not in of_pair:
                return 0.0
            members = tuple(mentions[i] for i in e)
            score = model.model_.entity_odds.score(reduce(joined, map(Entity.of, members)), Entity.of(mentions[m]))
            score += sum(weights.get((f.__name__, str(f(members, mentions[m]))), 0) for f in functions)
            return 1 / (1 + exp(-score - of_pair[member, m]))

        responses.append(bell_tree.search(len(mentions), lambda *step: p(*step, own), exp(-0.8), beam))
        blind.append(bell_tree.search(len(mentions), lambda *step: p(*step, []), exp(-0.8), beam))
    assert model.predict(sample.devtest) == responses != blind


@pytest.mark.slow
def test_the_three_settings_work_with_everything(sample, tmp_path):
    settings = {"without": ["gender"], "conjunctions": [("both_subjects", "tag1")], "features": [both_subjects]}
    system = clone(make_system("luo04+synt", entity_features=[has_subject], **settings))
    result = evaluate({"mine": system}, sample, seeds=2, jobs=2)
    model, story = result.models["mine"]["devtest", 0], sample.devtest[0].document
    assert model.entity_features[0] is has_subject
    assert model.tuning_ and model.state() == system.fit(sample.train).state()
    candidates = [c for e in model.explain_all(story, range(len(story.mentions))) for c in e.candidates]
    assert {"has_subject", "both_subjects & tag1"} <= {own.feature for c in candidates for own in c.contributions}
    assert all(sum(own.weight for own in c.contributions) == pytest.approx(c.score) for c in candidates)
    model.save(tmp_path / "model")
    with pytest.raises(CorefkitError, match="needs your feature 'has_subject'"):
        Resolver.load(tmp_path / "model", features=[both_subjects])
    loaded = Resolver.load(tmp_path / "model", features=[has_subject, both_subjects])
    assert loaded.predict(sample.devtest) == result.responses["mine"]["devtest", 0]
    assert loaded.weighed() == model.weighed()


def test_an_entity_feature_that_cannot_work_is_named(sample):
    def never(e, m):
        return None

    def stops(e, m):
        return next(member for member in e if member.type == "NAM").id

    with pytest.warns(CorefkitWarning, match="never never fires"):
        make_system("base", entity_features=[never], **FIXED).fit(sample.train[:1])
    with pytest.raises(CorefkitError, match="stops raised StopIteration"):
        make_system("base", entity_features=[stops], **FIXED).fit(sample.train[:1])


def test_luo04_has_the_published_features_and_no_others():
    attributes = ["type", "entity_type", "tag", "gender", "number", "possessive", "reflexive", "count"]
    published = {
        *("match", "acronym", "edit_distance", "capitalised_difference", "tokens04", "sentences", "mentions"),
        *(name + side for name in ["spelling", "form", *attributes] for side in "12"),
        *("entity_gender", "entity_number", "entity_level", "entity_size"),
    }
    assert set().union(*make_system("luo04").weighed()) == published
    assert set().union(*make_system("luo04+synt").weighed()) == published | set(SYNTACTIC_NAMES)
    assert "tokens04" not in set().union(*make_system("luo04", without=["tokens"]).weighed())


def test_luo04_does_not_know_that_two_mentions_are_nested():
    text = document("(S (NP* (PRP$* her) (NN dog)) (VP (VBZ likes) (NP* (PRP her))))")
    assert make_system("base").pairs([text]).tokens.tolist() == ["m2 opens m1", "1", "2"]
    assert make_system("luo04").pairs([text]).tokens04.tolist() == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("module", "name"), [(m, name) for m in (binding, dependency, apposition) for name in m.FEATURES]
)
def test_a_syntactic_feature_takes_any_two_mentions(module, name, sample):
    feature, fired = getattr(module, name), set()
    for annotated in sample.train[:3]:
        for m1, m2 in product(anchor(annotated.document), repeat=2):
            if (value := feature(m1, m2)) is not None and value is not False:
                fired.add(m1.sentence == m2.sentence)
    assert fired == {True}
