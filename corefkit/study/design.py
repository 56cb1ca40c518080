"""The experiment on which the claims are judged: every document is held out once."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from corefkit.batch.outputs import PUBLISHED
from corefkit.batch.parameters import Parameters
from corefkit.corpora import Corpus
from corefkit.experiment import Change, Result, evaluate
from corefkit.experiment.splits import splits_of
from corefkit.metrics.significance import FEWEST_DOCUMENTS
from corefkit.resolver import MaxentResolver
from corefkit.study.paper import PAIR
from corefkit.support.errors import CorefkitError
from corefkit.systems import make_system

MOST_LEFT_OUT = 8  # documents; each costs a fit of both systems
WITHOUT_DISTANCE = ("b-dist", "b-dist+synt")
LANGUAGES = ("en", "ar", "zh")  # the paper's
HELD_OUT = {
    "quarters": "each quarter held out in turn",
    "documents": "each document held out in turn",
    "devtest": "the devtest alone, as there is too little to hold out in turn",
}


class Run(NamedTuple):
    """A corpus with the results of its `pairs`: held out in turn, and on the paper's split."""

    corpus: Corpus
    held_out: Result
    devtest: Result
    blind: Result | None = None
    blind_as_published: Result | None = None


def pairs(corpus: Corpus) -> list[tuple[str, str]]:
    """Each is a system without syntax and with it. The paper tries them without distance in English alone."""
    return [PAIR] + [WITHOUT_DISTANCE] * (corpus.language == "en") + [PUBLISHED] * (corpus.language in LANGUAGES)


def syntax(result: Result, type: str = "ALL", over: str = "base") -> Change:
    """What syntax adds to a system, for one type of mention."""
    return result.change(f"{over}+synt", over, type)


def splits_for(corpus: Corpus) -> str:
    """The `splits` of `evaluate` on which this corpus is judged; see `HELD_OUT`.

    Each document is left out in turn if the devtest is too few for an interval, and the corpus few enough for that.
    """
    is_small = len(corpus.devtest) < FEWEST_DOCUMENTS <= len(corpus.train) + len(corpus.devtest) <= MOST_LEFT_OUT
    name = "documents" if is_small else "quarters"
    try:
        trained_on = [[a.entities for a in split.train] for split in splits_of(corpus, name).values()]
    except CorefkitError:
        return "devtest"
    can_learn = all(any(1 < len(key) < sum(map(len, key)) for key in keys) for keys in trained_on)
    return name if can_learn else "devtest"


def held_out(corpus: Corpus, settings: Parameters, chosen: Sequence[Sequence[str]] = (PAIR,)) -> Result:
    """Pairs of systems on `splits_for` the corpus, under all seeds. The two of a pair share their start penalty."""
    systems = {name: make_system(name, **settings.for_system(name)) for pair in chosen for name in pair}
    return evaluate(systems, corpus, splits_for(corpus), settings.all_seeds, settings.jobs, share_alpha=chosen)


def blind_as_published(corpus: Corpus, settings: Parameters, held_out: Result) -> Result | None:
    """The published pair on the blind test, if that is scored. It keeps the penalty of the last split of `held_out`."""
    if PUBLISHED[0] not in held_out.models or not settings.scores_blind_test(corpus):
        return None
    *_, last = held_out.models[PUBLISHED[0]].values()
    penalty = {"log_alpha": cast(MaxentResolver, last).log_alpha_}
    systems = {name: make_system(name, **settings.for_system(name) | penalty) for name in PUBLISHED}
    return evaluate(systems, corpus, "test", [settings.seed], settings.jobs)
