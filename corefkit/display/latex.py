"""Scores as a table for a paper, laid out like the paper's Table 2."""

import re
from collections.abc import Iterable, Mapping
from math import isnan
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_COMMANDS: dict[str, str | int | None] = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # or they would be arguments of the row's \\ before them
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",  # LaTeX's default fonts have it nowhere else
    "∅": r"$\emptyset$",
}
BETTER, WORSE = r"$^{*}$", r"$^{\dagger}$"


def escaped(label: Any) -> str:
    r"""A user's text as LaTeX that prints it.

    >>> print(escaped(("b_2 --beam", "50%")))
    b\_2 -{}-beam, 50\%
    """
    text = ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    text = re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).translate(str.maketrans(_COMMANDS))
    return re.sub(r"([-',])(?=\1)", r"\1{}", text)  # doubled, they would become a dash or a quotation mark


def _row(label: str, cells: Iterable[str]) -> str:
    return f"  {' & '.join([label, *cells])} \\\\"


def _signed(points: float) -> str:
    return f"${points:+z.1f}$"


def _gain_rows(gains: "pd.DataFrame") -> list[str]:
    """An interval that is the whole range, for want of documents, is left out."""
    ends = zip(gains.low, gains.high, strict=True)
    intervals = (f"[{_signed(low)}, {_signed(high)}]" if high - low < 200 else "--" for low, high in ends)
    return [
        _row(r"\quad gain", ("--" if isnan(gain) else _signed(gain) for gain in gains.gain)),
        _row(r"\quad 95\% interval", intervals),
    ]


def _cell(score: float, mark: str) -> str:
    """A mark takes no room, so that the decimal points stay in line."""
    return "--" if isnan(score) else f"{score:z.1f}".replace("-", "$-$") + (mark and rf"\rlap{{{mark}}}")


def _marks(gains: "pd.DataFrame") -> list[str]:
    return [(BETTER if gain > 0 else WORSE) if p < 0.05 else "" for gain, p in zip(gains.gain, gains.p, strict=True)]


def latex_table(
    scores: "pd.DataFrame",
    mentions: Iterable[int],
    caption: str,
    gains: Mapping[Any, "pd.DataFrame"],
    over: Any,
    intervals: bool,
) -> str:
    """`gains` has, for each system but `over`, a row for each column of `scores`."""
    marks = {system: _marks(table) for system, table in gains.items()}
    unmarked = [""] * len(scores.columns)
    caption = escaped(caption)
    if gains:
        caption += f" {BETTER} marks a significant gain over {escaped(over)}"
        if any(WORSE in row for row in marks.values()):
            caption += f", and {WORSE} a significant loss"
        caption += " ($p < 0.05$)."
    rows = []
    for system, row in zip(scores.index, scores.to_numpy(), strict=True):
        rows.append(_row(escaped(system), map(_cell, row, marks.get(system, unmarked))))
        if intervals and system in gains:
            rows += _gain_rows(gains[system])
    table = "table*" if intervals and len(scores.columns) > 2 else "table"  # too wide for one column of two
    lines = [
        r"% In the preamble: \usepackage{booktabs}",
        rf"\begin{{{table}}}",
        r"\centering\small",
        rf"\begin{{tabular}}{{l{'r' * len(scores.columns)}}}",
        r"  \toprule",
        _row("System", map(escaped, scores.columns)),
        r"  \midrule",
        _row("Mentions", (f"{count:,}" if count else "--" for count in mentions)),
        r"  \midrule",
        *rows,
        r"  \bottomrule",
        r"\end{tabular}",
        rf"\caption{{{caption}}}",
        rf"\end{{{table}}}",
    ]
    return "\n".join(lines) + "\n"
