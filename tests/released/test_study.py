"""The names of version 0.1 give the figures of today's interface."""

import gc
from importlib import import_module

import matplotlib
import pytest
from corefkit.study.beyond import ladder
from corefkit.study.beyond.findings import Findings
from corefkit.study.settings import Settings

from corefkit import evaluate
from corefkit.study import costly, frames, gains, own, pronouns, start
from corefkit.support.errors import CorefkitWarning
from corefkit.training.events import Triples


@pytest.fixture(scope="module")
def study():
    return Settings().sample("en")


@pytest.mark.slow
def test_starting_changes_nothing_in_the_kernel():
    before = gc.get_threshold(), dict.copy(matplotlib.rcParams)
    assert start({"beam": "3", "groups": "a variable of the notebook's own"}).sample().resolver("base").beam == 3
    assert (gc.get_threshold(), dict.copy(matplotlib.rcParams)) == before


@pytest.mark.slow
def test_its_tables_hold_the_same_figures(study, sample):
    result = evaluate(["base", "base+synt"], sample)
    table = frames.by_type([study], ["base"]).loc["English", "sample", "base"]
    assert table.tolist() == pytest.approx(result.table().loc["base"].tolist())
    assert frames.headline([study]).gain.iloc[0] == pytest.approx(tuple(result.gains("base+synt", "base").loc["ALL"]))
    assert gains.Change.of(study, "PRO").gain().difference == pytest.approx(gains.gain(study, "PRO").difference)


def test_one_gain_against_another():
    large, small = gains.Change([[1, 10]] * 4, [[4, 10]] * 4), gains.Change([[5, 20]] * 4, [[7, 20]] * 4)
    assert large.exceeds(small)[::3] == pytest.approx((20, 2 / 2**4))


@pytest.mark.slow
def test_trying_a_feature_is_the_tuning_split(study, sample):
    def near(m1, m2):
        return m2.start - m1.end < 3

    systems = {n: study.system("base+synt", log_alpha=-0.8, features=[near] * n) for n in (0, 1)}
    expected = evaluate(systems, sample, "tuning").table().PRO.tolist()
    assert [result.f("PRO") for result in own.try_feature(study, near)] == pytest.approx(expected)


def test_thinning_drops_pronouns_only(study):
    before, after = pronouns.in_training(study), pronouns.when_thinned(study)
    assert after.mentions - after.pronouns == before.mentions - before.pronouns
    assert after.share == pytest.approx(pronouns.CHINESE_SHARE, abs=0.03)


@pytest.mark.slow
def test_the_steps_of_the_ladder_add_up(study):
    steps = ladder.steps([study])
    assert sum(gain.difference for gain in steps["step"][1:]) == pytest.approx(steps["F"].iloc[-1] - steps["F"].iloc[0])


def test_findings_are_the_stored_studies_and_keep_their_file_format(tmp_path):
    Findings.read().write(tmp_path / "stored.json")
    found = Findings.read(tmp_path / "stored.json")
    assert list(found.rows) == ["syntax", "groups", "entities", "parser", "learning", "splits", "sources"]
    assert list(found.column("syntax")["best"]) == costly.stored()["syntax"].loc["best", "gain":].tolist()
    assert list(found.column("splits"))[-1] == "the devtest" and len(found.rows["parser"]) == 3


def test_a_module_that_moved_answers_to_its_old_name():
    assert import_module("corefkit.errors").CorefkitWarning is CorefkitWarning
    assert import_module("corefkit.events").Triples is Triples
