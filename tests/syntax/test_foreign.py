import pytest

from corefkit import CorefkitError
from corefkit.syntax import foreign

pytestmark = pytest.mark.slow
GERMAN = "Der Mann, der die Frau in den Garten des Hauses führte, gab ihr an der Tür all die Bücher."


def said(text, language="en", stated=None):
    try:
        foreign.check_language(text, "a.txt", language, stated, "--language {}")
    except CorefkitError as error:
        return str(error)
    return ""


def test_a_stated_language_is_taken_on_trust():
    assert "give --language en to read it as English" in said(GERMAN)
    assert said(GERMAN, stated="English") == ""
    assert said("Ann left.", stated="de").startswith("a.txt is in German, but the model is for English")
    assert "did you mean en" in said("Ann left.", stated="enlish")


def test_plain_english_does_not_load_the_identifier(monkeypatch):
    monkeypatch.delattr(foreign, "_identifier")
    assert said("Mary met her brother at the station. She gave him a book.") == ""


@pytest.mark.parametrize(
    ("text", "language", "seems"),
    [
        ("Marie a rencontré son frère à la gare. Elle lui a donné un livre.", "en", "French"),
        ("Maria traf ihren Bruder am Bahnhof. Sie gab ihm ein Buch.", "en", "German"),
        ("JAN ZAG MARIE OP HET STATION. ZIJ GAF HEM EEN BOEK.", "en", "Dutch"),
        ("Juan vio a su hermana en la estación. Ella le dio un libro.", "en", ""),
        ("Анна встретила брата. Она дала ему книгу.", "en", ""),
        (GERMAN, "nl", "German"),
        ("他 来 了 。 她 走 了 。", "en", ""),
        ("他来了。她走了。", "en", "Chinese"),
        ("Mary met her brother at the station. She gave him a book.", "zh", "English"),
    ],
)
def test_another_language_is_refused(text, language, seems):
    assert said(text, language).startswith(f"a.txt seems to be in {seems}")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Bonjour!",
        "Owen likes Beatrice. Beatrice rather likes him.",
        "Jean-Luc van der Berg met Maria de la Cruz and Ludwig von Mises.",
        "Zhang Wei (张伟) met Li Na (李娜) in 北京.",
        "François Hollande, Ségolène Royal, Jürgen Müller and José Núñez met in São Paulo. They left.",
        "Ann ordered spaghetti alla carbonara, tiramisu and espresso.",
        "“Je ne sais pas,” said Luc, and he shrugged at her.",
        "lol ok u gonna come wit me? nah bro im good",
        "ha ha ha ha ha ha ha ha ha ha ha 12 34 56 78 90",
    ],
)
def test_short_or_name_heavy_english_passes(text):
    assert said(text) == ""


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_sentence_of_the_sample_is_refused(language):
    from corefkit import load_corpus
    from corefkit.languages import profile_for

    join = profile_for(language).separator.join
    sentences = [s for a in load_corpus("sample", language).train for s in a.document.sentences]
    assert {said(join(token.word for token in s.tokens), language) for s in sentences} == {""}
