"""`corefkit analyse`, and its page in a browser."""

import html
import json
import re
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

from corefkit import compare, read, write
from corefkit.cli import main

WORDS = ["<b>Ann</b>", "fed", "her", "</template><script>document.title='x'</script>", ".", "It", "liked", "her", "$5"]
CLUSTERS = {
    "key": [[[0, 0], [2, 2], [7, 7]], [[2, 3], [5, 5]]],
    "old": [[[0, 0], [2, 2]], [[2, 3], [5, 5], [7, 7]]],
    "new": [[[0, 0], [2, 2], [7, 7]], [[3, 3], [5, 5], [8, 8]]],
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, clusters in CLUSTERS.items():
        lines = (
            {"doc_key": f"{d}'<i>", "sentences": [WORDS[:5], WORDS[5:]], "clusters": clusters} for d in ("bc/", "nw/")
        )
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    return [f"{name}.jsonl" for name in CLUSTERS]


def test_the_command_writes_what_a_notebook_shows(files, tmp_path):
    assert main(["analyse", *files, "--out", "page.html"]) == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    shown = compare(read(files[0]), {name: read(name) for name in files[1:]}).page()
    assert page.partition("<nav>")[2] in html.unescape(shown._repr_html_())
    assert not re.search(r'(src|href)="(?!#)|url\(', page)
    assert "CEAF-m by genre" in page and "Mended and broken" in page and "<td>80.00</td>" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.jsonl", "--out", "page.pdf"], "give it the extension .html"),
        (["old.jsonl", "./old.jsonl", "--out", "page.html"], "given twice"),
        (["absent.jsonl", "--out", "page.html"], "absent.jsonl"),
    ],
)
def test_a_bad_request_writes_nothing(arguments, message, files, tmp_path, capsys):
    assert main(["analyse", files[0], *arguments]) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.glob("page.*"))


def test_a_corpus_is_a_key_unless_a_path_has_its_name(sample, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("response.jsonl", sample.devtest, response=True)
    assert main(["score", "sample", "response.jsonl", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"]["f1"] == 1
    assert main(["analyse", "sample", "response.jsonl", "--out", "page.html"]) == 0
    assert "CEAF-m by mention type" in (tmp_path / "page.html").read_text(encoding="utf-8")
    write("sample/mine.jsonl", sample.train, response=True)
    assert main(["score", "sample", "response.jsonl"]) == 1


class Reader:
    """Somebody at the page of `analyse`."""

    def __init__(self, browser, files, width=1280):
        assert main(["analyse", *files, "--out", "page.html"]) == 0
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get(Path("page.html").absolute().as_uri())
        self.browser = browser

    def status(self):
        return self.browser.find_element(By.ID, "status").text.replace("\u2068", "").replace("\u2069", "")

    def press(self, id):
        self.browser.find_element(By.ID, id).click()
        return self.status()

    def choose(self, id, text):
        Select(self.browser.find_element(By.ID, id)).select_by_visible_text(text)
        return self.status()

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter(found => found.checkVisibility())"
        return self.browser.execute_script(script, selector)

    def lit(self):
        """The words of the followed entity, in the key and in the response."""
        sides = (self.shown(f"{side} [data-followed]") for side in (".key", ".response"))
        return ["".join(re.sub(r"[\d ]", "", span.text) for span in side) for side in sides]

    def sees(self, selector):
        """The text of what is on the screen, with nothing in front of it."""
        script = """const box = arguments[0].getClientRects()[0];
            return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"""
        return [found.text for found in self.shown(selector) if self.browser.execute_script(script, found)]


def letters(name, entities, documents=("first", "second"), words=ascii_lowercase):
    """A file whose texts have a sentence for each letter. The mention "A" is "a" with the full stop after it."""
    spans = {letter: [2 * place, 2 * place] for place, letter in enumerate(ascii_lowercase)}
    spans |= {letter: [2 * place, 2 * place + 1] for place, letter in enumerate(ascii_uppercase)}
    clusters = [[spans[letter] for letter in entity] for entity in entities.split()]
    record = {"sentences": [[word, "."] for word in words], "clusters": clusters}
    Path(name).write_text("\n".join(json.dumps({"doc_key": d, **record}) for d in documents), encoding="utf-8")
    return name


@pytest.mark.parametrize("width", [1280, 390])
def test_a_reader_filters_jumps_and_follows(width, browser, files):
    reader = Reader(browser, files, width)
    assert reader.press("next") == "“her”: divided entity, conflated entity. Errors: 1–2 of 4."
    assert len(reader.shown("details[open]")) == 1
    assert WORDS[3] in reader.shown(".text")[0].text and browser.title != "x"
    assert reader.press("next").endswith("3–4 of 4.") and len(reader.shown("details[open]")) == 2
    assert reader.sees("#name") == ["nw/'<i>"]
    reader.choose("kind", "broken")
    assert [reader.press(id).partition(": ")[2] for id in ("next", "next", "previous")] == [
        f"{kind}, broken. Mentions broken by new.jsonl: {number} of 4."
        for kind, number in [("wrong span", 1), ("extra mention", 2), ("wrong span", 1)]
    ]
    reader.choose("kind", "missing entity")
    assert reader.press("next") == "Errors of this kind: none." and len(reader.shown("details")) == 2
    reader.choose("kind", "every error")
    browser.find_element(By.CSS_SELECTOR, ".key [data-m='3']").click()
    assert reader.press("next").endswith("broken. Mentions of this entity: 3 of 3 (2 in the key, 3 in the response).")
    assert reader.press("stop").endswith("Errors: 2 of 4.") and reader.lit() == ["", ""]
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.get_log("browser") == []


@pytest.mark.parametrize(
    ("kind", "response", "in_key", "in_response"),
    [
        ("wrong span", "abcD efg", "abcd", "abcd."),
        ("missing mention", "abc efg", "abcd", "abc"),
        ("extra mention", "abcd efgz", "efg", "efgz"),
        ("missing entity", "abcd", "efg", ""),
        ("extra entity", "abcd efg yz", "", "yz"),
        ("divided entity", "abcd ef g", "efg", "g"),
        ("conflated entity", "abcdefg", "efg", "abcdefg"),
    ],
)
def test_following_an_error_counts_and_lights_both_sides(kind, response, in_key, in_response, browser, files):
    reader = Reader(browser, [letters("key.jsonl", "abcd efg"), letters("old.jsonl", response)])
    reader.choose("kind", kind)
    assert reader.press("next").endswith(f"{kind}. Errors of this kind: 1 of 2.")
    counts = f"{len(in_key)} in the key, {len(in_response.strip('.'))} in the response"
    for span in reader.shown("[data-current]"):
        span.click()
        assert counts in reader.status()
        assert reader.lit() == [in_key, in_response]
    assert counts in reader.press("next")
    assert browser.get_log("browser") == []


def test_the_keys_work_wherever_the_focus_is(browser, files):
    reader = Reader(browser, files)
    kind, response = (browser.find_element(By.ID, id) for id in ("kind", "response"))
    reader.choose("kind", "divided entity")
    kind.send_keys("n")
    assert reader.status().endswith("Errors of this kind: 1 of 2.")
    response.send_keys("n")
    assert reader.status().endswith("2 of 2.") and Select(response).first_selected_option.text == "old.jsonl"
    response.send_keys("f")
    assert "Mentions of this entity" in reader.status() and all(reader.lit())
    response.send_keys(Keys.ESCAPE)
    assert reader.lit() == ["", ""]
    assert "Mentions of this entity" in reader.press("stop")


def test_a_click_means_the_framed_mention_and_a_second_click_the_one_inside(browser, files):
    reader = Reader(browser, [letters("key.jsonl", "abcD dy"), letters("old.jsonl", "abc D dy")])
    assert reader.press("next").startswith("“d .”: divided entity")
    inner = reader.shown(".key [data-current] [data-m]")[0]
    for counts in ("4 in the key", "2 in the key", "4 in the key"):
        inner.click()
        assert counts in reader.status()


def test_switching_the_response_keeps_the_mention(browser, files):
    sides = {"key": "abcd efg", "old": "abcdz efg", "new": "abcx efgyz"}
    reader = Reader(browser, [letters(f"{name}.jsonl", entities) for name, entities in sides.items()])
    assert reader.press("next") == "“z”: extra mention. Errors: 1 of 2."
    assert reader.choose("response", "new.jsonl") == "“z”: extra mention. Errors: 4 of 8."
    assert reader.sees("[data-current]") == ["z2"]
    reader.choose("kind", "broken")
    assert reader.press("next") == "“d”: missing mention, broken. Mentions broken by new.jsonl: 1 of 6."
    assert reader.choose("response", "old.jsonl") == "“d”: no error. Mentions broken by new.jsonl: 1 of 6."
    assert reader.sees("[data-current]") == ["d1", "d1"]
    assert reader.press("next") == "“x”: not in this response. Mentions broken by new.jsonl: 2 of 6."
    assert [text[0] for text in reader.sees(".current .key")] == ["x"]
    reader.choose("response", "new.jsonl")
    reader.shown("[data-current]")[0].click()
    assert reader.lit() == ["abcd", "abcx"]
    assert "4 in the key, 5 in the response" in reader.choose("response", "old.jsonl")
    assert reader.lit() == ["abcd", "abcdz"]
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("width", [1280, 390])
def test_after_next_the_reader_knows_where_they_are_in_arabic_too(width, browser, files):
    words = [chr(ord("ب") + place % 18) * 3 for place in range(26)]
    reader = Reader(browser, [letters("key.jsonl", "ayz", words=words), letters("old.jsonl", "ay", words=words)], width)
    reader.press("next")
    assert reader.press("next").endswith("Errors: 2 of 2.")
    assert reader.sees("#name, #sides b") == ["second", "Key", "Response: old.jsonl"]
    assert len(reader.sees("#status, [data-current]")) == 2
    for heading, column in zip(reader.shown("#sides b"), reader.shown(".current p"), strict=True):
        assert [heading.rect[side] for side in ("x", "width")] == pytest.approx(
            [column.rect[side] for side in ("x", "width")], abs=2
        )


def test_the_page_says_which_documents_a_response_lacks(files):
    sides = letters("key.jsonl", "ab"), letters("old.jsonl", ""), letters("new.jsonl", "ab", ["first"])
    assert main(["analyse", *sides, "--out", "page.html"]) == 0
    page = html.unescape(Path("page.html").read_text(encoding="utf-8"))
    (warning,) = re.findall('<p class="warning">(.*)</p>', page)
    assert warning.startswith("new.jsonl lacks 1 of the key's 2 documents (second).")
    assert re.findall(r'<small class="(r\d)">not in this response', page) == ["r1"]
