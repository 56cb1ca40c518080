"""The data files that a run leaves: scores.csv, held_out.csv, gains.csv and the responses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pandas as pd

from corefkit import formats
from corefkit.batch import collecting
from corefkit.batch.parameters import Parameters
from corefkit.batch.tables import TABLES
from corefkit.corpora import Corpus
from corefkit.document import Annotated, Document, Mention, Partition
from corefkit.experiment import Result
from corefkit.formats.conll.writer import spelled_out
from corefkit.support.errors import held_warnings
from corefkit.tree import Span

RowsByFile = dict[str, list[Sequence[object]]]

GAINS = TABLES["gains.csv"].columns
COMPARED = (("base", "base+synt"), ("b-dist", "b-dist+synt"), ("base+synt", "best"))  # the second over the first
PUBLISHED = ("luo04", "luo04+synt")  # the published features, trained on every triple


def names_of(corpora: Sequence[Corpus]) -> dict[str, str]:
    """By its title, the name of each corpus in the files. The sample's further languages get their code added."""
    samples = list(dict.fromkeys(corpus.title for corpus in corpora if corpus.kind == "sample"))
    return {c.title: f"{c.name}-{c.language}" if c.title in samples[1:] else c.name for c in corpora}


def _score_rows(
    name: str, corpus: Corpus, split: str, result: Result, systems: Sequence[str]
) -> list[Sequence[object]]:
    """For these `systems`, or else for all. A type without mentions has no row."""
    table, counts = result.table(), result.mentions()
    return [
        (name, corpus.language, split, system, type, count, round(float(table.at[system, type]), 4))
        for system in systems or table.index
        for type, count in counts.items()
        if count
    ]


def gain_rows(
    name: str, corpus: Corpus, splits: str, result: Result, *pairs: tuple[str, str]
) -> list[Sequence[object]]:
    """The rows of gains.csv for those of the `pairs` that the result has. A type without mentions has none."""
    counts = result.mentions()
    return [
        (name, corpus.language, splits, system, over, type, counts[type], *(float(f"{n:.6g}") for n in figures))
        for over, system in pairs
        if {over, system} <= {*result.responses}
        for type, *figures in result.gains(system, over).dropna().itertuples()
    ]


def split_rows(name: str, corpus: Corpus, result: Result, systems: Sequence[str]) -> RowsByFile:
    """Of a result on the devtest or on the blind test."""
    (split,) = result.by("split")
    scores = _score_rows(name, corpus, split, result, systems)
    return {"scores.csv": scores, "gains.csv": gain_rows(name, corpus, split, result, *COMPARED)}


def held_out_rows(name: str, corpus: Corpus, splits: str, result: Result) -> RowsByFile:
    """Of a result on the `splits` on which the claims are judged."""
    pairs = [PUBLISHED] if splits == "devtest" else [*COMPARED, PUBLISHED]  # `split_rows` has the others
    scores = _score_rows(name, corpus, splits, result, ())
    return {"held_out.csv": scores, "gains.csv": gain_rows(name, corpus, splits, result, *pairs)}


def joined(parts: Iterable[RowsByFile]) -> dict[str, pd.DataFrame]:
    """Each table of which there is a part, by the name of its file."""
    rows: RowsByFile = defaultdict(list)
    for part in parts:
        for file in part:
            rows[file] += part[file]
    return {file: pd.DataFrame(rows[file], columns=TABLES[file].columns) for file in rows}


def write_scores(
    folder: str | Path,
    results: Sequence[tuple[Corpus, Result]],
    systems: Sequence[str] = (),
    held_out: Sequence[tuple[Corpus, str, Result]] = (),
) -> None:
    """Write scores.csv into the folder, with a row for each corpus, split, system and mention type.

    A notebook's `out` also gets gains.csv and run.json, and keeps the rows that are there under the same settings.

    held_out: for held_out.csv and gains.csv, each corpus with the name of its `splits` and its result on those.
    """
    corpora = [corpus for corpus, _ in results] + [corpus for corpus, _, _ in held_out]
    names = names_of(corpora)
    parts = [split_rows(names[corpus.title], corpus, result, systems) for corpus, result in results]
    parts += [held_out_rows(names[corpus.title], corpus, splits, result) for corpus, splits, result in held_out]
    tables = joined([{"scores.csv": [], "gains.csv": []}, *parts])
    if not held_out and not Parameters.with_out(Path(folder)):
        del tables["gains.csv"]
    collecting.add(Path(folder), tables, {names[corpus.title]: corpus for corpus in corpora})


def write_published(folder: str | Path, results: Sequence[tuple[Corpus, str, Result]]) -> None:
    """Add the published pair's rows to gains.csv. Each corpus comes with the name of its `splits`, and its result."""
    names = names_of([corpus for corpus, _, _ in results])
    rows = [row for c, splits, result in results for row in gain_rows(names[c.title], c, splits, result, PUBLISHED)]
    collecting.add(Path(folder), joined([{"gains.csv": rows}]), {})


def write_table(folder: str | Path, name: str, frame: pd.DataFrame) -> None:
    """A DataFrame as CSV, with its index as columns."""
    path = Path(folder, name)
    collecting.add(path.parent, {path.name: frame.reset_index()}, {})


def _with_own_spans(document: Document, partitions: Sequence[Partition], at_heads: bool) -> Document:
    """Each mention at a span that CoNLL-2012 can hold: no other has it, and none crosses it in any of its entities.

    That is its head if `at_heads`, or else the first that fits of its pieces, of its words and of all words.
    """
    mentions, labels = list(document.mentions), [partition.labels() for partition in partitions]
    taken: set[Span] = set()
    with_edge_at: dict[int, list[int]] = defaultdict(list)

    def fits(id: int, start: int, end: int) -> bool:
        touched = (other for edge in range(start + 1, end) for other in with_edge_at[edge])
        crossed = [other for other in touched if mentions[other].start < start or mentions[other].end > end]
        corefers = any(entity[other] == entity[id] for entity in labels for other in crossed)
        return start < end and (start, end) not in taken and not corefers

    def turn(id: int) -> tuple[bool, int]:
        """Plain mentions choose before the others, and short ones before long ones."""
        m = mentions[id]
        return len(m.pieces) > 1 or bool(m.empty_nodes), m.end - m.start

    for id in sorted(range(len(mentions)), key=turn):
        m = mentions[id]
        words = ((word, word + 1) for piece in (*m.pieces, (0, len(document.tokens))) for word in range(*piece))
        choices = chain([m.head] if at_heads and m.head else [], m.pieces, words)
        span = next((span for span in choices if fits(id, *span)), (m.start, m.end))
        mentions[id] = Mention((span,))
        taken.add(span)
        for edge in span:
            with_edge_at[edge].append(id)
    return replace(document, mentions=tuple(mentions))


def _for_conll(document: Document, partitions: Sequence[Partition], at_heads: bool) -> list[Annotated]:
    """The document with each partition. Its mentions are moved alike in all, so every score stays the same."""
    document = spelled_out(Annotated(document, partitions[0])).document
    document = _with_own_spans(document, partitions, at_heads)
    order = sorted(range(len(document.mentions)), key=lambda id: document.mentions[id].position())
    document = replace(document, mentions=tuple(document.mentions[id] for id in order))
    labels = (partition.labels() for partition in partitions)
    return [Annotated(document, Partition.from_labels(entity[id] for id in order)) for entity in labels]


def write_responses(folder: Path, corpus: Corpus, split: str, responses: Mapping[str, Sequence[Partition]]) -> None:
    """key.conll, and a file for each system. ACE's mentions stand at their heads, as two can share an extent."""
    written = [
        _for_conll(annotated.document, [annotated.entities, *partitions], at_heads=corpus.kind == "ace")
        for annotated, *partitions in zip(getattr(corpus, split), *responses.values(), strict=True)
    ]
    formats.write(folder / "key.conll", [versions[0] for versions in written], response=True)
    with held_warnings():  # they have the key's words, so they would only repeat what was said of those
        for index, name in enumerate(responses, 1):
            formats.write(folder / f"{name}.conll", [versions[index] for versions in written], response=True)
