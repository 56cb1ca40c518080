"""A network that finds mentions: it scores every span of a sentence, from the encoder's vectors of its words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding, gelu, pad

from corefkit.arrays import Floats, Ints
from corefkit.beyond import finder
from corefkit.beyond.encoder.network import Network, Shapes, Weights, outputs, scale_of, tensor, train_each
from corefkit.beyond.encoder.pretrained import Encoded
from corefkit.document import Document
from corefkit.splitters import Split
from corefkit.tree import Span

LONGEST = 50  # words of a mention
BATCH = 300  # words a step, in whole sentences
WORD, SPAN = 192, 96  # the sizes of the layers
STRIDES = (1, 2)  # each layer of context adds the words this far away on both sides
EPOCHS, RATE, DROPOUT = 4, 2e-3, 0.15
WHOLES = ("word", "inner NP 1", "inner NP 2", "whole NP")
SHAPES = (*WHOLES, *(f"{shape} with marks" for shape in WHOLES), "compound", "cut short", "begun late", "run of names")
OFFERS = (*SHAPES, "1", "3")  # how the trees offer a span; for a coordination, the person of a plural pronoun after it
RARE = -4.0  # the log odds at which a span starts out


def shapes(width: int) -> Shapes:
    context = {f"context {stride}": (3 * WORD, WORD) for stride in STRIDES}
    kinds = LONGEST + len(OFFERS)
    return {"word": (width, WORD), **context, "edges": (WORD, 3 * SPAN), "kind": (kinds, SPAN), "span score": (SPAN, 1)}


class Batch(NamedTuple):
    """The spans of some sentences."""

    vectors: NDArray[np.float16]  # of their words
    starts: Ints
    ends: Ints
    kinds: Ints  # how the tree offers the span, or else its length


def _offers(document: Document) -> Iterator[tuple[Span, str, str]]:
    """Each span that the trees offer, with its features `shape` and `joined`."""
    spans, _, table = finder.propose(document)
    shape, joined = (np.array(["", *table[name].values])[table[name].codes].tolist() for name in ("shape", "joined"))
    return zip(spans, shape, joined, strict=True)


def taken_up(document: Document) -> list[Span]:
    """The coordinations after which the next plural is a pronoun of the third person."""
    return [span for span, shape, joined in _offers(document) if (shape, joined) == ("whole NP", "3")]


def batches(document: Document, encoded: Encoded) -> list[Batch]:
    offered = {span: OFFERS.index(joined if joined in OFFERS else shape) for span, shape, joined in _offers(document)}
    found = []
    sentences = zip(document.sentence_starts, document.sentence_starts[1:], strict=False)
    for _, some in groupby(sentences, lambda sentence: sentence[0] // BATCH):
        spans = [
            (i, j) for start, end in some for i in range(start, end) for j in range(i + 1, min(i + LONGEST, end) + 1)
        ]
        kinds = [LONGEST + offered[span] if span in offered else span[1] - span[0] - 1 for span in spans]
        starts, ends = np.array(spans, np.int32).T
        found.append(Batch(encoded.vectors[starts[0] : ends[-1]], starts, ends, np.array(kinds, np.int16)))
    return found


def _scores(network: Network, batch: Batch) -> Tensor:
    first = batch.starts[0]
    words = network.words(batch.vectors)
    words = gelu(network("word", network.dropout(words, DROPOUT)))
    for stride in STRIDES:
        padded = pad(network.dropout(words, DROPOUT), (0, 0, stride, stride))
        around = torch.cat([padded[shift : shift + len(words)] for shift in (0, stride, 2 * stride)], 1)
        words = words + gelu(network(f"context {stride}", around))
    opens, closes, inside = network("edges", network.dropout(words, DROPOUT)).chunk(3, 1)
    sums = inside.cumsum(0) / 4  # with these it can count the phrases that a span opens and does not close
    starts, lasts = tensor(batch.starts - first, torch.long), tensor(batch.ends - first - 1, torch.long)
    hidden = embedding(starts, opens - sums + inside / 4) + embedding(lasts, closes + sums)
    hidden = hidden + embedding(tensor(batch.kinds, torch.long), 4 * network.weights["kind"].T.contiguous())
    return 4 * network("span score", hidden.relu())[:, 0] + RARE


def _loss(network: Network, lesson: tuple[Batch, Floats]) -> Tensor:
    return binary_cross_entropy_with_logits(_scores(network, lesson[0]), tensor(lesson[1]), reduction="sum") / BATCH


def lessons(found: Sequence[Batch], true: Collection[Span]) -> list[tuple[Batch, Floats]]:
    return [
        (b, np.array([span in true for span in zip(b.starts.tolist(), b.ends.tolist(), strict=True)])) for b in found
    ]


def fit(splits: Sequence[Split[list[tuple[Batch, Floats]]]], width: int, seed: int) -> list[Weights]:
    folds = [[lesson for document in split.train for lesson in document] for split in splits]
    scale = scale_of([batch.vectors for fold in folds for batch, _ in fold])
    return train_each(folds, _loss, shapes(width), scale, epochs=EPOCHS, rate=RATE, seed=seed, label="finder")


def scored(networks: Sequence[Weights], found: Sequence[Batch]) -> finder.Scored:
    scores = outputs(networks, _scores, found)
    spans = np.concatenate([np.zeros((0, 2), int), *(np.column_stack([b.starts, b.ends]) for b in found)])
    likely = scores > RARE
    return finder.Scored([(start, end) for start, end in spans[likely].tolist()], scores[likely])
