"""A network that finds mentions: it scores every span of a sentence, from the encoder's vectors of its words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding, gelu, pad

from corefkit.beyond import finder
from corefkit.beyond.encoder.network import Network, Shapes, Weights, outputs, scale_of, tensor, train_each
from corefkit.beyond.encoder.pretrained import Encoded
from corefkit.document import Document
from corefkit.support.arrays import Bools, Ints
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
SUM_SCALE = 4  # divides the running sums, which grow with a span's length
GAIN = 4  # multiplies two layers that start small, so that they learn faster than the others


def shapes(width: int) -> Shapes:
    return {
        "word": (width, WORD),
        **{f"context {stride}": (3 * WORD, WORD) for stride in STRIDES},  # a word, one before it and one after it
        "edges": (WORD, 3 * SPAN),  # a word as the first of a span, as its last, and inside it
        "kind": (LONGEST + len(OFFERS), SPAN),
        "span score": (SPAN, 1),
    }


class Batch(NamedTuple):
    """The spans of some sentences."""

    vectors: NDArray[np.float16]  # (words, width)
    starts: Ints  # (spans,)
    ends: Ints  # (spans,)
    kinds: Ints  # (spans,): how the tree offers the span, or else its length

    def spans(self) -> list[Span]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


class Example(NamedTuple):
    batch: Batch
    is_mention: Bools  # (spans,)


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
    for _, sentences in groupby(pairwise(document.sentence_starts), lambda sentence: sentence[0] // BATCH):
        spans: list[Span] = []
        for first, last in sentences:
            for start in range(first, last):
                spans += [(start, end) for end in range(start + 1, min(start + LONGEST, last) + 1)]
        kinds = [LONGEST + offered[span] if span in offered else span[1] - span[0] - 1 for span in spans]
        starts, ends = np.array(spans, np.int32).T
        found.append(Batch(encoded.vectors[starts[0] : ends[-1]], starts, ends, np.array(kinds, np.int16)))
    return found


def _scores(network: Network, batch: Batch) -> Tensor:
    """The log odds that each span is a mention."""
    words = network.words(batch.vectors)  # (words, width)
    words = gelu(network("word", network.dropout(words, DROPOUT)))  # (words, WORD)
    for stride in STRIDES:
        padded = pad(network.dropout(words, DROPOUT), (0, 0, stride, stride))
        around = torch.cat([padded[shift : shift + len(words)] for shift in (0, stride, 2 * stride)], 1)
        words = words + gelu(network(f"context {stride}", around))
    opens, closes, inside = network("edges", network.dropout(words, DROPOUT)).chunk(3, 1)  # each (words, SPAN)
    sums = inside.cumsum(0) / SUM_SCALE  # with these it can count the phrases that a span opens and does not close
    firsts = tensor(batch.starts - batch.starts[0], torch.long)
    lasts = tensor(batch.ends - batch.starts[0] - 1, torch.long)
    hidden = embedding(firsts, opens - sums + inside / SUM_SCALE) + embedding(lasts, closes + sums)  # (spans, SPAN)
    hidden = hidden + embedding(tensor(batch.kinds, torch.long), GAIN * network.weights["kind"].T.contiguous())
    return GAIN * network("span score", hidden.relu())[:, 0] + RARE  # (spans,)


def _loss(network: Network, example: Example) -> Tensor:
    scores = _scores(network, example.batch)
    return binary_cross_entropy_with_logits(scores, tensor(example.is_mention), reduction="sum") / BATCH


def examples(found: Sequence[Batch], true: Collection[Span]) -> list[Example]:
    return [Example(batch, np.array([span in true for span in batch.spans()])) for batch in found]


def fit_each(training_sets: Sequence[Sequence[list[Example]]], width: int, seed: int) -> list[Weights]:
    """A network for each training set, which holds the examples of some documents."""
    folds = [[example for document in documents for example in document] for documents in training_sets]
    scale = scale_of([example.batch.vectors for fold in folds for example in fold])
    return train_each(folds, _loss, shapes(width), scale, epochs=EPOCHS, rate=RATE, seed=seed, label="finder")


def scored(networks: Sequence[Weights], found: Sequence[Batch]) -> finder.Scored:
    scores = outputs(networks, _scores, found)
    spans = np.concatenate([np.zeros((0, 2), int), *(np.column_stack([b.starts, b.ends]) for b in found)])
    likely = scores > RARE
    return finder.Scored([(start, end) for start, end in spans[likely].tolist()], scores[likely])
