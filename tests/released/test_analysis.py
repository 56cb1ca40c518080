from dataclasses import replace

import pytest
from corefkit.study.errors.analysis import Analysis, arabic_study
from corefkit.study.errors.changes import Change, find_changes, walkthrough
from corefkit.study.errors.firing import binding_pairs, conversion_agreement, firings
from corefkit.study.settings import Settings

from corefkit.display import example
from corefkit.document import Annotated, Dependency, Partition
from corefkit.prepare import prepare
from corefkit.protocol.model_file import maxent_from
from corefkit.study.changes import SHIFTED
from corefkit.systems import make_system

LIKES = example("(S (NP (NNP John)) (VP (VBZ likes) (NP (PRP himself))))", "John", "himself")
MISPARSED = example("(NP (NP (NNP John)) (VP (VBZ likes) (NP (PRP himself))))", "John", "himself")
TOGETHER, APART = Partition([[0, 1]]), Partition([[0], [1]])


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path))
    monkeypatch.delenv("COREFKIT_MIRROR", raising=False)


def by_hand(bias, **weights):
    resolver = make_system("base+synt")
    resolver.model_ = maxent_from({"bias": bias, "weights": {name: [row] for name, row in weights.items()}})
    resolver.language_, resolver.log_alpha_, resolver._has_model = "en", 0.0, True
    return resolver


@pytest.mark.parametrize(
    ("document", "base", "resolver", "expected"),
    [
        (LIKES, APART, by_hand(-1, VP_count=["1", 2.0], same_POS=["VBZ", 0.5]), ("mended", "ccmd", 0, 2.0)),
        (LIKES, APART, by_hand(-1, VP_count=["1", 0.5], same_POS=["VBZ", 2.0]), ("mended", "same_head", 0, 2.0)),
        (MISPARSED, TOGETHER, by_hand(1, same_parent=["True", -3.0]), ("broke", "same_parent", 0, -3.0)),
        (LIKES, APART, by_hand(1, ccmd=["True", 2.0]), ("mended", SHIFTED)),
    ],
)
def test_the_deciding_feature_is_named(document, base, resolver, expected):
    documents = [Annotated(document, TOGETHER)]
    found = find_changes(documents, [base], resolver.predict([document]), resolver)
    assert found == [Change(0, 1, "PRO", *expected)]
    assert walkthrough(documents, found, *expected[:2]) == (None if SHIFTED in expected else found[0])


def test_firings_count_pairs_and_their_links():
    table = firings([Annotated(LIKES, TOGETHER), Annotated(LIKES, APART), Annotated(MISPARSED, APART)])
    assert table.loc["ccmd"].tolist() == [2, 50] and table.loc["same_parent"].tolist() == [1, 0]


def test_the_conversion_is_compared_only_with_trees_from_elsewhere():
    arcs = ((Dependency(1, "nsubj"), Dependency(-1, "root"), Dependency(1, "obj")),)
    both = [Annotated(document, TOGETHER, dependencies=arcs) for document in (LIKES, MISPARSED)]
    assert conversion_agreement(both[1:]).loc["ccmd"].tolist() == [0, 1, 0, 0]
    assert conversion_agreement([Annotated(LIKES, TOGETHER)]) is None
    bare = replace(LIKES, sentences=(LIKES.sentences[0]._replace(tree=None),))
    with pytest.warns(match="dependency columns"):
        converted = prepare([replace(both[0], document=bare)], "en")
    assert conversion_agreement(converted) is None


def test_binding_pairs_hold_the_models_probability():
    pairs = binding_pairs([Annotated(LIKES, TOGETHER), Annotated(MISPARSED, APART)], by_hand(-1, ccmd=["True", 1.0]))
    assert pairs.to_numpy().tolist() == [["reflexive", 0, 1, 0, 0.5, True]]


@pytest.mark.slow
def test_the_curve_at_the_default_beam_is_the_systems_own_result():
    study = Settings().sample("en")
    beam = study.system("base+synt").beam
    assert Analysis(study).by_beam([1, beam])[beam].f() == study.result("base+synt").f()


@pytest.mark.slow
def test_a_corpus_without_a_case_says_so():
    assert "has no case" in repr(Analysis(Settings(cutoff=1000).sample("ar")).walkthrough("broke", "same_parent"))


def test_without_qurana_the_arabic_is_the_samples():
    assert arabic_study(Settings()).title == "Arabic (sample)"
