"""The mention finder that goes with `encoder`: networks score every span of a sentence, from its words' vectors."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding, gelu, pad

from corefkit.beyond.encoder.network import (
    Network,
    Shapes,
    Task,
    Weights,
    as_texts,
    fit_networks,
    from_texts,
    outputs,
    tensor,
)
from corefkit.beyond.encoder.pretrained import Encoded
from corefkit.beyond.encoder.resolver import EncoderResolver
from corefkit.beyond.finder import Rated
from corefkit.beyond.proposals import propose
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


def _shapes(width: int) -> Shapes:
    return {
        "word": (width, WORD),
        **{f"context {stride}": (3 * WORD, WORD) for stride in STRIDES},  # a word, one before it and one after it
        "edges": (WORD, 3 * SPAN),  # a word as the first of a span, as its last, and inside it
        "kind": (LONGEST + len(OFFERS), SPAN),
        "span score": (SPAN, 1),
    }


class SpanBatch(NamedTuple):
    """The spans of some sentences."""

    vectors: NDArray[np.float16]  # (words, width)
    starts: Ints  # (spans,)
    ends: Ints  # (spans,)
    kinds: Ints  # (spans,): how the tree offers the span, or else its length

    def spans(self) -> list[Span]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


class SpanExample(NamedTuple):
    batch: SpanBatch
    is_mention: Bools  # (spans,)


def _offers(document: Document) -> Iterator[tuple[Span, str, str]]:
    """Each span that the trees offer, with its features `shape` and `joined`."""
    spans, _, table = propose(document)
    shape, joined = (np.array(["", *table[name].values])[table[name].codes].tolist() for name in ("shape", "joined"))
    return zip(spans, shape, joined, strict=True)


def _batches(document: Document, encoded: Encoded) -> list[SpanBatch]:
    offered = {span: OFFERS.index(joined if joined in OFFERS else shape) for span, shape, joined in _offers(document)}
    found = []
    for _, sentences in groupby(pairwise(document.sentence_starts), lambda sentence: sentence[0] // BATCH):
        spans: list[Span] = []
        for first, last in sentences:
            for start in range(first, last):
                spans += [(start, end) for end in range(start + 1, min(start + LONGEST, last) + 1)]
        kinds = [LONGEST + offered[span] if span in offered else span[1] - span[0] - 1 for span in spans]
        starts, ends = np.array(spans, np.int32).T
        found.append(SpanBatch(encoded.vectors[starts[0] : ends[-1]], starts, ends, np.array(kinds, np.int16)))
    return found


def _scores(network: Network, batch: SpanBatch) -> Tensor:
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


def _loss(network: Network, example: SpanExample) -> Tensor:
    scores = _scores(network, example.batch)
    return binary_cross_entropy_with_logits(scores, tensor(example.is_mention), reduction="sum") / BATCH


def _rated(networks: Sequence[Weights], found: Sequence[SpanBatch]) -> Rated:
    scores = outputs(networks, _scores, found)
    spans = np.concatenate([np.zeros((0, 2), int), *(np.column_stack([b.starts, b.ends]) for b in found)])
    likely = scores > RARE
    return Rated([(start, end) for start, end in spans[likely].tolist()], scores[likely])


class EncoderFinder(NamedTuple):
    system: EncoderResolver
    networks: list[Weights]

    def rate(self, document: Document) -> Rated:
        likely = _rated(self.networks, _batches(document, self.system.encoded(document)) if document.tokens else [])
        scores = dict(zip(likely.spans, likely.scores.tolist(), strict=True))
        # GUM marks "Al and Bo" only if something refers to it, so the networks seldom do. A "they" after it needs it.
        taken_up = [span for span, shape, joined in _offers(document) if (shape, joined) == ("whole NP", "3")]
        scores |= {span: max(scores.get(span, 0.0), 0.0) for span in taken_up}
        return Rated(list(scores), np.array(list(scores.values())))

    def state(self) -> dict[str, Any]:
        return {"finder": as_texts(self.networks)}

    @staticmethod
    def from_state(state: dict[str, Any], system: EncoderResolver) -> "EncoderFinder":
        width = system.encoder_["width"]
        return EncoderFinder(system, from_texts(state["finder"], _shapes(width), width))


def fit_finder(
    system: EncoderResolver, documents: Sequence[Document], true: Sequence[Collection[Span]], sources: Sequence[str]
) -> tuple[EncoderFinder, list[Rated]]:
    """A finder, and for each document the scores of a network that has not seen it."""
    encoder = system.choose_encoder(documents[0].language)
    encoder.read_ahead(documents)
    batches = [_batches(*own) for own in zip(documents, encoder.encode_all(documents), strict=True)]
    examples = [
        [SpanExample(batch, np.array([span in spans for span in batch.spans()])) for batch in found]
        for found, spans in zip(batches, true, strict=True)
    ]
    task = Task("finder", _loss, lambda examples: [[example] for example in examples], EPOCHS, RATE)
    networks, network_for = fit_networks(task, _shapes(encoder.width), system.seed, examples, documents, sources)
    return EncoderFinder(system, networks), [_rated([network_for[place]], found) for place, found in enumerate(batches)]
