"""The notebooks' parameters."""

import pytest

from corefkit import CorefkitError
from corefkit.batch.parameters import CHECKS, Parameters
from corefkit.features import BASE
from corefkit.resolver import MaxentResolver


@pytest.fixture(autouse=True)
def no_corpora(monkeypatch, tmp_path):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COREFKIT_MIRROR", raising=False)


def test_values_as_papermill_passes_them():
    given = {"blind_test": "false", "beam": "5", "prior": 1, "systems": "base, best", "corpora": ["gum"], "out": None}
    expected = Parameters(blind_test=False, beam=5, prior=1.0, systems=("base", "best"), corpora=("gum",))
    assert Parameters.checked(given) == expected


@pytest.mark.parametrize(
    "given",
    [
        {"beam": 2.5},
        {"beam": True},
        {"prior": "nan"},
        {"corpus": 1},
        {"blind_test": "maybe"},
        {"corpora": []},
        {"groups": "syntax"},
    ],
)
def test_bad_values(given):
    with pytest.raises(CorefkitError, match=f"the parameter {next(iter(given))} is"):
        Parameters.checked(given)


def test_every_setting_but_code_and_the_solvers_is_a_parameter():
    assert MaxentResolver.defaults().keys() - CHECKS.keys() == {"features", "classifier", "passes"}


def test_each_system_gets_the_settings_that_it_has():
    settings = Parameters.checked({"window": "7", "entity_types": "no", "beam": 20, "groups": [*BASE, "binding"]})
    assert settings.for_system("base") == {"window": 7, "entity_types": False, "groups": BASE}
    assert settings.for_system("best") == {"entity_types": False, "groups": (*BASE, "binding")}
    assert settings.for_system("singletons") == {}


@pytest.mark.parametrize(
    ("given", "scored"),
    [
        ({}, True),
        ({"beam": 20}, True),
        ({"window": 9}, False),
        ({"seed": 1}, False),
        ({"log_alpha": 0}, False),
        ({"beam": 2, "blind_test": True}, True),
    ],
)
def test_changed_settings_leave_the_blind_test_alone(given, scored, sample):
    assert Parameters.checked(given).scores_blind_test(sample) == scored


@pytest.mark.parametrize("given", [{}, {"corpus": "sample"}, {"corpora": "gum,mmc"}])
def test_without_qurana_the_arabic_is_the_samples(given):
    assert Parameters.checked(given).corpus_in("ar") == {"name_or_path": "sample", "language": "ar"}
