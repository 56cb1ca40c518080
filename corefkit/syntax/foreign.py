"""Refuses text that is in another language than a model's."""

import re
from collections import Counter
from functools import cache
from typing import Any

from corefkit.document import Token
from corefkit.languages import checked, code_of, profile_for
from corefkit.support.errors import CorefkitError
from corefkit.syntax.pasted import cleaned

ODDS = 1000  # by which another language must be likelier than the model's
FEWEST = 5  # different words. A Chinese character counts as one
SURE = 0.9  # the probability from which the other language is named
DISTINCT = ("en", "ar", "zh")  # their pronouns and determiners are rare elsewhere; Dutch shares its with German
OWN_SHARE = 0.03  # of those words, from which a text is plainly in such a language
SAMPLE = 1000  # words among which they are counted
_PARTICLES = frozenset("al bin da de del della den der di dos du el ibn la le van von y".split())  # noqa: SIM905


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _without_names(text: str) -> str:
    """Names say little about the language around them. Brackets often hold their native spelling."""
    text = re.sub(r"\([^()]*\)", " ", text.lower() if text.isupper() else text)
    return re.sub(r"\w+", lambda word: "" if word[0][0].isupper() or word[0] in _PARTICLES else word[0], text)


def _is_plainly_in(language: str, text: str) -> bool:
    """This spares most texts the half second that the identifier takes to load. Many languages share "a" and "de"."""
    words, read = text.lower().split(), profile_for(language).read
    counts = Counter(words[:: len(words) // SAMPLE + 1])
    meanings = {word: read(Token(word)) for word in counts if len(word.encode(errors="replace")) > 2}
    own = [counts[word] for word, meaning in meanings.items() if meaning.person or meaning.definiteness]
    return code_of(language) in DISTINCT and len(own) > 1 and sum(own) > OWN_SHARE * counts.total()


def _other_language(text: str, language: str) -> str:
    """Its name, if the text is surely in one. A short text may be too little to tell."""
    words = " ".join(_without_names(cleaned(text).text).split())
    if len(set(re.findall(r"[\u3040-\u9fff]|[^\W\d_]+", words))) < FEWEST:
        return ""
    ranked = [(code, probability) for code, probability in _identifier().rank(words) if code != "zxx"]  # no language
    likeliest, probability = ranked[0]
    if probability <= ODDS * dict(ranked).get(code_of(language), 1):
        return ""
    import pycountry

    known = probability >= SURE and pycountry.languages.get(alpha_2=likeliest)
    return known.name if known else "another language"


def check_language(text: str, name: object, language: str, stated: str | None, option: str) -> None:
    """Refuse a text that is not in a model's `language`. What the user has `stated` is taken on trust.

    In the error, `name` stands for the text, and `option` shows how to state a language: "--language {}".
    """
    if stated:
        found = "" if checked(stated) == code_of(language) else f"is in {profile_for(stated).name}"
    else:
        other = "" if _is_plainly_in(language, text) else _other_language(text, language)
        found = other and f"seems to be in {other}"
    if found:
        own = profile_for(language).name
        raise CorefkitError(
            f"{name} {found}, but the model is for {own}; train one for that language, "
            f"or give {option.format(language)} to read it as {own} all the same"
        )
