"""From plain text to entities: spaCy parses, the finder proposes mentions, and a resolver groups them."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from corefkit.beyond.best import BestResolver
from corefkit.beyond.encoder.resolver import EncoderResolver
from corefkit.beyond.finder import MaxentFinder, Rated, fit_finder, threshold_for, with_mentions
from corefkit.beyond.retyping import as_text, key_for, retyped, with_names
from corefkit.document import Document, Mention, Partition
from corefkit.features.columns import Table
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Pairs
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import Explanation
from corefkit.protocol.inspection import ScoredPairs
from corefkit.support.arrays import Floats
from corefkit.support.checks import bounded
from corefkit.support.errors import Unavailable
from corefkit.support.progress import collecting_rarely, spread
from corefkit.syntax.parser import check, version_of, with_parser
from corefkit.syntax.prose import parse_text

if TYPE_CHECKING:
    import pandas as pd

    from corefkit.beyond.encoder.finder import EncoderFinder

__all__ = ["PlainTextResolver", "as_text"]


class PlainTextResolver(Resolver):
    """A mention finder, and a system that is trained on the finder's own mentions and spaCy's own trees.

    parser: a spaCy pipeline, by name or path, in the place of the language's usual one.
    """

    kind = "plain-text"
    entity_types = False
    finder_: "MaxentFinder | EncoderFinder"
    threshold_: float  # the log odds above which a span is a mention
    reads_turns_: bool  # only a model that has learned from transcripts has weights for speakers
    repairs_: bool  # a stored model may have been trained on the parser's mistakes with names

    def __init__(self, system: Resolver, parser: str = "") -> None:
        self.system = system
        self.parser = parser

    def recipe(self) -> str | None:
        recipe = super().recipe()
        return recipe and recipe + version_of(self.parser)

    def _profile(self) -> Profile:
        return with_parser(profile_for(self.language_, self.profile_), self.parser)

    def _takes_effect(self, setting: str) -> bool:
        return setting not in ("system", "parser") and self.system._has_model

    @collecting_rarely()
    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        if not (profile := self._profile()).spacy_model:
            raise Unavailable(f"plain text needs a spaCy model, and {profile.name} has none; name one with --parser")
        check(profile)
        fit: Callable[..., tuple[Any, list[Rated]]] = fit_finder
        if isinstance(self.system, EncoderResolver):
            self.system.choose_encoder(self.language_)  # so that a wrong name shows at once
            from corefkit.beyond.encoder import finder

            fit, jobs = partial(finder.fit_finder, self.system), 1  # each worker would hold a PyTorch of its own
        named = with_names(documents)
        self.reads_turns_, self.repairs_ = bool(named), True
        calls = [(document, keys[place], self.parser, place in named) for place, document in enumerate(documents)]
        parsed, true = zip(*spread(retyped, calls, jobs, "parsing"), strict=True)
        # The folds are balanced by their mentions; no finder reads those.
        sized = [replace(p, mentions=tuple(Mention((span,)) for span in t)) for p, t in zip(parsed, true, strict=True)]
        # The system should meet the finder's mistakes, so a document's mentions come from a finder that never saw it.
        self.finder_, rated = fit(sized, true, sources)
        self.threshold_ = threshold_for(rated, sum(map(len, true)))
        found = [with_mentions(*own, self.threshold_) for own in zip(parsed, rated, strict=True)]
        if isinstance(self.system, BestResolver):
            self.system._fit_for_text(found, list(map(key_for, found, true)), sources)
        else:
            self.system.fit(found, list(map(key_for, found, true)), sources, jobs)

    def read(self, text: str, name: str = "text") -> Document:
        """The text, parsed and with its mentions found."""
        self._require_fit()
        return self._with_mentions(parse_text(text, name, self._profile(), self.reads_turns_, self.repairs_))

    def _with_mentions(self, document: Document) -> Document:
        return with_mentions(document, self.finder_.rate(document), self.threshold_)

    def _without_rules(self) -> Self:
        """The fitted model without the leanings and the look-ahead. Its finder is the same."""
        learned = copy(self)
        if isinstance(self.system, BestResolver):
            learned.system = self.system._without_rules()
        return learned

    def _predict(self, document: Document) -> Partition:
        return self.system.predict([document])[0]

    def _predict_with_probabilities(self, document: Document) -> tuple[Partition, Floats]:
        return self.system._predict_with_probabilities(document)

    def explain_all(self, document: Document, mentions: Sequence[int]) -> list[Explanation]:
        return self.system.explain_all(document, mentions)

    def _weights(self) -> "pd.DataFrame":
        return self.system.weights()

    def _features(self, document: Document) -> tuple[Pairs, Table]:
        return self.system._features(document)

    def _scored(self, document: Document) -> ScoredPairs:
        return self.system._scored(document)

    def _state(self) -> dict[str, Any]:
        own = {"threshold": self.threshold_, "turns": self.reads_turns_, "mends": self.repairs_}
        return self.finder_.state() | own | {"system": self.system.state()}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Sequence[PairFunction]) -> Self:
        resolver = cls(Resolver.from_state(state["system"], features), state["settings"].get("parser", ""))
        resolver.threshold_ = float(bounded(state.get("threshold", -0.5), "the finder's threshold"))
        resolver.reads_turns_, resolver.repairs_ = bool(state.get("turns")), bool(state.get("mends"))
        if isinstance(resolver.system, EncoderResolver):
            from corefkit.beyond.encoder.finder import EncoderFinder

            resolver.finder_ = EncoderFinder.from_state(state, resolver.system)
        else:
            resolver.finder_ = MaxentFinder.from_state(state)
        return resolver
