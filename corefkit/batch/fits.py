"""What `reproduce` does with one corpus, in a worker: read it, fit the systems, and write their responses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from corefkit.batch import outputs
from corefkit.batch.parameters import Parameters
from corefkit.batch.sources import Source
from corefkit.corpora import Corpus, fingerprint, load_corpus
from corefkit.display import with_interval
from corefkit.experiment import Result, evaluate
from corefkit.resolver import MaxentResolver
from corefkit.study import design
from corefkit.study.paper import PAIR
from corefkit.study.recognition import no_verdict, recognised
from corefkit.support.errors import Unavailable, held_warnings
from corefkit.systems import make_system


class Studied(NamedTuple):
    """One corpus of the run."""

    source: Source
    about: Corpus  # without its documents
    fingerprint: str
    mentions: int  # in the training data and the devtest
    splits: tuple[str, ...]
    recognised: Mapping[str, float]
    no_verdict: str
    name: str = ""  # in the files


class Pair(NamedTuple):
    """`base` and `base+synt` on the devtest."""

    table: str
    log_alphas: dict[str, float]
    no_verdict: str


class Rows(NamedTuple):
    """For the files."""

    scores: list[outputs.Score]
    gains: list[Sequence[object]]
    gain: str = ""  # over all mentions, with its interval


class Fits(NamedTuple):
    """All that was found on one corpus."""

    studied: Studied
    pair: Pair
    systems: Rows
    held_out: list[Rows]  # for each of `design.pairs`


def read(source: Source, settings: Parameters) -> Studied | Unavailable:
    """Whether the run can do without a corpus is not decided here."""
    try:
        with held_warnings() as said:
            corpus = load_corpus(**source)
    except Unavailable as error:
        return error
    about = replace(corpus, train=(), devtest=(), test=(), notes=tuple(dict.fromkeys([*corpus.notes, *said])))
    mentions = sum(len(a.document.mentions) for a in (*corpus.train, *corpus.devtest))
    splits = ("devtest", "test") if settings.scores_blind_test(corpus) else ("devtest",)
    return Studied(source, about, fingerprint(**source), mentions, splits, recognised(corpus), no_verdict(corpus))


def _corpus(studied: Studied) -> Corpus:
    with held_warnings():  # they are among its notes
        return load_corpus(**studied.source)


def _evaluate(names: Sequence[str], corpus: Corpus, split: str, settings: Parameters) -> Result:
    systems = {name: make_system(name, **settings.for_system(name)) for name in names}
    return evaluate(systems, corpus, split, [settings.seed], settings.jobs)


def fit_pair(studied: Studied, settings: Parameters) -> Pair:
    """It leaves the corpus's features in the cache, for all that follows."""
    corpus = _corpus(studied)
    result = _evaluate(PAIR, corpus, "devtest", settings)
    models = {name: cast(MaxentResolver, result.models[name]["devtest", settings.seed]) for name in PAIR}
    table = result.table().dropna(axis="columns").rename_axis(index=None, columns=None)
    text = f"{corpus.title}: F on the devtest, by mention type\n{table.to_string(float_format='{:.1f}'.format)}"
    return Pair(text, {name: model.log_alpha_ for name, model in models.items()}, no_verdict(corpus, result))


def fit_all_systems(studied: Studied, settings: Parameters, folder: Path) -> Rows:
    """On the paper's split. Their responses are written into `folder`."""
    names = sorted({*PAIR, *settings.systems}, key=lambda name: (name != "best", name))  # the largest first
    corpus, rows = _corpus(studied), Rows([], [])
    for split in studied.splits:
        result = _evaluate(names, corpus, split, settings)
        for pair in (pair for pair in outputs.COMPARED if {*pair} <= {*names}):
            rows.gains.extend(outputs.gain_rows(studied.name, corpus, split, result, *pair))
        found = result.responses
        responses = {name: found[name][split, settings.seed] for name in settings.systems}
        outputs.write_responses(folder / "responses" / studied.name / split, corpus, split, responses)
        rows.scores.extend(outputs.score_rows(studied.name, corpus, result, settings.systems))
    return rows


def hold_out(studied: Studied, settings: Parameters, pair: tuple[str, str]) -> Rows:
    corpus = _corpus(studied)
    splits, result = design.splits_for(corpus), design.held_out(corpus, settings, [pair])
    scores = outputs.score_rows(studied.name, corpus, result, split=splits)
    gains = outputs.gain_rows(studied.name, corpus, splits, result, *pair)
    gain = with_interval(result.change(pair[1], over=pair[0]).gain(), 2)
    if splits == "devtest" and pair in outputs.COMPARED:  # the paper's split has those gains
        gains = []
    if blind := design.blind_as_published(corpus, settings, result):
        gains += outputs.gain_rows(studied.name, corpus, "test", blind, *pair)
    return Rows(scores, gains, gain)
