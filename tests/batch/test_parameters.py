"""The notebooks' parameters."""

from contextlib import suppress

import numpy as np
import pytest

from corefkit import CorefkitError
from corefkit.batch.parameters import Parameters
from corefkit.batch.values import CHECKS
from corefkit.features import BASE
from corefkit.resolver import MaxentResolver
from corefkit.support.checks import RANGES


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


def test_a_readers_own_variable_leaves_the_parameter_as_it_was(sample, capsys):
    before = Parameters.of({"corpus": "sample", "test": None, "systems": ["base"], "beam": 3})
    own = {"corpus": sample, "test": sample.test, "systems": {"mine": MaxentResolver()}}
    assert Parameters.of(own | {"beam": np.int64(3)}) == before
    assert "`corpus` is a variable of your own" in capsys.readouterr().out
    with pytest.raises(CorefkitError, match="the parameter corpus is"):
        Parameters.of({"corpus": {"name": "gum"}})


def test_which_settings_are_no_parameters():
    assert MaxentResolver.defaults().keys() - CHECKS.keys() == {
        "features",
        "entity_features",
        "conjunctions",
        "classifier",
        "baseline",
    }


@pytest.mark.parametrize("name", sorted(RANGES.keys() & MaxentResolver.defaults()))
@pytest.mark.parametrize("value", [-21, -1, 0, 1e-9, 0.5, 1, 2.5, 20_000, 2**33])
def test_a_parameter_has_the_range_of_its_setting(name, value):
    def accepts(check):
        with suppress(CorefkitError):
            return bool(check())

    assert accepts(lambda: Parameters.checked({name: str(value)})) == accepts(lambda: MaxentResolver(**{name: value}))


def test_without_and_passes():
    settings = Parameters.checked({"without": "ccmd, gender", "passes": "3"})
    assert settings.for_system("luo04") == {"without": ("ccmd", "gender"), "passes": 3}
    assert settings.for_system("best") == Parameters.checked({"without": []}).changed() == {}
    with pytest.raises(CorefkitError, match="did you mean ccmd"):
        Parameters.checked({"without": "cmd"})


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
