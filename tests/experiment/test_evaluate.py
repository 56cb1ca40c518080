"""`evaluate` against doing the same by hand."""

import gc
import os
import warnings
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit

from corefkit import CorefkitError, Partition, Resolver, evaluate, features, make_system, score_corpus
from corefkit.experiment import memory
from corefkit.experiment.splits import splits_of
from corefkit.features.columns import take
from corefkit.maxent import Maxent
from corefkit.resolver import MaxentResolver
from corefkit.support.errors import CorefkitWarning
from corefkit.support.splitters import quarters
from corefkit.training.tuning import LOG_ALPHAS, Tuning

QUICK = {"log_alpha": -0.8, "groups": ("lexical", "attributes", "entity")}


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path, sample):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    memory._KNOWN.clear()


@pytest.mark.parametrize("name", ["base+synt", "best"])
def test_what_is_known_of_a_document_goes_with_the_document(name, sample):
    corpus = deepcopy(sample)
    evaluate([name], corpus)
    assert len(memory._KNOWN) >= len(corpus.train)
    del corpus
    gc.collect()
    assert not memory._KNOWN


def names(documents):
    return [a.document.name for a in documents]


@pytest.mark.slow
def test_scores_are_pooled_over_the_splits_and_averaged_over_the_seeds(sample):
    system = make_system("base", **QUICK)
    result = evaluate({"x": system}, sample, KFold(2), seeds=[1, 5])
    assert not system.language_ and list(result.models["x"]) == [(0, 1), (0, 5), (1, 1), (1, 5)]
    halves, by_seed = (sample.train[:6], sample.train[6:]), []
    for seed in (1, 5):
        models = [make_system("base", **QUICK, seed=seed).fit(half) for half in halves[::-1]]
        assert [model.state() for model in models] == [result.models["x"][n, seed].state() for n in (0, 1)]
        responses = [r for model, half in zip(models, halves, strict=True) for r in model.predict(half)]
        by_seed.append(score_corpus([a.entities for a in sample.train], responses))
    assert by_seed[0] != by_seed[1]
    assert result.table().at["x", "ALL"] == pytest.approx(50 * sum(s.ceafm.f1 for s in by_seed))
    assert result.table("muc").at["x", "ALL"] == pytest.approx(50 * sum(s.muc.f1 for s in by_seed))
    wrong = 100 * len(result.errors("x")) / (2 * result.mentions()["ALL"])
    assert wrong == pytest.approx(100 - result.table().at["x", "ALL"])


@pytest.mark.parametrize("name", ["quarters", "sources", "documents"])
def test_the_pooled_splits_hold_each_document_out_once(name, sample):
    splits, pool = splits_of(sample, name), sorted(names(sample.train + sample.devtest))
    assert sorted(n for split in splits.values() for n in names(split.held_out)) == pool
    assert all(sorted(names(split.train + split.held_out)) == pool for split in splits.values())


def test_what_each_split_holds_out(sample):
    assert sorted(names(splits_of(sample, "quarters")[4].held_out)) == sorted(names(sample.devtest))
    assert splits_of(sample, "test")["test"] == (list(sample.train), list(sample.test))
    train, held_out = splits_of(sample, "tuning")["tuning"]
    assert sorted(names(train + held_out)) == sorted(names(sample.train))
    assert all(a.date <= b.date for a in train for b in held_out if a.source == b.source)
    for train, held_out in splits_of(sample, GroupKFold(2)).values():
        assert not {a.source for a in train} & {a.source for a in held_out}
    namesakes = replace(sample, train=(renamed(sample.train[0]),), devtest=(renamed(sample.train[1]),))
    assert len(splits_of(namesakes, "documents")) == 2


class Given:
    def __init__(self, *sides):
        self.sides = sides

    def split(self, documents, sources, groups):
        yield self.sides


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, iter])
def test_truth_values_choose_documents_as_numbers_do(kind, sample):
    late = [place >= 9 for place in range(len(sample.train))]
    (found,) = splits_of(sample, Given(kind([not own for own in late]), kind(late))).values()
    assert found == (list(sample.train[:9]), list(sample.train[9:]))


@pytest.mark.parametrize("held_out", [[True, False], [99], [0.5], ["the-ferry"], 3])
def test_a_side_that_names_no_documents_is_refused(held_out, sample):
    with pytest.raises(CorefkitError, match="must give numbers of training documents from 0 to 10"):
        splits_of(sample, Given([0, 1], held_out))


def renamed(annotated, name="copy"):
    return replace(annotated, document=replace(annotated.document, name=name))


def test_a_copy_of_a_held_out_document_is_left_out_of_training(sample):
    system = {"x": make_system("base", **QUICK)}
    first = sample.devtest[0]
    shouted = [s._replace(tokens=[t._replace(word=t.word.upper()) for t in s.tokens]) for s in first.document.sentences]
    bare = replace(first.document, name="bare", sentences=tuple(shouted), mentions=first.document.mentions[:1])
    copies = renamed(first), replace(first, document=bare, entities=Partition([[0]]))
    with pytest.warns(CorefkitWarning, match=f"2 document.* left out of training.*those of {first.document.name}"):
        leaky = evaluate(system, replace(sample, train=sample.train + copies))
    with warnings.catch_warnings(action="error"):
        assert leaky.responses == evaluate(system, sample).responses
    with pytest.warns(CorefkitWarning, match="left out"):
        assert splits_of(sample, Given([0, 1, 2], [2, 3]))[0].train == list(sample.train[:2])
    with pytest.warns(CorefkitWarning), pytest.raises(CorefkitError, match="too few different documents"):
        evaluate(system, replace(sample, devtest=sample.train))


def test_gains_are_paired_by_the_words_of_the_documents_and_not_by_their_names(sample):
    def change(documents, system="string-match"):
        numbered = tuple(renamed(a, str(number)) for number, a in enumerate(documents))
        corpus = replace(sample, train=sample.test, devtest=numbered)
        return evaluate([system, "singletons"], corpus).change(system, over="singletons")

    some, others = sample.train[:5], sample.train[5:10]
    assert change(some).exceeds(change(some[2:] + some[:2]))[:3] == pytest.approx((0, 0, 0))
    unpaired = change(some)._replace(documents=tuple("abcde")).exceeds(change(others))
    assert change(some).exceeds(change(others)) == unpaired


def test_held_out_documents_without_mentions_are_not_scored_as_zero(sample):
    empty = [replace(a, document=replace(a.document, mentions=()), entities=Partition([])) for a in sample.devtest]
    with pytest.raises(CorefkitError, match="no mention to score"):
        evaluate(["singletons"], replace(sample, devtest=tuple(empty)))


def partly_typed(documents, gap=""):
    def thinned(a):
        mentions = [m if id % 3 else m._replace(entity_type=gap) for id, m in enumerate(a.document.mentions)]
        return replace(a, document=replace(a.document, mentions=tuple(mentions)))

    return tuple(map(thinned, documents))


@pytest.mark.parametrize("name", ["string-match", "base", pytest.param("best", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("side", "gap"), [("train", ""), ("devtest", ""), ("devtest", "_")])
def test_entity_types_that_are_partly_missing_count_as_none(name, side, gap, sample):
    corpus = replace(sample, **{side: partly_typed(getattr(sample, side), gap)})
    with pytest.warns(CorefkitWarning, match="entity types are not used"):
        result = evaluate([name], corpus)
    assert result.responses == evaluate({name: make_system(name, entity_types=False)}, corpus).responses


def test_a_model_with_entity_types_needs_all_of_them(sample, fitted):
    with pytest.raises(CorefkitError, match="some mentions of .* have none"):
        fitted("base").predict(partly_typed(sample.devtest))
    with pytest.warns(CorefkitWarning, match="entity types are not used"):
        assert make_system("base", **QUICK).fit(partly_typed(sample.train)).entity_types_ == ()


def test_without_seeds_each_system_keeps_its_own(sample):
    systems = {seed: make_system("base", seed=seed) for seed in (7, 0)}
    result = evaluate(systems, sample, share_alpha=True)
    assert {label: [m.seed for m in models.values()] for label, models in result.models.items()} == {7: [7], 0: [0]}
    assert list(result.models[7]) == [("devtest", 7)] and "seeds" not in result.to_latex(over=0)
    assert result.gains(7, over=0).gain["ALL"] == pytest.approx(result.table().ALL.diff(-1)[7]) and result.page()


def test_a_document_that_is_held_out_twice_is_resampled_as_one(sample):
    result = evaluate(["singletons", "string-match"], sample, ShuffleSplit(6, test_size=0.9, random_state=0))
    assert len(result.change("string-match", "singletons").before) == len(sample.train)


@pytest.mark.slow
def test_features_are_extracted_once_for_all_systems_splits_and_seeds(sample, monkeypatch, spying):
    seen, documents, match = Counter(), Counter(), features.FEATURES["match"]

    def counted(m1, m2):
        seen[m1.parse.tree.words, m1.id, m2.id, m2.parse.tree.words] += 1
        return m1.role == m2.role

    def spy(pairs):
        documents[pairs.mentions[-1].parse.tree.words] += 1
        return match(pairs)

    monkeypatch.setitem(features.FEATURES, "match", spy)
    systems = {n: make_system("base", **QUICK, features=[counted], cutoff=n) for n in (3, 4)}
    evaluate(systems, sample, "quarters", seeds=2)
    assert set(seen.values()) == {1}
    evaluate({"again": systems[3]}, sample)
    assert set(seen.values()) == {2}  # a user's function may have changed its mind
    memory._KNOWN.clear()
    evaluate({"as in a new kernel": make_system("b-dist", log_alpha=0)}, sample)
    assert list(documents.values()) == [1] * len(sample.train + sample.devtest)


def test_the_papers_split_and_the_last_quarter_share_their_fit(sample, monkeypatch, spying):
    system = {"base": make_system("base", **QUICK)}
    evaluate(system, sample)
    fits, fit = [], Maxent.fit
    monkeypatch.setattr(Maxent, "fit", lambda *arguments, **named: fits.append(1) or fit(*arguments, **named))
    evaluate({"base": system["base"].set_params(log_alpha=0)}, sample, "quarters")
    assert len(fits) == 3  # the other quarters


@pytest.mark.slow
def test_what_is_known_is_not_fitted_again(sample, monkeypatch, spying):
    fits, fit = [], Maxent.fit
    monkeypatch.setattr(Maxent, "fit", lambda *arguments, **named: fits.append(1) or fit(*arguments, **named))

    def near(m1, m2):
        return m2.start - m1.end < 3

    def fits_for(corpus=sample, **settings):
        fits.clear()
        system = make_system("base", **QUICK | settings)
        model = evaluate({"x": system}, corpus).models["x"]["devtest", 0]
        count = len(fits)
        assert model.state() == system.fit(corpus.train).state()
        return count

    assert [fits_for(), fits_for(), fits_for(beam=2, log_alpha=0.0), fits_for(features=[near])] == [1, 0, 0, 1]
    assert [fits_for(window=3), fits_for(entity_types=False), fits_for(prior=1)] == [1, 1, 1]
    ablated = [fits_for(without=["gender"]), fits_for(without=["gender2", "gender1"])]
    assert [*ablated, fits_for(conjunctions=[("tag1", "count2")]), fits_for(conjunctions=[("tag1", "count2")])] == [
        1,
        0,
        1,
        0,
    ]
    monkeypatch.setattr(features, "CONJUNCTIONS", features.CONJUNCTIONS[1:])
    assert fits_for() == 1
    first = sample.train[0]
    other_key = replace(first, entities=Partition([range(len(first.document.mentions))]))
    other_speaker = replace(first.document, sentences=tuple(s._replace(speaker="X") for s in first.document.sentences))
    for changed in (other_key, replace(first, document=other_speaker)):
        assert fits_for(replace(sample, train=(changed, *sample.train[1:]))) == 1


@pytest.mark.slow
def test_jobs_change_nothing_and_workers_get_the_features_and_give_back_warnings(sample):
    here = os.getpid()

    def idle(m1, m2):
        assert os.getpid() == here

    systems = {"mine": make_system("base", **QUICK, features=[idle]), "best": "best"}
    with pytest.warns(CorefkitWarning, match="idle never fires"):
        spread = evaluate(systems, sample, seeds=2, jobs=2)
    with pytest.warns(CorefkitWarning):
        assert evaluate(systems, sample, seeds=2).responses == spread.responses
    assert spread.models["mine"]["devtest", 1].features[0] is idle
    assert make_system("best", seed=1).fit(sample.train).state() == spread.models["best"]["devtest", 1].state()


@pytest.mark.slow
def test_the_tables_are_plain_numbers(sample):
    thresholds = gc.get_threshold()
    result = evaluate(["singletons", "string-match"], replace(sample, devtest=sample.devtest))
    table, gains = result.table(), result.gains("string-match", over="singletons")
    assert gc.get_threshold() == thresholds
    assert list(gains) == ["gain", "low", "high", "p"] and list(gains.index) == list(table)
    assert gains.gain.tolist() == pytest.approx((table.loc["string-match"] - table.loc["singletons"]).tolist())
    assert set(pd.concat([table.dtypes, gains.dtypes]).astype(str)) == {"float64"}
    assert "Gain" not in gains.to_latex() + gains.to_csv() and "<table" in result._repr_html_()
    assert result.gains("string-match", "singletons", "conll").gain.isna().tolist() == [True] * 4 + [False]
    assert sum(part.mentions()["ALL"] for part in result.by("source").values()) == result.mentions()["ALL"]
    (dots, *_) = result.plot_gains("string-match", over="singletons").lines
    assert dots.get_xdata().tolist() == gains.gain.tolist()


class Forgetful(Resolver):
    def _fit(self, documents, keys, sources, jobs):
        pass

    def _predict(self, document):
        return Partition([[0]])


@pytest.mark.parametrize(
    ("systems", "options", "message"),
    [
        (["bse"], {}, "did you mean base"),
        ([make_system("base")], {}, "needs a label"),
        ({"x": Forgetful()}, {}, "the response of 'x' does not hold each mention"),
        (["base"], {"splits": "quarter"}, "did you mean quarters"),
        (["base"], {"splits": 3}, "scikit-learn splitter"),
        (["base"], {"splits": KFold}, "scikit-learn splitter"),
        (["base"], {"splits": GroupKFold(9)}, "cannot be split so"),
        (["base"], {"seeds": 0}, "a count from 1 up"),
        (["base"], {"seeds": [-1]}, "seed is -1"),
        (["base"], {"corpus": "gum"}, "load_corpus"),
    ],
)
def test_a_wrong_call_is_explained(systems, options, message, sample):
    with pytest.raises(CorefkitError, match=message):
        evaluate(systems, **{"corpus": sample} | options)


def test_a_split_that_the_corpus_lacks_and_a_seed_that_is_replaced(sample):
    with pytest.raises(CorefkitError, match="no blind test"):
        evaluate(["singletons"], replace(sample, test=()), "test")
    with pytest.warns(CorefkitWarning, match="7 is not used"):
        evaluate({"x": make_system("base", **QUICK, seed=7)}, sample, seeds=1)


@pytest.mark.slow
def test_a_users_code_cannot_change_what_other_systems_see(sample):
    class Backwards(Forgetful):
        def _predict(self, document):
            mentions = self.mentions(document)
            mentions.reverse()
            mentions[0].words = ()
            return [[m.id] for m in mentions]

    def vandal(m1, m2):
        m2.type, m2.gender = "NAM", "f"
        return m1.id % 2

    first = {"class": Backwards(), "feature": make_system("base", **QUICK, features=[vandal])}
    later = {"matching": make_system("string-match"), "base": make_system("base", log_alpha=-0.8)}
    responses = evaluate(first | later, sample).responses
    assert all(responses[k]["devtest", 0] == v.fit(sample.train).predict(sample.devtest) for k, v in later.items())


@pytest.mark.slow
def test_a_subclass_with_other_pairs_shares_none_of_them(sample):
    class Nearsighted(MaxentResolver):
        def _features(self, document):
            pairs, table = super()._features(document)
            near = pairs.second - pairs.first <= 6
            return pairs.take(near), take(table, near)

    result = evaluate({"near": Nearsighted(**QUICK), "base": make_system("base", **QUICK)}, sample)
    near, base = (models["devtest", 0] for models in result.models.values())
    assert base.state() == make_system("base", **QUICK).fit(sample.train).state()
    explanations = near.explain_all(sample.devtest[0].document, range(30))
    assert max(e.mention - candidate.member for e in explanations for candidate in e.candidates) == 6


def test_a_subclass_may_read_what_it_has_learned_under_any_number_of_jobs(sample):
    class Learning(MaxentResolver):
        def _fit(self, documents, keys, sources, jobs):
            self.reach_ = 3 + len(documents) // 4
            super()._fit(documents, keys, sources, jobs)

        def _features(self, document):
            pairs, table = super()._features(document)
            near = pairs.second - pairs.first <= self.reach_
            return pairs.take(near), take(table, near)

    one, two = (evaluate({"x": Learning(**QUICK)}, sample, seeds=2, jobs=jobs) for jobs in (1, 2))
    assert two.responses == one.responses


def test_a_system_inside_a_users_class_shares_its_fits(sample, monkeypatch, spying):
    class Wrapper(Resolver):
        def __init__(self, inner):
            self.inner = inner

        def _fit(self, documents, keys, sources, jobs):
            self.inner.fit(documents, keys)

        def _predict(self, document):
            return self.inner.predict([document])[0]

    alone = evaluate({"x": make_system("base", **QUICK)}, sample)
    monkeypatch.setattr(Maxent, "fit", pytest.fail)
    assert evaluate({"x": Wrapper(make_system("base", **QUICK))}, sample).responses == alone.responses


def test_gains_on_partly_different_documents_are_not_compared(sample):
    changes = (evaluate(["singletons"], sample, s).change("singletons", "singletons") for s in ("devtest", "quarters"))
    with pytest.raises(CorefkitError, match="same documents"):
        next(changes).exceeds(next(changes))


@pytest.mark.slow
def test_a_shared_alpha_is_tuned_for_both_systems_without_the_held_out_quarter(sample):
    pair, pooled = ["base", "base+synt"], [*sample.train, *sample.devtest]
    models = evaluate([*pair, "singletons"], sample, "quarters", [4, 5], share_alpha=True).models
    for quarter in (1, 2, 3, 4):
        rest = [replace(a, source=str(q)) for a, q in zip(pooled, quarters(pooled), strict=True) if q != quarter]
        _, curves, errors, _ = zip(*(make_system(name, seed=4).fit(rest).tuning_ for name in pair), strict=True)
        best = Tuning(LOG_ALPHAS, tuple(np.mean(curves, axis=0)), np.mean(errors)).log_alpha
        assert {models[name][quarter, seed].log_alpha_ for name in pair for seed in (4, 5)} == {best}


@pytest.mark.slow
def test_only_the_listed_systems_share_an_alpha_and_a_given_one_stays(sample):
    systems = {"far": "b-dist", "near": "base", "given": make_system("base", log_alpha=3)}
    shared = evaluate(systems, sample, share_alpha=[("far", "given")], jobs=2)
    pd.testing.assert_frame_equal(shared.table(), evaluate(systems, sample).table())
    with pytest.raises(CorefkitError, match="share_alpha"):
        evaluate(systems, sample, share_alpha=["far", "near"])


@pytest.mark.slow
def test_a_system_against_itself(sample):
    system = {"base": make_system("base", log_alpha=-0.8, passes=2)}
    result = evaluate(system, sample, seeds=4)
    f, null = [part.table().ALL["base"] for part in result.by("seed").values()], result.against_itself("base")
    assert list(null.index) == ["2, 3 over 0, 1", "1, 3 over 0, 2", "1, 2 over 0, 3"] and len(set(f)) > 1
    assert null.gain.iloc[0] == pytest.approx((f[2] + f[3] - f[0] - f[1]) / 2)
    assert evaluate(system, sample).against_itself("base").empty


def test_a_few_passes_come_near_the_converged_model(sample):
    def scores(passes):
        return make_system("base", log_alpha=0, passes=passes).fit(sample.train).pairs(sample.devtest).probability

    converged = scores(200)
    assert 0 < (scores(None) - converged).abs().mean() < min(0.01, (scores(1) - converged).abs().mean())
