"""Tables and computed sentences. Each has an escaped HTML form, and a plain one that nbval compares."""

from html import escape
from typing import TYPE_CHECKING, Any

from corefkit.display.glossary import explained, hovers
from corefkit.display.view import ORANGE, View

if TYPE_CHECKING:
    import pandas as pd

PROSE = 28  # a cell of more characters is set to the left


def display_view(view: View) -> None:
    from IPython.display import display

    display({"text/html": view._repr_html_(), "text/plain": view.text}, raw=True)


def sentence(text: str, notice: bool = False) -> View:
    parts = [f"<code>{part}</code>" if index % 2 else part for index, part in enumerate(escape(text).split("`"))]
    style = f' style="border-left:4px solid {ORANGE};padding-left:.7em"' if notice else ""
    return View(f"<p{style}>{''.join(parts)}</p>", text)


def say(text: str, notice: bool = False) -> None:
    """Show a computed sentence. What stands between backticks is set as code."""
    display_view(sentence(text, notice))


def with_interval(gain: Any, decimals: int = 1) -> str:
    """A row of `Result.gains` as text: "+1.2 [+0.4, +2.0]"."""
    _, low, high = figures = tuple(gain)[:3]
    points, *ends = (f"{figure:+z.{decimals}f}" for figure in figures)
    return f"{points} [{'too few documents' if high - low >= 200 else ', '.join(ends)}]"


def table_view(frame: "pd.DataFrame", caption: str = "", decimals: int = 1) -> View:
    import pandas as pd

    def written(column: "pd.Series[Any]") -> "pd.Series[str]":
        places = 3 if column.name == "p" else decimals
        cells = (
            "–" if pd.isna(value) is True else f"{value:z.{places}f}" if isinstance(value, float) else str(value)
            for value in column.tolist()
        )
        return pd.Series([cell.replace("0.000", "< 0.001") if column.name == "p" else cell for cell in cells])

    if frame.empty:
        return sentence(f"{caption} There is nothing to show in this run.".strip())
    figures = frame.reset_index(drop=True)
    if {"low", "high"} <= {*figures}:  # the whole range, for want of documents, is no interval and has no p
        untested = (figures.low == -100) & (figures.high == 100)
        figures = figures.assign(**{name: figures[name].mask(untested) for name in {"low", "high", "p"} & {*figures}})
    cells = figures.apply(written).set_axis(frame.index)
    options = {"index": not isinstance(frame.index, pd.RangeIndex), "index_names": False}
    with pd.option_context("display.max_colwidth", None):
        html, text = cells.to_html(border=0, **options), cells.to_string(**options)
    for label, meaning in hovers(frame).items():
        for tag in ("th", "td"):
            html = html.replace(f"<{tag}>{escape(label, False)}</{tag}>", f"<{tag}>{explained(label, meaning)}</{tag}>")
    for prose in {escape(cell, quote=False) for cell in cells.to_numpy().ravel() if len(cell) > PROSE}:
        html = html.replace(f"<td>{prose}</td>", f'<td style="text-align:left">{prose}</td>')
    return View(f"<p><b>{escape(caption)}</b></p>{html}" if caption else html, f"{caption}\n{text}".strip("\n"))


def show(frame: "pd.DataFrame", caption: str = "", decimals: int = 1) -> None:
    """Show a DataFrame under a caption, rounded. Unlike pandas's own view, it never sets "$5 or $6" as a formula."""
    display_view(table_view(frame, caption, decimals))


def show_source(*functions: Any) -> None:
    """Show the code of some functions, ready to be copied."""
    import inspect

    code = "\n\n".join(map(inspect.getsource, functions))
    display_view(View(f'<pre style="font-size:12px;overflow:auto">{escape(code)}</pre>', code))
