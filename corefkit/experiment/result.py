"""What `evaluate` and `compare` give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import nan
from typing import Any

import pandas as pd

from corefkit import display
from corefkit.display.latex import latex_table
from corefkit.display.page import Page
from corefkit.display.view import View
from corefkit.document import Partition
from corefkit.experiment import analysis
from corefkit.experiment.answers import Answer, Key
from corefkit.experiment.columns import CAPTIONS, By, Columns, Metric, Weights, columns_of, metric_of
from corefkit.experiment.decisions import CHANGES, DECISIONS, ERRORS, AnswerRows, picture
from corefkit.experiment.gains import Change, Gain
from corefkit.protocol import Resolver
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError

_SORTS: dict[str, Callable[[Answer], Any]] = {
    "split": lambda answer: answer.split,
    "seed": lambda answer: answer.seed,
    "source": lambda answer: answer.key.annotated.source,
    "document": lambda answer: answer.key.annotated.document.name,
}


@dataclass(eq=False, repr=False)
class Result:
    """The responses of several systems to the same documents. Scores are in percent, and differences in points.

    Scores are pooled over the splits and averaged over the seeds. ``models[system][split, seed]`` is a fitted resolver.
    """

    _answers: dict[Any, list[Answer]]
    models: dict[Any, dict[tuple[Any, int], Resolver]] = field(default_factory=dict)
    _corpus: str = ""  # its title

    @property
    def responses(self) -> dict[Any, dict[tuple[Any, int], list[Partition]]]:
        """``responses[system][split, seed]`` has a partition for each held-out document, in the corpus's order."""
        found: dict[Any, dict[tuple[Any, int], list[Partition]]] = {system: {} for system in self._answers}
        for system, answers in self._answers.items():
            for answer in answers:
                found[system].setdefault((answer.split, answer.seed), []).append(Partition(answer.entities))
        return found

    def table(self, metric: str = "ceafm", weights: Weights = None, *, by: By | None = None) -> pd.DataFrame:
        """A row for each system, and a column for each mention type and for ALL. A type without mentions is NaN.

        metric: "ceafm" is the paper's F. The others fill the column ALL alone: "muc", "bcub", "ceafe", "blanc", "lea",
            "conll", "mentions" (how well they were found), "ace_value_mention" and "ace_value_level".
        weights: those of the mention types in ACE-Value, where they differ from the default.
        by: a function of a mention, or the name of one of its attributes. The columns are then its values, and the
            mentions for which it gives None are left out. It sees what a feature sees, and `document` and `source`.
        """
        return self._table(columns_of(self._keys(), metric, weights, by))

    def mentions(self, *, by: By | None = None) -> "pd.Series[int]":
        """How many mentions of each type, or with each value of `by`, the key has in the held-out documents."""
        return columns_of(self._keys(), "ceafm", None, by).mentions()

    def gains(
        self,
        system: Any,
        over: Any,
        metric: str = "ceafm",
        weights: Weights = None,
        *,
        by: By | None = None,
        comparisons: int = 1,
    ) -> pd.DataFrame:
        """By how many points `system` is ahead of `over`: a row for each mention type, and one for ALL.

        The columns are `gain`; `low` and `high`, the ends of its 95% interval; and the two-sided `p`, which is under
        0.05 exactly where the interval leaves out 0. They cover the choice of documents and, with two seeds or more,
        the randomness of training. `metric` and `weights` are as in `table`.

        by: as in `table`. There is then a row for each of its values, with a further column, `mentions`.
        comparisons: how many gains you look at in all. The intervals widen so that all of them hold at once in 95% of
            cases, and p is multiplied by this number (Bonferroni's correction).
        """
        columns = columns_of(self._keys(), metric, weights, by)
        gains = self._gains(system, over, columns, comparisons)
        return gains.rename_axis("type") if by is None else gains.assign(mentions=columns.mentions().to_numpy())

    def change(
        self,
        system: Any,
        over: Any,
        mention_type: Any = "ALL",
        metric: str = "ceafm",
        weights: Weights = None,
        *,
        by: By | None = None,
    ) -> Change:
        """One row of `gains`, still as counts: ``.gain()`` tests it, and ``.exceeds(other)`` compares two.

        With `by`, `mention_type` is one of its values.
        """
        if by is not None:
            metrics = columns_of(self._keys(), metric, weights, by).metrics
            if not (found := metrics.get(mention_type)):
                raise CorefkitError(f"`by` gives no mention the value {mention_type!r}; choose from: {list(metrics)}")
        elif not (found := metric_of(metric, mention_type, weights)):
            raise CorefkitError(f"only the metric ceafm can be given by mention type, and not {metric}")
        return self._change(system, over, found)

    def changes(self, system: Any, over: Any) -> pd.DataFrame:
        """A row for each mention, under each seed, that the paper's F counts as right for only one of two systems.

        Its `change` is "mended" if that is `system`, and "broken" if it is `over`. Where both have the key's mentions,
        the mended less the broken, as a share of all mentions under all seeds, are the gain. `show` draws a row.
        """
        pairs = zip(self._of(over), self._of(system), strict=True)
        rows = [row | {"system": system, "over": over} for old, new in pairs for row in AnswerRows(new).changes(old)]
        return pd.DataFrame(rows, columns=CHANGES)

    def to_latex(
        self,
        over: Any = None,
        metric: str = "ceafm",
        weights: Weights = None,
        *,
        by: By | None = None,
        intervals: bool = False,
    ) -> str:
        """`table` with the numbers of mentions, as a LaTeX table for the package booktabs.

        over: a system. A score that is significantly above its score gets a star, and one below it a dagger.
        intervals: whether each other system's gain over that one stands under its scores, with its 95% interval.
        """
        if intervals and over is None:
            raise CorefkitError('intervals are those of gains, so name the system to compare with, as in over="base"')
        columns = columns_of(self._keys(), metric, weights, by)
        if metric != "ceafm":
            columns = Columns({"ALL": columns.sizes["ALL"]}, {"ALL": columns.metrics["ALL"]})
        others = [] if over is None else [system for system in self._answers if system != over]
        gains = {system: self._gains(system, over, columns) for system in others}
        seeds = len({answer.seed for answer in next(iter(self._answers.values()))})
        caption = f"{CAPTIONS[metric]} in percent"
        caption += f" on {self._corpus}" if self._corpus else ""
        caption += f", averaged over {seeds} seeds." if seeds > 1 else "."
        return latex_table(self._table(columns), columns.mentions(), caption, gains, over, intervals)

    def against_itself(self, system: Any, mention_type: str = "ALL") -> pd.DataFrame:
        """What `system` "gains" over itself: a row for each way to set half of its seeds against as many others.

        The true gain is 0, so about 1 in 20 of the intervals should leave it out. One seed gives no rows.
        """
        seeds = list(dict.fromkeys(answer.seed for answer in self._of(system)))
        counts = self.change(system, system, mention_type)
        halves = list(combinations(range(len(seeds)), len(seeds) // 2))
        rows = {
            " over ".join(", ".join(str(seeds[place]) for place in half) for half in (upper, lower)): counts._replace(
                before=counts.before[:, lower], after=counts.after[:, upper]
            ).gain()
            for lower, upper in combinations(halves, 2)
            if not {*lower} & {*upper}
        }
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="seeds"), Gain._fields, float)

    def plot_gains(
        self,
        system: Any,
        over: Any,
        metric: str = "ceafm",
        ax: Any = None,
        *,
        by: By | None = None,
        comparisons: int = 1,
        width: float | None = None,
    ) -> Any:
        """Draw `gains` with their intervals on the matplotlib axes `ax`, or on new ones, and return the axes.

        width: that of a new figure, in inches. A column of an ACL paper has 3.03.
        """
        gains = self.gains(system, over, metric, by=by, comparisons=comparisons).dropna()
        height = max(3.0 if width is None else 2.0, 0.9 + 0.2 * len(gains))
        ax = ax or display.panels([f"{system} over {over}"], height, width)[1][0]
        display.plot_gains(ax, gains)
        return ax

    def decisions(self, system: Any) -> pd.DataFrame:
        """A row for each mention, which says whether `system` linked it rightly. `show` draws a row.

        `chosen` is the nearest earlier mention of its entity in the response, and `antecedent` the same in the key,
        `distance` sentences back. The `outcome` is "right" if `chosen` corefers with it, or if it starts an entity on
        both sides. Otherwise it is a "missed link" (it starts one, but has an antecedent), a "spurious link" (the
        reverse) or a "wrong link". A mention that only one side has is "missing" from the response, or "extra" in it.
        `mention`, `chosen_mention` and `antecedent_mention` are numbers in the key's document, and `start` and `end`
        count its words.
        """
        rows = [row | {"system": system} for answer in self._of(system) for row in AnswerRows(answer).decisions()]
        numbers = dict.fromkeys(["mention", "chosen_mention", "antecedent_mention"], "Int64")
        return pd.DataFrame(rows, columns=DECISIONS).astype({"distance": float, **numbers})

    def show(self, row: Any) -> View:
        """The picture of one row of `decisions` or `changes`, as ``.iloc[0]`` or ``.itertuples()`` gives it.

        It has the text, each system's candidates with their weights, and the trees. A result of `compare`, or one with
        predicted mentions or without singletons, gives the text and the verdict alone. ``.save("a.html")`` writes it.
        """
        needed = ("split", "seed", "document", "mention", "text", "sentence", "system")
        if isinstance(row, pd.DataFrame) or not all(hasattr(row, column) for column in needed):
            raise CorefkitError('show takes one whole row of `decisions` or `changes`, as in decisions("base").iloc[0]')
        labels = [row.over, row.system] if hasattr(row, "over") else [row.system]
        return picture(row, {label: self._of(label) for label in labels}, self.models)

    def errors(self, system: Any) -> pd.DataFrame:
        """A row for each mention that F charges for, which is one outside the best alignment of entities.

        Its own decision may have been right: `decisions` says where the system went wrong.
        Its `kind` is "conflated" if it is outside the main part of its response entity, whose nearest mention of
        something else is `joined_to`; otherwise it is "divided" from its key entity. Where the two sides have
        different mentions, it may also be "missing" from the response, or "extra" in it. `distance` counts the
        sentences to `joined_to`, or else to the nearest mention that it was divided from. `mention` is its number.
        """
        rows = [row for answer in self._of(system) for row in AnswerRows(answer).errors()]
        return pd.DataFrame(rows, columns=ERRORS).astype({"distance": float})

    def error_kinds(self, system: Any) -> pd.DataFrame:
        """A row for each kind of error, from a wrong span to a conflated entity: how many `errors` there are, in how
        many `mentions`, and by how many points `ceafm` and `conll` would rise if that kind alone were corrected.
        As in `errors`, each seed's errors count.
        """
        return analysis.error_kinds(self._of(system))

    def page(self, about: str = "") -> Page:
        """The page of ``corefkit analyse``, for the first seed. A notebook shows it, and ``.save(path)`` writes it.

        about: a line to put under its title.
        """
        first = Result({system: [a for a in own if a.seed == own[0].seed] for system, own in self._answers.items()})
        return analysis.page(first._answers, first.table(), first.mentions(), first.change, about)

    def by(self, what: str) -> dict[Any, "Result"]:
        """This result cut up by "split", "seed", "source" or "document"."""
        check_names([what], _SORTS, "way to cut a result")
        parts: dict[Any, Result] = {}
        for system, answers in self._answers.items():
            for answer in answers:
                part = parts.setdefault(_SORTS[what](answer), Result({}, {}, self._corpus))
                part._answers.setdefault(system, []).append(answer)
                if system in self.models:
                    run = answer.split, answer.seed
                    part.models.setdefault(system, {})[run] = self.models[system][run]
        return parts

    def _of(self, system: Any) -> Sequence[Answer]:
        if system not in self._answers:
            raise CorefkitError(f"this result has no system {system!r}, but {', '.join(map(repr, self._answers))}")
        return self._answers[system]

    def _keys(self) -> list[Key]:
        return list(dict.fromkeys(answer.key for answer in next(iter(self._answers.values()))))

    def _table(self, columns: Columns) -> pd.DataFrame:
        metrics = columns.metrics.values()
        rows = [[metric.percent(own) if metric else nan for metric in metrics] for own in self._answers.values()]
        systems = pd.Index(list(self._answers), name="system", tupleize_cols=False)
        return pd.DataFrame(rows, systems, columns.mentions().index)

    def _change(self, system: Any, over: Any, metric: Metric) -> Change:
        before, after = (metric.tally(self._of(name)) for name in (over, system))
        return Change(before, after, metric.statistic, tuple(key.annotated.document.wording for key in self._keys()))

    def _gains(self, system: Any, over: Any, columns: Columns, comparisons: int = 1) -> pd.DataFrame:
        rows = [
            self._change(system, over, metric).gain(comparisons) if metric else Gain(nan, nan, nan, nan)
            for metric in columns.metrics.values()
        ]
        return pd.DataFrame(rows, columns.mentions().index, Gain._fields, float)

    def __repr__(self) -> str:
        return repr(display.table_view(self.table()))

    def _repr_html_(self) -> str:
        return display.table_view(self.table(), "F in percent, by mention type")._repr_html_()
