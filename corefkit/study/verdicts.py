"""The one rule from an interval to its two answers and a verdict, and how verdicts are shown."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from corefkit.corpora import Corpus
from corefkit.display.tables import display_view
from corefkit.display.view import View
from corefkit.experiment import Gain

YES, NO, CANNOT_TELL = "yes", "no", "cannot tell"
HOLDS, FAILS, NOT_TESTED = "holds", "does not hold", "not tested"
MARKED = {HOLDS: f"✓ {HOLDS}", FAILS: f"✗ {FAILS}", CANNOT_TELL: f"? {CANNOT_TELL}"}
MARGIN = 1.0  # points; the paper names no bound for "no gain"


def is_there_a_gain(gain: Gain) -> str:
    """Yes if the interval lies above 0; no if it lies below 0, or includes 0 and lies within a point of it."""
    if gain.low > 0:
        return YES
    return NO if gain.high < 0 or (gain.low >= -MARGIN and gain.high <= MARGIN) else CANNOT_TELL


def beside_the_papers(gain: Gain, theirs: float) -> str:
    """Whether the interval leaves out the paper's figure, whose own error is unknown."""
    return "smaller" if gain.high < theirs else "larger" if gain.low > theirs else "compatible"


def verdict(answer: str, expected: str) -> str:
    """Whether our answer is the one that the claim expects."""
    return CANNOT_TELL if CANNOT_TELL in (answer, expected) else HOLDS if answer == expected else FAILS


def together(verdicts: Iterable[str]) -> str:
    """A claim of several parts fails if one does, and holds only if all do."""
    found = set(verdicts)
    return FAILS if FAILS in found else found.pop() if len(found) == 1 else CANNOT_TELL


def direction(gain: Gain) -> str:
    """What the interval allows one to say, where no claim of the paper is at stake."""
    return "a gain" if gain.low > 0 else "a loss" if gain.high < 0 else "no clear difference"


def show_outcomes(verdicts: pd.DataFrame) -> None:
    """The table of `claims.judge` at a glance: a row for each claim, with its verdict in each corpus."""
    outcomes = verdicts.groupby(["claim", "corpus"], sort=False).verdict.agg(together).replace("", "counts only")
    corpora = list(verdicts.corpus.unique())
    rows, text = [], []
    for claim in verdicts.claim.unique():
        found = outcomes[claim]
        cells = [_cell(corpus, MARKED.get(found.get(corpus), found.get(corpus, ""))) for corpus in corpora]
        rows.append([f'<th style="text-align:left;font-weight:normal">{escape(claim)}</th>', *cells])
        text += [claim, *(f"  {corpus}: {outcome}" for corpus, outcome in found.items())]
    display_view(View(_table(["Claim", *corpora], rows, "verdicts outcomes"), "\n".join(text)))


def show_verdicts(verdicts: pd.DataFrame) -> None:
    """The table of `claims.judge`: each claim, its verdict in each corpus, and the rows that the verdict rests on."""
    html, text = [], []
    for (claim, terms, question), rows in verdicts.groupby(["claim", "terms", "question"], sort=False):
        overall = rows.groupby("corpus", sort=False).verdict.agg(together)
        summary = " ".join(f"{corpus}: {found}." for corpus, found in overall.items() if found)
        titles = {"corpus": "Corpus", "measure": "Measured", "paper": "The paper, on ACE", "ours": "Ours"}
        titles |= {
            "answer": question,
            "size": "As large as the paper's?",
            "expected": "The claim expects",
            "verdict": "Verdict",
        }
        titles = {name: title for name, title in titles.items() if rows[name].any()}
        lines = rows[list(titles)].to_numpy().tolist()
        html += [f"<h4>{escape(claim)}</h4><p><b>{escape(summary)}</b> {escape(terms)}</p>"]
        html += [_table(titles.values(), (map(_cell, titles.values(), line) for line in lines), "verdicts")]
        text += [claim, f"  {summary}", *(f"    {' | '.join(line)}" for line in lines)]
    display_view(View("".join(html), "\n".join(text)))


def _table(titles: Iterable[str], rows: Iterable[Iterable[str]], classes: str) -> str:
    head = "".join(f'<th style="text-align:left">{escape(title)}</th>' for title in titles)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table class="{classes}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _cell(title: str, content: str) -> str:
    """On a narrow screen the report sets the cells under each other, each after its `data-title`."""
    shown = f"<b>{escape(content)}</b>" if title == "Verdict" else escape(content)
    return f'<td data-title="{escape(title)}" style="text-align:left">{shown}</td>'


def caveats(corpora: Iterable[Corpus]) -> None:
    """Say what each corpus is, and how it differs from the paper's."""
    descriptions = list(dict.fromkeys(corpus.description for corpus in corpora))
    items = "".join(f"<li>{escape(description)}</li>" for description in descriptions)
    display_view(View(f"<ul>{items}</ul>", "\n".join(descriptions)))
