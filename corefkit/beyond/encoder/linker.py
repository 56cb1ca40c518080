"""A network that corrects the ranker's scores, from the encoder's vectors of two mentions and its attention."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import gelu

from corefkit.arrays import Bools, Floats, Ints
from corefkit.beyond.discourse import Situated
from corefkit.beyond.encoder.network import Network, Shapes, Weights, outputs, scale_of, tensor, train_each
from corefkit.beyond.encoder.pretrained import Encoded
from corefkit.beyond.ranker import odds_of, softmax
from corefkit.features.candidates import Pairs
from corefkit.splitters import Split

BEST = 16  # candidates of a mention that are looked at one by one; the others share one correction
MOST_WORDS = 12  # of a mention, in its mean
BATCH = 160  # mentions a step
WORD, MENTION, PAIR = 256, 256, 256  # the sizes of the layers
EPOCHS, RATE, DROPOUT = 2, 2e-3, 0.2
NEVER = -1e4  # the score of a candidate that is not there


def shapes(width: int, heads: int) -> Shapes:
    return {
        "word": (width, WORD),
        "mention": (4 * WORD + 3, MENTION),
        "m1": (MENTION, PAIR),
        "m2": (MENTION, PAIR),
        "pair": (MENTION + 2 * heads + 12, PAIR),
        "pair score": (PAIR, 1),
        "others score": (MENTION, 1),
    }


class Batch(NamedTuple):
    """Some mentions m2 of a document, each with a row of `BEST` candidates m1, and all that the network reads."""

    vectors: NDArray[np.float16]  # of the words that it needs
    places: Ints  # for each mention that takes part: its head, its last word and its first words, in `vectors`
    sizes: Ints
    alone: Floats  # for each of those mentions, what is known without the encoder
    m2: Ints  # in `places`
    m1: Ints
    rows: Ints  # of the document's pairs; -1 where a mention has fewer candidates
    known: NDArray[np.float16]  # of each pair, without the encoder
    attention: bytes  # of each pair, both ways; compressed, since most is 0


def _attention(document: Encoded, heads: int, source: Ints, target: Ints) -> NDArray[np.uint8]:
    """In each head, the root of the attention from each source word to its target, in 255ths."""
    asked, back = np.unique(source * len(document.vectors) + target, return_inverse=True)
    found = np.searchsorted(asked, document.pairs).clip(max=len(asked) - 1)
    wanted, table = asked[found] == document.pairs, np.zeros((len(asked), heads), np.uint8)
    table[found[wanted], document.heads[wanted]] = 255 * np.sqrt(document.attention[wanted].clip(max=1))
    return np.asarray(table[back.reshape(source.shape)])


def batches(document: Encoded, heads: int, pairs: Pairs[Situated], scores: Floats) -> list[Batch]:
    count = len(pairs.mentions)
    if not len(pairs):
        return []
    order = np.lexsort((-pairs.first, -scores, pairs.second))
    rank = np.arange(len(pairs)) - pairs.offsets[pairs.second]
    rows = np.full((count, BEST), -1)
    rows[pairs.second[rank < BEST], rank[rank < BEST]] = order[rank < BEST]
    m2 = np.arange(count)[:, None].repeat(BEST, 1)
    m1 = np.where(rows < 0, m2, pairs.first[rows])

    head, start, end = (pairs.each(place, int) for place in (lambda m: m.word, lambda m: m.start, lambda m: m.end))
    start, end = np.where(end > start, start, head), np.where(end > start, end, head + 1)  # an empty node has no words
    places = np.column_stack([head, end - 1, np.minimum(start[:, None] + np.arange(MOST_WORDS), end[:, None] - 1)])
    pronoun, sentence = pairs.each(lambda m: m.type == "PRO", float), pairs.each(lambda m: m.sentence, int)
    new = 1 / (1 + np.bincount(pairs.second, odds_of(scores), count))
    alone = np.column_stack([pronoun, new, np.log1p(end - start) / 2])
    known = [scores[rows].clip(-12, 12) / 4, softmax(scores, pairs.second)[rows], pairs.same(lambda m: m.lemma)[rows]]
    known += [np.log1p(m2 - m1) / 2, sentence[m1] == sentence[m2], end[m1] >= end[m2]]
    known += [pairs.same(lambda m: m.speaker)[rows], np.log1p(np.abs(sentence[m2] - sentence[m1]))]
    together = np.stack(known, 2).astype(np.float16)
    attention = np.dstack([_attention(document, heads, head[a], head[b]) for a, b in ((m2, m1), (m1, m2))])

    found = []
    for own in np.array_split(np.arange(count), -(-count // BATCH)):
        taking_part = np.union1d(own, m1[own])
        words, within = np.unique(places[taking_part], return_inverse=True)
        mentions = within.reshape(len(taking_part), -1), (end - start)[taking_part], alone[taking_part]
        both = np.searchsorted(taking_part, own), np.searchsorted(taking_part, m1[own])
        packed = zlib.compress(attention[own].tobytes(), 1)
        found.append(Batch(document.vectors[words], *mentions, *both, rows[own], together[own], packed))
    return found


def _corrections(network: Network, batch: Batch) -> Tensor:
    """A row for each m2: the correction for each of its best candidates, and last that for all the others."""
    vectors = network.words(batch.vectors)
    words = gelu(network("word", network.dropout(vectors, DROPOUT)))
    places, m1, m2 = (tensor(index, torch.long) for index in (batch.places, batch.m1, batch.m2))
    shares = tensor((np.arange(MOST_WORDS) < batch.sizes[:, None]) / batch.sizes.clip(max=MOST_WORDS)[:, None])

    def rows(table: Tensor, index: Tensor) -> Tensor:
        return torch.nn.functional.embedding(index, table)

    def mean(table: Tensor) -> Tensor:
        return torch.nn.functional.embedding_bag(places[:, 2:], table, mode="sum", per_sample_weights=shares)

    parts = [rows(words, places[:, :3]).flatten(1), mean(words), tensor(batch.alone)]
    mentions = network.dropout(gelu(network("mention", network.dropout(torch.cat(parts, 1), DROPOUT))), DROPOUT)
    alike = []
    for half in (half for whole in (vectors[places[:, 0]], mean(vectors)) for half in whole.chunk(2, 1)):
        unit = torch.nn.functional.normalize(half)
        alike.append(3 * (unit[m2] @ unit.T).gather(1, m1))
    attention = np.frombuffer(zlib.decompress(batch.attention), np.uint8).reshape(*batch.rows.shape, -1)
    pair = [rows(mentions, m1) * rows(mentions, m2)[:, None], tensor(attention) / 64, tensor(batch.known)]
    hidden = network("pair", torch.cat([*pair, torch.stack(alike, 2)], 2))
    hidden = gelu(hidden + rows(network("m1", mentions), m1) + rows(network("m2", mentions), m2)[:, None])
    others = network("others score", rows(mentions, m2))
    return torch.cat([network("pair score", hidden)[..., 0] + others, others], 1)


class Lesson(NamedTuple):
    """A batch with the ranker's scores, laid out like the corrections, and the same for the right candidates alone."""

    batch: Batch
    scores: Floats
    right: Floats


def lessons(found: Sequence[Batch], pairs: Pairs[Situated], scores: Floats, linked: Bools) -> list[Lesson]:
    if not found:
        return []
    rows, others, laid_out = np.vstack([batch.rows for batch in found]), np.ones(len(pairs), bool), []
    others[rows[rows >= 0]] = False
    for counted in (np.ones(len(pairs), bool), linked):
        odds = np.bincount(pairs.second, odds_of(scores) * (counted & others), len(rows))
        rest = np.where(odds > 0, np.log(odds.clip(1e-300)), NEVER)
        table = np.column_stack([np.where((rows >= 0) & counted[rows], scores[rows], NEVER), rest])
        laid_out.append(np.split(table, np.cumsum([len(batch.rows) for batch in found])[:-1]))
    return list(map(Lesson, found, *laid_out))


def _loss(network: Network, lesson: Lesson) -> Tensor:
    """The ranker's own: any earlier mention of the entity is right, and else a new entity is, whose score is 0."""
    corrections, is_new = _corrections(network, lesson.batch), (lesson.right == NEVER).all(1, keepdims=True)
    every = torch.cat([tensor(lesson.scores) + corrections, tensor(0 * is_new)], 1)
    right = torch.cat([tensor(lesson.right) + corrections, tensor(NEVER * ~is_new)], 1)
    return (every.logsumexp(1) - right.logsumexp(1)).sum() / BATCH


def _steps(documents: Sequence[list[Lesson]]) -> list[list[Lesson]]:
    """Short documents share a step."""
    steps: list[list[Lesson]] = []
    for lesson in sorted((lesson for own in documents for lesson in own), key=lambda own: 4 * len(own.scores) < BATCH):
        if not steps or sum(len(own.scores) for own in (*steps[-1], lesson)) > BATCH:
            steps.append([])
        steps[-1].append(lesson)
    return steps


def _step_loss(network: Network, step: list[Lesson]) -> Tensor:
    return torch.stack([_loss(network, lesson) for lesson in step]).sum()


def fit(splits: Sequence[Split[list[Lesson]]], width: int, heads: int, seed: int) -> list[Weights]:
    folds = [_steps(split.train) for split in splits]
    layers, scale = (
        shapes(width, heads),
        scale_of([own.batch.vectors for fold in folds for step in fold for own in step]),
    )
    return train_each(folds, _step_loss, layers, scale, epochs=EPOCHS, rate=RATE, seed=seed, label="linker")


def corrections(networks: Sequence[Weights], found: Sequence[Batch], pairs: Pairs[Situated]) -> Floats:
    """For each pair, what the networks add to its score."""
    if not found:
        return np.zeros(len(pairs))
    table = outputs(networks, lambda network, batch: _corrections(network, batch).ravel(), found).reshape(-1, BEST + 1)
    rows, added = np.vstack([batch.rows for batch in found]), table[pairs.second, BEST]
    added[rows[rows >= 0]] = table[:, :BEST][rows >= 0]
    return np.asarray(added)
