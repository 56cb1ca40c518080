"""The reader's own text and own feature."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.beyond.plain_text import PlainTextResolver, as_text, characters
from corefkit.corpora.split import last_quarter
from corefkit.document import Document, Partition
from corefkit.errors import CorefkitError
from corefkit.features.columns import PairFunction
from corefkit.languages import profile_for
from corefkit.metrics import Scores, score_corpus
from corefkit.protocol import Resolver
from corefkit.resolver import UNTUNED
from corefkit.study.results import Result
from corefkit.study.runs import Study, fit, mention_types
from corefkit.syntax import parser
from corefkit.tree import Span


class Resolved(NamedTuple):
    """A text with its entities. A notebook shows it in colour."""

    text: str
    document: Document
    response: Partition

    def spans(self) -> list[list[Span]]:
        """Each entity's mentions, as slices of the text."""
        places = [characters(self.document, (m.start, m.end)) for m in self.document.mentions]
        return [[places[m] for m in entity] for entity in self.response]

    def __repr__(self) -> str:
        return repr([[self.text[start:end] for start, end in entity] for entity in self.spans()])

    def _repr_html_(self) -> str:
        from corefkit.study.display import show_entities

        return show_entities(self.document, self.response)._repr_html_()


def resolve_text(model: Resolver | str | Path, text: str) -> Resolved:
    """Find the mentions of a text and group them, with a model from ``corefkit train --plain-text`` or its path."""
    resolver = model if isinstance(model, Resolver) else Resolver.load(model)
    if not isinstance(resolver, PlainTextResolver):
        raise CorefkitError("this model needs marked mentions; train one with `corefkit train --plain-text`")
    document = resolver.read(text)
    return Resolved(text, document, resolver.predict([document])[0])


def plain_text_obstacle(study: Study) -> str:
    """Why no plain-text model can be made of this corpus here, if there is a reason."""
    profile = profile_for(study.language)
    if not profile.spacy_model:
        return f"corefkit has no parser for plain text in {profile.name}"
    if not parser.available(profile):
        return f"this needs spaCy; run `pip install spacy` and `python -m spacy download {profile.spacy_model}`"
    return ""


def plain_text_model(study: Study, system: str) -> Resolver:
    untrained = PlainTextResolver(study.system(system, entity_types=False))
    return Resolver.from_state(
        study.cached(["plain text", system], lambda: fit(untrained, study.split("train")).state())
    )


def end_to_end(study: Study, system: str) -> dict[str, Scores]:
    """Devtest scores from the bare text. A mention counts only if both its edges are right, to the character."""

    def score() -> dict[str, Scores]:
        model, keys, responses = plain_text_model(study, system), [], []
        for annotated in study.split("devtest"):
            text, places = as_text(annotated.document)
            keys.append([[places[m] for m in entity] for entity in annotated.entities])
            responses.append(resolve_text(model, text).spans())
        chains = (
            [[entity for entity in entities if len(entity) > 1] for entities in side] for side in (keys, responses)
        )
        return {"with singletons": score_corpus(keys, responses), "without singletons": score_corpus(*chains)}

    return study.cached(["end to end", system], score)


def try_feature(study: Study, feature: PairFunction, system: str = "base+synt") -> tuple[Result, Result]:
    """Results without and with a feature, at one start penalty, on the last quarter of the training data.

    Trying ideas is tuning, so the devtest stays out of it, unless the training data is too small to hold any out.
    """
    train, held_out = last_quarter(study.split("train"))
    if not train:
        train, held_out = list(study.split("train")), list(study.split("devtest"))

    def result(features: Sequence[PairFunction]) -> Result:
        resolver = study.system(system, features=features, log_alpha=study.settings.get("log_alpha", UNTUNED))
        responses = fit(resolver, train).predict([a.document for a in held_out])
        return Result.of([a.entities for a in held_out], responses, mention_types(held_out))

    with_feature = result([feature])
    return study.cached(["without a feature", system], lambda: result([])), with_feature
