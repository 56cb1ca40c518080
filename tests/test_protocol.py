"""Systems as scikit-learn estimators, a user's own class, another classifier, and the tables of weights and pairs."""

import subprocess
import sys
from collections import Counter
from copy import copy

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from corefkit import CorefkitError, Partition, Resolver, evaluate, make_system, read, write
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.resolver import MaxentResolver
from corefkit.support.errors import CorefkitWarning
from corefkit.systems import SYSTEMS


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_clone_has_the_settings_and_not_the_model(name, fitted):
    twin = clone(fitted(name))
    assert (type(twin), twin.get_params(), twin.language_) == (type(fitted(name)), fitted(name).get_params(), "")


def test_set_params_reaches_inside_and_checks():
    system = clone(PlainTextResolver(make_system("base", classifier=SGDClassifier(loss="log_loss"))))
    assert system.set_params(system__beam=3, system__classifier__alpha=0.5) is system
    assert (system.system.beam, system.system.classifier.alpha) == (3, 0.5)
    for changes in ({"system__beam": 0}, {"system__baem": 2}):
        with pytest.raises(CorefkitError, match="beam"):
            system.set_params(**changes)
    assert system.system.beam == 3


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("base+syn", {}, r"did you mean base\+synt"),
        ("base", {"baem": 3}, "did you mean beam"),
        ("best", {"beam": 3}, "no setting of best called 'beam'"),
        ("singletons", {"seed": 3}, "no setting of singletons"),
        ("base", {"beam": "5"}, "beam is '5', but must be a whole number from 1 up"),
        ("base", {"window": 2.5}, "whole number"),
        ("base", {"prior": float("nan")}, "prior is nan"),
        ("best", {"seed": -1}, "seed is -1"),
        ("base", {"groups": "lexical"}, "must be a list"),
        ("base", {"features": len}, "must be a list of functions"),
        ("string-match", {"entity_types": "no"}, "True or False"),
        ("base", {"classifier": LinearSVC()}, "predict_proba"),
        ("base", {"classifier": LogisticRegression}, "must be an object"),
    ],
)
def test_a_wrong_setting_is_named(name, settings, message):
    with pytest.raises(CorefkitError, match=message):
        make_system(name, **settings)


@pytest.mark.parametrize("name", ["string-match", "base", "best"])
def test_fit_on_unprepared_documents_says_how_to_prepare_them(name, sample, tmp_path):
    write(tmp_path / "bare.jsonl", sample.train, response=True)
    with pytest.raises(CorefkitError, match="from corefkit.prepare import prepare"):
        make_system(name).fit(read(tmp_path / "bare.jsonl"))


class FrequentHeads(Resolver):
    """Links mentions with one head, if training has that head often enough."""

    kind = "frequent-heads"

    def __init__(self, least=1):
        self.least = least

    def _fit(self, documents, keys, sources, jobs):
        self.counts_ = dict(Counter(m.lemma for document in documents for m in self.mentions(document)))

    def _predict(self, document):
        mentions = self.mentions(document)
        return Partition.from_labels(m.lemma if self.counts_.get(m.lemma, 0) >= self.least else m.id for m in mentions)


def test_a_users_class_is_evaluated_saved_and_loaded(sample, tmp_path):
    result = evaluate({"mine": FrequentHeads(least=3), "none": "singletons"}, sample)
    assert result.gains("mine", over="none").gain["ALL"] > 0
    model = result.models["mine"]["devtest", 0]
    model.save(tmp_path / "model")
    loaded = Resolver.load(tmp_path / "model")
    assert (type(loaded), loaded.least, loaded.counts_) == (FrequentHeads, 3, model.counts_)
    (entity, *_) = (entity for entity in loaded.predict(sample.devtest)[0] if len(entity) > 1)
    assert loaded.explain(sample.devtest[0].document, entity[1]).chosen == entity[:1]
    path = tmp_path / "model"
    path.write_bytes(path.read_bytes().replace(b"frequent-heads", b"never-imported"))
    with pytest.raises(CorefkitError, match="import the class"):
        Resolver.load(path)


def test_what_would_not_come_back_is_not_saved_in_silence(sample, tmp_path):
    class Louder(MaxentResolver):
        pass

    model = FrequentHeads().fit(sample.train)
    for name, value in [("counts_", Counter("a")), ("counts_", {1: "JSON makes keys text"}), ("least", {1: 2})]:
        damaged = copy(model)
        setattr(damaged, name, value)
        with pytest.raises(CorefkitError, match=f"JSON cannot hold {name}"):
            damaged.save(tmp_path / "model")
    with pytest.raises(CorefkitError, match="to save a Louder, give the class a `kind`"):
        Louder().fit(sample.train[:1]).save(tmp_path / "model")


@pytest.mark.parametrize(
    "classifier", [SGDClassifier(loss="log_loss", alpha=0.05), DecisionTreeClassifier(max_depth=6)]
)
def test_another_classifier(classifier, sample, tmp_path):
    systems = {"other": make_system("base+synt", classifier=classifier, log_alpha=-0.8), "none": "singletons"}
    result, again = (evaluate(systems, sample) for _ in range(2))
    assert result.responses == again.responses and result.gains("other", over="none").gain["ALL"] > 10
    assert not hasattr(classifier, "classes_")
    model, document = result.models["other"]["devtest", 0], sample.devtest[0].document
    assert "entity" not in set(model.weights().group)
    assert model.weights().weight.notna().all() == isinstance(classifier, SGDClassifier)
    pairs = model.pairs([document]).set_index(["m1", "m2"])
    candidates = model.explain(document, 9).candidates
    assert candidates
    for candidate in candidates:
        assert candidate.probability == pytest.approx(pairs.probability[candidate.member, 9])
        assert sum(c.weight for c in candidate.contributions) == pytest.approx(candidate.score)
    with pytest.raises(CorefkitError, match="cannot be saved"):
        model.save(tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_the_weights_and_the_pairs_give_the_probability(sample, fitted):
    model = fitted("base+synt")
    weights, pairs = model.weights(), model.pairs(sample.devtest)
    assert weights["count"].min() == model.cutoff
    assert set(weights.group) == set(model.groups)
    weight_of = weights.query("group != 'entity'").set_index(["feature", "value"]).weight.to_dict()
    conjunctions = {feature for feature, _ in weight_of}
    for _, pair in pairs.iloc[::97].iterrows():
        values = {c: " & ".join(str(pair[name]) for name in c.split(" & ")) for c in conjunctions}
        score = model.model_.bias + sum(weight_of.get(item, 0) for item in values.items())
        assert pair.probability == pytest.approx(1 / (1 + np.exp(-score)))
    linked, story = pairs[pairs.corefer].iloc[0], sample.devtest[0]
    assert any({linked.m1, linked.m2} <= set(entity) for entity in story.entities)
    assert linked.text2 == " ".join(story.document.words(story.document.mentions[linked.m2]))


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_has_both_tables(name, sample, fitted):
    documents = [a.document for a in sample.devtest]
    pairs = fitted(name).pairs(documents)
    assert "corefer" not in pairs and pairs.probability.between(0, 1).all() and len(pairs) > 100
    assert make_system(name).pairs(documents).probability.isna().all()
    assert fitted(name).pairs([]).empty
    assert list(fitted(name).weights()) == ["feature", "value", "group", "weight", "count"]


class WithBonus(MaxentResolver):
    kind = "with-bonus"

    def __init__(self, bonus=0, **settings):
        super().__init__(**settings)
        self.bonus = bonus

    def _fit(self, documents, keys, sources, jobs):
        super()._fit(documents, keys, sources, jobs)
        self.seen_ = len(documents)


def test_a_subclass_keeps_its_parents_settings_and_adds_its_own(sample, tmp_path):
    system = WithBonus(2, groups=("attributes",), log_alpha=-0.5, beam=1)
    model = evaluate({"x": system}, sample, seeds=[3]).models["x"]["devtest", 3]
    model.save(tmp_path / "model")
    loaded = Resolver.load(tmp_path / "model")
    assert loaded.get_params() == system.get_params() | {"seed": 3}
    assert (loaded.seen_, set(loaded.weights().group)) == (len(sample.train), {"attributes"})


def test_set_params_never_leaves_a_model_half_changed(fitted, sample):
    model = copy(fitted("base")).set_params(log_alpha=20, beam=2, cutoff=5)
    assert model.predict(sample.devtest) == fitted("singletons").predict(sample.devtest)
    with pytest.raises(CorefkitError, match="call fit first"):
        model.set_params(groups=["distance"]).predict(sample.devtest)


@pytest.mark.parametrize("name", ["document", "m1", "text2", "probability", "corefer"])
def test_a_feature_named_like_a_column_of_pairs(name, sample):
    def feature(m1, m2):
        return m1.type

    feature.__name__ = name
    with pytest.warns(CorefkitWarning, match=rf"is in '{name} \(feature\)'"):
        pairs = make_system("base", features=[feature]).pairs(sample.train[:2])
    assert pairs[f"{name} (feature)"].tolist() == pairs.type1.tolist()
    assert pairs.drop(columns=f"{name} (feature)").equals(make_system("base").pairs(sample.train[:2]))


@pytest.mark.parametrize("system", ["base", "best"])
def test_a_feature_that_raises_stop_iteration_is_named(system, sample):
    def first_name(m1, m2):
        return next(word for word in m1.words if word.istitle())

    with pytest.raises(CorefkitError, match="first_name raised StopIteration"):
        make_system(system, features=[first_name]).fit(sample.train[:1])


def test_a_system_that_raises_stop_iteration_loses_no_response_in_silence(sample):
    class Stops(FrequentHeads):
        kind = "stops"

        def _predict(self, document):
            return next(iter([]))

    with pytest.raises(StopIteration):
        Stops().fit(sample.train).predict(sample.devtest)


def test_a_classifier_that_needs_a_dense_matrix(sample):
    with pytest.raises(CorefkitError, match="must take a sparse matrix"):
        make_system("base", classifier=GaussianNB()).fit(sample.train[:1])


def test_a_module_can_be_reached_after_a_plain_import():
    code = "import corefkit; print(corefkit.experiment.cached_fit.__name__, hasattr(corefkit, 'nothing'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["cached_fit", "False"]
