"""The data files that a run leaves: scores.csv and the responses."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from corefkit import formats
from corefkit.document import Annotated, Mention, Partition
from corefkit.files import write_atomically
from corefkit.study.results import COLUMNS
from corefkit.study.runs import Study

if TYPE_CHECKING:
    import pandas as pd


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *(map(inert, row) for row in rows)])
    write_atomically(path, text.getvalue())


def write_scores(folder: str | Path, studies: Sequence[Study], systems: Sequence[str]) -> None:
    """A type without mentions has no row."""
    results = ((s, split, system, s.result(system, split)) for s in studies for split in s.splits for system in systems)
    rows = (
        (study.name, study.language, split, system, type, result.mentions(type), round(result.f(type), 4))
        for study, split, system, result in results
        for type in COLUMNS
        if result.mentions(type)
    )
    write_csv(
        Path(folder, "scores.csv"), ("corpus", "language", "split", "system", "mention_type", "mentions", "f"), rows
    )


def _at_heads(annotated: Annotated, entities: Partition) -> Annotated:
    """Each mention at its head, as two can share an extent. Of two with one head, the outer keeps its extent."""
    mentions: list[Mention] = list(annotated.document.mentions)
    taken = set()
    for id in sorted(range(len(mentions)), key=lambda id: mentions[id].end - mentions[id].start):
        if (head := mentions[id].head) and (head,) not in taken:
            mentions[id] = mentions[id]._replace(pieces=(head,))
        taken.add(mentions[id].pieces)
    order, labels = sorted(range(len(mentions)), key=lambda id: mentions[id].position()), entities.labels()
    document = replace(annotated.document, mentions=tuple(mentions[id] for id in order))
    return Annotated(document, Partition.from_labels(labels[id] for id in order))


def write_responses(folder: Path, study: Study, systems: Sequence[str]) -> None:
    for split in study.splits:
        documents = study.split(split)
        for name in ("key", *systems):
            partitions = study.keys(split) if name == "key" else study.responses(name, split)
            written = [
                _at_heads(a, entities) if study.about.kind == "ace" else Annotated(a.document, entities)
                for a, entities in zip(documents, partitions, strict=True)
            ]
            formats.write(folder / "responses" / study.name / split / f"{name}.conll", written)


def write_table(folder: str | Path, name: str, frame: "pd.DataFrame") -> None:
    flat = frame.reset_index()
    write_csv(Path(folder, name), list(flat.columns), flat.itertuples(index=False))
