"""Tables and sentences for a notebook. Each has an escaped HTML form, and a plain one that nbval compares."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd
from IPython.display import display

from corefkit.metrics.significance import Difference

if TYPE_CHECKING:
    from corefkit.study.runs import Study

# MathJax would otherwise set the text between two dollar signs as a formula.
LITERAL = 'class="tex2jax_ignore mathjax_ignore"'


def _display(html: str, text: str) -> None:
    display({"text/html": f"<div {LITERAL}>{html}</div>", "text/plain": text}, raw=True)


def say(text: str, notice: bool = False) -> None:
    """A computed sentence. What stands between backticks is set as code."""
    parts = [f"<code>{part}</code>" if index % 2 else part for index, part in enumerate(escape(text).split("`"))]
    style = ' style="border-left:4px solid #e69f00;padding-left:.7em"' if notice else ""
    _display(f"<p{style}>{''.join(parts)}</p>", text)


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, Difference):
        return with_interval(value)
    if value is None or value is pd.NA or value != value:
        return "–"
    return f"{value:z.{decimals}f}" if isinstance(value, float) else str(value)


def with_interval(gain: Difference) -> str:
    """ "+1.2 [+0.4, +2.0]": a difference in points, and its 95% interval."""
    interval = "too few documents" if gain.high - gain.low >= 200 else f"{gain.low:+z.1f}, {gain.high:+z.1f}"
    return f"{gain.difference:+z.1f} [{interval}]"


def show(frame: pd.DataFrame, caption: str = "", decimals: int = 1) -> None:
    """A table under its caption, with fractions rounded."""
    if frame.empty:
        return say(f"{caption} There is nothing to show in this run.".strip())
    cells = frame.astype(object).map(lambda value: _cell(value, decimals))
    index = not isinstance(frame.index, pd.RangeIndex)
    with pd.option_context("display.max_colwidth", None):
        html, text = cells.to_html(index=index, index_names=False, border=0), cells.to_string(index=index)
    for prose in {cell for cell in cells.to_numpy().ravel() if len(cell) > 28}:
        written = escape(prose, quote=False)
        html = html.replace(f"<td>{written}</td>", f'<td style="text-align:left">{written}</td>')
    _display(f"<p><b>{escape(caption)}</b></p>{html}" if caption else html, f"{caption}\n{text}".strip("\n"))


def show_verdicts(verdicts: pd.DataFrame) -> None:
    """Each claim as a heading over its rows, with a line for each part of the evidence."""

    def row(cells: Iterable[str], tag: str = "td", span: int = 1) -> str:
        opening = f'<{tag} colspan="{span}" style="text-align:left;vertical-align:top">'
        return "<tr>" + "".join(f"{opening}{cell}</{tag}>" for cell in cells) + "</tr>"

    html, text = [row(["corpus", *verdicts.columns], "th")], []
    for claim, rows in verdicts.groupby("claim", sort=False):
        html.append(row([f"<br><b>{escape(claim)}</b>"], span=4))
        text.append(claim)
        for (_, corpus), verdict, theirs, ours in rows.itertuples():
            html.append(
                row([escape(corpus), f"<b>{verdict}</b>", escape(theirs), "<br>".join(map(escape, ours.split("; ")))])
            )
            text.append(f"  {corpus}: {verdict}. The paper: {theirs}. Ours: {ours}")
    _display(f"<table>{''.join(html)}</table>", "\n".join(text))


def table(rows: Iterable[dict[str, Any]], *index: str) -> pd.DataFrame:
    """Rows as a frame in which whole numbers stay whole where others are missing."""
    frame = pd.DataFrame(list(rows), dtype=object)
    return frame.set_index(list(index)) if index and not frame.empty else frame


def caveats(studies: Iterable["Study"]) -> None:
    """What each corpus is, for under a table that puts it beside the paper's."""
    descriptions = list(dict.fromkeys(study.about.description for study in studies))
    _display(f"<p><small>{escape(' '.join(descriptions))}</small></p>", "\n".join(descriptions))
