from collections.abc import Iterable
from typing import Any

import pandas as pd

from corefkit import display
from corefkit.display import say, with_interval
from corefkit.metrics.significance import Difference
from corefkit.study import verdicts

from .runs import Study

__all__ = ["caveats", "say", "show", "show_verdicts", "table", "with_interval"]


def show(frame: pd.DataFrame, caption: str = "", decimals: int = 1) -> None:
    def with_intervals(column: "pd.Series[Any]") -> "pd.Series[Any]":
        return pd.Series([with_interval(v) if isinstance(v, Difference) else v for v in column], column.index, object)

    display.show(frame if frame.empty else frame.apply(with_intervals), caption, decimals)


def table(rows: Iterable[dict[str, Any]], *index: str) -> pd.DataFrame:
    frame = pd.DataFrame(list(rows), dtype=object)
    return frame.set_index(list(index)) if index and not frame.empty else frame


def caveats(studies: Iterable[Study]) -> None:
    verdicts.caveats(study.corpus for study in studies)


def by_claim(judged: pd.DataFrame) -> pd.DataFrame:
    """`claims.judge` in the form and the words of version 0.1, where a claim of possibility held if it had cases."""
    rows, words = {}, {verdicts.CANNOT_TELL: "inconclusive", verdicts.NOT_TESTED: "not tested here"}
    for place, parts in judged.groupby(["claim", "corpus"], sort=False):
        found = verdicts.together(parts.verdict)
        if not found:
            found = verdicts.CANNOT_TELL if parts.ours.str.startswith("0 ").any() else verdicts.HOLDS
        if place[1].endswith("(sample)") and parts.measure.any():
            found = verdicts.CANNOT_TELL
        theirs, ours = (
            "; ".join(f"{parts.measure[i]} {side[i]}".strip() for i in side.index) for side in (parts.paper, parts.ours)
        )
        rows[place] = words.get(found, found), theirs, ours
    index = pd.MultiIndex.from_tuples(rows, names=["claim", "corpus"])
    return pd.DataFrame(list(rows.values()), index, ["verdict", "the paper (ACE)", "ours"])


def show_verdicts(frame: pd.DataFrame) -> None:
    display.show(frame)
