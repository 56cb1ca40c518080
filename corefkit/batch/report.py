"""report.html, made of the cells that the executed notebooks tag `report`; its plots as PDF; each notebook as a page.

A cell of the report that draws a plot names it with a tag such as ``figure:forest``.
"""

import base64
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from time import monotonic
from typing import Any
from urllib.parse import quote, unquote

import pandas as pd

from corefkit.batch import runner
from corefkit.display.tables import sentence
from corefkit.study import headline
from corefkit.support.files import write_atomically

TITLE = "Does syntax help coreference resolution?"
OPENING = "00_overview.ipynb"
STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56em; margin: 1.5em auto; padding: 0 1em; }
h1 { font-size: 1.7em; line-height: 1.2; }
h2 { margin-top: 2em; border-bottom: 1px solid #8886; line-height: 1.3; }
h4 { margin: 1.8em 0 0; }
li { margin: .3em 0; }
code { overflow-wrap: anywhere; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; margin-bottom: 1em; }
th, td { padding: .2em .6em; border-bottom: 1px solid #8884; text-align: right; vertical-align: top; }
td { white-space: nowrap; }
.verdicts td { white-space: normal; }
tbody th { text-align: left; }
div, pre, body > table { display: block; overflow-x: auto; }
div > p { margin: .5em 0; }
img { max-width: 100%; border-radius: 4px; }
.notice { border-left: 4px solid #e69f00; padding-left: .7em; overflow-wrap: anywhere; }
.verdicts { width: 100%; }
.verdicts td[data-title=Ours] { min-width: 11.5em; }
.outcomes td { white-space: nowrap; }
nav ol { columns: 20em; margin: .3em 0; font-size: 14px; }
nav ol li { margin: 0; padding: .15em 0; break-inside: avoid; }
@media (max-width: 700px) {
  table { font-size: 12px; }
  th, td { padding: .2em .3em; }
  .verdicts thead, .verdicts td:empty { display: none; }
  .verdicts tr { display: block; padding: .4em 0; border-top: 1px solid #8886; font-size: 14px; }
  .verdicts td { display: grid; grid-template-columns: 12.5em 1fr; padding: 0; border: 0; }
  .outcomes tbody th { display: block; padding: 0; border: 0; }
  .verdicts td::before { content: attr(data-title); opacity: .75; }
}
"""
# nbconvert's own style hides the part of a line of code, or of a table, that does not fit.
PAGE_STYLE = """
.jp-InputArea-editor .highlight pre { white-space: pre-wrap; overflow-wrap: anywhere; }
body .jp-RenderedHTMLCommon table { display: block; overflow-x: auto; max-width: 100%; margin-left: 0; }
@media (max-width: 700px) { body .jp-InputPrompt, body .jp-OutputPrompt { display: none; } }
"""
QUOTING = (
    "This output quotes the corpus. It is left out of the notebooks that come with corefkit, but not out of this "
    "page, so share the page only as the corpus's licence allows."
)
HELD_OUT = (
    "F without syntax (base) and with it (base+synt), and the gain with its 95% interval. "
    "The two share one start penalty."
)
DEVTEST = (
    "F of each system on the devtest. Here each has a start penalty of its own, "
    "so even on the same documents the gain can differ from that above."
)
NOTEBOOK_LINK = re.compile(r'(?s)<a href="([^":#]+\.ipynb)(#[^"]*)?">(.*?)</a>')  # its file, its anchor and its text
BACK = '<p style="margin:1em;font-family:system-ui"><a style="color:#0b62b8" href="../report.html">← The report</a></p>'


def _title(notebook: Any, path: Path) -> str:
    """Its opening heading, or else its file's name."""
    opening = "".join(cell.source for cell in notebook.cells[:1] if cell.cell_type == "markdown")
    return (opening.startswith("#") and opening.splitlines()[0].lstrip("# 0123456789.·:")) or path.stem


def _figure(cell: Any) -> str:
    return next((tag.removeprefix("figure:") for tag in runner.tags(cell) if tag.startswith("figure:")), "")


def _alt(cell: Any) -> str:
    return (
        f"Plot{' of ' * bool(_figure(cell))}{_figure(cell).replace('-', ' ')}. The text before it says what it shows."
    )


def _figure_file(notebook: Path, cell: Any) -> str:
    """A user's notebook may be a copy of a built-in one, and so has a folder of its own."""
    is_built_in = notebook.name in (path.name for path in runner.notebooks())
    folder = "figures" if is_built_in else f"figures/{notebook.stem}"
    return f"{folder}/{_figure(cell)}.pdf"


def files_of(notebook: Path) -> list[str]:
    """Those that a run of it may write."""
    figures = [_figure_file(notebook, cell) for cell in runner.read(notebook).cells if _figure(cell)]
    return [f"notebooks/{notebook.stem}.ipynb", f"notebooks/{notebook.stem}.html", *figures]


def write_page(notebook: Path) -> None:
    """The executed notebook as HTML that loads nothing from the network. Its plots' PDFs move to ../figures/."""
    from nbconvert import HTMLExporter
    from nbformat.v4 import new_markdown_cell, new_output

    content = runner.read(notebook)
    outputs = [(cell, output) for cell in content.cells for output in cell.get("outputs", []) if "data" in output]
    for cell, output in outputs:
        if (pdf := output.data.pop("application/pdf", None)) and _figure(cell):
            write_atomically(notebook.parents[1] / _figure_file(notebook, cell), base64.b64decode(pdf))
    runner.write(notebook, content)
    content.metadata.pop("widgets", None)  # a widget needs a kernel; its cell has a static form
    content.metadata.title = _title(content, notebook)
    for cell, output in outputs:
        if "image/png" in output.data:
            output.metadata.setdefault("image/png", {})["alt"] = _alt(cell)
        output.data.pop("application/vnd.jupyter.widget-view+json", None)
    for place, cell in enumerate(content.cells):
        if "parameters" in runner.tags(cell) and not cell.get("outputs"):  # nbconvert cannot collapse a cell
            code = escape(cell.source).replace("\n", "&#10;")  # to Markdown, a blank line would end the block
            folded = f"<details><summary>The parameters</summary><pre>{code}</pre></details>"
            content.cells[place] = new_markdown_cell(folded)
        if "quotes-corpus" in runner.tags(cell) and cell.get("outputs"):
            cell.outputs.insert(0, new_output("display_data", {"text/html": sentence(QUOTING, notice=True).html}))
    offline = dict.fromkeys(["mathjax_url", "require_js_url", "mermaid_js_url", "jupyter_widgets_base_url"], "")
    page, _ = HTMLExporter(**offline).from_notebook_node(content)
    page = re.sub("<body[^>]*>", rf"\g<0>{BACK}", page, count=1)
    write_atomically(notebook.with_suffix(".html"), page.replace("</head>", f"<style>{PAGE_STYLE}</style></head>", 1))


def _linked(html: str, notebooks: Collection[str], folder: str = "") -> str:
    """A link to one of the `notebooks` leads to its page in `folder`. Of a link to another, only the text stays."""

    def to_page(link: re.Match[str]) -> str:
        name, anchor, text = link.groups("")
        if unquote(name) not in notebooks:
            return text
        return f'<a href="{folder}{name.removesuffix(".ipynb")}.html{anchor}">{text}</a>'

    return NOTEBOOK_LINK.sub(to_page, html)


def run_notebook(source: Path, folder: Path, parameters: Mapping[str, object]) -> float:
    """Leave it in the results `folder`, executed and as a page, and give the seconds that it took."""
    started, target = monotonic(), folder / "notebooks" / source.name
    with runner.own_kernel(within=folder):  # where a killed worker leaves nothing behind
        runner.execute(source, target, parameters)
    write_page(target)
    return round(monotonic() - started, 1)


def _parts(cell: Any, deeper: str) -> Iterator[str]:
    from nbconvert.filters import markdown2html_mistune

    if cell.cell_type == "markdown":
        html = markdown2html_mistune(re.sub("(?m)^##", f"##{deeper}", re.sub(r"\A# .*", "", cell.source)))
        yield re.sub(r'<a class="anchor-link".*?</a>', "", html)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:
            yield data["text/html"]
        elif "image/png" in data:
            yield f'<p><img alt="{_alt(cell)}" src="data:image/png;base64,{data["image/png"].strip()}"></p>'
        elif "text/markdown" in data:
            yield markdown2html_mistune(data["text/markdown"])
        elif text := data.get("text/plain") or (output.get("name") == "stdout" and output.text):
            yield f"<pre>{escape(text)}</pre>"


def _with_contents(body: str) -> str:
    """With a table of contents before the first section."""
    entries = list[str]()

    def numbered(heading: re.Match[str]) -> str:
        anchor, title = f"section-{len(entries) + 1}", re.sub("<[^>]*>", "", heading[1])
        entries.append(f'<li><a href="#{anchor}">{title}</a></li>')
        return f'<h2 id="{anchor}">{heading[1]}</h2>'

    body = re.sub("<h2[^>]*>(.*?)</h2>", numbered, body)
    return body.replace("<h2", f"<nav><b>Contents</b><ol>{''.join(entries)}</ol></nav>\n<h2", 1)


def _link(name: str, text: str) -> str:
    return f'<a href="notebooks/{quote(name)}">{escape(text)}</a>'


def notice(text: str) -> str:
    """What stands between backticks is set as code."""
    html = re.sub("`(.*?)`", r"<code>\1</code>", escape(text))
    return f'<p class="notice"><b>{html}</b></p>'


def scores(gains: pd.DataFrame, held_out: Sequence[Mapping[str, str]], devtest: Mapping[str, Any]) -> list[str]:
    """The tables that stand in for the overview. `held_out` has a row for each corpus of `devtest`."""
    tables = {
        headline.CAPTION: headline.from_gains(gains.itertuples(index=False)),
        HELD_OUT: pd.DataFrame(held_out, list(devtest)),
        DEVTEST: pd.DataFrame(devtest).T.map("{:.1f}".format),
    }
    return [f"<p><b>{caption}</b></p>{table.to_html(border=0)}" for caption, table in tables.items() if len(table)]


def write_report(folder: Path, notices: Sequence[str], tables: Sequence[str], earlier: Mapping[Path, bool]) -> None:
    """The overview opens the page, or else the `tables` do. Each other notebook has a section under its title.

    The notebooks are those in `folder`, and those `earlier` ones that ran as this run would have run them. The
    others are only named. Only now is it known which pages there are, so their links are set.
    """
    foreign = [path for path, is_alike in earlier.items() if not is_alike]
    shown = {path.name: path for path in [*earlier, *(folder / "notebooks").glob("*.ipynb")] if path not in foreign}
    for page in (folder / "notebooks").glob("*.html"):
        write_atomically(page, _linked(page.read_text(encoding="utf-8"), shown))
    contents, sections = list[str](), [] if OPENING in shown else ["<h2>The scores</h2>", *tables]
    for name in sorted(shown, key=lambda name: (name != OPENING, name)):
        path, notebook = shown[name], runner.read(shown[name])
        link = _link(f"{path.stem}.html", _title(notebook, path))
        remark = ", from an earlier run with the same settings, data and code" if path in earlier else ""
        contents.append(f"<li>{link} ({_link(name, name)}{remark})</li>")
        cells = [cell for cell in notebook.cells if "report" in runner.tags(cell)]
        deeper = "" if name == OPENING else "#"
        if parts := [_linked(part, shown, "notebooks/") for cell in cells for part in _parts(cell, deeper)]:
            sections += parts if name == OPENING else [f"<h2>{link}</h2>", *parts]
    left = ", ".join(_link(f"{path.stem}.html", path.stem) for path in foreign)
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{TITLE} A corefkit report</title><style>{STYLE}</style></head><body>",
        f"<h1>{TITLE}</h1>",
        *map(notice, notices),
        *sections,
        "<h2>Files and notebooks</h2>",
        '<p>corefkit wrote the scores of the first table in <a href="held_out.csv">held_out.csv</a>, '
        'those of the devtest and the blind test in <a href="scores.csv">scores.csv</a>, '
        'the gains in <a href="gains.csv">gains.csv</a>, and the settings in <a href="run.json">run.json</a>.</p>',
    ]
    if contents:
        lines.append("<p>The working is in the notebooks, and their plots are in <code>figures/</code> as PDF:</p>")
        lines.append(f"<nav><ul>{''.join(contents)}</ul></nav>")
    if foreign:
        lines.append(
            '<p class="notice">These notebooks and their plots are still in the folder, but are no part of this '
            f"report, as they ran with other settings, data or code, or have been changed: {left}.</p>"
        )
    write_atomically(folder / "report.html", _with_contents("\n".join([*lines, "</body></html>\n"])))
