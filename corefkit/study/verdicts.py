"""From an interval to a verdict, and how verdicts are shown."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

import pandas as pd

from corefkit.corpora import Corpus
from corefkit.display.tables import display_view, with_interval
from corefkit.display.view import View
from corefkit.experiment import Gain

HOLDS, FAILS, INCONCLUSIVE, NOT_TESTED = "holds", "does not hold", "inconclusive", "not tested here"
MARGIN = 1.0  # points; the paper names no bound for "no gain"


class Finding(NamedTuple):
    verdict: str
    evidence: str


def fact(true: bool, evidence: str) -> Finding:
    return Finding(HOLDS if true else FAILS, evidence)


def rises(label: str, gain: Gain) -> Finding:
    """A gain holds if its interval lies above 0, and fails if none of it does."""
    verdict = HOLDS if gain.low > 0 else FAILS if gain.high <= 0 else INCONCLUSIVE
    return Finding(verdict, f"{label} {with_interval(gain)}")


def stays(label: str, gain: Gain) -> Finding:
    """ "No gain" and "about the same" hold if the interval lies within the margin of 0, and fail if none of it does."""
    inside, outside = gain.low >= -MARGIN and gain.high <= MARGIN, gain.low > MARGIN or gain.high < -MARGIN
    return Finding(HOLDS if inside else FAILS if outside else INCONCLUSIVE, f"{label} {with_interval(gain)}")


def together(parts: Iterable[Finding]) -> Finding:
    """A claim of several parts fails if one does, and holds only if all do. The evidence says how each part went."""
    parts = list(parts)
    verdicts = {part.verdict for part in parts}
    verdict = FAILS if FAILS in verdicts else HOLDS if verdicts == {HOLDS} else INCONCLUSIVE
    marks = {HOLDS: "✓ ", FAILS: "✗ ", INCONCLUSIVE: "? "} if len(parts) > 1 else {}
    return Finding(verdict, "; ".join(marks.get(part.verdict, "") + part.evidence for part in parts))


def direction(gain: Gain) -> str:
    """What the interval allows one to say."""
    return "a gain" if gain.low > 0 else "a loss" if gain.high < 0 else "no clear difference"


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
    display_view(View(f"<table>{''.join(html)}</table>", "\n".join(text)))


def caveats(corpora: Iterable[Corpus]) -> None:
    """Say what each corpus is, under a table that puts it beside the paper's."""
    descriptions = list(dict.fromkeys(corpus.description for corpus in corpora))
    display_view(View(f"<p><small>{escape(' '.join(descriptions))}</small></p>", "\n".join(descriptions)))
