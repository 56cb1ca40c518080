"""report.html, made of the cells that the executed notebooks tag `report`; its plots as PDF; each notebook as a page.

A cell of the report that draws a plot names it with a tag such as ``figure:forest``.
"""

import base64
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from corefkit.batch import runner
from corefkit.support.files import write_atomically

TITLE = "Does syntax help coreference resolution?"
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
div, body > table { display: block; overflow-x: auto; }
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
# nbconvert's own style hides the part of a line of code that does not fit.
WRAP = "<style>.jp-InputArea-editor .highlight pre { white-space: pre-wrap; overflow-wrap: anywhere; }</style>"
BACK = '<p style="margin:1em;font-family:system-ui"><a style="color:#0b62b8" href="../report.html">← The report</a></p>'


def _title(notebook: Any) -> str:
    return str(notebook.cells[0].source.splitlines()[0].lstrip("# 0123456789.·:"))


def _figure(cell: Any) -> str:
    return next((tag.removeprefix("figure:") for tag in runner.tags(cell) if tag.startswith("figure:")), "")


def _alt(cell: Any) -> str:
    return (
        f"Plot{' of ' * bool(_figure(cell))}{_figure(cell).replace('-', ' ')}. The text before it says what it shows."
    )


def figures() -> list[str]:
    """The files that a run may write into figures/."""
    cells = (cell for path in runner.notebooks() for cell in runner.read(path).cells)
    return [f"figures/{name}.pdf" for name in map(_figure, cells) if name]


def write_page(notebook: Path) -> None:
    """The executed notebook as HTML that loads nothing from the network. Its plots' PDFs move to ../figures/."""
    from nbconvert import HTMLExporter

    content = runner.read(notebook)
    outputs = [(cell, output) for cell in content.cells for output in cell.get("outputs", []) if "data" in output]
    for cell, output in outputs:
        if (pdf := output.data.pop("application/pdf", None)) and _figure(cell):
            write_atomically(notebook.parents[1] / "figures" / f"{_figure(cell)}.pdf", base64.b64decode(pdf))
    runner.write(notebook, content)
    content.metadata.pop("widgets", None)  # a widget needs a kernel; its cell has a static form
    content.metadata.title = _title(content)
    for cell, output in outputs:
        if "image/png" in output.data:
            output.metadata.setdefault("image/png", {})["alt"] = _alt(cell)
        output.data.pop("application/vnd.jupyter.widget-view+json", None)
    offline = dict.fromkeys(["mathjax_url", "require_js_url", "mermaid_js_url", "jupyter_widgets_base_url"], "")
    page, _ = HTMLExporter(**offline).from_notebook_node(content)
    page = re.sub("<body[^>]*>", rf"\g<0>{BACK}", re.sub(r'\.ipynb(?=["#])', ".html", page), count=1)
    write_atomically(notebook.with_suffix(".html"), page.replace("</head>", f"{WRAP}</head>", 1))


def _parts(cell: Any, deeper: str) -> Iterator[str]:
    from nbconvert.filters import markdown2html_mistune

    if cell.cell_type == "markdown":
        html = markdown2html_mistune(re.sub("(?m)^##", f"##{deeper}", re.sub(r"\A# .*", "", cell.source)))
        html = re.sub(r'href="(\w+)\.ipynb"', r'href="notebooks/\1.html"', html)
        yield re.sub(r'<a class="anchor-link".*?</a>', "", html)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:
            yield data["text/html"]
        elif "image/png" in data:
            yield f'<p><img alt="{_alt(cell)}" src="data:image/png;base64,{data["image/png"].strip()}"></p>'
        elif "text/markdown" in data:
            yield markdown2html_mistune(data["text/markdown"])


def _with_contents(body: str) -> str:
    """With a table of contents before the first section."""
    entries = list[str]()

    def numbered(heading: re.Match[str]) -> str:
        anchor, title = f"section-{len(entries) + 1}", re.sub("<[^>]*>", "", heading[1])
        entries.append(f'<li><a href="#{anchor}">{title}</a></li>')
        return f'<h2 id="{anchor}">{heading[1]}</h2>'

    body = re.sub("<h2[^>]*>(.*?)</h2>", numbered, body)
    return body.replace("<h2", f"<nav><b>Contents</b><ol>{''.join(entries)}</ol></nav>\n<h2", 1)


def write_report(folder: Path, notices: Sequence[str]) -> None:
    """The first notebook opens the page, and each of the others has a section under its title."""
    contents, sections = list[str](), list[str]()
    for path in sorted((folder / "notebooks").glob("*.ipynb")):
        notebook, first = runner.read(path), not contents
        link = f'<a href="notebooks/{path.stem}.html">{escape(_title(notebook))}</a>'
        contents.append(f'<li>{path.stem[:2]} {link} (<a href="notebooks/{path.name}">.ipynb</a>)</li>')
        cells = [cell for cell in notebook.cells if "report" in runner.tags(cell)]
        if parts := [part for cell in cells for part in _parts(cell, "" if first else "#")]:
            sections += parts if first else [f"<h2>{link}</h2>", *parts]
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{TITLE} A corefkit report</title><style>{STYLE}</style></head><body>",
        f"<h1>{TITLE}</h1>",
        *(f'<p class="notice"><b>{escape(notice)}</b></p>' for notice in notices),
        *sections,
        "<h2>Files and notebooks</h2>",
        '<p>corefkit wrote the scores of the first table in <a href="held_out.csv">held_out.csv</a>, '
        'those of the devtest and the blind test in <a href="scores.csv">scores.csv</a>, '
        'the gains in <a href="gains.csv">gains.csv</a>, the settings in <a href="run.json">run.json</a>, '
        "and the plots as PDF in <code>figures/</code>. The working is in the notebooks:</p>",
        f"<nav><ul>{''.join(contents)}</ul></nav>",
        "</body></html>\n",
    ]
    write_atomically(folder / "report.html", _with_contents("\n".join(lines)))
