"""Ranks a mention's candidate antecedents against "new entity", whose score is 0.

    P(m' | m) = exp(s(m', m)) / (1 + sum over candidates c of exp(s(c, m)))

The key does not say which earlier mention of the entity is the antecedent, so training maximises the sum of P over
all of them: the antecedent is latent.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corefkit.features.columns import Table, blocks, take
from corefkit.features.index import Index
from corefkit.features.pairs import Pairs
from corefkit.maxent import Maxent
from corefkit.support.arrays import Bools, Floats, Ints

NEAREST = 8  # candidates that training always sees
DRAWN = 0.15  # the share that it sees of the other wrong ones, unless the head is the same
NEGLIGIBLE = 0.01  # odds against a new entity
BLOCK = 200_000  # pairs scored at a time, to bound the memory on a long document
BATCH = 256  # mentions a step
EPOCHS = 6
FEWEST_STEPS = 300  # a small corpus gets more epochs
RATE = 0.025
PENALTY = 3.0  # the inverse of the prior's variance
FEW, WIDE = 400, 5.0  # the prior is this much wider for a conjunction of so few values


def run_starts(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    return np.flatnonzero(np.diff(keys, prepend=-1))


def odds_of(scores: Floats) -> Floats:
    return np.asarray(np.exp(scores.clip(-100, 100)))


def softmax(scores: Floats, mention: Ints) -> Floats:
    """The probability of each candidate among those of its mention and a new entity."""
    odds = odds_of(scores)
    return odds / (1 + np.bincount(mention, odds)[mention])


def wanted(scores: Floats, mention: Ints, linked: Bools) -> Floats:
    """The probability of each candidate, given that a right one is chosen."""
    odds = odds_of(scores) * linked
    return np.asarray(odds / np.bincount(mention, odds)[mention].clip(1e-300))


class Sample(NamedTuple):
    """Some of the pairs of one or more texts, for training."""

    table: Table
    second: Ints
    linked: Bools
    boost: Floats  # the log of the number of pairs that each stands for


def sample(texts: Sequence[Pairs], table: Table, labels: Sequence[Ints], seed: Sequence[int]) -> Sample:
    """`table` has the pairs of one text after another."""
    found, start = [], 0
    for pairs, true in zip(texts, labels, strict=True):
        linked = true[pairs.first] == true[pairs.second]
        near = pairs.offsets[pairs.second + 1] - np.arange(len(pairs)) <= NEAREST
        certain = linked | near | pairs.same(lambda m: m.lemma)
        drawn = np.random.default_rng(seed).random(len(pairs)) < DRAWN
        found.append((start + pairs.second, linked, certain, drawn))
        start += BATCH * ceil(len(true) / BATCH)  # so that each text starts a batch
    second, linked, certain, drawn = map(np.concatenate, zip(*found, strict=True))
    rows = np.flatnonzero(certain | drawn)
    return Sample(take(table, rows), second[rows], linked[rows], np.where(certain[rows], 0.0, -np.log(DRAWN)))


class Batch(NamedTuple):
    """A step's pairs as the rows of a sparse matrix of ones, whose columns are the features that fire in them."""

    features: Ints
    columns: Ints
    offsets: Ints
    mention: Ints
    linked: Bools
    boost: Floats


def _renumbered(numbers: Ints, size: int) -> tuple[Ints, Ints]:
    """What ``np.unique(numbers, return_inverse=True)`` gives for numbers under `size`, without its sorting."""
    occurs = np.zeros(size, bool)
    occurs[numbers] = True
    distinct = np.flatnonzero(occurs)
    places = np.empty(size, np.min_scalar_type(len(distinct)))
    places[distinct] = np.arange(len(distinct))
    return distinct, places.take(numbers)


def batches(index: Index, sample: Sample) -> list[Batch]:
    matrix, found = index.matrix(sample.table, np.uint8), []
    for start, end in pairwise([*run_starts(sample.second // BATCH), len(sample.second)]):
        offsets = matrix.indptr[start : end + 1]
        features, columns = _renumbered(matrix.indices[offsets[0] : offsets[-1]], len(index))
        mention, linked, boost = sample.second[start:end], sample.linked[start:end], sample.boost[start:end]
        found.append(Batch(features, columns, offsets - offsets[0], mention - mention[0], linked, boost))
    return found


def gradient(batch: Batch, weights: Floats) -> Floats:
    """Of the negative log likelihood, for the weights of the batch's features."""
    from scipy.sparse import csr_matrix

    entries = np.ones(len(batch.columns)), batch.columns.astype(np.int32), batch.offsets
    matrix = csr_matrix(entries, (len(batch.linked), len(weights)))
    scores = matrix @ weights + batch.boost
    return np.asarray(matrix.T @ (softmax(scores, batch.mention) - wanted(scores, batch.mention, batch.linked)))


def _spreads(index: Index) -> Floats:
    """Of each weight's prior. One of a few values says more than one of thousands, such as a pair of words."""
    sizes = [len(numbers) for numbers in index.numbers.values()]
    return np.repeat([1.0, *(WIDE if size <= FEW else 1.0 for size in sizes)], [1, *sizes])


def fit(index: Index, batches: Sequence[Batch], seed: int) -> Maxent:
    """AdaGrad with a Gaussian prior, averaged over the later epochs. It needs no BLAS, whose sums vary by build."""
    random, size, spread = np.random.default_rng(seed), len(index), _spreads(index)
    weights, squares, total, seen = np.zeros(size), np.ones(size), np.zeros(size), np.zeros(size)
    for batch in batches:
        seen[batch.features] += 1
    penalty, rate = PENALTY / spread**2 / seen.clip(1), RATE * spread
    epochs = max(EPOCHS, FEWEST_STEPS // (len(batches) or FEWEST_STEPS))
    for epoch in range(epochs):
        for number in random.permutation(len(batches)):
            features = batches[number].features
            own = weights.take(features)
            slope = gradient(batches[number], own) + penalty.take(features) * own
            squares[features] = summed = squares.take(features) + slope**2
            weights[features] = own - rate.take(features) * slope / np.sqrt(summed)
        if epoch >= epochs // 2:
            total += weights
    return Maxent(index, np.round(total / (epochs - epochs // 2), 5), 0.0)


def score(model: Maxent, table: Table) -> Floats:
    return np.concatenate([model.scores(block) for block in blocks(table, BLOCK)])


def entities(pairs: Pairs, scores: Floats) -> Ints:
    """The ranker's own response: each mention joins the entity whose members together are likeliest, or starts one.

    An entity is named after its first mention.
    """
    labels, odds = list(range(len(pairs.mentions))), odds_of(scores)
    rows = np.flatnonzero(odds > NEGLIGIBLE)
    likely = zip(pairs.second[rows].tolist(), pairs.first[rows].tolist(), odds[rows].tolist(), strict=True)
    for m, candidates in groupby(likely, itemgetter(0)):
        mass = {m: 1.0}
        for _, member, share in candidates:
            mass[labels[member]] = mass.get(labels[member], 0.0) + share
        labels[m] = max(mass, key=mass.__getitem__)
    return np.array(labels, np.intp)
