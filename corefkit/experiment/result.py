"""What `evaluate` and `compare` give."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import nan
from typing import Any

import pandas as pd

from corefkit import display
from corefkit.display.page import Page
from corefkit.document import Partition
from corefkit.experiment import analysis
from corefkit.experiment.answers import COLUMNS, Answer, Change, Gain, metric_of, tally
from corefkit.experiment.errors import Misplaced, misplaced
from corefkit.protocol import Resolver
from corefkit.support.checks import check_names
from corefkit.support.errors import CorefkitError

Weights = Mapping[str, float] | None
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

    @property
    def responses(self) -> dict[Any, dict[tuple[Any, int], list[Partition]]]:
        """``responses[system][split, seed]`` has a partition for each held-out document, in the corpus's order."""
        found: dict[Any, dict[tuple[Any, int], list[Partition]]] = {system: {} for system in self._answers}
        for system, answers in self._answers.items():
            for answer in answers:
                found[system].setdefault((answer.split, answer.seed), []).append(Partition(answer.entities))
        return found

    def table(self, metric: str = "ceafm", weights: Weights = None) -> pd.DataFrame:
        """A row for each system, and a column for each mention type and for ALL. A type without mentions is NaN.

        metric: "ceafm" is the paper's F. The others fill the column ALL alone: "muc", "bcub", "ceafe", "blanc", "lea",
            "conll", "mentions" (how well they were found), "ace_value_mention" and "ace_value_level".
        weights: those of the mention types in ACE-Value, where they differ from the default.
        """

        def figure(system: Any, mention_type: str) -> float:
            if not (found := metric_of(metric, mention_type, weights)) or not self._has(mention_type):
                return nan
            return 100 * float(found.statistic(tally(self._of(system), found).sum(axis=0).T).mean())

        rows = [[figure(system, mention_type) for mention_type in COLUMNS] for system in self._answers]
        return pd.DataFrame(rows, pd.Index(list(self._answers), name="system", tupleize_cols=False), list(COLUMNS))

    def mentions(self) -> "pd.Series[int]":
        """How many mentions of each type the key has in the held-out documents."""
        keys = {answer.key for answer in next(iter(self._answers.values()))}
        return pd.Series([sum(key.counts[type] for key in keys) for type in COLUMNS], list(COLUMNS), name="mentions")

    def gains(self, system: Any, over: Any, metric: str = "ceafm", weights: Weights = None) -> pd.DataFrame:
        """By how many points `system` is ahead of `over`: a row for each mention type, and one for ALL.

        The columns are `gain`; `low` and `high`, the ends of its 95% interval; and the two-sided `p`, which is under
        0.05 exactly where the interval leaves out 0. They cover the choice of documents and, with two seeds or more,
        the randomness of training. `metric` and `weights` are as in `table`.
        """
        rows = [
            self.change(system, over, type, metric, weights).gain()
            if metric_of(metric, type, weights) and self._has(type)
            else Gain(nan, nan, nan, nan)
            for type in COLUMNS
        ]
        return pd.DataFrame(rows, pd.Index(COLUMNS, name="type"))

    def change(
        self, system: Any, over: Any, mention_type: str = "ALL", metric: str = "ceafm", weights: Weights = None
    ) -> Change:
        """One row of `gains`, still as counts: ``.gain()`` tests it, and ``.exceeds(other)`` compares two."""
        if not (found := metric_of(metric, mention_type, weights)):
            raise CorefkitError(f"only the metric ceafm can be given by mention type, and not {metric}")
        before, after = (tally(self._of(name), found) for name in (over, system))
        names = tuple(dict.fromkeys(a.key.annotated.document.name for a in self._of(over)))
        return Change(before, after, found.statistic, names)

    def against_itself(self, system: Any, mention_type: str = "ALL") -> pd.DataFrame:
        """What `system` "gains" over itself: a row for each way to set half of its seeds against as many others.

        The true gain is 0, so about 1 in 20 of the intervals should leave it out. One seed gives no rows.
        """
        seeds, counts = list(self.by("seed")), self.change(system, system, mention_type)
        halves = list(combinations(range(len(seeds)), len(seeds) // 2))
        rows = {
            " over ".join(", ".join(str(seeds[place]) for place in half) for half in (upper, lower)): counts._replace(
                before=counts.before[:, lower], after=counts.after[:, upper]
            ).gain()
            for lower, upper in combinations(halves, 2)
            if not {*lower} & {*upper}
        }
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="seeds"), Gain._fields, float)

    def plot_gains(self, system: Any, over: Any, metric: str = "ceafm", ax: Any = None) -> Any:
        """Draw `gains` with their intervals on the matplotlib axes `ax`, or on new ones, and return the axes."""
        gains = self.gains(system, over, metric).dropna()
        ax = ax or display.panels([f"{system} over {over}"])[1][0]
        display.plot_gains(ax, gains)
        return ax

    def errors(self, system: Any) -> pd.DataFrame:
        """A row for each mention that `system` misplaces, which is one outside the best alignment of entities.

        Its `kind` is "conflated" if it is outside the main part of its response entity, whose nearest mention of
        something else is `joined_to`; otherwise it is "divided" from its key entity. Where the two sides have
        different mentions, it may also be "missing" from the response, or "extra" in it. `distance` counts the
        sentences to `joined_to`, or else to the nearest mention that it was divided from. `mention` is its number.
        """
        rows = [row for answer in self._of(system) for row in misplaced(answer)]
        return pd.DataFrame(rows, columns=Misplaced._fields).astype({"distance": float})

    def error_kinds(self, system: Any) -> pd.DataFrame:
        """A row for each kind of error, from a wrong span to a conflated entity: how many `errors` there are, in how
        many `mentions`, and by how many points `ceafm` and `conll` would rise if that kind alone were mended.
        As in `errors`, each seed's errors count.
        """
        return analysis.error_kinds(self._of(system))

    def page(self, about: str = "") -> Page:
        """The page of ``corefkit analyse``, for the first seed. A notebook shows it, and ``.save(path)`` writes it.

        about: a line to put under its title.
        """
        first = next(iter(self.by("seed").values()))
        return analysis.page(first._answers, first.table(), first.mentions(), first.change, about)

    def by(self, what: str) -> dict[Any, "Result"]:
        """This result cut up by "split", "seed", "source" or "document"."""
        check_names([what], _SORTS, "way to cut a result")
        parts: dict[Any, Result] = {}
        for system, answers in self._answers.items():
            for answer in answers:
                part, run = parts.setdefault(_SORTS[what](answer), Result({})), (answer.split, answer.seed)
                part._answers.setdefault(system, []).append(answer)
                if system in self.models:
                    part.models.setdefault(system, {})[run] = self.models[system][run]
        return parts

    def _of(self, system: Any) -> Sequence[Answer]:
        if system not in self._answers:
            raise CorefkitError(f"this result has no system {system!r}, but {', '.join(map(repr, self._answers))}")
        return self._answers[system]

    def _has(self, mention_type: str) -> bool:
        return mention_type == "ALL" or any(a.key.counts[mention_type] for a in next(iter(self._answers.values())))

    def __repr__(self) -> str:
        return repr(display.table_view(self.table()))

    def _repr_html_(self) -> str:
        return display.table_view(self.table(), "F in percent, by mention type")._repr_html_()
