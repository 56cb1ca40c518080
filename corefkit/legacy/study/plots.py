from collections.abc import Mapping
from typing import Any

import pandas as pd

from corefkit.display import COLOURS, finish, panels, plot_gains
from corefkit.display.view import GREY
from corefkit.metrics.significance import Difference

__all__ = ["COLOURS", "GREY", "OURS", "PAPER", "finish", "gains", "panels", "use_style"]
OURS, PAPER = COLOURS[:2]


def use_style() -> None:
    """Give every later figure the kit's colours."""
    import matplotlib

    matplotlib.rcParams.update({"axes.prop_cycle": f"cycler(color={COLOURS})", "figure.constrained_layout.use": True})


def gains(ax: Any, ours: Mapping[str, Difference | None], paper: Mapping[str, float | None]) -> None:
    rows = [(*(gain or [None] * 3)[:3], paper.get(name)) for name, gain in ours.items()]
    plot_gains(ax, pd.DataFrame(rows, list(ours), ["gain", "low", "high", "paper"], float))
