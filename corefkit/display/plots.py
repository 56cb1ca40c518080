"""Plain matplotlib figures in the kit's colours. Nothing here changes matplotlib's own settings."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from corefkit.display.view import COLOURS, GREY

if TYPE_CHECKING:
    import pandas as pd

OURS, THEIRS = COLOURS[:2]


def panels(titles: Iterable[str], height: float = 3.0, **options: Any) -> tuple[Any, list[Any]]:
    """A figure with a row of titled axes, on a white ground in either theme. `options` go to ``plt.subplots``."""
    import matplotlib.pyplot as plt

    titles = list(titles)
    style = {"figsize": (min(max(4.0 * len(titles), 6.0), 9.5), height), "layout": "constrained", "facecolor": "white"}
    figure, axes = plt.subplots(1, len(titles), squeeze=False, **style | options)
    for ax, title in zip(axes[0], titles, strict=True):
        ax.set_title(title, fontsize=11, parse_math=False)
        ax.set_prop_cycle(color=COLOURS)
        ax.spines[["top", "right"]].set_visible(False)
    return figure, list(axes[0])


def plot_gains(ax: Any, gains: "pd.DataFrame") -> None:
    """A line for each row of a table with the columns gain, low and high, and perhaps `paper` for the paper's gain."""
    gains, labels = gains.reset_index(drop=True), list(map(str, gains.index))
    bounded = gains[gains.high - gains.low < 200]
    ax.plot(gains.gain, gains.index - 0.12, "o", color=OURS, label="ours, with 95% interval")
    ax.hlines(bounded.index - 0.12, bounded.low, bounded.high, color=OURS)
    if "paper" in gains and gains.paper.notna().any():
        ax.plot(gains.paper, gains.index + 0.16, "D", color=THEIRS, markersize=5, label="the paper, on ACE")
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.set_yticks(gains.index, labels, parse_math=False)
    ax.set(ylim=(len(gains) - 0.5, -0.5 - (not len(gains))), xlabel="gain (points)")


def finish(figure: Any) -> None:
    """Show the figure, with one legend for all its axes."""
    import matplotlib.pyplot as plt

    entries = {label: line for ax in figure.axes for line, label in zip(*ax.get_legend_handles_labels(), strict=True)}
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=4, frameon=False)
    plt.show()
