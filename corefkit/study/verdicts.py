"""From an interval to a verdict."""

from collections.abc import Iterable
from typing import NamedTuple

from corefkit.metrics.significance import Difference
from corefkit.study.tables import with_interval

HOLDS, FAILS, INCONCLUSIVE, NOT_TESTED = "holds", "does not hold", "inconclusive", "not tested here"
MARGIN = 1.0  # points; the paper names no bound for "no gain"


class Finding(NamedTuple):
    verdict: str
    evidence: str


def fact(true: bool, evidence: str) -> Finding:
    return Finding(HOLDS if true else FAILS, evidence)


def rises(label: str, gain: Difference) -> Finding:
    """A gain holds if its interval lies above 0, and fails if none of it does."""
    verdict = HOLDS if gain.low > 0 else FAILS if gain.high <= 0 else INCONCLUSIVE
    return Finding(verdict, f"{label} {with_interval(gain)}")


def stays(label: str, gain: Difference) -> Finding:
    """ "No gain" and "about the same" hold if the interval lies within the margin of 0, and fail if none of it does."""
    inside, outside = gain.low >= -MARGIN and gain.high <= MARGIN, gain.low > MARGIN or gain.high < -MARGIN
    return Finding(HOLDS if inside else FAILS if outside else INCONCLUSIVE, f"{label} {with_interval(gain)}")


def together(parts: Iterable[Finding]) -> Finding:
    """A claim of several parts fails if one does, and holds only if all do. The evidence says how each part went."""
    parts = list(parts)
    verdicts = {part.verdict for part in parts}
    verdict = FAILS if FAILS in verdicts else HOLDS if verdicts == {HOLDS} else INCONCLUSIVE
    marks = {HOLDS: "✓ ", FAILS: "✗ ", INCONCLUSIVE: "? "} if len(parts) > 1 else {}
    return Finding(verdict, "; ".join(marks.get(part.verdict, "") + part.evidence for part in parts))
