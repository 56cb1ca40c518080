"""Lays a response beside its key, whatever their formats, so that the metrics can compare their mentions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Annotated, Document, Mention, Partition, Place, place
from corefkit.formats.mentions import with_repeats
from corefkit.formats.original import original_of
from corefkit.scoring import crac
from corefkit.scoring.alignment import Alignment, Fit
from corefkit.scoring.documents import (
    check_unread,
    named_briefly,
    require_coreference,
    responses_to,
    with_changed_text,
)
from corefkit.scoring.letters import same_words
from corefkit.support.errors import counted, warn

_NO_HEAD = "marks no single head for {mentions}; it is taken from"
_FITS = {
    Fit.NOWHERE: "with no place in the key's text, counted as spurious",
    Fit.INSIDE: "with an edge inside a word of the key",
    Fit.REWORDED: "moved onto other words",
    Fit.MOVED: "moved onto the same words in a changed passage",
}

Clusters = list[list[int]]


class Sides(NamedTuple):
    """One document, in the key's mention numbers. Mentions that only the response has are numbered after those."""

    name: str
    key: Clusters
    response: Clusters
    mention_types: dict[Hashable, str]
    entity_classes: dict[Hashable, str]
    given: dict[int, Mention]  # the response's mentions, in the key's tokens
    lacking: bool = False  # whether the response has no such document


def pair(
    keys: Sequence[Annotated],
    responses: Sequence[Annotated],
    response_path: str | Path,
    match: str | None = None,
    drop_singletons: bool = False,
    align: bool = False,
) -> list[Sides]:
    """The two sides of each document of the key, in its order. Mentions pair by their places, or as `match` says."""
    require_coreference(responses, responses[0].path if responses else response_path)
    if predicted := any(annotated.predicted for annotated in responses):  # a document without it holds only the key
        responses = [replace(a.predicted, original=a.original) for a in responses if a.predicted]
    if match:
        keys, responses = list(map(with_repeats, keys)), list(map(with_repeats, responses))
    found = responses_to(keys, responses, response_path)
    drifted = with_changed_text(keys, found, align)
    doubts: Counter[str] = Counter()  # warnings with blanks to fill in, and how many mentions each is about
    fits: Counter[Fit] = Counter()
    paired = [_sides(key, each, match, drop_singletons, doubts, fits) for key, each in zip(keys, found, strict=True)]
    check_unread(responses, response_path, may_be_key=not predicted and all(map(_agree, paired)))
    _warn_of_fits(fits, drifted, response_path)
    for doubt, number in sorted(doubts.items()):
        warn(doubt.format(key=keys[0].path or "the key", response=response_path, mentions=counted(number, "mention")))
    _warn_of_singletons(paired, response_path)
    return paired


def _agree(sides: Sides) -> bool:
    """Whether the mentions that both have are in the same entities. A copy of the key may have lost some on its way."""
    shared = {m for entity in sides.key for m in entity} & {m for entity in sides.response for m in entity}
    ours, theirs = (Partition(map(shared.intersection, side)) for side in (sides.key, sides.response))
    return ours == theirs


def _warn_of_fits(fits: Counter[Fit], drifted: list[str], path: str | Path) -> None:
    shown = [fit for fit in _FITS if fits[fit] or (drifted and fit == Fit.NOWHERE)]
    counts = "; ".join(f"{counted(fits[fit], 'mention')} {_FITS[fit]}" for fit in shown)
    if drifted:
        warn(f"{path} differs from the key's text in {named_briefly(drifted)}: {counts}")
    elif counts:
        warn(f"{path} cuts the text into other words than the key: {counts}")


def _warn_of_singletons(paired: list[Sides], path: str | Path) -> None:
    in_key = {len(entity) for sides in paired for entity in sides.key}
    in_response = {len(entity) for sides in paired for entity in sides.response}
    if in_key and in_response and (1 in in_key) != (1 in in_response):
        has, lacks = ("the key", path) if 1 in in_key else (path, "the key")
        warn(f"{has} has singletons and {lacks} has none; drop_singletons=True scores both without them")


def _sides(
    key: Annotated, response: Annotated | None, match: str | None, drop: bool, doubts: Counter[str], fits: Counter[Fit]
) -> Sides:
    ours, theirs = _entity_of_each(key, match, drop), _entity_of_each(response, match, drop) if response else {}
    mentions, given = key.document.mentions, [response.document.mentions[m] for m in theirs] if response else []
    numbers, pairs = list(ours), {}
    placed = list(range(len(given)))  # those of `given` that may pair
    if response and not _numbered_alike(key.document, response.document):
        alignment = Alignment(key, response)
        given, placed = _in_words_of_key(alignment, given, match, fits)
        response = replace(response, document=alignment.document, dependencies=None)
    if response and match:
        matched = _matched(key, [mentions[m] for m in ours], response, [given[r] for r in placed], match, doubts)
        pairs = {placed[r]: k for r, k in matched.items()}
    elif response:
        places = {place(mentions[m]): k for k, m in enumerate(ours)}
        pairs = {r: places[place(given[r])] for r in placed if place(given[r]) in places}
    extra = count(len(mentions))
    named = [numbers[pairs[r]] if r in pairs else next(extra) for r in range(len(given))]
    typed = [*zip(named, given, strict=True), *((m, mentions[m]) for m in ours)]  # the key has the last word
    return Sides(
        key.document.name,
        _clusters(ours, ours.values()),
        _clusters(named, theirs.values()),
        {m: mention.mention_type for m, mention in typed if mention.mention_type},
        dict(enumerate(key.entity_classes)),
        dict(zip(named, given, strict=True)),
        lacking=response is None,
    )


def _numbered_alike(key: Document, response: Document) -> bool:
    """Whether they have the same words, and the same sentences if those are needed to number empty nodes."""
    has_empty_nodes = any(sentence.empty_nodes for sentence in response.sentences)
    return same_words(key, response) and (not has_empty_nodes or key.sentence_starts == response.sentence_starts)


def _in_words_of_key(
    alignment: Alignment, given: list[Mention], match: str | None, fits: Counter[Fit]
) -> tuple[list[Mention], list[int]]:
    """The response's mentions over the key's words, and which of them may pair. `fits` counts how they lie there."""
    found = [alignment.place(mention) for mention in given]
    owners: dict[Place, Place] = {}  # of several mentions that land on one place, the best fit has it
    placed = []
    for r in sorted(range(len(found)), key=lambda r: found[r][1]):
        mention, fit = found[r]
        if fit < Fit.INSIDE and owners.setdefault(place(mention), place(given[r])) != place(given[r]):
            fit = Fit.NOWHERE
        if fit < Fit.INSIDE or (fit == Fit.INSIDE and match in ("head", "partial")):
            placed.append(r)
        fits[fit] += 1
    return [mention for mention, _ in found], sorted(placed)


def _entity_of_each(side: Annotated, match: str | None, drop_singletons: bool) -> dict[int, int]:
    """The entity of each mention that counts. Of those that cannot be told apart, the first stands for all."""

    def identity(mention: Mention) -> Hashable:
        return (
            (place(mention), mention.head, mention.empty_head, mention.marked_head)
            if match == "head"
            else place(mention)
        )

    entities = (e for e in side.entities if len(e) > 1 or not (match and drop_singletons))
    entity_of = {mention: index for index, entity in enumerate(entities) for mention in entity}
    kept = sorted({identity(side.document.mentions[m]): m for m in sorted(entity_of, reverse=True)}.values())
    if repeated := len(entity_of) - len(kept):
        official = ". The CRAC scorer counts every listing, and may give another figure" if match else ""
        warn(f"{side.path}: an extent is scored once, which leaves out {counted(repeated, 'mention')}{official}")
    sizes = Counter(map(entity_of.get, kept))
    return {m: entity_of[m] for m in kept if not drop_singletons or sizes[entity_of[m]] > 1}


def _clusters(mentions: Iterable[int], entities: Iterable[int]) -> Clusters:
    clusters: dict[int, list[int]] = {}
    for mention, entity in zip(mentions, entities, strict=True):
        clusters.setdefault(entity, []).append(mention)
    return list(clusters.values())


def _matched(
    key: Annotated, ours: list[Mention], response: Annotated, theirs: list[Mention], match: str, doubts: Counter[str]
) -> dict[int, int]:
    inner = original_of(key).is_conllu and original_of(response).is_conllu  # no other format has them
    keys, responses = crac.spots(key.document, ours, inner), crac.spots(response.document, theirs, inner)
    parsed, how = key, "the key's dependencies" if key.dependencies else "the order of the words"
    if not key.dependencies and response.dependencies:
        parsed, how = response, "the response's dependencies"
    if match != "exact" and (lacking := sum(spot.head is None for spot in keys)):
        keys = crac.with_heads(keys, ours, parsed, responses)
        doubts[f"{{key}} {_NO_HEAD} the response's mention with the same words, or else from {how}"] += lacking
    if match == "head" and (lacking := sum(spot.head is None for spot in responses)):
        responses = crac.with_heads(responses, theirs, parsed, keys)
        doubts[f"{{response}} {_NO_HEAD} the key's mention with the same words, or else from {how}"] += lacking
    return crac.pair_mentions(keys, responses, match, doubts)
