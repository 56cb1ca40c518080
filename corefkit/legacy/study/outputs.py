from collections.abc import Sequence
from pathlib import Path

from corefkit.batch import outputs
from corefkit.batch.outputs import write_csv, write_table

from .runs import Study

__all__ = ["write_csv", "write_responses", "write_scores", "write_table"]


def write_scores(folder: str | Path, studies: Sequence[Study], systems: Sequence[str]) -> None:
    outputs.write_scores(folder, [(s.corpus, s.evaluated(systems, split)) for s in studies for split in s.splits])


def write_responses(folder: Path, study: Study, systems: Sequence[str]) -> None:
    for split in study.splits:
        responses = {system: study.responses(system, split) for system in systems}
        outputs.write_responses(folder / "responses" / study.name / split, study.corpus, split, responses)
