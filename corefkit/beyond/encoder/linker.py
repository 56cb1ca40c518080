"""A network that corrects the ranker's scores, from the encoder's vectors of two mentions and its attention."""

import zlib
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding, embedding_bag, gelu, normalize

from corefkit.beyond.discourse import Situated
from corefkit.beyond.encoder.network import Network, Shapes, Task, Weights, fit_networks, outputs, tensor
from corefkit.beyond.encoder.pretrained import Encoded, Encoder
from corefkit.beyond.ranker import odds_of, softmax
from corefkit.beyond.training import TrainingText
from corefkit.features.pairs import Pairs
from corefkit.support.arrays import Bools, Floats, Ints

BEST = 16  # candidates of a mention that are looked at one by one; the others share one correction
MOST_WORDS = 12  # of a mention, in its mean
BATCH = 160  # mentions a step
WORD, MENTION, PAIR = 256, 256, 256  # the sizes of the layers
EPOCHS, RATE, DROPOUT = 2, 2e-3, 0.2
NEVER = -1e4  # the score of a candidate that is not there
# A network learns best from inputs of about one size, and these bring two kinds of input to that of the others.
COSINE_SCALE = 3  # multiplies a cosine
ATTENTION_SCALE = 64  # divides an attention, which is stored as a byte, so that it lies between 0 and 4
MENTION_FEATURES, PAIR_FEATURES, COSINES = 3, 8, 4  # how many there are of each


def shapes(width: int, heads: int) -> Shapes:
    return {
        "word": (width, WORD),
        "mention": (4 * WORD + MENTION_FEATURES, MENTION),  # its head, last word, first word and mean
        "m1": (MENTION, PAIR),
        "m2": (MENTION, PAIR),
        "pair": (MENTION + 2 * heads + PAIR_FEATURES + COSINES, PAIR),  # attention goes both ways
        "pair score": (PAIR, 1),
        "others score": (MENTION, 1),
    }


class PairBatch(NamedTuple):
    """Some mentions m2 of a document, each with a row of `BEST` candidates m1, and all that the network reads."""

    vectors: NDArray[np.float16]  # (words, width), of the words that it needs
    places: Ints  # (mentions, 2 + MOST_WORDS): the head, last word and first words of each m1 and m2, in `vectors`
    sizes: Ints  # (mentions,)
    mention_features: Floats  # (mentions, MENTION_FEATURES)
    m2: Ints  # (m2,), in `places`
    m1: Ints  # (m2, BEST), in `places`
    rows: Ints  # (m2, BEST), in the document's pairs; -1 where a mention has fewer candidates
    pair_features: NDArray[np.float16]  # (m2, BEST, PAIR_FEATURES)
    attention: bytes  # (m2, BEST, 2 * heads); compressed, since most is 0


def _attention(document: Encoded, heads: int, source: Ints, target: Ints) -> NDArray[np.uint8]:
    """In each head, the root of the attention from each source word to its target, in 255ths."""
    asked, back = np.unique(source * len(document.vectors) + target, return_inverse=True)
    found = np.searchsorted(asked, document.pairs).clip(max=len(asked) - 1)
    wanted = asked[found] == document.pairs
    table = np.zeros((len(asked), heads), np.uint8)
    table[found[wanted], document.heads[wanted]] = 255 * np.sqrt(document.attention[wanted].clip(max=1))
    return np.asarray(table[back.reshape(source.shape)])


def _best_rows(pairs: Pairs[Situated], scores: Floats) -> Ints:
    """(mentions, BEST): the pairs of each mention with its best candidates, filled up with -1."""
    order = np.lexsort((-pairs.first, -scores, pairs.second))
    rank = np.arange(len(pairs)) - pairs.offsets[pairs.second]
    among_best = rank < BEST
    rows = np.full((len(pairs.mentions), BEST), -1)
    rows[pairs.second[among_best], rank[among_best]] = order[among_best]
    return rows


def batches(document: Encoded, heads: int, pairs: Pairs[Situated], scores: Floats) -> list[PairBatch]:
    if not len(pairs):
        return []
    count = len(pairs.mentions)
    rows = _best_rows(pairs, scores)
    m2 = np.arange(count)[:, None].repeat(BEST, 1)
    m1 = np.where(rows < 0, m2, pairs.first[rows])

    head = pairs.each(lambda m: m.word, int)
    start = pairs.each(lambda m: m.start if m.end > m.start else m.word, int)  # an empty node has no words
    end = pairs.each(lambda m: m.end if m.end > m.start else m.word + 1, int)
    sizes = end - start
    first_words = np.minimum(start[:, None] + np.arange(MOST_WORDS), end[:, None] - 1)
    places = np.column_stack([head, end - 1, first_words])

    # What is known without the encoder. Logarithms and divisors keep each feature within a few units of 0.
    is_pronoun = pairs.each(lambda m: m.type == "PRO", float)
    start_probability = 1 / (1 + np.bincount(pairs.second, odds_of(scores), count))
    mention_features = np.column_stack([is_pronoun, start_probability, np.log1p(sizes) / 2])
    sentence = pairs.each(lambda m: m.sentence, int)
    columns = [
        scores[rows].clip(-12, 12) / 4,
        softmax(scores, pairs.second)[rows],
        pairs.same(lambda m: m.lemma)[rows],
        np.log1p(m2 - m1) / 2,
        sentence[m1] == sentence[m2],
        end[m1] >= end[m2],  # m2 lies within m1
        pairs.same(lambda m: m.speaker)[rows],
        np.log1p(np.abs(sentence[m2] - sentence[m1])),
    ]
    pair_features = np.stack(columns, 2).astype(np.float16)
    attention = np.dstack([_attention(document, heads, head[a], head[b]) for a, b in ((m2, m1), (m1, m2))])

    found = []
    for own in np.array_split(np.arange(count), ceil(count / BATCH)):
        mentions = np.union1d(own, m1[own])
        words, within = np.unique(places[mentions], return_inverse=True)
        batch = PairBatch(
            vectors=document.vectors[words],
            places=within.reshape(len(mentions), -1),
            sizes=sizes[mentions],
            mention_features=mention_features[mentions],
            m2=np.searchsorted(mentions, own),
            m1=np.searchsorted(mentions, m1[own]),
            rows=rows[own],
            pair_features=pair_features[own],
            attention=zlib.compress(attention[own].tobytes(), 1),
        )
        found.append(batch)
    return found


def _corrections(network: Network, batch: PairBatch) -> Tensor:
    """(m2, BEST + 1): the correction for each of a mention's best candidates, and last that for all the others."""
    vectors = network.words(batch.vectors)  # (words, width)
    words = gelu(network("word", network.dropout(vectors, DROPOUT)))  # (words, WORD)
    places, m1, m2 = (tensor(index, torch.long) for index in (batch.places, batch.m1, batch.m2))
    counted = batch.sizes.clip(max=MOST_WORDS)[:, None]
    shares = tensor((np.arange(MOST_WORDS) < counted) / counted)  # (mentions, MOST_WORDS)

    def mean(table: Tensor) -> Tensor:
        return embedding_bag(places[:, 2:], table, mode="sum", per_sample_weights=shares)

    parts = [embedding(places[:, :3], words).flatten(1), mean(words), tensor(batch.mention_features)]
    mentions = network("mention", network.dropout(torch.cat(parts, 1), DROPOUT))
    mentions = network.dropout(gelu(mentions), DROPOUT)  # (mentions, MENTION)

    cosines = []  # of the two heads and of the two means, in the middle layers and in the last
    for whole in (vectors[places[:, 0]], mean(vectors)):
        for unit in map(normalize, whole.chunk(2, 1)):
            cosines.append(COSINE_SCALE * (unit[m2] @ unit.T).gather(1, m1))  # (m2, BEST)
    attention = np.frombuffer(zlib.decompress(batch.attention), np.uint8).reshape(*batch.rows.shape, -1)
    parts = [
        embedding(m1, mentions) * embedding(m2, mentions)[:, None],
        tensor(attention) / ATTENTION_SCALE,
        tensor(batch.pair_features),
        torch.stack(cosines, 2),
    ]
    hidden = network("pair", torch.cat(parts, 2))  # (m2, BEST, PAIR)
    hidden = hidden + embedding(m1, network("m1", mentions))
    hidden = gelu(hidden + embedding(m2, network("m2", mentions))[:, None])
    others = network("others score", embedding(m2, mentions))  # (m2, 1)
    return torch.cat([network("pair score", hidden)[..., 0] + others, others], 1)


class PairExample(NamedTuple):
    batch: PairBatch
    scores: Floats  # (m2, BEST + 1): the ranker's, laid out like the corrections
    right: Floats  # the same for the right candidates alone


def _examples(found: Sequence[PairBatch], text: TrainingText) -> list[PairExample]:
    if not found:
        return []
    pairs, scores = text.pairs, text.scores
    rows = np.vstack([batch.rows for batch in found])
    others = np.ones(len(pairs), bool)
    others[rows[rows >= 0]] = False
    batch_ends = np.cumsum([len(batch.rows) for batch in found])

    def laid_out(counted: Bools) -> list[Floats]:
        best = np.where((rows >= 0) & counted[rows], scores[rows], NEVER)
        odds = np.bincount(pairs.second, odds_of(scores) * (counted & others), len(rows))
        rest = np.where(odds > 0, np.log(odds.clip(1e-300)), NEVER)
        return np.split(np.column_stack([best, rest]), batch_ends[:-1])

    return list(map(PairExample, found, laid_out(np.ones(len(pairs), bool)), laid_out(text.linked)))


def _loss(network: Network, example: PairExample) -> Tensor:
    """The ranker's own: any earlier mention of the entity is right, and else a new entity is, whose score is 0."""
    corrections = _corrections(network, example.batch)
    is_new = (example.right == NEVER).all(1, keepdims=True)  # (m2, 1)
    every = torch.cat([tensor(example.scores) + corrections, tensor(np.zeros(is_new.shape))], 1)
    right = torch.cat([tensor(example.right) + corrections, tensor(NEVER * ~is_new)], 1)
    return (every.logsumexp(1) - right.logsumexp(1)).sum() / BATCH


def _steps(examples: list[PairExample]) -> list[list[PairExample]]:
    """Short documents, with under a quarter of a batch, come last and share a step."""
    steps: list[list[PairExample]] = []
    for example in sorted(examples, key=lambda own: len(own.scores) < BATCH / 4):
        if not steps or sum(len(own.scores) for own in (*steps[-1], example)) > BATCH:
            steps.append([])
        steps[-1].append(example)
    return steps


def fit(texts: Sequence[TrainingText], encoder: Encoder, seed: int) -> tuple[list[Weights], list[Floats]]:
    """The networks, and for each text the corrections of one that has not seen it."""
    documents, sources = [text.example.document for text in texts], [text.example.source for text in texts]
    encoded = encoder.encode_all(documents)
    found = [batches(own, encoder.heads, text.pairs, text.scores) for own, text in zip(encoded, texts, strict=True)]
    task, layers = Task("linker", _loss, _steps, EPOCHS, RATE), shapes(encoder.width, encoder.heads)
    networks, network_for = fit_networks(task, layers, seed, list(map(_examples, found, texts)), documents, sources)
    return networks, [corrections([network_for[place]], found[place], text.pairs) for place, text in enumerate(texts)]


def corrections(networks: Sequence[Weights], found: Sequence[PairBatch], pairs: Pairs[Situated]) -> Floats:
    """For each pair, what the networks add to its score."""
    if not found:
        return np.zeros(len(pairs))
    table = outputs(networks, lambda network, batch: _corrections(network, batch).ravel(), found).reshape(-1, BEST + 1)
    rows = np.vstack([batch.rows for batch in found])
    added = table[pairs.second, BEST]
    added[rows[rows >= 0]] = table[:, :BEST][rows >= 0]
    return np.asarray(added)
