"""The costly studies' tables, computed for a corpus or read from the stored run on GUM."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from corefkit.metrics.significance import Difference
from corefkit.study import costly
from corefkit.support.files import write_atomically

from .. import plots
from ..beyond.ladder import direction
from ..runs import Study
from ..tables import table

Row = dict[str, Any]
ALL, SYSTEMS = "all sources", ("base", "base+synt", "best")
COMMAND = "python -m corefkit.study.beyond"


def _rounded(value: Any) -> Any:
    if isinstance(value, Difference):
        return [round(part, 4) for part in value]
    return round(value, 4) if isinstance(value, float) else value


def _rows(tables: costly.Tables) -> dict[str, list[Row]]:
    def gain(study: str, row: str) -> Difference:
        return Difference(*tables[study].loc[row, "gain":].tolist())

    rows = {
        study: [{"": name, **row.loc[:"with"], "gain": gain(study, name)} for name, row in tables[study].iterrows()]
        for study in ("syntax", "groups", "entities", "parser", "splits")
    }
    if rows["parser"]:
        gains = {"without": gain("trees", "base"), "with": gain("trees", "base+synt")}
        rows["parser"].append({"": "the corpus's, less spaCy's", **gains})
    for row in rows["splits"][-1:]:
        row[""] = "the devtest"
    rows["learning"] = [{"": mentions, **row} for mentions, row in tables["learning"].iterrows()]
    rows["sources"] = [
        {"": name, "base": row["without"], "base+synt": row["with"], "best": tables["sources, best"]["with"][name]}
        | {"gain from syntax": gain("sources", name), "gain from best": gain("sources, best", name)}
        for name, row in tables["sources"].iterrows()
    ]
    return {study.__name__: rows[study.__name__] for study in costly.STUDIES}


class Findings(NamedTuple):
    title: str  # says which corpus, and whether the figures are stored ones
    rows: dict[str, list[Row]]  # by the name of the study; a row's own name stands under ""

    @staticmethod
    def of(study: Study) -> "Findings":
        systems = {name: study.system(name) for name in SYSTEMS}
        return Findings(study.title, _rows(costly.run_all(study.corpus, systems, study.settings.get("seed", 0))))

    def write(self, path: Path) -> None:
        rows = {name: [{k: _rounded(v) for k, v in row.items()} for row in rows] for name, rows in self.rows.items()}
        content = {"made by": COMMAND, "corpus": self.title, "studies": rows}
        write_atomically(path, json.dumps(content, indent=1) + "\n")

    @staticmethod
    def read(path: Path | None = None) -> "Findings":
        if path is None:
            return Findings("stored run on English (gum)", _rows(costly.stored()))
        content = json.loads(path.read_text(encoding="utf-8"))
        rows = {
            name: [{k: Difference(*v) if isinstance(v, list) else v for k, v in row.items()} for row in rows]
            for name, rows in content["studies"].items()
        }
        return Findings(f"stored run on {content['corpus']}", rows)

    def frame(self, study: str) -> pd.DataFrame:
        return table(self.rows[study], "").rename_axis(None)

    def column(self, study: str, name: str = "gain") -> dict[Any, Any]:
        """One column of a study's table, by the names of its rows."""
        return {row[""]: row[name] for row in self.rows[study] if name in row}

    def summary(self) -> pd.DataFrame:
        gains = {
            **{f"syntax, in {system}": gain for system, gain in self.column("syntax").items()},
            **{f"syntax, from {trees}": gain for trees, gain in self.column("parser").items()},
            "syntax, on held-out sources": self.column("sources", "gain from syntax").get(ALL),
            **self.column("entities"),
            "best, on held-out sources": self.column("sources", "gain from best").get(ALL),
        }
        rows = ({"": name, "gain": gain, "verdict": direction(gain)} for name, gain in gains.items() if gain)
        return table(rows, "").rename_axis(None)

    def plot_learning(self) -> None:
        figure, (ax,) = plots.panels([f"Learning curves: {self.title}"])
        for system, marker in zip(SYSTEMS, "os^", strict=True):
            curve = self.column("learning", system)
            ax.plot(list(curve), list(curve.values()), marker=marker, label=system)
        ax.set(xscale="log", xlabel="mentions in training", ylabel="devtest F")
        ax.set_xticks(list(curve), [f"{mentions:,}" for mentions in curve])
        ax.minorticks_off()
        plots.finish(figure)

    def plot_sources(self) -> None:
        height = 1.6 + 0.22 * len(self.rows["sources"])
        figure, axes = plots.panels(["base+synt over base", "best over base+synt"], height, sharex=True, sharey=True)
        for ax, name in zip(axes, ("gain from syntax", "gain from best"), strict=True):
            plots.gains(ax, self.column("sources", name), {})
        figure.suptitle(f"Held out of training: {self.title}", fontsize=11)
        figure.set_figwidth(8)
        plots.finish(figure)
