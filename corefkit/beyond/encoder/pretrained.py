"""Reads a document with a frozen, pretrained encoder: a vector for each word, and which words attend to which."""

import gc
import hashlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray

from corefkit.beyond.encoder.threads import device, workers
from corefkit.document import Document
from corefkit.languages import profile_of
from corefkit.support.arrays import Ints
from corefkit.support.cache import cached, is_cached
from corefkit.support.errors import Unavailable
from corefkit.support.files import offline
from corefkit.support.progress import progress
from corefkit.syntax.parse import Parse
from corefkit.syntax.prose import typed

CODE = ("beyond/encoder/pretrained.py", "beyond/encoder/threads.py")
"""The files that the cached vectors depend on. They take minutes to make, so no other edit discards them."""
LONGEST_WINDOW = 512  # subwords
SHORTEST_WINDOW = 8
FAINT = 0.02  # less attention than this is not kept
ATTENDING = ("NOUN", "PROPN", "PRON", "DET", "NUM")  # nor is that from or to a word of another category
# It has what tokenizers treat differently: capitals, both kinds of accent, a ligature, wide forms and other scripts.
# Models store a checksum of its subwords, so it must never change.
PROBE = "She said: “Zoe\u0308’s café isn't \ufb01ne…”  \uff21\uff11 ½ x² 她说\uff0c好。 한국어 قَالَ Ёж"

Underway = list[Future[tuple[NDArray[Any], ...]]]  # what the workers make of each window of a text


class Encoded(NamedTuple):
    vectors: NDArray[np.float16]  # (words, width): the mean over the middle third of the layers, then the last third
    pairs: Ints  # a word that attends, times the number of words, plus the word that it attends to
    heads: Ints  # the attention head in which it does so, counted through all layers
    attention: NDArray[np.float16]


class Window(NamedTuple):
    """The encoder reads the subwords from `start` to `end`, and its results are kept from `first` to `last`."""

    start: int
    first: int
    last: int
    end: int


def windows(subwords: int, size: int) -> list[Window]:
    """Each subword is kept once, and is read with some of the text on both sides, more of it before than after."""
    before, after = size // 5, size // 16  # about 100 and 30 in a full window
    count = max(ceil((subwords - before - after) / (size - before - after)), 1)
    inner = [before + (subwords - before - after) * n // count for n in range(1, count)]
    edges = pairwise([0, *inner, subwords])
    return [Window(max(first - before, 0), first, last, min(last + after, subwords)) for first, last in edges]


class _Text(NamedTuple):
    subwords: list[int]
    words: list[int]  # for each subword; the number of words for one that is in none
    attending: list[bool]  # for each word


@cache
def _snapshot(name: str, revision: str) -> Path:
    """The folder of a hub's model in Hugging Face's cache, which is named after its commit."""
    find = try_to_load_from_cache if offline() else hf_hub_download
    config = find(name, "config.json", revision=revision or None)
    if not isinstance(config, str):
        raise ValueError(f"its revision {revision or 'main'} has not been downloaded, and COREFKIT_OFFLINE forbids it")
    return Path(config).parent


def _fetch(kind: Any, name: str, revision: str, **options: Any) -> Any:
    """A part of an encoder, from a folder or from the Hugging Face hub. None of the encoder's own code is run."""
    transformers.logging.set_verbosity_error()  # it would report the output layers that are not needed
    if os.environ.get("COREFKIT_QUIET"):
        transformers.logging.disable_progress_bar()
    # If a model has no safetensors, transformers would have the hub open a pull request on its owner's repository.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    if revision and offline():
        name = str(_snapshot(name, revision))  # given a name, the hub's client makes requests despite local_files_only
    options |= {"revision": revision or "main", "local_files_only": offline(), "trust_remote_code": False}
    return kind.from_pretrained(name, **options)


class Encoder:
    def __init__(self, name: str, revision: str = "") -> None:
        """`revision` is a commit on the hub. A folder has none."""
        self.name = name
        self.revision = revision
        config = self.model.config
        tokenizer = _fetch(transformers.AutoTokenizer, name, revision)
        self.tokenizer = tokenizer.backend_tokenizer
        if 2 * self.tokenizer.get_vocab_size() < config.vocab_size:
            raise ValueError("its tokenizer's files are missing")
        positions = config.max_position_embeddings - 2  # RoBERTa does not use its first two
        self.size = min(tokenizer.model_max_length, positions, LONGEST_WINDOW) - 2  # without [CLS] and [SEP]
        self.heads = config.num_hidden_layers * config.num_attention_heads
        self.width = 2 * config.hidden_size  # a word has two vectors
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
        self.subwords = hashlib.sha256(repr(self.tokenizer.encode(PROBE).ids).encode()).hexdigest()
        self._last: tuple[_Text, Encoded] | None = None

    @cached_property
    def model(self) -> Any:
        model, report = _fetch(
            transformers.AutoModel,
            self.name,
            self.revision,
            use_safetensors=True,
            attn_implementation="eager",  # the others do not give the attention
            dtype=torch.float32,
            output_loading_info=True,
        )
        if model.config.is_encoder_decoder or any("pooler" not in part for part in report["missing_keys"]):
            raise ValueError("its weights are not those of an encoder alone")
        return model.eval().to(device())

    @cached_property
    def obstacle(self) -> str:
        """Why no model should be trained on it, if one try shows that. `_read` needs all that is checked here."""
        if self.size < SHORTEST_WINDOW:
            return "it does not say how many subwords it can read at once, or they are too few"
        subwords = self.tokenizer.encode(PROBE, add_special_tokens=False).ids[: self.size]
        count = len(self.opening) + len(subwords) + len(self.closing)
        try:
            output = self._run(self.model, subwords)
            layers = torch.cat(output.hidden_states)
            attention = torch.cat(output.attentions, 1)[0]
        except Exception as error:  # each kind of model fails in its own way
            return f"it fails on a short sentence: {error}"
        if attention.shape != (self.heads, count, count) or layers.shape[1:] != (count, self.width // 2):
            return "it does not give each subword's vector, and its attention to every other subword"
        return "" if attention.triu(1).any() else "it reads only from left to right"

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def _run(self, model: Any, subwords: Sequence[int]) -> Any:
        ids = torch.tensor([[*self.opening, *subwords, *self.closing]], device=device())
        return model(ids, output_hidden_states=True, output_attentions=True)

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
        words = [int(word_at[max(end - 1, start)]) for start, end in encoding.offsets]
        categories = (word.category for sentence in document.sentences for word in Parse(sentence, profile).words)
        return _Text(encoding.ids, words, [category in ATTENDING for category in categories])

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def _read(self, model: Any, text: _Text, window: Window) -> tuple[NDArray[Any], ...]:
        """The fields of `Encoded` for one window, but with a vector for each subword."""
        output = self._run(model, text.subwords[window.start : window.end])
        shift = len(self.opening)
        first, last = window.first - window.start, window.last - window.start
        layers = torch.cat(output.hidden_states)  # (1 + layers, subwords, width / 2)
        kept = layers[:, shift + first : shift + last]
        third = max(len(output.attentions) // 3, 1)
        vectors = torch.cat([kept[-2 * third : -third].mean(0), kept[-third:].mean(0)], 1)  # (kept subwords, width)

        # A word attends with its first subword, and is attended to in all of them.
        words = np.array(text.words[window.start : window.end], np.int64)
        columns = np.flatnonzero(np.array([*text.attending, False])[words])
        targets, starts, groups = np.unique(words[columns], return_index=True, return_inverse=True)
        rows = columns[starts]
        rows = rows[(first <= rows) & (rows < last)]
        merge = torch.zeros(layers.shape[1], len(targets), device=device())  # (subwords, targets)
        merge[columns + shift, groups] = 1
        by_layer = [layer[0][:, rows + shift] @ merge for layer in output.attentions]
        attention = torch.cat(by_layer).cpu().numpy()  # (heads, rows, targets)
        head, row, target = np.nonzero(attention > FAINT)
        pairs = words[rows[row]] * len(text.attending) + targets[target]
        return vectors.cpu().numpy(), pairs, head.astype(np.int16), attention[head, row, target].astype(np.float16)

    def _gathered(self, text: _Text, reading: Underway) -> Encoded:
        """A word's vector is the mean of its subwords'. A word without a subword of its own gets the next word's."""
        waiting = progress(reading, "encoding a long document", len(reading)) if len(reading) > 8 else reading
        parts = [future.result() for future in waiting]
        reading.clear()
        subwords, pairs, heads, attention = map(np.concatenate, zip(*parts, strict=True))
        count = len(text.attending)
        sizes = np.bincount(text.words, minlength=count + 1)
        sums = np.zeros((count + 1, self.width), np.float32)
        np.add.at(sums, text.words, subwords)
        covered = np.append(np.flatnonzero(sizes[:count]), count)
        own = covered[np.searchsorted(covered, np.arange(count))]
        vectors = (sums[own] / sizes[own].clip(1)[:, None]).astype(np.float16)
        return Encoded(vectors, pairs.astype(np.min_scalar_type(count**2)), heads, attention)

    def encode_all(self, documents: Sequence[Document], keep: bool = True) -> Iterator[Encoded]:
        """With `keep`, each document is read once, and comes from the cache after that."""
        texts = list(map(self._text, documents))
        versions = [self.fingerprint, torch.__version__, transformers.__version__, device().type]
        keys = [[versions, self.size, self.opening, self.closing, text] if keep else None for text in texts]
        with workers() as pool:

            def begin(text: _Text) -> Underway:
                parts = windows(len(text.subwords), self.size)
                return [pool.submit(self._read, self.model, text, window) for window in parts]

            def finish(text: _Text, begun: Underway) -> Encoded:
                return self._gathered(text, begun or begin(text))

            begun = [[] if is_cached(key, CODE) else begin(text) for key, text in zip(keys, texts, strict=True)]
            for key, text, reading in progress(zip(keys, texts, begun, strict=True), "encoding", len(texts)):
                yield cached(key, partial(finish, text, reading), CODE)

    def read_ahead(self, documents: Sequence[Document]) -> None:
        """Fill the cache and put the model aside, so that training does not need its memory."""
        for _ in self.encode_all(documents):
            pass
        with suppress(AttributeError):  # it has been put aside before
            del self.model
        gc.collect()

    def encode(self, document: Document, keep: bool) -> Encoded:
        """The last document is remembered, since its mentions are found first and then linked."""
        text, last = self._text(document), self._last
        if not last or last[0] != text:
            (encoded,) = self.encode_all([document], keep)
            last = self._last = text, encoded
        return last[1]


def refusal(name: str, cause: object) -> Unavailable:
    first_line = str(cause).strip().partition("\n")[0]
    remedy = "give a folder or a name on the Hugging Face hub, of a model like BERT with safetensors weights"
    return Unavailable(f"cannot load the encoder {name} ({first_line}); {remedy}")


@lru_cache(1)
def _loaded(name: str, revision: str, stamps: object) -> Encoder:
    return Encoder(name, revision)


def load(name: str, revision: str, stamps: object) -> Encoder:
    """A model of the hub is loaded at `revision`, or else at its latest. `stamps` tell a folder's states apart."""
    device()  # a wrong name for it should show before any download
    try:
        if Path(name).is_dir():
            return _loaded(name, "", stamps)
        if Path(name).is_absolute():
            raise ValueError("there is no such folder")
        return _loaded(name, revision or _snapshot(name, "").name, stamps)
    except Exception as error:  # the hub's client, the model and the tokenizer have no common error
        raise refusal(name, error) from error
