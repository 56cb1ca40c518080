"""The manual as a site, in a browser. Only a few of its pages are built, as `make docs` builds them all."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from corefkit.display.tables import sentence

DOCS = Path(__file__).parents[2] / "docs"
API = "# Names\n\n## `corefkit`\n\n| Name |\n|---|\n| `evaluate` |\n"


@pytest.fixture(scope="module")
def visit(browser, lacking, tmp_path_factory):
    """Call it with a page's address, to get a function that waits for its elements."""
    if not all(map(find_spec, ["myst_nb", "pydata_sphinx_theme", "sphinx_copybutton"])):
        lacking("the extra `docs` is not installed")
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site") / "docs"
    for folder in ("docs", "notebooks"):
        (source / folder).mkdir()
    for name in ("glossary.md", "reference.md", "start.md"):
        shutil.copy(DOCS / name, source / "docs")
    (source / "README.md").write_text("# Manual", encoding="utf-8")
    (source / "docs" / "api.md").write_text(API, encoding="utf-8")
    output = nbformat.v4.new_output("display_data", {"text/html": sentence("`base` wins")._repr_html_()})
    cells = [nbformat.v4.new_markdown_cell("# Trial"), nbformat.v4.new_code_cell("say()", outputs=[output])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), source / "notebooks" / "trial.ipynb")
    subprocess.run([sys.executable, "-m", "sphinx", "--silent", "--conf-dir", DOCS, source, site], check=True)

    def open_page(address):
        browser.get(f"{site.as_uri()}/{address}")
        return lambda selector: WebDriverWait(browser, 60).until(lambda b: b.find_elements(By.CSS_SELECTOR, selector))

    return open_page


def test_code_in_an_output_has_the_colour_of_its_sentence_in_dark_mode(browser, visit):
    find = visit("notebooks/trial.html")
    browser.execute_script("document.documentElement.dataset.theme = 'dark'")
    (code,), (around,) = find(".cell_output code"), find(".cell_output p")
    assert code.value_of_css_property("color") == around.value_of_css_property("color")


@pytest.mark.parametrize("word", ["ablation", "Excel"])
def test_the_search_finds_the_words_that_readers_use(word, visit):
    assert visit(f"search.html?q={word}")("ul.search a")[0].text in ("Glossary", "Reference")


@pytest.mark.parametrize("page", ["docs/start.html", "notebooks/trial.html"])
def test_every_block_of_code_has_a_copy_button(page, visit):
    find = visit(page)
    assert len(find("button.copybtn")) == len(find(".highlight pre"))


def test_the_reference_prints_values_as_they_are_typed(visit):
    (entry,) = visit("docs/api.html")("dl.function > dd")
    assert '"' in entry.text and not set("“”‘’") & set(entry.text)
