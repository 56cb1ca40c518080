"""Models on disk: every setting comes back, damage is refused, and what earlier releases stored still opens."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from corefkit import CorefkitError, Partition, Resolver, make_system, read, write
from corefkit.beyond.feature_sets import CURRENT, SUPERSEDED
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.cli import main
from corefkit.languages import general, profiles
from corefkit.prepare import prepare
from corefkit.support.errors import CorefkitWarning
from corefkit.text import obstacle
from tests.sentences import document
from tests.stored_answers import ANSWERS, STORED, assert_answers, assert_whole


def reloaded(resolver, folder, change=lambda state: None, features=()):
    resolver.save(folder / "model")
    state = json.loads((folder / "model").read_bytes())
    change(state)
    (folder / "model").write_text(json.dumps(state), encoding="utf-8")
    return Resolver.load(folder / "model", features)


def same_initial(m1, m2):
    return m1.head_word[0] == m2.head_word[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("string-match", {"entity_types": False}),
        ("base", {}),
        ("base", {"entity_types": False, "log_alpha": -1.1, "cutoff": 2, "prior": 0.5, "features": [same_initial]}),
        ("b-dist", {"log_alpha": 0.0, "beam": np.int64(3), "prune": 0.1, "window": 7, "seed": 4}),
        ("best", {"entity_types": False, "groups": ("lexical", "distance"), "seed": 2, "features": [same_initial]}),
    ],
)
def test_a_loaded_model_has_its_settings_and_refits_to_itself(name, settings, sample, tmp_path):
    resolver = make_system(name, **settings).fit(sample.train[:2])
    loaded = reloaded(resolver, tmp_path, features=[same_initial])
    assert loaded.get_params() == resolver.get_params()
    assert loaded.predict(sample.devtest) == resolver.predict(sample.devtest)
    assert loaded.fit(sample.train[:2]).state() == resolver.state()


def first_weight(model):
    return next(rows[0] for rows in model["weights"].values() if rows), -1


PLACES = [
    ("base", lambda s: (s, "log_alpha")),
    ("base", lambda s: (s["link_model"], "bias")),
    ("base", lambda s: first_weight(s["link_model"])),
    ("base", lambda s: (s["link_model"]["counts"], 0)),
    ("base", lambda s: (s["tuning"][1], 0)),
    ("base", lambda s: (s["settings"], "prior")),
    ("base", lambda s: (s["settings"], "log_alpha")),
    ("base", lambda s: (s["settings"], "beam")),
    ("best", lambda s: first_weight(s["ranker"])),
    ("best", lambda s: (s["reranker"]["trees"]["value"], 0)),
    ("best", lambda s: (s["reranker"]["trees"]["threshold"], 1)),
    ("best", lambda s: (s["reranker"]["rates"]["head_match"], "none")),
]


@pytest.mark.slow
@pytest.mark.parametrize("number", [1e308, -1e308, float("nan"), float("inf"), "many"])
@pytest.mark.parametrize(("system", "place"), PLACES)
def test_a_number_that_no_training_gives_is_refused(system, place, number, fitted, tmp_path):
    def damage(state):
        holder, key = place(state)
        holder[key] = number

    with pytest.raises(CorefkitError, match="model: the model is damaged"):
        reloaded(fitted(system), tmp_path, damage)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("kind", ["maxent", "plain-text", "best"])
def test_a_stored_model_opens_whole(kind, version, tmp_path):
    """Never write these files again: they stand for the models that users have stored."""
    path = STORED / f"{kind}-format-{version}.json"
    resolver = Resolver.load(path)
    text = document("(S (NP*person (NNP Al)) (VP (VBD met) (NP*person (NNP Bo))))", "(NP*person (NNP Al))")
    assert resolver.predict([text]) == reloaded(resolver, tmp_path).predict([text]) == [Partition([[0, 2], [1]])]
    assert_whole(tmp_path / "model", path.name)
    assert kind == "plain-text" or set(resolver.weights()["count"].isna()) == {version == 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in ANSWERS if "encoder" not in name])
def test_a_stored_model_keeps_its_answers_on_whole_documents(name, lacking, tmp_path):
    if "plain-text" in name and (reason := obstacle("en")):
        lacking(reason)
    model = Resolver.load(STORED / name)
    assert_answers(model, name)
    assert_answers(reloaded(model, tmp_path), name)
    assert_whole(tmp_path / "model", name)


@pytest.mark.parametrize("name", ["best", "plain-text-best", "encoder"])
def test_the_last_releases_models_name_todays_features(name):
    """Or their answers would pin only the superseded ones."""
    state = json.loads((STORED / f"{name}-ba3f862.json").read_bytes())
    named = set(re.findall(r"\w+", " ".join(state.get("system", state)["ranker"]["weights"])))
    today, superseded = CURRENT.features.keys(), SUPERSEDED.features.keys()
    assert named & (today - superseded) and not named & (superseded - today)


def test_format_1_gives_back_the_settings_that_it_implies():
    tuned, plain = (Resolver.load(STORED / f"{kind}-format-1.json") for kind in ("maxent", "plain-text"))
    assert isinstance(plain, PlainTextResolver)
    assert (tuned.entity_types, plain.system.entity_types) == (True, False)
    assert (tuned.log_alpha is None) == (tuned.tuning_ is not None)
    state = json.loads((STORED / "maxent-format-1.json").read_bytes()) | {"tuning": None, "log_alpha": -1.5}
    assert Resolver.from_state(state).log_alpha == -1.5


@pytest.mark.parametrize("language", ["eng", "enlish", "it"])
def test_a_format_1_model_of_another_language_keeps_the_general_profile(language, sample, tmp_path, monkeypatch):
    """Even where the code now means English, is refused, or has got a profile."""

    def bare(a):
        sentences = tuple(s._replace(tree=s.tree._replace(heads=())) for s in a.document.sentences)
        return replace(a, document=replace(a.document, sentences=sentences, language=""))

    def as_format_1(state):
        del state["profile"]
        state.update(version=1, language=language)

    train, devtest = ([bare(a) for a in split] for split in (sample.train, sample.devtest))
    with pytest.warns(CorefkitWarning, match="general profile"):
        resolver = make_system("base+synt", log_alpha=-0.8, entity_types=False).fit(prepare(train, "und"))
        expected = resolver.predict(prepare(devtest, "und"))
    monkeypatch.setitem(profiles(), "it", replace(general.PROFILE, code="it", read=profiles()["en"].read))
    old = reloaded(resolver, tmp_path, as_format_1)
    assert (old.language_, old.profile_) == (language, "general")
    if language == "eng":
        assert old.predict(prepare(devtest, language)) == expected
    write(tmp_path / "in.conll", devtest, response=True)
    model, given, out = (str(tmp_path / name) for name in ("model", "in.conll", "out.jsonl"))
    insist = ["--language", "it"] if language == "it" else []  # the sample is English
    assert main(["resolve", model, given, *insist, "--out", out]) == 0
    with pytest.warns(CorefkitWarning, match="general profile"):
        assert [a.entities for a in read(out)] == resolver.predict(prepare(read(given), "und"))
    assert reloaded(old, tmp_path).profile_ == "general"


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("name", "language"), [("democrat", "fr"), ("narc", "nb"), ("korkor-overt", "hun")])
def test_a_general_model_ignores_the_profile_of_its_language(name, language, version, real_corpus, tmp_path):
    def as_stored(state):
        state.update(version=version, language=language)
        if version == 1:
            del state["profile"]

    corpus = real_corpus(name)
    short = [a for a in corpus.train if len(a.document.mentions) < 150][:10]
    write(tmp_path / "in.conllu", short, response=True)
    with pytest.warns(CorefkitWarning):
        plain = prepare(read(tmp_path / "in.conllu"), "und")
    resolver = make_system("base+synt", log_alpha=-0.8).fit(plain)
    old = reloaded(resolver, tmp_path, as_stored)
    assert old.predict(short) == resolver.predict(plain)
    assert old.pairs(short).equals(resolver.pairs(plain))


def test_a_model_names_a_profile_that_is_lacking(fitted, tmp_path):
    assert fitted("base").state()["profile"] == "en"
    with pytest.raises(CorefkitError, match="no profile 'tlh'"):
        reloaded(fitted("base"), tmp_path, lambda state: state.update(profile="tlh"))
