"""report.html, made of the cells that the executed notebooks tag `report`, and each notebook as a page."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from corefkit.batch import runner
from corefkit.files import write_atomically

PLOT = "A plot; the text before it says what it shows."
STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 1px solid #8886; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; margin-bottom: 1em; }
th, td { padding: .2em .7em; border-bottom: 1px solid #8884; text-align: right; vertical-align: top; }
tbody th { text-align: left; }
div { overflow-x: auto; }
img { max-width: 100%; }
nav ol { columns: 2; }
.notice { border-left: 4px solid #e69f00; padding-left: .7em; }
"""


def write_page(notebook: Path) -> None:
    """The notebook as HTML that loads nothing from the network."""
    from nbconvert import HTMLExporter

    offline = dict.fromkeys(["mathjax_url", "require_js_url", "mermaid_js_url", "jupyter_widgets_base_url"], "")
    content = runner.read(notebook)
    content.metadata.pop("widgets", None)  # a widget needs a kernel; its cell has a static form
    for output in (output for cell in content.cells for output in cell.get("outputs", [])):
        if "image/png" in output.get("data", {}):
            output.metadata.setdefault("image/png", {})["alt"] = PLOT
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    page, _ = HTMLExporter(**offline).from_notebook_node(content, {"metadata": {"name": notebook.stem}})
    write_atomically(notebook.with_suffix(".html"), page.replace('.ipynb"', '.html"'))


def _parts(cell: Any) -> Iterator[str]:
    from nbconvert.filters import markdown2html_mistune

    if cell.cell_type == "markdown":
        yield re.sub(r'<a class="anchor-link".*?</a>', "", markdown2html_mistune(re.sub("(?m)^##", "###", cell.source)))
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:
            yield data["text/html"]
        elif "image/png" in data:
            yield f'<p><img alt="{PLOT}" src="data:image/png;base64,{data["image/png"].strip()}"></p>'
        elif "text/markdown" in data:
            yield markdown2html_mistune(data["text/markdown"])


def write_report(folder: Path, notices: Sequence[str]) -> None:
    contents, sections = [], []
    for path in sorted((folder / "notebooks").glob("*.ipynb")):
        cells = runner.read(path).cells
        title, page = escape(cells[0].source.splitlines()[0].lstrip("# 0123456789.·:")), f"notebooks/{path.stem}.html"
        contents.append(f'<li><a href="{page}">{title}</a> (<a href="notebooks/{path.name}">.ipynb</a>)</li>')
        if parts := [part for cell in cells if "report" in runner.tags(cell) for part in _parts(cell)]:
            sections.append(f'<h2><a href="{page}">{title}</a></h2>\n' + "\n".join(parts))
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>corefkit report</title><style>{STYLE}</style></head><body>",
        "<h1>Multi-lingual coreference resolution with syntactic features</h1>",
        *(f'<p class="notice"><b>{escape(notice)}</b></p>' for notice in notices),
        "<p>The experiments of Luo and Zitouni (2005), rerun by corefkit. The figures are in "
        '<a href="scores.csv">scores.csv</a>, the settings in <a href="run.json">run.json</a>, '
        "and the working in the notebooks:</p>",
        f'<nav><ol start="0">{"".join(contents)}</ol></nav>',
        *sections,
        "</body></html>\n",
    ]
    write_atomically(folder / "report.html", "\n".join(lines))
