"""A language as users write it."""

import warnings

import pytest

from corefkit import CorefkitError, load_corpus, write
from corefkit.cli import main
from corefkit.prepare import prepare
from corefkit.support.errors import CorefkitWarning

SPELLINGS = {
    "en": "eng EN English en_US en-GB",
    "ar": "ara arb Arabic",
    "zh": "zho chi cmn zh-Hans 中文",
    "nl": "nld dut nl-BE Nederlands",
    "no": "nb nob nor nb-NO Norwegian Bokmål",
    "fr": "fra fre fr-CA French",
    "hu": "hun Magyar",
}


@pytest.mark.parametrize(("code", "spelling"), [(code, s) for code, many in SPELLINGS.items() for s in many.split()])
def test_every_code_means_its_language(code, spelling, sample):
    with warnings.catch_warnings(action="error"):
        assert prepare(sample.train[:1], spelling)[0].document.language == code


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("enlish", "en"), ("egn", "en"), ("engl", "en"), ("chinse", "zh"), ("duch", "nl"), ("frensh", "fr")],
)
def test_a_slip_is_refused_with_a_suggestion(slip, meant, sample):
    for call in (lambda: prepare(sample.train, slip), lambda: load_corpus("sample", slip)):
        with pytest.raises(CorefkitError, match=f"did you mean {meant} "):
            call()


@pytest.mark.parametrize(("given", "said"), [("ita", r"Italian \(it\)"), ("hbo", "Ancient Hebrew"), ("xx", "unknown")])
def test_a_language_without_a_profile_says_which_it_got(given, said, sample):
    with pytest.warns(CorefkitWarning, match=f"{said}.* gets the general profile"):
        assert prepare(sample.train[:1], given)


@pytest.mark.slow
def test_training_under_a_three_letter_code_gives_the_same_model(sample, tmp_path):
    write(tmp_path / "mine.conll", sample.train, response=True)
    for code in ("en", "eng"):
        options = ["--system", "base", "--language", code, "--jobs", "1", "--out", str(tmp_path / code)]
        assert main(["train", str(tmp_path / "mine.conll"), *options]) == 0
    assert (tmp_path / "en").read_bytes() == (tmp_path / "eng").read_bytes()
