from collections.abc import Iterable
from typing import Any

import pandas as pd

from corefkit import display
from corefkit.display import say, with_interval
from corefkit.metrics.significance import Difference
from corefkit.study import verdicts
from corefkit.study.verdicts import show_verdicts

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
