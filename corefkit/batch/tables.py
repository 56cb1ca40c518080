"""The CSV files of a results folder. They are read as corefkit wrote them, or as a spreadsheet saved them again."""

import csv
import re
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from corefkit.formats.text import read_text
from corefkit.support.errors import bad_input, excerpt
from corefkit.support.files import as_csv, write_atomically


class Layout(NamedTuple):
    key: tuple[str, ...]  # the columns that say what a row is about
    figures: tuple[str, ...]

    @property
    def columns(self) -> list[str]:
        return [*self.key, *self.figures]


_SCORES = Layout(("corpus", "language", "split", "system", "mention_type"), ("mentions", "f"))
TABLES = {
    "scores.csv": _SCORES,
    "held_out.csv": _SCORES,
    "gains.csv": Layout(
        ("corpus", "language", "splits", "system", "over", "mention_type"), ("mentions", "gain", "low", "high", "p")
    ),
    "tuning.csv": Layout(("corpus", "system"), ("log_alpha", "features", "cross_validated_f", "held_out_f")),
}
COUNTS = ("mentions", "features")
_OPTIONAL = "held_out_f"  # a tiny corpus has no quarter to hold out


def write(path: Path, table: pd.DataFrame) -> None:
    write_atomically(path, as_csv(list(table.columns), table.itertuples(index=False)))


def _rows(path: Path, needed: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its line. The header shows which delimiter the file has."""
    lines = read_text(path).split("\n")
    for delimiter in ",;\t":
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = ([cell.strip().removeprefix("'") for cell in row] for row in reader)
        headers = ([cell.lower() for cell in row] for row in rows)
        try:
            if header := next((row for row in headers if set(needed) <= set(row)), None):
                for row in filter(any, rows):
                    if any(row[len(header) :]):
                        raise csv.Error("it has more cells than the header")
                    yield reader.line_num, dict.fromkeys(header, "") | dict(zip(header, row, strict=False))
                return
        except csv.Error as error:
            raise bad_input(path, reader.line_num, f"this row cannot be read, as {error}; correct it") from None
    raise bad_input(path, None, f"no row names the columns {', '.join(needed)}; restore the header")


def _number(column: str, cell: str) -> float:
    """Only a count reaches a thousand, so in any other figure a comma is the decimal mark."""
    if column in COUNTS and re.fullmatch(r"\d{1,3}([.,'’\s]\d{3})+([.,]00?)?", cell):
        return float(re.sub(r"[.,]00?$|\D", "", cell))
    return float(cell.replace(",", ".").replace("−", "-")) if cell else nan


def figures(path: Path) -> dict[tuple[str, ...], dict[str, float]]:
    """The figures of each row of one of the `TABLES`, by its key. A missing file has no rows."""
    layout = TABLES[path.name]
    needed = [column for column in layout.columns if column != _OPTIONAL]
    found: dict[tuple[str, ...], dict[str, float]] = {}
    for line, row in _rows(path, needed) if path.exists() else ():
        key, numbers = tuple(row[column] for column in layout.key), {}
        if not all(key):
            raise bad_input(path, line, f"this row has no {layout.key[key.index('')]}; fill it in, or delete the row")
        for column in (column for column in layout.figures if column in row):
            try:
                numbers[column] = _number(column, row[column])
            except ValueError:
                cause = f"{column} is {excerpt(row[column])}, which is no number; save the column as plain numbers"
                raise bad_input(path, line, cause) from None
        if key in found:
            raise bad_input(path, line, f"this is the second row for {' '.join(key)}; delete one")
        found[key] = numbers
    return found
