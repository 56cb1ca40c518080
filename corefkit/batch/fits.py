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
    """One corpus of the run. `fit_pair` adds the last two fields."""

    source: Source
    about: Corpus  # without its documents
    fingerprint: str
    mentions: int  # in the training data and the devtest
    splits: tuple[str, ...]
    introduction: str
    no_verdict: str
    name: str = ""  # in the files
    table: str = ""  # of `base` and `base+synt` on the devtest
    log_alphas: Mapping[str, float] = {}


class Found(NamedTuple):
    """What a task gives: rows for the files and, if it held out the paper's pair, a row for the report and a line."""

    rows: list[outputs.RowsByFile]
    summary: Mapping[str, str] = {}
    line: str = ""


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
    shares = ", ".join(f"{name} {share:.1f}%" for name, share in recognised(corpus).items())
    introduction = " ".join([f"  {about.title}:", *about.notes])
    introduction += f"\n    Training mentions by type, and those for which each syntactic group fires: {shares}"
    return Studied(source, about, fingerprint(**source), mentions, splits, introduction, no_verdict(corpus))


def _corpus(studied: Studied) -> Corpus:
    with held_warnings():  # they are among its notes
        return load_corpus(**studied.source)


def _evaluate(names: Sequence[str], corpus: Corpus, split: str, settings: Parameters) -> Result:
    systems = {name: make_system(name, **settings.for_system(name)) for name in names}
    return evaluate(systems, corpus, split, [settings.seed], settings.jobs)


def fit_pair(studied: Studied, settings: Parameters) -> Studied:
    """It leaves the corpus's features in the cache, for all that follows."""
    corpus = _corpus(studied)
    result = _evaluate(PAIR, corpus, "devtest", settings)
    models = {name: cast(MaxentResolver, result.models[name]["devtest", settings.seed]) for name in PAIR}
    table = result.table().dropna(axis="columns").rename_axis(index=None, columns=None)
    text = f"{corpus.title}: F on the devtest, by mention type\n{table.to_string(float_format='{:.1f}'.format)}"
    log_alphas = {name: model.log_alpha_ for name, model in models.items()}
    return studied._replace(table=text, log_alphas=log_alphas, no_verdict=no_verdict(corpus, result))


def fit_all_systems(studied: Studied, settings: Parameters, folder: Path) -> Found:
    """On the paper's split. Their responses are written into `folder`."""
    names = sorted({*PAIR, *settings.systems}, key=lambda name: (name != "best", name))  # the largest first
    corpus, rows = _corpus(studied), []
    for split in studied.splits:
        result = _evaluate(names, corpus, split, settings)
        found = result.responses
        responses = {name: found[name][split, settings.seed] for name in settings.systems}
        outputs.write_responses(folder / "responses" / studied.name / split, corpus, split, responses)
        rows.append(outputs.split_rows(studied.name, corpus, result, settings.systems))
    return Found(rows)


def hold_out(studied: Studied, settings: Parameters, pair: tuple[str, str]) -> Found:
    corpus = _corpus(studied)
    splits, result = design.splits_for(corpus), design.held_out(corpus, settings, [pair])
    rows = [outputs.held_out_rows(studied.name, corpus, splits, result)]
    if blind := design.blind_as_published(corpus, settings, result):
        rows.append({"gains.csv": outputs.gain_rows(studied.name, corpus, "test", blind, pair)})
    if pair != PAIR:
        return Found(rows)
    f = {name: f"{score:.2f}" for name, score in result.table().ALL.items()}
    gain = "no verdict" if studied.no_verdict else with_interval(design.syntax(result).gain(), 2)
    line = f"{corpus.title}, {design.HELD_OUT[splits]}: base {f['base']}, base+synt {f['base+synt']}, "
    line += gain if studied.no_verdict else f"gain {gain}"
    return Found(rows, {**f, "gain": gain, "scored on": design.HELD_OUT[splits]}, line)
