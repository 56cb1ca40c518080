"""The page that `corefkit resolve` writes."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from corefkit.corpora import load_corpus
from corefkit.display.story import entities_page
from corefkit.display.view import ENTITY_COLOURS
from corefkit.document import Document, Mention, Partition, Sentence, Token
from corefkit.languages import profile_for
from corefkit.syntax.prose import parse_text
from corefkit.text import obstacle

WRAPPED = "Ann walked to the station through the rain and the wind, and she\nwaited there"
VERSES = [  # of even lines
    "The kettle hums upon the kitchen stove\nAnd Ann is sleeping in her easy chair\nBeside the window",
    "the kettle hums upon the kitchen stove\nand Ann is sleeping in her easy chair\nbeside the window",
    "All the evening on the kitchen stove the copper kettle hummed away\n“Until Ann” came home to stay",
]


def page_of(text, entities):
    """A line or a full stop ends a sentence. `entities` gives the entity of each word that is a mention."""
    sentences = tuple(
        Sentence(
            tuple(
                Token(word[0], upos="PROPN" * (word[0] == "Ann"), characters=word.span())
                for word in re.compile(r"[^\s*.]+|\.").finditer(text, *sentence.span())
            )
        )
        for sentence in re.finditer(r"[^\s*\u200b][^.\n]*\.?", text)
    )
    words = [token.word for sentence in sentences for token in sentence.tokens]
    mentions = tuple(Mention(((i, i + 1),)) for i, word in enumerate(words) if word in entities)
    response = Partition.from_labels(entities[word] for word in words if word in entities)
    return entities_page([Document("<i>story", sentences, mentions, "en")], [response], [text])


@pytest.fixture
def visit(browser, tmp_path):
    """Call it with a page, to get a function that finds its elements."""

    def open_page(html, width=1280):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get((tmp_path / "page.html").as_uri())
        return lambda selector: browser.find_elements(By.CSS_SELECTOR, selector)

    return open_page


@pytest.mark.parametrize(("language", "right_to_left"), [("en", False), ("ar", True), ("zh", False)])
def test_the_page_is_whole_and_in_the_direction_of_its_language(language, right_to_left):
    story = load_corpus("sample", language).devtest[0]
    page = entities_page([story.document], [story.entities])
    assert page.startswith("<!DOCTYPE html>") and all(token.word in page for token in story.document.tokens[:3])
    assert ('<p dir="rtl"' in page) == right_to_left
    assert not re.search(r"src=|href=|url\(|http", page)


def test_a_page_for_an_empty_text_with_an_awkward_name():
    assert "&lt;b&gt;" in entities_page([Document("<b>", ())], [Partition([])], [""])


def test_paragraphs_and_spelling_are_kept():
    page = page_of("\n**A title**\r\n \u200b\r\n*Ann* left. It rained.\nShe ran.\n\n\n\n*The end*\n", {})
    paragraphs = re.findall(r"<p dir[^>]*>(.*?)</p>", page)
    assert paragraphs == ["**A title**", "*Ann* left. It rained.<br>She ran.", "*The end*"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("the kettle hums\nand Ann sleeps", "the kettle hums<br>and Ann sleeps"),
        (WRAPPED, WRAPPED),
        *((verse, verse.replace("\n", "<br>")) for verse in VERSES),
        ("A\x1b[1mnn\x1b(B\x1b[m left.[1] So <b>", "Ann left.[1] So &lt;b&gt;"),
    ],
)
def test_lines_and_footnote_marks_are_kept_but_no_terminal_codes(lacking, text, shown):
    if reason := obstacle("en"):
        lacking(reason)
    page = entities_page([parse_text(text, "text", profile_for("en"))], [Partition([])], [text])
    assert re.findall(r"(?s)<p dir[^>]*>(.*?)</p>", page) == [shown]


@pytest.mark.parametrize("width", [1280, 390])
def test_a_reader_follows_one_person(width, browser, visit):
    script = "</script><script>document&title='x'</script>"
    text = f"She met {script} here.\n\n" + "It rained.\n\n" * 40 + f"Ann left {script} {'o' * 200}. She ran."
    find = visit(page_of(text, {"She": 1, "Ann": 1, script: 2}), width)

    def state(*keys):
        ActionChains(browser).send_keys(*keys).perform()
        return " ".join(find("#status")[0].text.split()), len(find("[data-followed]"))

    def is_in_sight():
        top = browser.execute_script("return arguments[0].getBoundingClientRect().top", *find("[data-current]"))
        return find("form")[0].size["height"] < top < 780

    assert [label.get_attribute("textContent")[:9] for label in find("nav span")] == ["Ann", "</script>"]
    assert script in find("article")[0].text and browser.title == "<i>story"
    assert state(Keys.TAB, Keys.ENTER) == ("Ann · mention 1 of 3", 3)
    assert find("[aria-pressed=true]") == find("nav button")[:1]
    assert state("n") == ("Ann · mention 2 of 3", 3) and is_in_sight()
    find("span[data-e='2']")[1].click()
    assert state("")[0].endswith("mention 2 of 2")
    find("#next")[0].click()
    assert state("")[0].endswith("mention 1 of 2") and is_in_sight()
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert state(Keys.ESCAPE, "p") == ("No entity is followed.", 0)
    assert browser.get_log("browser") == []


def test_a_frame_covers_nothing_beside_its_mention_and_moves_nothing(visit):
    find = visit(page_of("Ann. She.", {"Ann": 1, "She": 1}))
    before = [span.rect for span in find("span[data-e]")]
    find("nav button")[0].click()
    assert [span.rect for span in find("[data-followed]")] == before and len(find("[data-current]")) == 1
    for span in find("[data-followed]"):
        names = ("outline-width", "outline-offset", "padding-left")
        width, offset, room = (float(span.value_of_css_property(name).removesuffix("px")) for name in names)
        assert -room <= offset < offset + width <= 0


def test_entities_of_one_colour_differ_in_number_and_line(visit):
    names = [f"w{n}" for n in range(3 * len(ENTITY_COLOURS))]
    find = visit(page_of(" ".join(names * 2), {name: name for name in names}))
    same = find("span.c0")[:3]
    assert [span.find_element(By.TAG_NAME, "sub").text for span in same] == ["1", "12", "23"]
    assert len({span.value_of_css_property("border-bottom-style") for span in same}) == 3


def test_right_to_left_text_starts_on_the_right_and_marks_stay_in_their_word(visit):
    marked = ["a\u202eb", "a\u2069\u202eb", "a\u2067b", "a\u200f"]
    text = "Ann פגשה את אחיה בתחנה.\n\n" + "\n\n".join(f"{word} 1 2." for word in marked)
    find = visit(page_of(text, {"Ann": 0, "1": 1, "2": 2}))
    (hebrew, *_), (ann,) = find("article p"), find("span[data-m]:not([data-e])")
    assert hebrew.rect["x"] + hebrew.rect["width"] == pytest.approx(ann.rect["x"] + ann.rect["width"], abs=2)
    ones, twos = find("span[data-e='1']"), find("span[data-e='2']")
    assert [one.rect["x"] < two.rect["x"] for one, two in zip(ones, twos, strict=True)] == [True] * len(marked)
