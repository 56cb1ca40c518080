"""What syntax gains, and whether that survives another start penalty, alignment, metric or split."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from corefkit import experiment
from corefkit.document import MENTION_TYPES
from corefkit.metrics import AceValue, ace_value, ceaf
from corefkit.metrics.significance import Difference, share
from corefkit.resolver import MaxentResolver
from corefkit.study import design, paper

from .results import Result
from .runs import Study

PAIR, PAPER_WEIGHTS = paper.PAIR, paper.WEIGHTS
COMMON_LOG_ALPHAS = (-2.0, -1.6, -1.2, -0.8, -0.4, 0.0, 0.4)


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
        return Difference(*experiment.Change(*self, share).exceeds(experiment.Change(*other, share)))

    def gain(self) -> Difference:
        return Difference(*experiment.Change(*self, share).gain())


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
    return design.needs_leaving_out(study.corpus)


def each_left_out(study: Study, system: str) -> Result:
    log_alpha = sum(maxent(study, name).log_alpha_ for name in PAIR) / 2
    return Result.taken_from(study.evaluated([system], "documents", log_alpha=log_alpha), system)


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
