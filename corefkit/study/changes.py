"""The decisions that syntax mended or broke, as `Result.decisions` judges them, and the feature that decided each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corefkit.display import note, show_decision, stack, text_of
from corefkit.display.markup import sentences_of
from corefkit.display.outcomes import RIGHT, judge
from corefkit.display.view import View
from corefkit.document import Annotated, Partition
from corefkit.features import GROUP_OF, SYNTACTIC, pair_table
from corefkit.features.candidates import candidates
from corefkit.features.columns import Table
from corefkit.features.conjunctions import Conjunction
from corefkit.features.pairs import Pairs
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import partial_entities
from corefkit.resolver import MaxentResolver
from corefkit.support.arrays import Floats
from corefkit.support.progress import progress

# Where no syntactic feature of the mention itself decided, either the two systems had already built different
# entities for it to join, or training with syntax had shifted the weights of the other features.
EARLIER, SHIFTED = "(an earlier decision)", "(shifted base weights)"


class Turn(NamedTuple):
    """A decision that is right in only one of two responses."""

    document: int
    mention: int
    type: str
    outcome: str  # "mended" or "broke"
    feature: str
    other: int | None = None  # the m1 for which the feature fired
    weight: float = 0.0  # the feature's weight for that pair, with all its conjunctions


def family(conjunction: Conjunction) -> str:
    """The syntactic feature in a conjunction, if any. Features that always fire together go by one name."""
    name = next((name for name in conjunction if GROUP_OF.get(name) in SYNTACTIC), "")
    return "ccmd" if GROUP_OF.get(name) == "binding" else name.removesuffix("_reverse").replace("POS", "head")


def scored_pairs(
    resolver: MaxentResolver, pairs: Pairs, mentions: Sequence[int], path: Partition
) -> tuple[Pairs, Table]:
    """The candidates of some mentions with all their features, where the entities are those of `path`."""
    pairs = pairs.take(np.isin(pairs.second, mentions))
    return pairs, pair_table(pairs, resolver.weighed(), resolver.features) | resolver.entities_along(pairs, path)


def _changes(
    index: int, annotated: Annotated, old: Partition, new: Partition, resolver: MaxentResolver, by: dict[str, Floats]
) -> Iterator[Turn]:
    key, labels = annotated.entities.labels(), new.labels()
    before, after = (judge(annotated.document.mentions, annotated.entities, response) for response in (old, new))
    changed = [m for m in range(len(key)) if (before[m].outcome == RIGHT) != (after[m].outcome == RIGHT)]
    if not changed:
        return
    mentions = resolver.mentions(annotated.document)
    pairs, table = scored_pairs(resolver, candidates(mentions, resolver.window), changed, new)
    weights = {name: resolver.model_.index.total(table, of_family) for name, of_family in by.items()}
    with_syntax = resolver.model_.scores(table)
    without = with_syntax - sum(weights.values())

    def step(m: int, scores: Floats) -> tuple[list[int], bool]:
        """The row that wins by equations 1 and 3, unless a start does, and whether that is right."""
        start, end = pairs.offsets[m : m + 2]
        if start == end or scores[start:end].max() < resolver.log_alpha_:
            return [], after[m].antecedent is None
        row = int(start + scores[start:end].argmax())
        return [row], key[m] == key[max(e for e in new.entities[labels[pairs.first[row]]] if e < m)]

    for m in changed:
        right = after[m].outcome == RIGHT
        (old_entity, _), (new_entity, _) = partial_entities(old, m), partial_entities(new, m)
        diverged = any(old_entity[e] != new_entity[e] for e in (before[m].chosen, after[m].chosen) if e is not None)
        change = Turn(index, m, mentions[m].type, "mended" if right else "broke", EARLIER if diverged else SHIFTED)
        (won, right_with), (lost, right_without) = step(m, with_syntax), step(m, without)
        if right_with == right != right_without:
            pulls = [(w[row], name, row) for name, w in weights.items() for row in won]
            pulls += [(-w[row], name, row) for name, w in weights.items() for row in lost]
            _, name, row = max(pulls)
            change = change._replace(feature=name, other=int(pairs.first[row]), weight=float(weights[name][row]))
        yield change


def find_changes(
    documents: Sequence[Annotated], base: Sequence[Partition], synt: Sequence[Partition], resolver: MaxentResolver
) -> list[Turn]:
    """Each decision that is right in only one of two responses; `resolver` made the second.

    Syntax decided if the verdict turns when the syntactic weights are taken out of this one step. The feature named
    is the one that pulled hardest towards the new choice, or away from the old.
    """
    model = resolver.model_
    families = np.array([family(conjunction) for conjunction, _ in model.index.features])
    by_family = {name: model.weights * (families == name) for name in sorted(set(families.tolist()) - {""})}
    cases = progress(enumerate(zip(documents, base, synt, strict=True)), "comparing", len(documents))
    return [change for index, case in cases for change in _changes(index, *case, resolver, by_family)]


def walkthrough(documents: Sequence[Annotated], found: Sequence[Turn], outcome: str, feature: str) -> Turn | None:
    """The plainest case in which a feature won the link of two coreferent mentions ("mended") or lost it ("broke")."""

    def fits(change: Turn) -> bool:
        if (change.outcome, change.feature) != (outcome, feature) or change.other is None:
            return False
        key = documents[change.document].entities.labels()
        return key[change.other] == key[change.mention] and (change.weight > 0) == (outcome == "mended")

    def sentence_length(change: Turn) -> int:
        document = documents[change.document].document
        return len(document.sentences[sentences_of(document, change.mention).start].tokens)

    return min(filter(fits, found), key=sentence_length, default=None)


def show_walkthrough(
    documents: Sequence[Annotated],
    found: Sequence[Turn],
    systems: Mapping[str, Resolver],
    outcome: str,
    feature: str,
    title: str,
) -> View:
    """The case that `walkthrough` picks, as each system decided it; or word that there is none."""
    did = "wins a link" if outcome == "mended" else "splits an entity"
    case = walkthrough(documents, found, outcome, feature)
    if case is None or case.other is None:
        return note(f"{title}: these documents have no case in which {feature} {did}.")
    document, key = documents[case.document].document, documents[case.document].entities
    m1, m2 = (f"“\u2068{text_of(document, m)}\u2069”" for m in (case.other, case.mention))
    summary = f"{title}: {feature} {did}. Its weights add {case.weight:+.2f} to the link of {m2} to {m1}."
    return stack(note(summary), show_decision(document, case.mention, systems, key, case.other))
