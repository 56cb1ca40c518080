"""Reads a document with a frozen, pretrained encoder: a vector for each word, and which words attend to which."""

import gc
import hashlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from corefkit.arrays import Ints
from corefkit.beyond.encoder.threads import DEVICE, workers
from corefkit.cache import cached, is_cached
from corefkit.document import Document
from corefkit.errors import Unavailable
from corefkit.files import offline
from corefkit.languages import profile_of
from corefkit.progress import progress
from corefkit.syntax.parse import Parse
from corefkit.syntax.typed import typed
from corefkit.tree import Span

LONGEST_WINDOW = 512  # pieces, which are the encoder's own tokens
FAINT = 0.02  # less attention than this is not kept
ATTENDING = ("NOUN", "PROPN", "PRON", "DET", "NUM")  # nor is that from or to a word of another category


class Encoded(NamedTuple):
    vectors: NDArray[np.float16]  # a row a word: its mean over the middle third of the layers, and over the last third
    pairs: Ints  # a word that attends, times the number of words, plus the word that it attends to
    heads: Ints  # the attention head in which it does so, counted through all layers
    attention: NDArray[np.float16]


class Window(NamedTuple):
    """The encoder reads the pieces from `start` to `end`, and its results are kept from `first` to `last`."""

    start: int
    first: int
    last: int
    end: int


def windows(pieces: int, size: int) -> list[Window]:
    """Each piece is kept once, and is read with some of the text on both sides, more of it before than after."""
    before, after = size // 5, size // 16
    count = max(ceil((pieces - before - after) / (size - before - after)), 1)
    inner = [before + (pieces - before - after) * n // count for n in range(1, count)]
    edges = pairwise([0, *inner, pieces])
    return [Window(max(first - before, 0), first, last, min(last + after, pieces)) for first, last in edges]


class _Text(NamedTuple):
    pieces: list[int]
    words: list[int]  # for each piece; the number of words for one that is in none
    attending: list[bool]  # for each word


def _fetch(kind: Any, name: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()  # it would report the output layers that are not needed
    if os.environ.get("COREFKIT_QUIET"):
        transformers.logging.disable_progress_bar()
    return kind.from_pretrained(name, local_files_only=offline(), trust_remote_code=False, **options)


class Encoder:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            config, tokenizer = self.model.config, _fetch(transformers.AutoTokenizer, name)
            self.tokenizer = tokenizer.backend_tokenizer
            self.size = min(tokenizer.model_max_length, config.max_position_embeddings - 2, LONGEST_WINDOW) - 2
            self.heads = config.num_hidden_layers * config.num_attention_heads
            self.width = 2 * config.hidden_size
            if 2 * self.tokenizer.get_vocab_size() < config.vocab_size:
                raise ValueError("its tokenizer's files are missing")
        except Exception as error:  # the hub's client, the model and the tokenizer have no common error
            cause = str(error).strip().partition("\n")[0]
            remedy = "give a folder or a name on the Hugging Face hub, of a model like BERT with safetensors weights"
            raise Unavailable(f"cannot load the encoder {name} ({cause}); {remedy}") from error
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # "<s>" in a text is text
        framed = self.tokenizer.encode("a")
        own = np.flatnonzero(np.array(framed.special_tokens_mask) == 0)
        self.opening, self.closing = framed.ids[: own[0]], framed.ids[own[-1] + 1 :]
        digest = hashlib.sha256(repr(sorted(self.tokenizer.get_vocab().items())).encode())
        for part, weights in sorted(self.model.named_parameters()):
            if "pooler" not in part:  # which is unused, and random if the files lack it
                digest.update(weights.detach().cpu().contiguous().numpy())
        self.fingerprint = digest.hexdigest()
        self._last: tuple[_Text, Encoded] | None = None

    @cached_property
    def model(self) -> Any:
        model, report = _fetch(
            transformers.AutoModel,
            self.name,
            use_safetensors=True,
            attn_implementation="eager",  # the others do not give the attention
            dtype=torch.float32,
            output_loading_info=True,
        )
        if model.config.is_encoder_decoder or any("pooler" not in part for part in report["missing_keys"]):
            raise ValueError("its weights are not those of an encoder alone")
        return model.eval().to(DEVICE)

    def _text(self, document: Document) -> _Text:
        """Typed out from the words and tags alone, so that the spacing and the markup of a file make no difference."""
        profile = profile_of(document)
        sentences = [
            s._replace(tokens=tuple(t._replace(characters=None) for t in s.tokens)) for s in document.sentences
        ]
        text, places = typed(sentences, profile.separator)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        word_at = np.full(len(text) + 1, len(places))
        for word, (start, end) in enumerate(places):
            word_at[start:end] = word
        spans: list[Span] = encoding.offsets
        words = [int(word_at[max(end - 1, start)]) for start, end in spans]
        categories = (word.category for sentence in document.sentences for word in Parse(sentence, profile).words)
        return _Text(encoding.ids, words, [category in ATTENDING for category in categories])

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def _read(self, model: Any, text: _Text, window: Window) -> tuple[NDArray[Any], ...]:
        ids = [*self.opening, *text.pieces[window.start : window.end], *self.closing]
        output = model(torch.tensor([ids], device=DEVICE), output_hidden_states=True, output_attentions=True)
        shift, count = len(self.opening), len(text.attending)
        first, last = window.first - window.start, window.last - window.start
        layers = torch.cat(output.hidden_states)[:, shift + first : shift + last]
        third = max(len(output.attentions) // 3, 1)
        vectors = torch.cat([layers[-2 * third : -third].mean(0), layers[-third:].mean(0)], 1)

        # A word attends with its first piece, and is attended to in all of them.
        words = np.array(text.words[window.start : window.end], np.int64)
        columns = np.flatnonzero(np.array([*text.attending, False])[words])
        targets, starts, groups = np.unique(words[columns], return_index=True, return_inverse=True)
        rows = columns[starts][(first <= columns[starts]) & (columns[starts] < last)]
        merge = torch.zeros(len(ids), len(targets), device=DEVICE)
        merge[columns + shift, groups] = 1
        attention = torch.cat([layer[0][:, rows + shift] @ merge for layer in output.attentions]).cpu().numpy()
        head, row, target = np.nonzero(attention > FAINT)
        pairs = words[rows[row]] * count + targets[target]
        return vectors.cpu().numpy(), pairs, head.astype(np.int16), attention[head, row, target].astype(np.float16)

    def _gathered(self, text: _Text, reading: list[Future[tuple[NDArray[Any], ...]]]) -> Encoded:
        """A word's vector is the mean of its pieces'. One that shares its only piece with the next has that one's."""
        waiting = progress(reading, "encoding a long document", len(reading)) if len(reading) > 8 else reading
        parts = [future.result() for future in waiting]
        reading.clear()
        pieces, pairs, heads, attention = map(np.concatenate, zip(*parts, strict=True))
        count = len(text.attending)
        sums, sizes = np.zeros((count + 1, self.width), np.float32), np.bincount(text.words, minlength=count + 1)
        np.add.at(sums, text.words, pieces)
        covered = np.append(np.flatnonzero(sizes[:count]), count)
        own = covered[np.searchsorted(covered, np.arange(count))]
        vectors = (sums[own] / sizes[own].clip(1)[:, None]).astype(np.float16)
        return Encoded(vectors, pairs.astype(np.min_scalar_type(count**2)), heads, attention)

    def encode_all(self, documents: Sequence[Document], keep: bool = True) -> Iterator[Encoded]:
        """With `keep`, each document is read once, and comes from the cache after that."""
        texts = list(map(self._text, documents))
        versions = [self.fingerprint, torch.__version__, transformers.__version__, DEVICE.type]
        keys = [["encoded", versions, text] if keep else None for text in texts]
        with workers() as pool:

            def begin(text: _Text) -> list[Future[tuple[NDArray[Any], ...]]]:
                return [
                    pool.submit(self._read, self.model, text, window) for window in windows(len(text.pieces), self.size)
                ]

            def finish(text: _Text, begun: list[Future[tuple[NDArray[Any], ...]]]) -> Encoded:
                return self._gathered(text, begun or begin(text))

            begun = [[] if is_cached(key) else begin(text) for key, text in zip(keys, texts, strict=True)]
            for key, text, reading in progress(zip(keys, texts, begun, strict=True), "encoding", len(texts)):
                yield cached(key, partial(finish, text, reading))

    def read_ahead(self, documents: Sequence[Document]) -> None:
        """Fill the cache and put the model aside, so that training does not need its memory."""
        for _ in self.encode_all(documents):
            pass
        vars(self).pop("model", None)
        gc.collect()

    def encode(self, document: Document, keep: bool) -> Encoded:
        """The last document is remembered, since its mentions are found first and then linked."""
        text, last = self._text(document), self._last
        if not last or last[0] != text:
            (encoded,) = self.encode_all([document], keep)
            last = self._last = text, encoded
        return last[1]


@lru_cache(1)
def load(name: str, stamps: object) -> Encoder:
    """`stamps` tell one state of a folder from another."""
    return Encoder(name)
