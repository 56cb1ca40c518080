"""Parameters, the cache, results by type, verdicts and tables."""

import pandas as pd
import pytest
from corefkit.study.results import COLUMNS, Result
from corefkit.study.settings import Settings

from corefkit import CorefkitError, Partition
from corefkit.metrics.significance import Difference
from corefkit.study import gains, outputs, paper, pronouns, tables, verdicts
from corefkit.study.verdicts import FAILS, HOLDS, INCONCLUSIVE, Finding
from tests.sentences import document


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COREFKIT_MIRROR", raising=False)


def test_values_as_papermill_passes_them():
    given = {"blind_test": "false", "beam": "5", "prior": 1, "systems": "base, best", "corpora": ["gum"], "out": None}
    expected = Settings(blind_test=False, beam=5, prior=1.0, systems=("base", "best"), corpora=("gum",))
    assert Settings.checked(given) == expected


@pytest.mark.parametrize(
    "given", [{"beam": 2.5}, {"beam": True}, {"prior": "nan"}, {"corpus": 1}, {"blind_test": "maybe"}, {"corpora": []}]
)
def test_bad_values(given):
    with pytest.raises(CorefkitError, match=f"the parameter {next(iter(given))} is"):
        Settings.checked(given)


def test_changed_settings_leave_the_blind_test_alone():
    assert Settings().sample().splits == ("devtest", "test")
    assert Settings(beam=2).sample().splits == Settings(seed=1).sample().splits == ("devtest",)
    assert Settings(beam=2, blind_test=True).sample().splits == ("devtest", "test")


def test_settings_and_data_key_a_run():
    models = [
        settings.sample(code).resolver("base")
        for settings, code in [(Settings(), "zh"), (Settings(cutoff=1), "zh"), (Settings(), "ar")]
    ]
    assert [(model.cutoff, model.language_) for model in models] == [(5, "zh"), (1, "zh"), (5, "ar")]


def test_a_types_f_counts_its_mentions_in_the_one_alignment():
    key, response = Partition([[0, 1, 2], [3, 4]]), Partition([[0, 1], [2, 3, 4]])
    result = Result.of([key], [response], [["NAM", "PRO", "PRO", "NOM", "PRO"]])
    assert [result.f(type) for type in COLUMNS] == pytest.approx([100, 100, float("nan"), 200 / 3, 80], nan_ok=True)


def test_each_total_of_the_paper_is_the_weighted_mean_of_its_row():
    for code, rows in paper.PAPER["by_type"].items():
        for system in set(rows) - {"mentions"}:
            right = sum((paper.f(code, system, t) or 0) * (paper.f(code, "mentions", t) or 0) for t in COLUMNS[:-1])
            assert right / paper.f(code, "mentions") == pytest.approx(paper.f(code, system), abs=0.11)


@pytest.mark.parametrize(
    ("low", "high", "as_gain", "as_none"),
    [
        (1.2, 2, HOLDS, FAILS),
        (0.1, 2, HOLDS, INCONCLUSIVE),
        (-0.5, 0.9, INCONCLUSIVE, HOLDS),
        (-0.9, -0.1, FAILS, HOLDS),
        (-100, 100, INCONCLUSIVE, INCONCLUSIVE),
    ],
)
def test_verdicts(low, high, as_gain, as_none):
    gain = Difference((low + high) / 2, low, high, 0.5)
    assert (verdicts.rises("", gain).verdict, verdicts.stays("", gain).verdict) == (as_gain, as_none)


def test_a_claim_is_as_weak_as_its_weakest_part():
    def together(*parts):
        return verdicts.together(Finding(part, "") for part in parts).verdict

    assert [together(HOLDS, HOLDS), together(HOLDS, INCONCLUSIVE), together(INCONCLUSIVE, FAILS)] == [
        HOLDS,
        INCONCLUSIVE,
        FAILS,
    ]


def test_one_gain_against_another():
    large, small = gains.Change([[1, 10]] * 4, [[4, 10]] * 4), gains.Change([[5, 20]] * 4, [[7, 20]] * 4)
    assert large.exceeds(small)[:3] == pytest.approx((20, 20, 20))


def test_table_4_counts_events_across_entity_types():
    from corefkit.document import Annotated

    text = document("(S (NP*place (NNP Rome)) (VP (VBD gave) (NP*person (PRP him)) (NP*object (PRP it))))")
    assert pronouns.count([Annotated(text, Partition([]))]) == (3, 2, 3)


def test_thinning_drops_pronouns_only():
    study = Settings().sample()
    before, after = pronouns.in_training(study), pronouns.when_thinned(study)
    assert after.mentions - after.pronouns == before.mentions - before.pronouns
    assert after.share == pytest.approx(pronouns.CHINESE_SHARE, abs=0.03)


def test_text_stays_text(monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(tables, "display", lambda data, raw: shown.append(data["text/html"]))
    tables.say("<b>x</b>")
    tables.show(pd.DataFrame({"<b>x": ["<b>x" * 20]}, index=["<b>x"]), "<b>x")
    assert all("<b>x" not in html and "&lt;b&gt;x" in html for html in shown)
    outputs.write_csv(tmp_path / "t.csv", ["a", "b"], [["=SUM(1)", -1.5]])
    assert (tmp_path / "t.csv").read_text(encoding="utf-8") == "a,b\n'=SUM(1),-1.5\n"
