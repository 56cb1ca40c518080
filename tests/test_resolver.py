"""Every system behind the one protocol: fitting, explaining, saving, and giving the same answer every time."""

import os
import subprocess
import sys
from dataclasses import replace
from math import ceil, exp

import joblib
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from corefkit import CorefkitError, Partition, Resolver, make_system, score_corpus
from corefkit.features.candidates import candidates
from corefkit.features.columns import encode
from corefkit.maxent import Maxent
from corefkit.prepare import anchor
from corefkit.support.splitters import folds
from corefkit.systems import SYSTEMS
from corefkit.training.events import NEAREST, SPACED, Events, KeyPath, Triples, entity_table
from corefkit.training.tuning import LOG_ALPHAS, Tuning
from tests.sentences import document, untyped


@pytest.fixture
def devtest(sample):
    return [a.document for a in sample.devtest]


def test_learning_beats_the_baselines(sample, fitted, devtest):
    keys = [a.entities for a in sample.devtest]
    f = {system: score_corpus(keys, fitted(system).predict(devtest)).ceafm.f1 for system in SYSTEMS}
    assert f["singletons"] < f["string-match"] < min(f["base"], f["base+synt"], f["b-dist"], f["b-dist+synt"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_saved_model_is_the_same_model(system, fitted, devtest, tmp_path):
    fitted(system).save(tmp_path / "model")
    loaded = Resolver.load(tmp_path / "model")
    assert loaded.predict(devtest) == fitted(system).predict(devtest)
    assert loaded.explain(devtest[0], 9) == fitted(system).explain(devtest[0], 9)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("trees", [[], ["(S (VB Go))"], ["(NP*person (PRP I))"]])
def test_empty_and_tiny_documents(system, trees, fitted):
    tiny = document(*trees)
    assert fitted(system).predict([tiny]) == [Partition.from_labels(range(len(tiny.mentions)))]


def test_the_weights_add_up_to_the_score_that_the_search_used(fitted, devtest):
    resolver, text = fitted("base+synt"), devtest[0]
    tree, (response,) = resolver.bell_tree(text), resolver.predict([text])
    nodes, labels, linked = [tree.root()], response.labels(), 0
    for m, explanation in enumerate(resolver.explain_all(text, range(len(labels)))):
        children = tree.children(nodes, m, exp(resolver.log_alpha_), 1000, 0.0)
        searched = {entity: score for score, _, entity in children}
        explained = {c.entity[0]: 1 / (1 + exp(-sum(w for _, _, w in c.contributions))) for c in explanation.candidates}
        assert searched == pytest.approx(explained | {m: explanation.start * exp(explanation.log_alpha)})
        assert all(
            c.member in c.entity and c.probability == pytest.approx(explained[c.entity[0]])
            for c in explanation.candidates
        )
        first = response.entities[labels[m]][0]
        assert explanation.chosen[:1] == ((first,) if first < m else ())
        nodes, linked = tree.grow(nodes, m, [child for child in children if child[2] == first]), linked + (first < m)
    assert linked > 5


def test_events_follow_the_key():
    pairs = candidates(anchor(document("(NP* (NNP Al))", "(NP* (PRP he))", "(NP* (NNP Bo))", "(NP* (PRP him))")))
    key = Partition([[0, 1, 3], [2]])
    gender = entity_table(pairs, key)["entity_gender"]
    assert [gender.values[code - 1] for code in gender.codes[-3:]] == ["m with m PRO", "m with m PRO", "? with m PRO"]
    assert gender.values[gender.codes[0] - 1] == "? with m PRO"  # "he" has not joined yet
    names = encode(zip(pairs.first.tolist(), pairs.second.tolist(), strict=True))
    for events, positive in [("sampled", ["(0, 1)", "(1, 3)"]), ("all", ["(0, 1)", "(0, 3)", "(1, 3)"])]:
        table, linked = Triples(pairs, {"pair": names}, KeyPath(pairs, key), key, events).events
        assert [names.values[code - 1] for code in table["pair"].codes[linked]] == positive
        assert sum(~linked) == 3


def slow_sample(mentions, pairs, labels):
    for m in mentions:
        earlier = [mentions[first] for first in pairs.first[pairs.second == m.id]]
        ranked = sorted(earlier, key=lambda c: (c.sentence == m.sentence, c.lemma == m.lemma, c.id), reverse=True)
        members = [c for i, c in enumerate(ranked) if labels[c.id] not in [labels[other.id] for other in ranked[:i]]]
        wrong = [c for c in members if labels[c.id] != labels[m.id]]
        yield from ((c.id, m.id) for c in members if c not in wrong[NEAREST:])
        spaced = [c for place, c in enumerate(earlier) if (place + m.id) % ceil(len(earlier) / SPACED) == 0]
        yield from ((c.id, m.id) for c in spaced if labels[c.id] != labels[m.id])


def test_the_sample_is_that_of_a_slow_obvious_version(sample):
    for a in sample.train:
        pairs = candidates(anchor(untyped(a.document)))
        chosen = pairs.take(KeyPath(pairs, a.entities).sample)
        expected = set(slow_sample(pairs.mentions, pairs, a.entities.labels()))
        assert set(zip(chosen.first, chosen.second, strict=True)) == expected and len(expected) < len(pairs) / 2


@pytest.mark.parametrize("baseline", ["base", "luo04"])
def test_both_systems_of_a_pair_learn_from_the_same_events_under_any_seed(baseline, sample):
    def counts(name, **settings):
        weights = make_system(name, log_alpha=0, cutoff=1, **settings).fit(sample.train).weights()
        return weights.query("feature == 'type1 & type2'").set_index("value")["count"].to_dict()

    assert counts(baseline) == counts(f"{baseline}+synt", seed=1)
    every = len(make_system(baseline).pairs(sample.train))
    assert sum(counts(baseline, events="all").values()) == every > sum(counts(baseline, events="sampled").values())
    assert (sum(counts(baseline).values()) == every) == (baseline == "luo04")
    with pytest.raises(CorefkitError, match="sampled, all"):
        make_system(baseline, events="some")


def test_the_cutoff_and_the_prior():
    table = {"x": encode(["often"] * 6 + ["never"] * 6 + ["rare"])}
    linked = np.array([True] * 6 + [False] * 6 + [True])
    tight, loose = (Maxent.fit(table, linked, [("x",)], 2, prior, 0, 500) for prior in (0.01, 10))
    assert [value for _, value in loose.index.features[1:]] == [("never",), ("often",)]
    assert loose.weights[2] > tight.weights[2] > 0
    # At the optimum the gradient of the log likelihood equals weight / variance.
    errors = linked - 1 / (1 + np.exp(-loose.scores(table)))
    assert errors[:6].sum() == pytest.approx(loose.weights[2] / 10, abs=0.01)


@pytest.mark.parametrize("prior", [0.02, 0.08, 1])
def test_the_default_passes_reach_the_optimum_that_another_solver_finds(prior, sample, fitted):
    system = fitted("base+synt")
    table, linked = Events.of_all([system._triples(a.document, a.entities).events for a in sample.train])

    def objective(model):
        losses = np.logaddexp(0, np.where(linked, -1, 1) * model.scores(table))
        return prior * losses.sum() + (model.weights @ model.weights + model.bias**2) / 2

    ours, hasty = (Maxent.fit(table, linked, system.weighed(), 5, prior, 0, passes) for passes in (None, 2))
    exact = LogisticRegression(solver="newton-cg", fit_intercept=False, tol=1e-8)
    weights = prior**0.5 * exact.fit(prior**0.5 * ours.index.matrix(table, bias=True), linked).coef_[0]
    optimum = objective(Maxent(ours.index, weights[:-1], weights[-1]))
    assert optimum < objective(ours) < 1.005 * optimum < objective(hasty)


def test_folds_leave_whole_sources_out(sample):
    documents = [a.document for a in sample.train][:8]
    assigned = folds(documents, "aabbccdd")
    assert assigned[::2] == assigned[1::2]
    assert set(assigned) == {0, 1, 2}
    assert folds(documents[:6], "aaabbb") == [0, 0, 1, 1, 2, 2]


def test_a_lone_spike_does_not_choose_the_penalty():
    assert Tuning(tuple(range(13)), (1, 1, 6, 1, 1, 1, 1, 3, 4, 5, 4, 3, 1)).log_alpha == 9


@pytest.mark.parametrize(
    ("peak", "error", "chosen"), [(-1.5, 0, -1.5), (-1.5, 0.5, -1.3), (-0.3, 0.5, -0.3), (-1.5, 9, -0.8)]
)
def test_the_penalty_rises_from_the_peak_towards_the_published_one_as_far_as_the_data_allow(peak, error, chosen):
    f = tuple(70 - 10 * (log_alpha - peak) ** 2 for log_alpha in LOG_ALPHAS)
    assert Tuning(LOG_ALPHAS, f, error).log_alpha == chosen


def test_a_model_of_all_triples_gets_the_highest_penalty_that_the_data_allow(sample):
    f = tuple(70 - 10 * (log_alpha + 0.8) ** 2 for log_alpha in LOG_ALPHAS)
    tuning = make_system("luo04").fit(sample.train).tuning_
    assert tuning._replace(f=f, error=0.5).log_alpha == -0.6


def test_the_error_of_the_tuning_is_that_of_a_share(sample):
    tuning = make_system("base").fit(sample.train).tuning_
    share, mentions = max(tuning.f) / 100, sum(len(a.document.mentions) for a in sample.train)
    assert tuning.error == pytest.approx(100 * (share * (1 - share) / mentions) ** 0.5)


def test_one_training_document_is_enough(sample):
    assert make_system("base").fit(sample.train[:1]).tuning_ is None


@pytest.mark.slow
def test_order_and_jobs_do_not_matter(sample, fitted, devtest):
    expected = fitted("base+synt")
    assert make_system("base+synt").fit(sample.train[::-1], jobs=2).state() == expected.state()
    with joblib.parallel_config(backend="threading"):
        assert make_system("base+synt").fit(sample.train, jobs=2).state() == expected.state()
    assert expected.predict(devtest, jobs=2) == expected.predict(devtest)


@pytest.mark.slow
def test_on_a_dask_cluster(sample, fitted, devtest):
    from distributed import Client

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(**options) as client, joblib.parallel_config(backend="dask"):
        resolver = make_system("base+synt").fit(sample.train, jobs=2)
        responses = resolver.predict(devtest, jobs=2)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert resolver.state() == fitted("base+synt").state()
    assert responses == fitted("base+synt").predict(devtest)


@pytest.mark.slow
def test_hash_seed_and_threads_do_not_matter(tmp_path):
    for n in "12":
        command = [sys.executable, "-m", "corefkit", "train", "sample", "--system", "base+synt", "--jobs", "1"]
        variables = dict.fromkeys(["PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], n)
        variables["COREFKIT_CACHE"] = str(tmp_path / f"cache {n}")
        subprocess.run([*command, "--out", tmp_path / n], env=os.environ | variables, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.slow
def test_a_model_names_what_its_input_lacks(sample, fitted, devtest):
    with pytest.raises(CorefkitError, match="--no-entity-types"):
        fitted("base").predict([untyped(devtest[0])])
    with pytest.raises(CorefkitError, match="the model is for 'en'"):
        fitted("base").predict([replace(devtest[0], language="nl")])
    with pytest.raises(CorefkitError, match="call fit first"):
        make_system("base").predict(devtest)
    renamed = replace(
        devtest[0], mentions=tuple(m._replace(entity_type=m.entity_type + "!") for m in devtest[0].mentions)
    )
    with pytest.warns(UserWarning, match="knows none"):
        fitted("base").predict([renamed])
    blind = make_system("base", entity_types=False).fit(sample.train)
    assert blind.predict(list(map(untyped, devtest))) == blind.predict(devtest)


def test_a_users_feature_is_handed_to_load(sample, devtest, tmp_path):
    def same_initial(m1, m2):
        return m1.head_word[0] == m2.head_word[0]

    resolver = make_system("base", features=[same_initial], log_alpha=-0.8).fit(sample.train)
    assert resolver.state()["link_model"]["weights"]["same_initial"][0][1] > 0
    resolver.save(tmp_path / "model")
    with pytest.raises(CorefkitError, match="needs your feature 'same_initial'"):
        Resolver.load(tmp_path / "model")
    assert Resolver.load(tmp_path / "model", [same_initial]).predict(devtest) == resolver.predict(devtest)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "not a corefkit model"),
        (lambda text: "[]", "not a corefkit model"),
        (lambda text: text.replace('"version":2', '"version":3'), "upgrade corefkit"),
        (lambda text: text.replace('"maxent"', '"neural"'), "upgrade corefkit"),
        (lambda text: text.replace('"acronym"', '"telepathy"'), "no feature 'telepathy'"),
        (lambda text: text.replace('"bias"', '"b"'), "damaged"),
        (lambda text: text.replace('"beam":20', '"beam":0'), "beam"),
    ],
)
def test_a_damaged_model_is_refused(damage, message, fitted, tmp_path):
    path = tmp_path / "model"
    fitted("base").save(path)
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(CorefkitError, match=message) as error:
        Resolver.load(path)
    assert str(path) in str(error.value)
