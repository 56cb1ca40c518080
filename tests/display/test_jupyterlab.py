"""The error notebook in real JupyterLab, on the sample."""

import json
import os
import re
import secrets
import subprocess
import sys
from base64 import b64decode

import nbformat
import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from corefkit.display import example, show_entities, show_tree, stack
from corefkit.document import Partition
from corefkit.support.files import bundled

PATIENCE = 180  # seconds, for a busy machine


def until(browser, condition):
    passing = [StaleElementReferenceException, json.JSONDecodeError]
    return WebDriverWait(browser, PATIENCE, poll_frequency=0.1, ignored_exceptions=passing).until(lambda _: condition())


def find(browser, selector):
    return until(browser, lambda: browser.find_elements(By.CSS_SELECTOR, selector))


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Call it with a name and cells to open them as a notebook, in a JupyterLab that shares nothing with the user's."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "COREFKIT_CACHE")
    environment = os.environ | {name: str(home / name) for name in folders} | {"JUPYTER_TOKEN": token}
    command = """-m jupyterlab --no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser
        --LabApp.extension_manager=readonly --LabApp.news_url=None
        --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"""
    server = subprocess.Popen([sys.executable, *command.split()], cwd=home, env=environment)

    def open_notebook(name, cells):
        kernel = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), home / name)
        files = (home / "JUPYTER_RUNTIME_DIR").glob
        url = until(browser, lambda: [json.loads(file.read_bytes())["url"] for file in files("jpserver-*.json")])[0]
        browser.get(f"{url}lab/workspaces/{name.partition('.')[0]}/tree/{name}?token={token}")
        # The toolbar says "idle" before there is a kernel, and a cell that is run then is lost.
        context = "const context = window.jupyterapp?.shell.currentWidget?.sessionContext;"
        ready = "return context?.isReady && context.session?.kernel?.status == 'idle'"
        until(browser, lambda: browser.execute_script(context + ready))
        return home / name

    yield open_notebook
    server.terminate()
    server.wait(PATIENCE)


def test_pictures_survive_in_a_notebook_that_is_not_trusted(browser, lab):
    document = example("(S (NP (NN <i>$a)) (VP (V likes) (NP (PRP b$))))", "<i>$a", "b$")
    view = stack(show_entities(document, Partition([[0, 1]])), show_tree(document, 0, 1))
    output = nbformat.v4.new_output("display_data", {"text/html": view._repr_html_()})
    lab("stored.ipynb", [nbformat.v4.new_code_cell(outputs=[output])])
    (image,) = find(browser, ".jp-OutputArea-output img")
    assert until(browser, lambda: image.get_property("naturalWidth")) > 100
    mention = find(browser, ".jp-OutputArea-output td span")[0]
    assert mention.text == "<i>$a1" and mention.value_of_css_property("background-color") != "rgba(0, 0, 0, 0)"


WIDE = "(S (NP (NNP Wilhelmina)) (VP (VBD noticed) (NP (PRP herself)) " + "(RB extraordinarily) " * 13 + "))"
IN_SIGHT = """
const [panel, found] = [arguments[0].getBoundingClientRect(), [...arguments[0].querySelectorAll(arguments[1])]];
return found.length > 0 && found.every(element => {
  const box = element.getClientRects()[0];
  for (let pane = element.parentElement; pane != arguments[0]; pane = pane.parentElement) {
    const frame = pane.getBoundingClientRect();
    const scrolls = getComputedStyle(pane).overflowY == "auto";
    if (scrolls && (box.top < frame.top - 5 || box.bottom > frame.bottom + 5)) return false;
  }
  return box.left >= panel.left && box.right <= panel.right;
});
"""


@pytest.fixture(scope="module")
def explorer_notebook(lab):
    """Notebook 09 as far as its explorer, with one more document, whose tree is too wide for the page."""
    cells = nbformat.read(bundled("notebooks") / "09_errors.ipynb", 4).cells
    code = [
        cell.source for cell in cells if cell.cell_type == "code" and "standalone" not in cell.metadata.get("tags", [])
    ]
    last = next(index for index, source in enumerate(code) if source.startswith("explore("))
    wide = f"""from dataclasses import replace
from corefkit.display import example
wide = example({WIDE!r}, "Wilhelmina", "herself")
wide = replace(wide, mentions=tuple(m._replace(entity_type="person") for m in wide.mentions))
tuning = [*data.devtest, replace(tuning[0], document=wide, entities=corefkit.Partition([[0, 1]]))]"""
    before = [source for source in code[1:last] if "show(" not in source or "tuning = " in source]
    source = "\n".join([code[0], "corpus = 'sample'", *before, wide, code[last]])
    lab("explorer.ipynb", [nbformat.v4.new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})])


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_explorer_shows_the_picked_mention_in_every_panel(theme, browser, explorer_notebook):
    browser.execute_script("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    until(browser, lambda: not browser.find_elements(By.CSS_SELECTOR, ".widget-html-content"))
    browser.execute_script(f"jupyterapp.commands.execute('apputils:change-theme', {{theme: 'JupyterLab {theme}'}})")
    until(browser, lambda: browser.execute_script("return document.body.dataset.jpThemeName").endswith(theme))
    until(browser, lambda: not browser.find_elements(By.ID, "jupyterlab-splash"))
    browser.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")

    def panel():
        return find(browser, ".widget-html-content")[-1]

    def shows(text):
        return until(browser, lambda: text in panel().text)

    def press(tab):
        next(button for button in find(browser, ".widget-toggle-button") if button.text.strip() == tab).click()

    shows("The link through")
    document, mention, _, kind, _ = map(Select, find(browser, ".widget-dropdown select"))
    document.select_by_visible_text("example")
    shows("example, mention 1,")
    frame = (
        "const frame = arguments[0].querySelector('img').parentElement, widget = arguments[0].closest('.widget-vbox');"
    )
    scrolls = "return [frame.scrollWidth > frame.clientWidth, frame.offsetWidth <= widget.parentElement.offsetWidth]"
    assert until(browser, lambda: browser.execute_script(frame + scrolls, panel()) == [True, True])
    document.select_by_visible_text("the-chess-lesson")
    shows("the-chess-lesson, mention")
    kind.select_by_visible_text("not right")
    until(browser, lambda: all("✗" in option.text for option in mention.options))
    picked = re.search(r"#(\d+)", mention.options[-1].text)[1]
    mention.select_by_index(len(mention.options) - 1)
    shows(f"the-chess-lesson, mention {picked},")
    for tab, text in (("Decision", "score: their sum"), ("Document", "scrolls")):
        press(tab)
        shows(text)
        assert browser.execute_script(IN_SIGHT, panel(), "span[style*='font-weight:bold']")
    colours = "const s = getComputedStyle(arguments[0].querySelector('td div')); return s.color.match(/\\d+/g)[0]"
    assert (int(browser.execute_script(colours, panel())) > 128) == (theme == "Dark")
    for tab, text in (("Bell tree", "pruned"), ("Alignment", "recall")):
        press(tab)
        shows(text)
        pictures = [
            b64decode(i.get_attribute("src").partition(",")[2]) for i in panel().find_elements(By.TAG_NAME, "img")
        ]
        assert len(pictures) == 2 and all("▶" in picture.decode() for picture in pictures)
        assert browser.execute_script(IN_SIGHT, panel(), "img")


WAITING = """import os, time
from corefkit.support import progress
os.environ.pop("COREFKIT_QUIET", None)
progress.PATIENCE = 0
for step in progress.progress(range(3), "waiting", 3):
    list(progress.progress(range(2), "within", 2))
    time.sleep(0.3)
    while step == 2 and not os.path.exists("seen"):
        time.sleep(0.1)
print("finished")"""


def test_a_bar_shows_while_work_lasts_and_is_not_saved(browser, lab):
    saved = lab("bar.ipynb", [nbformat.v4.new_code_cell(WAITING)])

    def shown():
        return find(browser, ".jp-Cell-outputArea")[0].text

    browser.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    until(browser, lambda: re.fullmatch(r"waiting: .* 2/3 .*", shown()))
    saved.with_name("seen").touch()
    until(browser, lambda: shown() == "finished")
    browser.execute_script("jupyterapp.commands.execute('docmanager:save')")
    until(browser, lambda: json.loads(saved.read_bytes())["cells"][0]["outputs"])
    (cell,) = nbformat.read(saved, 4).cells
    assert not any(output.get("data") for output in cell.outputs)
    lab("reopened.ipynb", [cell])
    assert until(browser, shown) == "finished"
    assert find(browser, ".jp-Cell-outputArea")[0].size["height"] < 40  # one line
