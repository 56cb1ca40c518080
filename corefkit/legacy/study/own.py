"""The reader's own text and own feature."""

from dataclasses import replace

from corefkit import text
from corefkit.beyond.plain_text import PlainTextResolver, as_text
from corefkit.experiment import cached_fit
from corefkit.features.own import PairFunction
from corefkit.metrics import Scores, score_corpus
from corefkit.protocol import Resolver
from corefkit.support.splitters import last_quarter
from corefkit.training.tuning import UNTUNED

from .results import Result
from .runs import Study

Resolved, resolve_text = text.Resolved, text.resolve_text


def plain_text_obstacle(study: Study) -> str:
    return text.obstacle(study.language)


def plain_text_model(study: Study, system: str) -> Resolver:
    return cached_fit(PlainTextResolver(study.system(system, entity_types=False)), study.split("train"))


def end_to_end(study: Study, system: str) -> dict[str, Scores]:
    """Devtest scores from the bare text. A mention counts only if both its edges are right, to the character."""

    def score() -> dict[str, Scores]:
        model, keys, responses = plain_text_model(study, system), [], []
        for annotated in study.split("devtest"):
            bare, places = as_text(annotated.document)
            keys.append([[places[m] for m in entity] for entity in annotated.entities])
            responses.append(resolve_text(model, bare).spans())
        chains = (
            [[entity for entity in entities if len(entity) > 1] for entities in side] for side in (keys, responses)
        )
        return {"with singletons": score_corpus(keys, responses), "without singletons": score_corpus(*chains)}

    return study.cached(["end to end", system], score)


def try_feature(study: Study, feature: PairFunction, system: str = "base+synt") -> tuple[Result, Result]:
    train, held_out = last_quarter(study.split("train"))
    corpus = replace(study.corpus, train=tuple(train), devtest=tuple(held_out)) if train else study.corpus

    def result(*features: PairFunction) -> Result:
        changes = {"features": features, "log_alpha": study.settings.get("log_alpha", UNTUNED)}
        return Result.taken_from(study.evaluated([system], "devtest", corpus, **changes), system)

    return result(), result(feature)
