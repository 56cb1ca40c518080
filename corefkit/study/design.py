"""The experiment on which the claims are judged: every document is held out once, under several seeds."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.batch.parameters import Parameters
from corefkit.corpora import Corpus
from corefkit.experiment import Result, evaluate
from corefkit.experiment.splits import splits_of
from corefkit.metrics.significance import FEWEST_DOCUMENTS
from corefkit.study.paper import PAIR
from corefkit.support.errors import CorefkitError
from corefkit.systems import make_system

MOST_LEFT_OUT = 8  # documents; each costs a fit of both systems
WITHOUT_DISTANCE = ("b-dist", "b-dist+synt")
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


def pairs(corpus: Corpus) -> list[tuple[str, str]]:
    """Each is a system without syntax and with it. The paper tries the second pair in English alone."""
    return [PAIR, WITHOUT_DISTANCE] if corpus.language == "en" else [PAIR]


def needs_leaving_out(corpus: Corpus) -> bool:
    """Whether the devtest is too few documents for an interval, and the corpus few enough to leave each out in turn."""
    return len(corpus.devtest) < FEWEST_DOCUMENTS <= len(corpus.train) + len(corpus.devtest) <= MOST_LEFT_OUT


def splits_for(corpus: Corpus) -> str:
    """The `splits` of `evaluate` on which this corpus is judged; see `HELD_OUT`."""
    name = "documents" if needs_leaving_out(corpus) else "quarters"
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
