"""Whether a rerun has the figures of another run, or the published ones."""

from collections.abc import Mapping
from math import isnan
from pathlib import Path
from typing import NamedTuple

from corefkit.batch import provenance
from corefkit.batch.parameters import Parameters
from corefkit.batch.tables import TABLES, figures
from corefkit.support.files import bundled

PUBLISHED = bundled("docs")  # outside the source digest, so that storing the figures leaves that as it is
TOLERANCE = 0.05  # in points: half of the last digit that the paper prints
P_TOLERANCE = 0.01
WITHIN = f"within {TOLERANCE} points (p within {P_TOLERANCE}, counts exactly)"


class Comparison(NamedTuple):
    """Of the rows of two folders."""

    shared: int
    differing: list[str]  # a line for each shared row that differs, with both values
    only_here: int
    only_there: int

    def summary(self, other: object) -> str:
        """One sentence, in which the second folder is called `other`."""
        if self.differing:
            return f"No match with {other}: {len(self.differing):,} of {self.shared:,} shared rows are not {WITHIN}."
        lacking = f" This run lacks the other {self.only_there:,}." if self.only_there else ""
        return f"A match with {other}: all {self.shared:,} shared rows agree {WITHIN}.{lacking}"


def _agree(column: str, one: float, other: float) -> bool:
    tolerance = P_TOLERANCE if column == "p" else TOLERANCE
    return one == other or round(abs(one - other), 9) <= tolerance or (isnan(one) and isnan(other))


def _disagreements(one: Mapping[str, float], other: Mapping[str, float]) -> list[str]:
    columns = [column for column in one if column in other and not _agree(column, one[column], other[column])]
    return [f"{column} {one[column]:.10g} against {other[column]:.10g}" for column in columns]


def compare(folder: Path, other: Path = PUBLISHED) -> Comparison:
    """Row by row, in each CSV file that corefkit writes."""
    here, there = (
        {(name, *key): row for name in TABLES for key, row in figures(side / name).items()} for side in (folder, other)
    )
    shared = {key: _disagreements(here[key], there[key]) for key in here if key in there}
    differing = [f"{name}, {' '.join(key)}: {', '.join(found)}" for (name, *key), found in shared.items() if found]
    return Comparison(len(shared), differing, len(here) - len(shared), len(there) - len(shared))


def verdict(folder: Path, settings: Parameters) -> str:
    """One line on whether the CSV files of a run match the published ones. It is empty unless they should.

    They should under the default settings, in the corpora for which figures are published.
    """
    if not provenance.is_default(settings) or not (found := compare(folder, PUBLISHED)).shared:
        return ""
    return found.summary("the published figures") + (" `corefkit verify` lists them." if found.differing else "")
