"""The tables and the marked documents of `Result.page`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

import pandas as pd

from corefkit.display.page import Page, analysis_page, compared
from corefkit.display.tables import sentence, table_view, with_interval
from corefkit.display.view import View
from corefkit.document import Annotated
from corefkit.experiment.answers import Answer, total
from corefkit.experiment.gains import Change
from corefkit.metrics.counts import METRICS
from corefkit.scoring.kinds import CHANGES, KINDS
from corefkit.support.progress import progress

TITLES = {"mentions": "Mentions found", **METRICS, "conll": "CoNLL average"}


def error_kinds(answers: Sequence[Answer]) -> pd.DataFrame:
    now, rows = total(answers), {}
    for kind in progress(KINDS, "kinds of error", len(KINDS)):
        errors = {a: [error for error in a.diagnosis.errors if error.kind == kind] for a in answers}
        then = total(replace(a, entities=a.diagnosis.corrected([kind])) if errors[a] else a for a in answers)
        sizes = [len(error.mentions) for found in errors.values() for error in found]
        rows[kind] = len(sizes), sum(sizes), 100 * (then.ceafm.f1 - now.ceafm.f1), 100 * (then.conll - now.conll)
    columns = ["errors", "mentions", "ceafm", "conll"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("kind")


def genre(annotated: Annotated) -> str:
    """The file's; or what a name of OntoNotes ("bc/cctv/00/...") or of GUM ("GUM_news_...") begins with."""
    named = re.match(r"([a-z]{2})/|(?:GUM|GENTLE)_([a-z]+)_", annotated.document.name)
    return annotated.source or (named[1] or named[2] if named else "")


def changes(first: Sequence[Answer], second: Sequence[Answer]) -> pd.DataFrame:
    each, columns = [b.diagnosis.changes(a.diagnosis) for a, b in zip(first, second, strict=True)], {}
    for name in CHANGES:
        found = [kinds for document in each for kinds in document[name].values()]
        counts = Counter(kind for kinds in found for kind in kinds)
        columns[name] = {kind: counts[kind] for kind in KINDS} | {"any kind": len(found)}
    return pd.DataFrame(columns)


def _metrics(answers: Mapping[Any, Sequence[Answer]]) -> Iterator[View]:
    for label, found in answers.items():
        scores = total(found)
        rows = {title: getattr(scores, name) for name, title in TITLES.items() if name != "conll"}
        table = pd.DataFrame(
            [(s.recall, s.precision, s.f1) for s in rows.values()], list(rows), ["recall", "precision", "F"]
        )
        table.loc[TITLES["conll"], "F"] = scores.conll
        yield table_view(100 * table, f"{label}, in percent", 2)


def _differences(change: Callable[..., Change], first: Any, others: Sequence[Any]) -> Iterator[View]:
    for label in others:
        gains = {title: change(label, first, metric=name).gain() for name, title in TITLES.items()}
        columns = {"difference and 95% interval": [with_interval(gain, 2) for gain in gains.values()]}
        p = [None if gain.high - gain.low >= 200 else gain.p for gain in gains.values()]  # too few documents
        table = pd.DataFrame(columns, list(gains)).assign(p=p)
        yield table_view(table, f"F of {label} minus F of {first}, in points")


def _by_type(scores: pd.DataFrame, counts: "pd.Series[int]") -> Iterator[View]:
    if counts.drop("ALL").any():
        table = scores.T.rename(columns=str)
        table.insert(0, "mentions in the key", counts, allow_duplicates=True)
        yield table_view(table[counts > 0], "CEAF-m by mention type", 2)
        yield sentence(
            "NAM is a name, NOM a nominal, PRE a premodifier and PRO a pronoun. Types that the key does not mark are "
            "derived from its tags and trees. A mention that the key lacks counts against ALL alone."
        )
    else:
        yield sentence("The key has neither mention types nor tags to derive them from.")


def _by_genre(answers: Mapping[Any, Sequence[Answer]]) -> Iterator[View]:
    genres = [genre(answer.key.annotated) for answer in next(iter(answers.values()))]
    if len(set(genres)) < 2:
        yield sentence("The key does not tell several genres apart.")
        return
    names = sorted(set(genres))
    totals = {
        str(label): [total([a for a, own in zip(found, genres, strict=True) if own == name]) for name in names]
        for label, found in answers.items()
    }
    for title, figure in {"CEAF-m": attrgetter("ceafm.f1"), "CoNLL average": attrgetter("conll")}.items():
        columns = {label: [100 * figure(scores) for scores in found] for label, found in totals.items()}
        table = pd.DataFrame(columns, [name or "unknown" for name in names])
        table.insert(0, "documents", list(map(genres.count, names)), allow_duplicates=True)
        yield table_view(table, f"{title} by genre", 2)


def _document(answers: Sequence[Answer]) -> str:
    """One document under every response."""

    def summary(answer: Answer) -> str:
        f, errors = 100 * total([answer]).ceafm.f1, len(answer.diagnosis.errors)
        return "not in this response" if answer.lacking else f"CEAF-m {f:.1f}, errors: {errors:,}"

    return compared(answers[0].key.annotated.document, [a.diagnosis for a in answers], map(summary, answers))


def _lacking(answers: Mapping[Any, Sequence[Answer]]) -> Iterator[str]:
    for label, found in answers.items():
        if names := [answer.key.annotated.document.name for answer in found if answer.lacking]:
            some = ", ".join(names[:3]) + (", ..." if len(names) > 3 else "")
            yield (
                f"{label} lacks {len(names):,} of the key's {len(found):,} documents ({some}). "
                "All their mentions count as missed, in every score and table."
            )


def page(
    answers: Mapping[Any, Sequence[Answer]],
    scores: pd.DataFrame,
    counts: "pd.Series[int]",
    change: Callable[..., Change],
    about: str,
) -> Page:
    """`scores`, `counts` and `change` are the result's `table()`, `mentions()` and `change`."""
    first, *others = answers
    rises = {"ceafm": "CEAF-m would rise by", "conll": "CoNLL would rise by"}
    sections = {
        "Scores": [
            sentence(
                "CEAF-m is the share of mentions that are in the right entity. MUC, B-cubed and CEAF-e count links, "
                "mentions and entities, and the CoNLL average is the mean of their F."
            ),
            *_metrics(answers),
            *_differences(change, first, others),
        ],
        "Mention types and genres": [*_by_type(scores, counts), *_by_genre(answers)],
        "Errors by kind": [
            sentence(
                "The rise is what the score would gain, in points, if that kind alone were corrected. One mention "
                "can have a part in several errors, so the rises do not add up."
            ),
            table_view(pd.DataFrame({"meaning": KINDS}), "The kinds"),
            *(table_view(error_kinds(found).rename(columns=rises), str(label), 2) for label, found in answers.items()),
        ],
    }
    if others:
        sections["Mended and broken"] = [
            sentence(
                f"A mention is mended if it has a part in an error of {first} and in none of the other response, and "
                "broken if it is the other way round. It is counted under each kind that it has. An extra mention "
                "that is gone counts as mended here, but cannot be shown in the documents."
            ),
            *(table_view(changes(answers[first], answers[label]), f"{label} against {first}") for label in others),
        ]
    documents = progress(map(_document, zip(*answers.values(), strict=True)), "documents", len(answers[first]))
    return analysis_page(about, _lacking(answers), sections, list(map(str, answers)), documents)
