"""``corefkit score KEY RESPONSE [SECOND]``"""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from corefkit.document import Annotated
from corefkit.formats import read
from corefkit.formats.original import original_of
from corefkit.metrics import AceValue, Score, Scores, ace_value, score
from corefkit.metrics.counts import METRICS
from corefkit.metrics.value import checked_weights
from corefkit.scoring.documents import check_key
from corefkit.scoring.pairing import Sides, pair
from corefkit.support.errors import CorefkitError, warn

VALUES = {"ace_value_mention": "ACE-Value, mention", "ace_value_level": "ACE-Value, level"}
TITLES = {**METRICS, "conll": "CoNLL average", **VALUES}


class Marks(NamedTuple):
    """What a response earns in one document, or in all."""

    scores: Scores
    value: AceValue | None  # None unless the mentions agree and have types

    def figures(self) -> dict[str, float]:
        """One for each of the `TITLES`, as far as there is one."""
        figures = {name: getattr(self.scores, name).f1 for name in METRICS} | {"conll": self.scores.conll}
        if self.value:
            figures |= {"ace_value_mention": self.value.mention, "ace_value_level": self.value.level}
        return figures


class Marked(NamedTuple):
    """One response."""

    total: Marks
    documents: dict[str, Marks]


def run(options: Namespace) -> None:
    weights = checked_weights(dict(options.weight))
    paths = [path for path in (options.response, options.second) if path]
    key, responses = read_sides(options, paths)
    results = [
        _marked(pair(key, response, path, options.match, options.drop_singletons, options.align), weights)
        for response, path in zip(responses, paths, strict=True)
    ]
    if options.weight and not all(result.total.value for result in results):
        warn("--weight has no effect: ACE-Value needs the same mentions on both sides, each with a mention type")
    if options.json:
        reports = [_report(result, options.per_document) for result in results]
        if options.second:
            differences = {name: found._asdict() for name, found in _differences(*results).items()}
            reports = [{"first": reports[0], "second": reports[1], "difference": differences}]
        print(json.dumps(reports[0], indent=2))
        return
    blocks = []
    for path, result in zip(paths, results, strict=True):
        blocks += [str(path)] if options.second else []
        blocks += [_by_document(result)] if options.per_document else []
        blocks.append(_summary(result.total))
    if options.second:
        blocks.append(_comparison(*results))
    print("\n\n".join(blocks))


def read_sides(
    options: Namespace, paths: Sequence[Path], trees: bool = False
) -> tuple[list[Annotated], list[list[Annotated]]]:
    """The key and the responses. The key's `trees` are read if they can be; no score depends on them."""
    key = _read_key(options.key, trees)
    check_key(key, options.key, options.drop_singletons)
    responses = [read(path, trees=False) for path in paths]
    if not options.match and all(side and original_of(side[0]).is_conllu for side in (key, *responses)):
        hint = "the CRAC shared tasks rank CorefUD files by the CoNLL average with --match head --drop-singletons"
        print(f"hint: {hint}", file=sys.stderr)
    return key, responses


def _read_key(name: str, trees: bool) -> list[Annotated]:
    """An existing path wins over a corpus's name."""
    if not os.path.exists(name):
        from corefkit.corpora import BUILT_IN, load_corpus

        if name in BUILT_IN:
            return list(load_corpus(name).devtest)
    if trees:
        with suppress(CorefkitError):
            return read(name)
    return read(name, trees=False)


def _marked(pairs: list[Sides], weights: Mapping[str, float]) -> Marked:
    scores = {p.name: score(p.key, p.response) for p in pairs}
    total = Scores.total(scores.values())
    typed = all(mention in p.mention_types for p in pairs for entity in p.key for mention in entity)
    valued = pairs if typed and total.mentions.recall == total.mentions.precision == 1 else []
    values = {p.name: ace_value(p.key, p.response, p.mention_types, p.entity_classes, weights) for p in valued}
    documents = {name: Marks(scores[name], values.get(name)) for name in scores}
    return Marked(Marks(total, AceValue.total(values.values()) if values else None), documents)


def _differences(first: Marked, second: Marked) -> dict[str, Any]:
    """The test of the difference in each figure that both have."""
    from corefkit.metrics.significance import compare

    def tested(name: str) -> Any:
        sides = first.documents.values(), second.documents.values()
        if name in VALUES:
            a, b = ([list(value) for _, value in side if value] for side in sides)
            return compare(a, b, lambda counts: getattr(AceValue(*counts), name.removeprefix("ace_value_")))
        a, b = ([scores.counts() for scores, _ in side] for side in sides)
        return compare(a, b, lambda counts: Marks(Scores.from_counts(counts), None).figures()[name])

    return {name: tested(name) for name in first.total.figures() if name in second.total.figures()}


def _report(result: Marked, per_document: bool) -> dict[str, Any]:
    report = _fractions(result.total)
    if per_document:
        report["documents"] = {name: _fractions(marks) for name, marks in result.documents.items()}
    return report


def _fractions(marks: Marks) -> dict[str, Any]:
    scores, value = marks
    parts = ("recall", "precision", "f1")
    fractions = {name: {part: getattr(getattr(scores, name), part) for part in parts} for name in METRICS}
    fractions["conll"] = {"f1": scores.conll}
    return fractions | ({"ace_value": {"mention": value.mention, "level": value.level}} if value else {})


def _summary(marks: Marks) -> str:
    scores = marks.scores
    named = [("Mentions", scores.mentions), *((title, getattr(scores, name)) for name, title in METRICS.items())]
    named[-1:-1] = [("  coreference", scores.blanc.coreference), ("  non-coreference", scores.blanc.non_coreference)]
    rows = [["", "Recall", "Precision", "F1", "Recall is", "Precision is"]]
    for title, found in named:
        counts = [f"{_count(found[i])} / {_count(found[i + 1])}" for i in (0, 2)] if isinstance(found, Score) else []
        rows.append([title, *map(_percent, (found.recall, found.precision, found.f1)), *counts])
    rows += [[TITLES[name], "", "", _percent(f)] for name, f in marks.figures().items() if name not in METRICS]
    return _table(rows)


def _by_document(result: Marked) -> str:
    header = ["F1", *METRICS.values(), "CoNLL", *(["Value, mention", "Value, level"] if result.total.value else [])]
    rows = [[name, *map(_percent, marks.figures().values())] for name, marks in result.documents.items()]
    return _table([header, *rows])


def _comparison(first: Marked, second: Marked) -> str:
    from corefkit.metrics.significance import FEWEST_DOCUMENTS

    rows = [["F1", "First", "Second", "Difference", "95% interval", "p"]]
    for name, (difference, low, high, p) in _differences(first, second).items():
        figures = [_percent(result.total.figures()[name]) for result in (first, second)]
        interval = f"{100 * low:+.2f} to {100 * high:+.2f}"
        rows.append([TITLES[name], *figures, f"{100 * difference:+.2f}", interval, f"{p:.4f}"])
    if len(first.documents) < FEWEST_DOCUMENTS:
        warn(f"an interval needs {FEWEST_DOCUMENTS} documents or more, so it is given as the whole range")
    return _table(rows)


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def _count(count: float) -> str:
    return f"{count:.2f}".removesuffix(".00")


def _table(rows: list[list[str]]) -> str:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
