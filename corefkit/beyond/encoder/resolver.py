"""The system `encoder`: `best`, with the ranker's scores corrected by networks that read a pretrained encoder."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from corefkit.beyond.best import BestResolver
from corefkit.beyond.discourse import Situated
from corefkit.beyond.excerpts import Example
from corefkit.beyond.model import Model
from corefkit.beyond.training import TrainingText
from corefkit.document import Document
from corefkit.features.columns import Table
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Pairs
from corefkit.languages import code_of
from corefkit.support.arrays import Floats
from corefkit.support.errors import CorefkitError, Unavailable

if TYPE_CHECKING:
    from corefkit.beyond.encoder.network import Weights
    from corefkit.beyond.encoder.pretrained import Encoded, Encoder

ENGLISH, MULTILINGUAL = "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"
FACTS = {"name": str, "fingerprint": str, "width": int, "heads": int}
LATER_FACTS = ("revision", "subwords")  # which an older model file lacks


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise Unavailable(
            "the system `encoder` needs PyTorch and transformers, which are the extra corefkit[encoder]; "
            'in corefkit\'s folder, run `pip install ".[encoder]"`'
        )


def _stamps(name: str) -> tuple[object, ...]:
    """What changes when the files of a folder do."""
    files = sorted(Path(name).iterdir()) if name and Path(name).is_dir() else []
    return tuple((str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files)


def _is_same(facts: dict[str, Any], encoder: "Encoder") -> bool:
    """Whether it has the weights and the tokenizer that a model was trained with."""
    return bool(facts["fingerprint"] == encoder.fingerprint and facts.get("subwords") in (None, encoder.subwords))


@dataclass(eq=False)
class EncoderResolver(BestResolver):
    """It takes the settings of `best`, and:

    encoder: a folder, or a name on the Hugging Face hub. "" is RoBERTa for English, and XLM-RoBERTa otherwise.
    """

    kind = "encoder"
    _leans = False  # the encoder knows that grammar

    encoder: str = ""

    encoder_: dict[str, Any] = field(init=False, repr=False)  # its name, revision, fingerprints and sizes
    linkers_: list["Weights"] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.encoder, str | Path):
            raise CorefkitError(f"encoder is {self.encoder!r}, but must be a name or a folder")
        self.encoder = str(self.encoder)

    def recipe(self) -> str | None:
        versions = [found.version for name in ("torch", "transformers") for found in metadata.distributions(name=name)]
        device = os.environ.get("COREFKIT_DEVICE")
        return (recipe := super().recipe()) and f"{recipe} {_stamps(self.encoder)} {versions} {device}"

    def choose_encoder(self, language: str) -> "Encoder":
        require_extra()
        from corefkit.beyond.encoder.pretrained import load, refusal

        name = self.encoder or (ENGLISH if code_of(language) == "en" else MULTILINGUAL)
        name = str(Path(name).resolve()) if Path(name).is_dir() else name
        found = load(name, "", _stamps(name))
        if found.obstacle:
            raise refusal(name, found.obstacle)
        self.encoder_ = {fact: getattr(found, fact) for fact in (*FACTS, *LATER_FACTS)}
        return found

    def _takes_effect(self, setting: str) -> bool:
        """A fitted model may be pointed to another copy of its encoder."""
        trained_with = self.encoder_
        return setting == "encoder" and _is_same(trained_with, self.choose_encoder(self.language_))

    def encoded(self, document: Document) -> "Encoded":
        require_extra()
        from corefkit.beyond.encoder.pretrained import load

        name = self.encoder_["name"]
        found = load(name, self.encoder_.get("revision", ""), _stamps(name))
        if not _is_same(self.encoder_, found):
            cause = f"the encoder {name}, or the way it splits words, has changed since the model was trained"
            raise CorefkitError(f"{cause}; train it again")
        return found.encode(document, keep=self._memory.remembers)

    def _features(self, document: Document) -> tuple[Pairs[Situated], Table]:
        if self._memory.remembers:
            self.unfitted().choose_encoder(document.language).encode(document, keep=True)
        return super()._features(document)

    def _train(self, examples: Sequence[Example], for_text: bool) -> Model:
        self.choose_encoder(self.language_).read_ahead([example.document for example in examples])
        return super()._train(examples, for_text)

    def _fit_corrections(self, texts: Sequence[TrainingText]) -> list[Floats]:
        from corefkit.beyond.encoder import linker

        self.linkers_, corrections = linker.fit(texts, self.choose_encoder(self.language_), self.seed)
        return corrections

    def _corrections(self, document: Document, pairs: Pairs[Situated], scores: Floats) -> Floats:
        from corefkit.beyond.encoder import linker

        found = linker.batches(self.encoded(document), self.encoder_["heads"], pairs, scores) if len(pairs) else []
        return linker.corrections(self.linkers_, found, pairs)

    def _state(self) -> dict[str, Any]:
        from corefkit.beyond.encoder.network import as_texts

        return super()._state() | {"encoder": self.encoder_, "linkers": as_texts(self.linkers_)}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        require_extra()
        from corefkit.beyond.encoder import linker, network

        resolver = super()._from_state(state, features)
        encoder = state["encoder"]
        resolver.encoder_ = {name: kind(encoder[name]) for name, kind in FACTS.items()}
        resolver.encoder_ |= {name: str(encoder[name]) for name in LATER_FACTS if name in encoder}
        shapes = linker.shapes(encoder["width"], encoder["heads"])
        resolver.linkers_ = network.from_texts(state["linkers"], shapes, encoder["width"])
        return resolver
