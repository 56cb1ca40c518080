"""The mention finder of a plain-text model whose system is `encoder`."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from corefkit.beyond.encoder.resolver import EncoderResolver, fit_networks
from corefkit.beyond.finder import Scored
from corefkit.document import Document
from corefkit.tree import Span

if TYPE_CHECKING:
    from corefkit.beyond.encoder.network import Weights


class EncoderFinder:
    networks: list["Weights"]

    def __init__(self, system: EncoderResolver) -> None:
        self.system = system

    def fit(
        self, documents: Sequence[Document], true: Sequence[Collection[Span]], sources: Sequence[str]
    ) -> list[Scored]:
        encoder = self.system.choose_encoder(documents[0].language)
        from corefkit.beyond.encoder import spans

        encoder.read_ahead(documents)
        batches = [spans.batches(*own) for own in zip(documents, encoder.encode_all(documents), strict=True)]
        examples = list(map(spans.examples, batches, true))
        fit_each = partial(spans.fit_each, width=encoder.width, seed=self.system.seed)
        self.networks, network_for = fit_networks(examples, documents, sources, fit_each)
        return [spans.scored([network_for[place]], found) for place, found in enumerate(batches)]

    def scored(self, document: Document) -> Scored:
        from corefkit.beyond.encoder import spans

        found = spans.batches(document, self.system.encoded(document)) if document.tokens else []
        likely = spans.scored(self.networks, found)
        scores = dict(zip(likely.spans, likely.scores.tolist(), strict=True))
        # GUM marks "Al and Bo" only if something refers to it, so the networks seldom do. A "they" after it needs it.
        scores |= {span: max(scores.get(span, 0.0), 0.0) for span in spans.taken_up(document)}
        return Scored(list(scores), np.array(list(scores.values())))

    def state(self) -> dict[str, Any]:
        from corefkit.beyond.encoder.network import as_text

        return {"finder": list(map(as_text, self.networks))}

    @staticmethod
    def from_state(state: dict[str, Any], system: EncoderResolver) -> "EncoderFinder":
        from corefkit.beyond.encoder import network, spans

        finder = EncoderFinder(system)
        width = system.encoder_["width"]
        finder.networks = network.from_texts(state["finder"], spans.shapes(width), width)
        return finder
