"""Notices text that is in another language than a model's."""

import re
from functools import cache
from typing import Any

from corefkit.languages import code_of, profile_for
from corefkit.support.errors import warn
from corefkit.syntax.pasted import cleaned

ODDS = 1000  # by which another language must be likelier than the model's
FEWEST = 5  # different words. A Chinese character counts as one
SURE = 0.9  # the probability from which the other language is named
_PARTICLES = frozenset("al bin da de del della den der di dos du el ibn la le van von y".split())  # noqa: SIM905


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _without_names(text: str) -> str:
    """Names say little about the language around them. Brackets often hold their native spelling."""
    text = re.sub(r"\([^()]*\)", " ", text.lower() if text.isupper() else text)
    return re.sub(r"\w+", lambda word: "" if word[0][0].isupper() or word[0] in _PARTICLES else word[0], text)


def warn_if_foreign(text: str, language: str, name: object) -> None:
    """`name` stands for the text in the warning. A text that is too short to tell draws none."""
    words = " ".join(_without_names(cleaned(text).text).split())
    if len(set(re.findall(r"[\u3040-\u9fff]|[^\W\d_]+", words))) < FEWEST:
        return
    ranked = _identifier().rank(words)
    likeliest, probability = ranked[0]
    if probability > ODDS * dict(ranked).get(code_of(language), 1):
        import pycountry

        known = probability >= SURE and pycountry.languages.get(alpha_2=likeliest)
        other, own = known.name if known else "another language", profile_for(language).name
        warn(f"{name} seems to be in {other}, but the model is for {own}; expect wrong entities")
