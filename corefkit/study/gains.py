"""What syntax gains, and whether that survives another start penalty, alignment, metric or split."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from corefkit.document import MENTION_TYPES
from corefkit.metrics import AceValue, ace_value, ceaf
from corefkit.metrics.counts import ratio
from corefkit.metrics.significance import FEWEST_DOCUMENTS, Difference, compare
from corefkit.resolver import MaxentResolver
from corefkit.study.results import Result, in_points
from corefkit.study.runs import Study, fit, mention_types

PAIR = ("base", "base+synt")
COMMON_LOG_ALPHAS = (-2.0, -1.6, -1.2, -0.8, -0.4, 0.0, 0.4)
MOST_LEFT_OUT = 8  # documents; each costs a fit of both systems
PAPER_WEIGHTS = {"PRO": 0.01}  # a pronoun "two orders of magnitude" below a name


def maxent(study: Study, system: str) -> MaxentResolver:
    resolver = study.resolver(system)
    assert isinstance(resolver, MaxentResolver)
    return resolver


def gain(study: Study, mention_type: str = "ALL", split: str = "devtest", over: str = "base") -> Difference:
    """What the syntactic features add to `base` or to `b-dist`."""
    return study.result(f"{over}+synt", split).gain_over(study.result(over, split), mention_type)


class Change(NamedTuple):
    """For each document, a numerator and a denominator, before and after."""

    before: Any
    after: Any

    @staticmethod
    def of(study: Study, mention_type: str = "ALL", split: str = "devtest", over: str = "base") -> "Change":
        return Change(*(study.result(system, split).counts(mention_type) for system in (over, f"{over}+synt")))

    def exceeds(self, other: "Change") -> Difference:
        """By how many points this gain is greater than the other, on the same resampled documents."""
        before, after = np.hstack([self.before, other.before]), np.hstack([self.after, other.after])
        return in_points(compare(before, after, lambda n: ratio(n[0], n[1]) - ratio(n[2], n[3])))

    def gain(self) -> Difference:
        return in_points(compare(self.before, self.after, lambda n: ratio(n[0], n[1])))


def across_alphas(study: Study, system: str) -> dict[float, Result]:
    """The devtest result at each common start penalty, with the full beam. Nothing is chosen from it."""

    def search() -> dict[float, Result]:
        resolver = maxent(study, system)
        trees = [resolver.bell_tree(a.document) for a in study.split("devtest")]
        return {
            log_alpha: study.score([tree.search(log_alpha, resolver.beam, resolver.prune) for tree in trees])
            for log_alpha in COMMON_LOG_ALPHAS
        }

    return study.cached(["across alphas", system], search)


def tie_ranges(study: Study, system: str) -> dict[str, tuple[float, float]]:
    """The lowest and the highest devtest F of each mention type over all best alignments."""

    def ranges() -> dict[str, tuple[float, float]]:
        documents = list(zip(study.keys(), study.responses(system), study.types(), strict=True))
        found = {}
        for type in MENTION_TYPES:
            if total := study.result(system).mentions(type):
                extremes = [
                    ceaf.tie_range(key, response, [t == type for t in types]) for key, response, types in documents
                ]
                low, high = (100 * np.sum(extremes, axis=0) / total).tolist()
                found[type] = low, high
        return found

    return study.cached(["ties", system], ranges)


def needs_leaving_out(study: Study) -> bool:
    """Whether the devtest is too few documents to resample, and the corpus few enough to leave each out in turn."""
    return study.size("devtest") < FEWEST_DOCUMENTS <= study.size("train") + study.size("devtest") <= MOST_LEFT_OUT


def each_left_out(study: Study, system: str) -> Result:
    """Each document of train and devtest, resolved by a model of the others, at the mean of both tuned penalties."""

    def leave_out() -> Result:
        documents = study.split("train") + study.split("devtest")
        log_alpha = sum(maxent(study, name).log_alpha_ for name in PAIR) / 2
        responses = [
            fit(study.system(system, log_alpha=log_alpha), [a for a in documents if a is not out]).predict(
                [out.document]
            )[0]
            for out in documents
        ]
        return Result.of([a.entities for a in documents], responses, mention_types(documents))

    return study.cached(["each left out", system], leave_out)


def ace_values(study: Study, system: str, split: str, weights: Mapping[str, float] | None = None) -> list[AceValue]:
    """ACE-Value for each document."""

    def values() -> list[AceValue]:
        documents = zip(study.split(split), study.responses(system, split), study.types(split), strict=True)
        return [ace_value(a.entities, response, types, a.entity_classes, weights) for a, response, types in documents]

    return study.cached(["ACE-Value", system, split, weights], values)


def ace_change(study: Study, split: str, weights: Mapping[str, float] | None, weighting: str = "level") -> Change:
    def counts(values: Sequence[AceValue]) -> Any:
        return np.array([(getattr(v, f"{weighting}_earned"), getattr(v, f"{weighting}_possible")) for v in values])

    return Change(*(counts(ace_values(study, system, split, weights)) for system in PAIR))


def best_supported(study: Study, mention_type: str = "ALL") -> Difference:
    """The gain on the devtest or, where that is too small for an interval, with each document left out in turn."""
    if needs_leaving_out(study):
        return each_left_out(study, "base+synt").gain_over(each_left_out(study, "base"), mention_type)
    return gain(study, mention_type)


def at_common_alphas(study: Study) -> dict[float, Difference]:
    before, after = (across_alphas(study, system) for system in PAIR)
    return {log_alpha: after[log_alpha].gain_over(before[log_alpha]) for log_alpha in COMMON_LOG_ALPHAS}


def on_both_splits(study: Study) -> dict[str, Difference]:
    return {
        "devtest F": gain(study),
        "blind F": gain(study, split="test"),
        "blind F of PRO": gain(study, "PRO", "test"),
        "blind ACE-Value": ace_change(study, "test", PAPER_WEIGHTS).gain(),
    }
