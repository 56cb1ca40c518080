"""`best` behind the protocol. tests/test_resolver.py checks what it shares with the other systems."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from math import exp, fsum

import pytest

from corefkit import CorefkitError, Partition, Resolver, make_system, score_corpus
from corefkit.beyond.features import GROUPS
from corefkit.corpora import load_corpus
from corefkit.document import Mention
from corefkit.features import BASE, SYNTACTIC
from tests.sentences import document, untyped


def f(resolver, documents):
    return score_corpus([a.entities for a in documents], resolver.predict([a.document for a in documents])).ceafm.f1


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_it_learns_in_each_language(language):
    corpus = load_corpus("sample", language)
    best, matching = (f(make_system(name).fit(corpus.train), corpus.devtest) for name in ("best", "string-match"))
    assert best > matching


@pytest.mark.slow
def test_the_contributions_add_up_to_the_score_that_decided(sample, fitted):
    text = sample.devtest[0].document
    (response,) = fitted("best").predict([text])
    adjustments = []
    for explanation in fitted("best").explain_all(text, range(len(text.mentions))):
        scores = [fsum(weight for _, _, weight in c.contributions) for c in explanation.candidates]
        assert scores == pytest.approx([c.score for c in explanation.candidates])
        assert scores == sorted(scores, reverse=True)
        assert explanation.chosen == (explanation.candidates[0].entity if scores and scores[0] > 0 else ())
        assert (*explanation.chosen, explanation.mention) in [e[: len(explanation.chosen) + 1] for e in response]
        for candidate in explanation.candidates:
            assert candidate.member in candidate.entity
            assert candidate.probability == pytest.approx(explanation.start * exp(candidate.score))
            adjustments += [weight for name, _, weight in candidate.contributions if name == "reranker"]
    assert min(adjustments) < -0.1 < 0.1 < max(adjustments)


@pytest.mark.slow
def test_without_syntax_no_syntactic_feature_is_read(sample):
    def syntactic(resolver):
        read = set(resolver.model_.ranker.index.code_of)
        return {name for name in read | {*resolver.model_.reranker.rates} if GROUPS[name] in SYNTACTIC}

    resolver = Resolver.from_state(make_system("best", groups=BASE).fit(sample.train).state())
    assert not syntactic(resolver)
    assert "share of subjects" not in resolver.model_.reranker.inputs
    assert f(resolver, sample.devtest) > 0.7


@pytest.mark.slow
def test_without_entity_types_or_speakers(sample):
    def bare(text):
        return replace(untyped(text), sentences=tuple(s._replace(speaker="", addressee="") for s in text.sentences))

    train, devtest = ([replace(a, document=bare(a.document)) for a in s] for s in (sample.train, sample.devtest))
    assert f(make_system("best").fit(train), devtest) > f(make_system("string-match").fit(train), devtest)


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 2])
def test_very_little_training_data(count, sample):
    empty = replace(sample.train[0], document=document(name="empty"), entities=Partition([]))
    resolver = make_system("best").fit([*sample.train[:count], empty])
    assert f(resolver, sample.train[:count]) > 0.8


def test_empty_nodes_and_mentions_across_sentences(fitted):
    text = document("(S (NP (NNP Al)) (VP (VBD left)))", "(S (NP (PRP He)) (VP (VBD ran)))")
    spans = [((0, 0),), ((0, 4),), ((0, 1),), ((0, 1), (3, 4)), ((2, 2),), ((2, 3),), ((4, 4),)]
    mentions = sorted((Mention(pieces, entity_type="person") for pieces in spans), key=Mention.position)
    (response,) = fitted("best").predict([replace(text, mentions=tuple(mentions))])
    assert len(response.labels()) == len(spans)


def test_what_cannot_be_trained_is_refused(sample):
    alone = [replace(a, entities=Partition.from_labels(range(len(a.document.mentions)))) for a in sample.train[:2]]
    with pytest.raises(CorefkitError, match="mentions that corefer"):
        make_system("best").fit(alone)
    with pytest.raises(CorefkitError, match="no feature group 'syntax'"):
        make_system("best", groups=["syntax"]).fit(sample.train)
    with pytest.raises(CorefkitError, match="nothing to weigh"):
        make_system("best", groups=["entity"]).fit(sample.train)


@pytest.mark.slow
def test_the_seed_matters_and_the_order_does_not(sample, fitted):
    assert make_system("best").fit(sample.train[::-1], jobs=2).state() == fitted("best").state()
    assert make_system("best", seed=2**32 - 1).fit(sample.train).state()["ranker"] != fitted("best").state()["ranker"]


@pytest.mark.slow
def test_hash_seed_and_threads_do_not_matter(fitted, tmp_path):
    command = [sys.executable, "-m", "corefkit", "train", "sample", "--system", "best", "--out", tmp_path / "other"]
    variables = dict.fromkeys(["PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "2")
    variables["COREFKIT_CACHE"] = str(tmp_path / "cache")
    subprocess.run(command, env=os.environ | variables, check=True)
    fitted("best").save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "other").read_bytes()


@pytest.mark.slow
def test_resolving_imports_no_heavy_library(fitted, tmp_path):
    fitted("best").save(tmp_path / "model")
    script = """import sys, corefkit.corpora
corefkit.Resolver.load(sys.argv[1]).predict([corefkit.corpora.load_corpus("sample").devtest[0].document])
print(*sorted({"sklearn", "scipy", "pandas", "nltk"} & set(sys.modules)))"""
    ran = subprocess.run([sys.executable, "-c", script, tmp_path / "model"], capture_output=True, check=True)
    assert not ran.stdout.strip()


def loop(state):
    trees = state["reranker"]["trees"]
    inner = next(node for node, left in enumerate(trees["left"]) if left)
    trees["right"][inner] = inner


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (loop, "points backwards"),
        (lambda state: state["reranker"]["inputs"].__setitem__(0, "telepathy"), "no feature 'telepathy'"),
        (lambda state: state["reranker"]["rates"].update(telepathy={}), "damaged"),
        (lambda state: state["ranker"]["weights"].update(telepathy=[["a", 1.0]]), "no feature 'telepathy'"),
        (lambda state: state["ranker"].update(bias=float("nan")), "damaged"),
        (lambda state: state["lexicon"]["counts"].update(the="often"), "damaged"),
        (lambda state: state["settings"].update(groups=list(BASE)), "no feature"),
        (lambda state: state.pop("reranker"), "damaged"),
    ],
)
def test_a_damaged_model_is_refused(damage, message, fitted, tmp_path):
    path = tmp_path / "model"
    fitted("best").save(path)
    state = json.loads(path.read_bytes())
    damage(state)
    path.write_text(json.dumps(state), encoding="utf-8")
    with pytest.raises(CorefkitError, match=message) as error:
        Resolver.load(path)
    assert str(path) in str(error.value)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["is_a", "slot1", "topic", "role1"])
def test_an_own_feature_may_have_the_name_of_one_of_best(name, sample):
    def mine(m1, m2):
        return "mine" if m1.lemma == m2.lemma else None

    mine.__name__ = name
    model = make_system("best", features=[mine]).fit(sample.train[:3])
    loaded = Resolver.from_state(model.state(), [mine])
    weights, text = loaded.weights(), sample.devtest[0].document
    found = weights[weights.feature.str.contains(name)]
    assert set(found.group) == {"own"} and found.value.str.startswith("mine").all()
    assert loaded.explain(text, 9) == model.explain(text, 9)
