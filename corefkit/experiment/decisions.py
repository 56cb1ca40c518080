"""A response mention by mention: the rows of `Result.decisions`, `errors` and `changes`, and the picture of one."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import pandas as pd

from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.display.decisions import show_decision, show_judged
from corefkit.display.markup import sentences_of, spelled, text_of
from corefkit.display.outcomes import judge
from corefkit.display.view import View, stack
from corefkit.document import ZERO, Partition
from corefkit.experiment.answers import Answer
from corefkit.metrics.parts import DIVIDED, Parts, nearest
from corefkit.protocol import Resolver
from corefkit.scoring.kinds import BROKEN, MENDED
from corefkit.support.errors import CorefkitError

DECISIONS = ["split", "seed", "document", "source", "mention", "text", "type", "chosen", "antecedent", "outcome"]
DECISIONS += ["sentence", "distance", "chosen_mention", "antecedent_mention", "start", "end", "system"]
ERRORS = ["split", "seed", "document", "text", "type", "kind", "joined_to", "mention", "source", "distance"]
CHANGES = ["split", "seed", "document", "text", "type", "sentence", "change", "mention", "system", "over"]


class AnswerRows:
    """Those of one answer. Its `document` is the key's, with the mentions that only the response has after its own."""

    def __init__(self, answer: Answer) -> None:
        document = answer.key.annotated.document
        self.answer, self.size = answer, len(document.mentions)
        extra = [answer.given[m] for m in sorted(answer.given) if m >= self.size]
        self.document = replace(document, mentions=(*document.mentions, *extra)) if extra else document
        self._spelled = cache(partial(spelled, document))

    def _text(self, m: int | None) -> str | None:
        return None if m is None else " ".join(self.document.words(self.document.mentions[m])) or ZERO

    def _in_key(self, m: int | None) -> int | None:
        return m if m is not None and m < self.size else None

    def _sentence(self, m: int) -> str:
        sentences, starts = sentences_of(self.document, m), self.document.sentence_starts
        return self._spelled((starts[sentences.start], starts[sentences.stop]))

    def _distance(self, m: int, other: int) -> int:
        return abs(sentences_of(self.document, m).start - sentences_of(self.document, other).start)

    def _about(self, m: int) -> dict[str, Any]:
        """The columns that say which mention it is."""
        return {
            "split": self.answer.split,
            "seed": self.answer.seed,
            "document": self.document.name,
            "source": self.answer.key.annotated.source,
            "mention": self._in_key(m),
            "text": self._text(m),
            "type": self.answer.key.types[m] or None if m < self.size else None,
            "start": self.document.mentions[m].start,
            "end": self.document.mentions[m].end,
        }

    def decisions(self) -> Iterator[dict[str, Any]]:
        judged = judge(self.document.mentions, self.answer.key.entities, self.answer.entities)
        for m, (chosen, antecedent, outcome) in judged.items():
            yield self._about(m) | {
                "chosen": self._text(chosen),
                "antecedent": self._text(antecedent),
                "outcome": outcome,
                "sentence": self._sentence(m),
                "distance": None if antecedent is None else self._distance(m, antecedent),
                "chosen_mention": self._in_key(chosen),
                "antecedent_mention": antecedent,
            }

    def errors(self) -> Iterator[dict[str, Any]]:
        """The mentions outside the best alignment. Each costs the same share of F."""
        sides = self.answer.key.entities, self.answer.entities
        true, given = ({m: entity for entity in map(frozenset, side) for m in entity} for side in sides)
        parts = Parts(*sides)
        for m in sorted(true.keys() | given.keys()):
            if kind := "extra" if m not in true else "missing" if m not in given else parts.kind(m):
                wrong = None if kind == DIVIDED else nearest(m, given.get(m, frozenset()) - true.get(m, {m}))
                lost = nearest(m, true.get(m, frozenset()) - given.get(m, {m}))
                other = self._in_key(lost if wrong is None else wrong)
                distance = self._distance(m, other) if other is not None and m < self.size else None
                yield self._about(m) | {"kind": kind, "joined_to": self._text(wrong), "distance": distance}

    def changes(self, before: Answer) -> Iterator[dict[str, Any]]:
        """The mentions that the paper's F counts as right in one response and as wrong in the other."""
        right = self.answer.right
        for m in sorted(right ^ before.right):
            text, change = text_of(self.document, m, limit=sys.maxsize), MENDED if m in right else BROKEN
            yield self._about(m) | {"text": text, "sentence": self._sentence(m), "change": change}

    def find(self, row: Any) -> int | None:
        """The mention that a row is about, if it is one of these. Two documents may have one name."""
        if pd.isna(row.mention):  # only the response has it
            extras = {m: self._about(m) for m in range(self.size, len(self.document.mentions))}
            meant = [m for m, own in extras.items() if all(own[c] == getattr(row, c) for c in ("start", "end", "text"))]
        else:
            meant = [int(row.mention)] if 0 <= row.mention < self.size else []
        return next((m for m in meant if self._sentence(m) == row.sentence), None)


def _find(row: Any, answers: Sequence[Answer]) -> tuple[AnswerRows, int]:
    named = (a for a in answers if a.key.annotated.document.name == row.document)
    for rows in (AnswerRows(a) for a in named if (a.split, a.seed) == (row.split, row.seed)):
        if (m := rows.find(row)) is not None:
            return rows, m
    raise CorefkitError(f"this result has no mention {row.text!r} in {row.document}; take the row from the same result")


def _explains(model: Resolver | None, rows: AnswerRows) -> bool:
    """A model explains what it decides on the key's own mentions, so these must be the very ones that were scored."""
    sides = rows.answer.key.entities, rows.answer.entities
    is_whole = all(sum(map(len, side)) == rows.size for side in sides)
    return is_whole and model is not None and not isinstance(model, PlainTextResolver)


def picture(
    row: Any, answers: Mapping[Any, Sequence[Answer]], models: Mapping[Any, Mapping[tuple[Any, int], Resolver]]
) -> View:
    """The mention of a row under each system that has `answers`."""
    found = {label: _find(row, own) for label, own in answers.items()}
    fitted = {str(label): models[label][row.split, row.seed] for label in answers if label in models}
    if all(_explains(fitted.get(str(label)), rows) for label, (rows, _) in found.items()):
        rows, m = found[row.system]
        return show_decision(rows.document, m, fitted, rows.answer.key.annotated.entities)
    views = (
        show_judged(str(label), rows.document, m, Partition(rows.answer.key.entities), Partition(rows.answer.entities))
        for label, (rows, m) in found.items()
    )
    return stack(*views)
