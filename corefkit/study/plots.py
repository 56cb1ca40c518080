"""The figures' style. They carry a white ground of their own, so that they read the same in a dark theme."""

from collections.abc import Iterable, Mapping
from typing import Any

from corefkit.metrics.significance import Difference

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
OURS, PAPER, GREY = COLOURS[0], COLOURS[1], "#777777"


def use_style() -> None:
    import matplotlib
    import matplotlib.pyplot  # the inline backend sets a style of its own when it loads, so load it first
    from cycler import cycler

    matplotlib.pyplot.switch_backend(matplotlib.get_backend())
    matplotlib.rcParams.update(
        {
            "figure.figsize": (7, 3.4),
            "figure.dpi": 100,
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": cycler(color=COLOURS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 11,
            "legend.frameon": False,
            "text.parse_math": False,  # a corpus's name may hold dollar signs
        }
    )


def panels(titles: Iterable[str], height: float = 3.0, **options: Any) -> tuple[Any, list[Any]]:
    """A figure with a row of titled axes."""
    import matplotlib.pyplot as plt

    titles = list(titles)
    size = (max(6.0, min(2.5 * len(titles), 9.5)), height)
    figure, axes = plt.subplots(1, len(titles), figsize=size, squeeze=False, **options)
    for ax, title in zip(axes[0], titles, strict=True):
        ax.set_title(title)
    return figure, list(axes[0])


def gains(ax: Any, ours: Mapping[str, Difference | None], paper: Mapping[str, float | None]) -> None:
    """A row for each gain: ours with its 95% interval where it has one, and the paper's beneath it."""
    for row, (name, gain) in enumerate(ours.items()):
        if gain is not None:
            ax.plot(gain.difference, row - 0.12, "o", color=OURS, label="ours, with 95% interval")
            if gain.high - gain.low < 200:
                ax.hlines(row - 0.12, gain.low, gain.high, color=OURS)
        if paper.get(name) is not None:
            ax.plot(paper[name], row + 0.16, "D", color=PAPER, markersize=5, label="the paper, on ACE")
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.set_yticks(range(len(ours)), list(ours))
    ax.set_ylim(len(ours) - 0.5, -0.5)
    ax.set_xlabel("gain in F (points)")


def finish(figure: Any) -> None:
    """Show the figure, with one legend for all its axes."""
    import matplotlib.pyplot as plt

    entries = {label: line for ax in figure.axes for line, label in zip(*ax.get_legend_handles_labels(), strict=True)}
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=4)
    plt.show()
