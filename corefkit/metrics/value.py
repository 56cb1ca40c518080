"""ACE-Value on true mentions: what the response earns, divided by what the key earns against itself."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum, inf
from typing import Any, NamedTuple

from corefkit.document import Partition
from corefkit.metrics.ceaf import Entities
from corefkit.metrics.counts import column_sums, ratio
from corefkit.metrics.matching import Cell, Matching
from corefkit.metrics.standard import distinct
from corefkit.support.errors import CorefkitError

WEIGHTS = {"NAM": 1.0, "NOM": 0.5, "PRE": 0.5, "PRO": 0.1}
"""Those of the ACE 2005 scorer, with PRE as NOM."""

ByMention = Sequence[str] | Mapping[Any, str]


class AceValue(NamedTuple):
    mention_earned: float
    mention_possible: float
    level_earned: float
    level_possible: float

    @property
    def mention(self) -> float:
        """An aligned pair of entities earns the weights of the mentions that it shares."""
        return ratio(self.mention_earned, self.mention_possible)

    @property
    def level(self) -> float:
        """An aligned pair earns the key entity's highest weight, times the share of its weight that was found."""
        return ratio(self.level_earned, self.level_possible)

    @classmethod
    def total(cls, documents: Iterable["AceValue"]) -> "AceValue":
        return cls(*column_sums([cls(0, 0, 0, 0), *documents]))


def ace_value(
    key: Entities,
    response: Entities,
    mention_types: ByMention,
    entity_classes: ByMention = (),
    weights: Mapping[str, float] | None = None,
) -> AceValue:
    """Both weightings for one document; `AceValue.total` sums documents.

    `mention_types` gives each mention's type: a list for a `Partition`, else a dictionary. `entity_classes` likewise
    gives the class of each mention's key entity, of which only SPC has value. `weights` replace those of `WEIGHTS`.

    >>> ace_value([[0, 1]], [[0], [1]], ["NAM", "PRO"], weights={"PRO": 0.25}).mention
    0.8
    """
    weight_of = checked_weights(weights or {})
    keys: list[list[Any]] = distinct(key, "key")
    in_response = {mention: r for r, entity in enumerate(distinct(response, "response")) for mention in entity}
    spans = {side.over for side in (key, response) if isinstance(side, Partition)} - {None}
    if len(spans) > 1 or in_response.keys() != {mention for entity in keys for mention in entity}:
        raise CorefkitError("ACE-Value is for true mentions: key and response must have the same mentions")
    shared: dict[Cell, list[float]] = {}
    whole, level = {}, {}
    for k, entity in enumerate(keys):
        if entity_classes and entity_classes[entity[0]] not in ("SPC", ""):
            continue
        try:
            values = [weight_of[mention_types[mention]] for mention in entity]
        except LookupError:
            raise CorefkitError(f"ACE-Value needs a type for every mention, one of {', '.join(WEIGHTS)}") from None
        whole[k], level[k] = fsum(values), max(values)
        for mention, value in zip(entity, values, strict=True):
            shared.setdefault((k, in_response[mention]), []).append(value)
    by_mention = {pair: fsum(values) for pair, values in shared.items()}
    by_level = {(k, r): level[k] * ratio(found, whole[k]) for (k, r), found in by_mention.items()}
    return AceValue(_best(by_mention), fsum(whole.values()), _best(by_level), fsum(level.values()))


def _best(earnings: Mapping[Cell, float]) -> float:
    return fsum([earnings[pair] for pair in Matching(earnings).pairs()])


def checked_weights(weights: Mapping[str, float]) -> dict[str, float]:
    for mention_type, weight in weights.items():
        if mention_type not in WEIGHTS:
            raise CorefkitError(f"{mention_type!r} is not a mention type; weights are for {', '.join(WEIGHTS)}")
        if not 0 <= weight < inf:
            raise CorefkitError(f"the weight of {mention_type} is {weight}; give a number from 0 up")
    return {**WEIGHTS, **weights}
