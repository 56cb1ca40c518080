"""The report of `reproduce`, and its notebooks as pages."""

import re
from dataclasses import replace

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from corefkit import Partition, compare
from corefkit.batch import report, runner
from corefkit.batch.reproduce import reproduce
from corefkit.display import table_view
from corefkit.study.paper import PAIR

OUT_OF_REACH = """
const cell = [...arguments[0].querySelectorAll("td")].at(-1);
for (let pane = cell; pane != document.body; pane = pane.parentElement) {
  if (getComputedStyle(pane).overflowX == "auto") pane.scrollLeft = pane.scrollWidth;
}
cell.scrollIntoView({block: "center", inline: "nearest"});
const hidden = [...document.querySelectorAll("*")].some(e => e.scrollLeft && getComputedStyle(e).overflowX != "auto");
return hidden || cell.getBoundingClientRect().right > innerWidth;
"""


def showing(html, *tags):
    return new_code_cell(outputs=[new_output("display_data", {"text/html": html})], metadata={"tags": list(tags)})


def export(folder, name, *cells):
    path = folder / "notebooks" / f"{name}.ipynb"
    runner.write(path, new_notebook(cells=list(cells), metadata={"kernelspec": runner.STORED_KERNEL}))
    report.write_page(path)
    return path.with_suffix(".html")


def test_the_parameters_are_folded_and_stay_text(browser, tmp_path):
    source = "beam = 20\n\n# <b>*narrow*</b> is $quick$"
    browser.get(export(tmp_path, "mine", new_code_cell(source, metadata={"tags": ["parameters"]})).as_uri())
    code = browser.find_element("css selector", "details pre")
    assert code.get_attribute("textContent") == source and not code.is_displayed()


def test_the_last_column_of_every_table_can_be_scrolled_to_at_390_pixels(browser, tmp_path):
    frame = pd.DataFrame(1234.5, ["base"], [f"column_{n}" for n in range(20)])
    markdown = "\n".join("|" + f"{cell}|" * 20 for cell in ("heading", "---", "`content`"))
    cells = showing(table_view(frame)._repr_html_()), showing(frame._repr_html_()), new_markdown_cell(markdown)
    screen = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get(export(tmp_path, "wide", *cells).as_uri())
    tables = browser.find_elements("tag name", "table")
    assert [browser.execute_script(OUT_OF_REACH, table) for table in tables] == [False] * 3


@pytest.mark.slow
def test_a_page_says_where_it_quotes_the_corpus(tmp_path):
    silent = new_code_cell(metadata={"tags": ["quotes-corpus"]})
    page = export(tmp_path, "trial", showing("<p>Ours</p>"), showing("<p>Theirs</p>", "quotes-corpus"), silent)
    found = re.findall("Ours|Theirs|quotes the corpus", page.read_text(encoding="utf-8"))
    assert found == ["Ours", "quotes the corpus", "Theirs"]
    assert "quotes the corpus" not in page.with_suffix(".ipynb").read_text(encoding="utf-8")


@pytest.mark.slow
def test_no_link_leads_to_a_page_that_was_not_written(tmp_path):
    links = "[ran](<my own.ipynb#End>), [did not](12_other.ipynb), [elsewhere](https://example.org/a.ipynb)"
    page = export(tmp_path, "trial", new_markdown_cell(links, metadata={"tags": ["report"]}))
    export(tmp_path, "my own")
    report.write_report(tmp_path, [], [], {})
    for path, folder in ((page, ""), (tmp_path / "report.html", "notebooks/")):
        expected = f'<a href="{folder}my%20own.html#End">ran</a>, did not, <a href="https://example.org/a.ipynb">'
        assert expected in path.read_text(encoding="utf-8")


def test_a_notice_sets_a_command_as_code():
    assert "<code>corefkit verify &lt;b&gt;</code> lists them" in report.notice("`corefkit verify <b>` lists them")


@pytest.mark.slow
def test_the_two_tables_of_scores_say_why_their_gains_differ(tmp_path):
    reproduce({"corpus": "sample", "language": "en", "systems": PAIR}, tmp_path, notebooks=["none"])
    *_, held_out, devtest, _ = (tmp_path / "report.html").read_text(encoding="utf-8").split("</table>")
    assert "share one start penalty" in held_out and "a start penalty of its own" in devtest


def test_too_few_documents_get_no_p(english):
    key = english.devtest[:2]
    responses = {
        "right": key,
        "alone": [replace(a, entities=Partition.from_labels(range(len(a.document.mentions)))) for a in key],
    }
    cells = re.findall(r"too few documents\]</td>\s*<td>(.*?)</td>", compare(key, responses).page().html)
    assert set(cells) == {"–"}


@pytest.mark.parametrize("notebook", runner.notebooks(), ids=lambda path: path.stem)
def test_no_text_says_that_an_output_is_missing_since_a_run_has_them_all(notebook):
    text = " ".join(cell.source for cell in runner.read(notebook).cells if cell.cell_type == "markdown")
    assert not re.search(r"not\s+stored|stored\s+without", text)
