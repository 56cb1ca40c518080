"""`corefkit analyse`, and its page in a browser."""

import html
import json
import re

import pytest
from selenium.webdriver.common.by import By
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


@pytest.mark.parametrize("width", [1280, 390])
def test_a_reader_filters_jumps_and_follows(width, browser, files, tmp_path):
    assert main(["analyse", *files, "--out", "page.html"]) == 0
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get((tmp_path / "page.html").as_uri())

    def press(id):
        browser.find_element(By.ID, id).click()
        return browser.find_element(By.ID, "status").text.replace("\u2068", "").replace("\u2069", "")

    def visible(selector):
        return [found.text for found in browser.find_elements(By.CSS_SELECTOR, selector) if found.is_displayed()]

    assert press("next") == "“her”: divided entity, conflated entity. In all documents: 4."
    assert len(visible("details[open]")) == 1 and WORDS[3] in visible(".text")[0] and browser.title != "x"
    assert press("next").startswith("“her”") and len(visible("details[open]")) == 2
    Select(browser.find_element(By.ID, "kind")).select_by_value("broken")
    assert [press(id).partition(": ")[2] for id in ("next", "next", "previous")] == [
        f"{kind}, broken. In all documents: 4." for kind in ("wrong span", "extra mention", "wrong span")
    ]
    Select(browser.find_element(By.ID, "kind")).select_by_value("missing entity")
    assert press("next") == "In all documents: 0." and visible("details") == []
    Select(browser.find_element(By.ID, "kind")).select_by_value("")
    browser.find_element(By.CSS_SELECTOR, ".key [data-m='3']").click()
    assert [len(visible(f"{side} [data-followed]")) for side in (".key", ".r1")] == [2, 3]
    assert press("next").endswith("broken. Mentions of this entity: 2 in the key, 3 in the response.")
    assert press("stop").endswith("In all documents: 4.") and visible("[data-followed]") == []
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.get_log("browser") == []
