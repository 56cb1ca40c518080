"""How `best` resolves a document once its pairs are ranked, and what it can say of each decision."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corefkit.beyond import ranker
from corefkit.beyond.discourse import Situated
from corefkit.beyond.leanings import has_own_object
from corefkit.beyond.model import Model
from corefkit.beyond.shortlist import Shortlist
from corefkit.document import Partition
from corefkit.features.columns import Table, take
from corefkit.features.pairs import Pairs
from corefkit.protocol.explanation import LEANING, LOOK_AHEAD, Candidate, Contribution, Explanation, partial_entities
from corefkit.support.arrays import Floats

PASSES = 2  # of the reranker: first over the ranker's entities, then over its own


class Decisions(NamedTuple):
    response: Partition
    shortlist: Shortlist
    scores: Floats  # of each of its rows
    table: Table  # of each row's best member
    corrections: Floats  # to that member's score
    adjustments: Floats  # by the reranker
    look_ahead: Floats


def decide(model: Model, pairs: Pairs[Situated], table: Table, ranked: Floats, corrections: Floats) -> Decisions:
    """`ranked` has the ranker's score of each pair, and `corrections` what is added to it."""
    ranked = ranked + corrections
    labels = ranker.entities(pairs, ranked)
    for _ in range(PASSES):
        shortlist = Shortlist(pairs, ranked, labels)
        rows = model.rows([shortlist], table)
        adjustments = model.reranker.adjustments(rows)
        look_ahead = np.where(has_own_object(shortlist), -model.look_ahead, 0.0)
        scores = shortlist.score + (adjustments + look_ahead)
        labels = shortlist.choose(scores - model.start_penalty)
        if np.array_equal(labels, shortlist.labels):
            break  # another pass would see the same entities
    response = Partition.from_labels(labels.tolist())
    return Decisions(response, shortlist, scores, rows.table, corrections[shortlist.pair], adjustments, look_ahead)


def explanations(model: Model, decisions: Decisions, mentions: Sequence[int], corrector: str) -> Iterator[Explanation]:
    """`corrector` is the name under which the corrections are listed."""
    learned, by_hand, shortlist = model.without_rules().ranker, model.by_hand(), decisions.shortlist
    for mention in mentions:
        entity_of, chosen = partial_entities(decisions.response, mention)
        rows = np.flatnonzero(shortlist.mention == mention)
        table, scores = take(decisions.table, rows), decisions.scores[rows]
        fired, leaned = learned.contributions(table), by_hand.contributions(table)
        probabilities = ranker.softmax(scores, np.zeros(len(rows), int))
        best: dict[tuple[int, ...], Candidate] = {}
        for place in np.argsort(-scores, kind="stable"):
            row, member = rows[place], int(shortlist.member[rows[place]])
            contributions = (
                *(Contribution(*weight) for weight in fired[place] if weight[2]),
                *(Contribution(LEANING, f"{name} = {value}", added) for name, value, added in leaned[place] if added),
                *(Contribution(LOOK_AHEAD, "", float(added)) for added in [decisions.look_ahead[row]] if added),
                *(Contribution(corrector, "", float(added)) for added in [decisions.corrections[row]] if added),
                Contribution("other members", "", float(shortlist.score[row] - shortlist.scores[shortlist.pair[row]])),
                Contribution("reranker", "", float(decisions.adjustments[row])),
            )
            entity, score, probability = entity_of[member], float(scores[place]), float(probabilities[place])
            best.setdefault(entity, Candidate(entity, member, score, probability, contributions))
        start = float(1 / (1 + ranker.odds_of(scores).sum()))
        yield Explanation(mention, tuple(best.values()), start, model.start_penalty, chosen)
