"""``corefkit score KEY RESPONSE [SECOND]``"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from corefkit.cli.sides import add_key, hint_at_ranking, read_key
from corefkit.metrics import AceValue, Score, Scores, ace_value, score
from corefkit.metrics.value import WEIGHTS, checked_weights
from corefkit.scoring.pairing import Sides, pair, read_side, warn_of_singletons
from corefkit.support.errors import warn

TITLES = {"muc": "MUC", "bcub": "B-cubed", "ceafm": "CEAF-m", "ceafe": "CEAF-e", "blanc": "BLANC", "lea": "LEA"}
WEIGHTINGS = ("mention", "level")


class Marked(NamedTuple):
    """One response, document by document."""

    names: list[str]
    scores: list[Scores]
    values: list[AceValue]  # empty unless the mentions agree and have types

    def total(self) -> tuple[Scores, AceValue | None]:
        return Scores.total(self.scores), AceValue.total(self.values) if self.values else None


def configure(parser: ArgumentParser) -> None:
    add_key(parser)
    parser.add_argument("response", metavar="RESPONSE", type=Path, help="likewise, in any of the formats")
    parser.add_argument("second", metavar="SECOND", type=Path, nargs="?", help="a response to compare with the first")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions of 1 as JSON")
    parser.add_argument("--per-document", action="store_true", help="also give each document's scores")
    defaults = " ".join(f"{name}={weight:g}" for name, weight in WEIGHTS.items())
    parser.add_argument(
        "--weight",
        metavar="TYPE=W",
        type=_weight,
        action="append",
        default=[],
        help=f"a mention type's weight in ACE-Value; may be repeated (default: {defaults})",
    )


def _weight(text: str) -> tuple[str, float]:
    name, _, weight = text.partition("=")
    try:
        return name.strip().upper(), float(weight)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a weight such as PRO=0.01") from None


def run(options: Namespace) -> None:
    weights = checked_weights(dict(options.weight))
    paths = [path for path in (options.response, options.second) if path]
    results = _results(options, paths, weights)
    if options.weight and not all(result.values for result in results):
        warn("--weight has no effect: ACE-Value needs the same mentions on both sides, each with a mention type")
    if options.json:
        reports = [_report(result, options.per_document) for result in results]
        if options.second:
            differences = {name: found._asdict() for name, (_, _, found) in _differences(*results).items()}
            reports = [{"first": reports[0], "second": reports[1], "difference": differences}]
        print(json.dumps(reports[0], indent=2))
        return
    blocks = []
    for path, result in zip(paths, results, strict=True):
        blocks += [str(path)] if options.second else []
        blocks += [_by_document(result)] if options.per_document else []
        blocks.append(_summary(*result.total()))
    if options.second:
        blocks.append(_comparison(*results))
    print("\n\n".join(blocks))


def _results(options: Namespace, paths: list[Path], weights: dict[str, float]) -> list[Marked]:
    keys, responses = read_key(options), [read_side(path) for path in paths]
    hint_at_ranking(options, keys, responses)
    paired = (
        pair(keys, response, path, options.match, options.drop_singletons, options.align)
        for response, path in zip(responses, paths, strict=True)
    )
    return [_result(pairs, path, weights) for pairs, path in zip(paired, paths, strict=True)]


def _result(pairs: list[Sides], path: Path, weights: dict[str, float]) -> Marked:
    warn_of_singletons((p.key for p in pairs), (p.response for p in pairs), path, "--drop-singletons")
    scores = [score(p.key, p.response) for p in pairs]
    found = Scores.total(scores).mentions
    typed = all(mention in p.mention_types for p in pairs for entity in p.key for mention in entity)
    valued = pairs if typed and found.recall == found.precision == 1 else []
    values = [ace_value(p.key, p.response, p.mention_types, p.entity_classes, weights) for p in valued]
    return Marked([p.name for p in pairs], scores, values)


def _differences(first: Marked, second: Marked) -> dict[str, tuple[float, float, Any]]:
    """For each metric: the first score, the second, and the test of their difference."""
    from corefkit.metrics.significance import compare

    found = {}
    a, b = ([scores.counts() for scores in result.scores] for result in (first, second))
    (scores_a, value_a), (scores_b, value_b) = first.total(), second.total()
    for name in (*TITLES, "conll"):
        figure = attrgetter(name if name == "conll" else f"{name}.f1")
        found[name] = (figure(scores_a), figure(scores_b), compare(a, b, _of(Scores.from_counts, figure)))
    for name in WEIGHTINGS if value_a and value_b else ():
        figure = attrgetter(name)
        difference = compare(first.values, second.values, _of(AceValue._make, figure))
        found[f"ace_value_{name}"] = (figure(value_a), figure(value_b), difference)
    return found


def _of(make: Callable[[Any], Any], figure: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda counts: figure(make(counts))


def _report(result: Marked, per_document: bool) -> dict[str, Any]:
    report = _fractions(*result.total())
    if per_document:
        values: list[AceValue | None] = [*result.values] or [None] * len(result.names)
        report["documents"] = dict(zip(result.names, map(_fractions, result.scores, values), strict=True))
    return report


def _fractions(scores: Scores, value: AceValue | None) -> dict[str, Any]:
    parts = ("recall", "precision", "f1")
    fractions = {name: {part: getattr(getattr(scores, name), part) for part in parts} for name in TITLES}
    fractions["conll"] = {"f1": scores.conll}
    return fractions | ({"ace_value": {"mention": value.mention, "level": value.level}} if value else {})


def _summary(scores: Scores, value: AceValue | None) -> str:
    named = [("Mentions", scores.mentions), *((title, getattr(scores, name)) for name, title in TITLES.items())]
    named[-1:-1] = [("  coreference", scores.blanc.coreference), ("  non-coreference", scores.blanc.non_coreference)]
    rows = [["", "Recall", "Precision", "F1", "Recall is", "Precision is"]]
    for title, found in named:
        counts = [f"{_count(found[i])} / {_count(found[i + 1])}" for i in (0, 2)] if isinstance(found, Score) else []
        rows.append([title, *map(_percent, (found.recall, found.precision, found.f1)), *counts])
    rows.append(["CoNLL average", "", "", _percent(scores.conll)])
    rows += [[f"ACE-Value, {name}", "", "", _percent(getattr(value, name))] for name in WEIGHTINGS if value]
    return _table(rows)


def _by_document(result: Marked) -> str:
    rows = [["F1", *TITLES.values(), "CoNLL", *(f"Value, {name}" for name in WEIGHTINGS if result.values)]]
    for index, (name, scores) in enumerate(zip(result.names, result.scores, strict=True)):
        values = [getattr(result.values[index], weighting) for weighting in WEIGHTINGS if result.values]
        rows.append([name, *map(_percent, [*(getattr(scores, metric).f1 for metric in TITLES), scores.conll, *values])])
    return _table(rows)


def _comparison(first: Marked, second: Marked) -> str:
    from corefkit.metrics.significance import FEWEST_DOCUMENTS

    titles = TITLES | {"conll": "CoNLL average"} | {f"ace_value_{name}": f"ACE-Value, {name}" for name in WEIGHTINGS}
    rows = [["F1", "First", "Second", "Difference", "95% interval", "p"]]
    for name, (a, b, (difference, low, high, p)) in _differences(first, second).items():
        interval = f"{100 * low:+.2f} to {100 * high:+.2f}"
        rows.append([titles[name], _percent(a), _percent(b), f"{100 * difference:+.2f}", interval, f"{p:.4f}"])
    if len(first.names) < FEWEST_DOCUMENTS:
        warn(f"an interval needs {FEWEST_DOCUMENTS} documents or more, so it is given as the whole range")
    return _table(rows)


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def _count(count: float) -> str:
    return f"{count:.2f}".removesuffix(".00")


def _table(rows: list[list[str]]) -> str:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
