"""The ranker and the shortlist against their slow, obvious versions."""

from math import exp, log
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.beyond import ranker
from corefkit.beyond.shortlist import FAINT, LONGEST, Shortlist
from corefkit.features.columns import concatenate, encode
from corefkit.features.index import Index
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent


def all_pairs(count):
    second, first = np.tril_indices(count, -1)
    return Pairs([None] * count, first, second)


def test_the_gradient_is_that_of_the_latent_likelihood():
    pairs, labels = all_pairs(5), np.array([0, 1, 0, 0, 4])
    table = {"gap": encode((pairs.second - pairs.first).tolist()), "first": encode(pairs.first.tolist())}
    index, linked = Index.count(table, [("gap",), ("first",)], 1), labels[pairs.first] == labels[pairs.second]
    boost = np.where(linked, 0, 0.5)
    (batch,) = ranker.batches(index, ranker.Sample(table, pairs.second, linked, boost))

    def loss(weights):
        odds, total = np.exp(index.total(table, np.append(0, weights)) + boost), 0
        for m in range(5):
            own = pairs.second == m
            total -= log((odds[own & linked].sum() or 1) / (1 + odds[own].sum()))
        return total

    weights = np.random.default_rng(0).normal(size=8)
    slopes = [(loss(weights + step) - loss(weights - step)) / 2e-6 for step in 1e-6 * np.eye(8)]
    assert ranker.gradient(batch, weights) == pytest.approx(slopes, abs=1e-6)


def test_texts_that_share_a_table_get_the_batches_that_each_would_get_alone(monkeypatch):
    monkeypatch.setattr(ranker, "BATCH", 8)
    texts, labels = [], []
    for count in (20, 1, 8, 3):
        pairs = all_pairs(count)
        texts.append(Pairs([SimpleNamespace(lemma=m) for m in range(count)], pairs.first, pairs.second))
        labels.append(np.arange(count) % 5)
    tables = [{"gap": encode((pairs.second - pairs.first).tolist())} for pairs in texts]
    index = Index.count(concatenate(tables), [("gap",)], 1)

    def batches(places):
        table = concatenate([tables[p] for p in places])
        sample = ranker.sample([texts[p] for p in places], table, [labels[p] for p in places], [0])
        return [[part.tolist() for part in batch] for batch in ranker.batches(index, sample)]

    alone = [batch for place in range(4) for batch in batches([place])]
    assert len(alone) == 5
    assert batches(range(4)) == alone


def test_members_win_together():
    pairs = all_pairs(4)
    scores = np.log([9, 0.1, 0.1, 2, 2, 3])  # mention 3 likes 2 best, but 0 and 1 are one entity
    assert ranker.entities(pairs, scores).tolist() == [0, 0, 2, 0]


@pytest.mark.slow
@given(st.integers(0, 14), st.integers(0, 10_000))
def test_a_shortlist_is_the_likeliest_partial_entities(count, seed):
    random, pairs = np.random.default_rng(seed), all_pairs(count)
    scores, codes = random.normal(-2, 2, len(pairs)), random.integers(3, size=count)
    labels = ranker.entities(pairs, scores)
    score = dict(zip(zip(pairs.first.tolist(), pairs.second.tolist(), strict=True), scores, strict=True))
    expected = []
    for m in range(count):
        entities = [[i for i in range(m) if labels[i] == label] for label in set(labels[:m])]
        ranked = sorted(((sum(exp(score[i, m]) for i in e), e) for e in entities), reverse=True)
        for rank, (mass, e) in enumerate(ranked[:LONGEST]):
            if rank == 0 or mass / (1 + sum(mass for mass, _ in ranked)) > FAINT:
                member = max((score[i, m], i) for i in e)[1]
                counted = sum(codes[e]), sum(codes[e] == codes[m]), sum(i >= m - 3 for i in e)
                expected.append((m, rank, e[0], e[-1], member, log(mass), min(score[i, m] for i in e), *counted))
    rows = Shortlist(pairs, scores, labels)
    found = rows.mention, rows.rank, rows.entity, rows.latest, rows.member, rows.score
    found += rows.over_pairs(np.minimum, scores), rows.total(codes), rows.alike(codes), rows.since(rows.mention - 3)
    assert np.column_stack(found) == pytest.approx(np.reshape(expected, (-1, 10)))


def test_scores_do_not_depend_on_the_block(monkeypatch):
    table = {"x": encode("abcabcab")}
    monkeypatch.setattr(ranker, "BLOCK", 3)
    model = Maxent(Index.count(table, [("x",)], 1), np.arange(4.0), 0.0)
    assert ranker.score(model, table).tolist() == [
        1,
        2,
        3,
        1,
        2,
        3,
        1,
        2,
    ]
