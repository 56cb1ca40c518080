"""`corefkit reproduce`: fit the systems, run the notebooks side by side, and write the results."""

import os
import sys
import time
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, cast

from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor

from corefkit.batch import outputs, report, runner
from corefkit.batch.folder import results_folder
from corefkit.batch.parameters import Parameters, Source
from corefkit.corpora import NAMES, Corpus, load_corpus
from corefkit.experiment import Result, evaluate
from corefkit.resolver import MaxentResolver
from corefkit.study import design
from corefkit.study.paper import PAIR
from corefkit.study.recognition import no_verdict, recognised
from corefkit.support.cache import library_versions, source_digest
from corefkit.support.errors import CorefkitError, held_warnings, warn
from corefkit.support.files import cache_folder, clear_parts
from corefkit.support.progress import collecting_rarely, progress
from corefkit.systems import make_system

LICENSED = (
    "The responses, the notebooks and the cached models quote your corpus. "
    "If it is licensed, share them only as its licence allows."
)
# liblinear takes hundreds of megabytes for each fit and jumps about in them. With glibc, keeping that memory between
# fits, and in huge pages, saves a fifth or more of the time.
MALLOC = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=2000000000"}
COMPARED = (PAIR, design.WITHOUT_DISTANCE, ("base+synt", "best"))  # in gains.csv, the second over the first
Part = tuple[str, str] | None  # of a corpus's fits: a pair that is held out in turn, or else the paper's split


class Task(NamedTuple):
    """One corpus of the run."""

    source: Source
    about: Corpus  # without its documents
    splits: tuple[str, ...]
    recognised: Mapping[str, float]
    no_verdict: str
    name: str = ""  # in the files


class Fitted(NamedTuple):
    """What the fits give for the files."""

    log_alphas: dict[str, dict[str, float]]  # on the paper's split, by corpus and system
    gains: list[Sequence[object]]
    held_out: list[outputs.Score]


def _read_corpora(settings: Parameters) -> tuple[list[Task], Parameters]:
    tasks = []
    for source in settings.obtainable():
        with held_warnings() as said:
            corpus = load_corpus(**source)
        about = replace(corpus, train=(), devtest=(), test=(), notes=tuple(dict.fromkeys([*corpus.notes, *said])))
        splits = ("devtest", "test") if settings.scores_blind_test(corpus) else ("devtest",)
        tasks.append(Task(source, about, splits, recognised(corpus), no_verdict(corpus)))
    names = outputs.names_of([task.about for task in tasks])
    return [task._replace(name=names[task.about.title]) for task in tasks], settings  # which now say what is lacking


def _corpus(task: Task) -> Corpus:
    with held_warnings():  # they are among its notes
        return load_corpus(**task.source)


def _on_the_papers_split(task: Task, corpus: Corpus, settings: Parameters) -> dict[str, Result]:
    names = sorted({*PAIR, *settings.systems}, key=lambda name: (name != "best", name))  # the largest first
    systems = {name: make_system(name, **settings.for_system(name)) for name in names}
    return {split: evaluate(systems, corpus, split, [settings.seed], settings.jobs) for split in task.splits}


def _fit(task: Task, settings: Parameters, parts: Sequence[Part]) -> Fitted:
    """Fills the cache too."""
    corpus, fitted = _corpus(task), Fitted({}, [], [])
    for part in parts:
        if part is None:
            results = _on_the_papers_split(task, corpus, settings)
            models = results["devtest"].models
            pair_of_models = {name: cast(MaxentResolver, models[name]["devtest", settings.seed]) for name in PAIR}
            fitted.log_alphas[task.name] = {name: model.log_alpha_ for name, model in pair_of_models.items()}
            compared = [pair for pair in COMPARED if {*pair} <= models.keys()]
        else:
            splits = design.splits_for(corpus)
            results, compared = {splits: design.held_out(corpus, settings, [part])}, [part]
            fitted.held_out.extend(outputs.score_rows(task.name, corpus, results[splits], split=splits))
            results.pop("devtest", None)  # the paper's split has those rows
        for (splits, result), pair in product(results.items(), compared):
            fitted.gains.extend(outputs.gain_rows(task.name, corpus, splits, result, *pair))
    if settings.jobs > 1:  # joblib keeps idle workers for minutes
        get_reusable_executor(reuse=True).shutdown(wait=True)
    return fitted


def _fit_all(apart: Callable[..., list[Any]], tasks: Sequence[Task], settings: Parameters, jobs: int) -> Fitted:
    """A process takes a corpus, whose fits share their features; or a part of one, if there are too few to go round."""
    work: list[tuple[Task, Sequence[Part]]] = [(task, [None, *design.pairs(task.about)]) for task in tasks]
    if len(tasks) <= jobs > 1:
        work = [(task, [part]) for task, parts in work for part in parts]
    side_by_side = min(jobs, len(work))
    each = replace(settings, jobs=jobs // side_by_side)
    fitted = Fitted({}, [], [])
    for done in apart(_fit, [(task, each, parts) for task, parts in work], side_by_side):
        fitted.log_alphas.update(done.log_alphas)
        fitted.gains.extend(done.gains)
        fitted.held_out.extend(done.held_out)
    return fitted


def _write(folder: Path, task: Task, settings: Parameters) -> list[outputs.Score]:
    """Writes the responses, and gives the rows of scores.csv."""
    corpus, rows = _corpus(task), []
    for split, result in _on_the_papers_split(task, corpus, replace(settings, jobs=1)).items():
        found = result.responses
        responses = {name: found[name][split, settings.seed] for name in settings.systems}
        outputs.write_responses(folder / "responses" / task.name / split, corpus, split, responses)
        rows += outputs.score_rows(task.name, corpus, result, settings.systems)
    return rows


def _write_some(folder: Path, tasks: Sequence[Task], settings: Parameters) -> dict[str, list[outputs.Score]]:
    return {task.name: _write(folder, task, settings) for task in tasks}


def _holding_warnings(function: Callable[..., Any], arguments: Sequence[object], quiet: bool) -> tuple[Any, list[str]]:
    if quiet:
        os.environ["COREFKIT_QUIET"] = "1"
    with collecting_rarely(), held_warnings() as said:
        return function(*arguments), said


def _apart(staging: Path, function: Callable[..., Any], calls: Sequence[Sequence[object]], jobs: int) -> list[Any]:
    """Each call in a process of its own, which gives back the memory that parsers, corpora and features take."""

    def call(arguments: Sequence[object]) -> Any:
        with ProcessPoolExecutor(1, env=MALLOC) as pool:
            quiet = jobs > 1 and arguments is not calls[0]  # the bars of two processes would overwrite each other
            return pool.submit(_holding_warnings, function, arguments, quiet).result()

    threads = ThreadPoolExecutor(jobs)
    try:
        finished = list(progress(threads.map(call, calls), "corpora", len(calls)))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    for message in (message for _, said in finished for message in said):
        warn(message.replace(f"{staging}{os.sep}", ""))
    return [result for result, _ in finished]


def _planned() -> list[str]:
    """The files of every run, whatever its corpora."""
    pages = [f"notebooks/{source.stem}{suffix}" for source in runner.notebooks() for suffix in (".ipynb", ".html")]
    return ["report.html", "scores.csv", "held_out.csv", "gains.csv", *pages, *report.figures()]


def _about(task: Task, log_alphas: Mapping[str, float]) -> dict[str, Any]:
    about = task.about
    described = {"language": about.language, "kind": about.kind, "splits": task.splits, "notes": about.notes}
    return {**described, "log_alpha": log_alphas, "dropped": dict(about.dropped), "checksums": dict(about.checksums)}


def _for_notebooks(settings: Parameters, names: Sequence[str]) -> dict[str, Any]:
    given = {name: getattr(settings, name) for name in names if name not in ("out", "jobs")}
    given = {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}
    if named := settings.corpora or ([settings.corpus] if settings.corpus else []):
        own = [name for name in named if name not in (*NAMES, "sample")]  # which `language` and `trees` describe
        return {"corpus": (own or named)[0], "corpora": list(named), **given}
    return given


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _introduce(task: Task) -> None:
    shares = ", ".join(f"{name} {share:.1f}%" for name, share in task.recognised.items())
    _tell(" ".join([f"  {task.about.title}:", *task.about.notes]))
    _tell(f"    Training mentions by type, and those for which each syntactic group fires: {shares}")


def reproduce(parameters: Mapping[str, object], out: Path, jobs: int = 1) -> dict[str, dict[str, float]]:
    """Write every result into `out`, and give the devtest F. Earlier results stay unless this run succeeds."""
    settings, started = Parameters.checked(parameters), time.monotonic()
    jobs = settings.jobs if "jobs" in parameters else jobs
    times: dict[str, Any] = {}

    def timed(step: str, work: Callable[[], Any]) -> Any:
        _tell(f"[{len(times) + 1}/4] {step}")
        before, result = time.monotonic(), work()
        times[step] = round(time.monotonic() - before, 1)
        return result

    with results_folder(out, _planned()) as folder:
        clear_parts(cache_folder(), deep=True)
        apart = partial(_apart, folder.staging)
        ((tasks, settings),) = timed("reading the corpora", lambda: apart(_read_corpora, [(settings,)], 1))
        places = [f"responses/{task.name}/{split}" for task in tasks for split in task.splits]
        folder.expect(f"{place}/{name}.conll" for place in places for name in ("key", *settings.systems))
        notices = settings.notices([task.source for task in tasks])
        notices += [LICENSED] * any(task.about.kind in ("own", "ace") for task in tasks)
        notices += [f"Warning: {task.no_verdict}" for task in tasks if task.no_verdict]
        for task in tasks:
            _introduce(task)
        for notice in notices:
            _tell(notice)
        fitted = timed("fitting the systems", lambda: _fit_all(apart, tasks, settings, jobs))
        writes = [(folder.staging, tasks[first::jobs], settings) for first in range(min(jobs, len(tasks)))]
        written = ChainMap(*timed("writing the responses", lambda: apart(_write_some, writes, len(writes))))
        scores = [written[task.name] for task in tasks]
        outputs.write_csv(folder.staging / "gains.csv", outputs.GAINS, fitted.gains)
        outputs.write_csv(folder.staging / "held_out.csv", outputs.Score._fields, fitted.held_out)
        outputs.write_csv(folder.staging / "scores.csv", outputs.Score._fields, [s for rows in scores for s in rows])
        given = _for_notebooks(settings, list(parameters))
        execute = partial(runner.execute_all, folder.staging / "notebooks", given, jobs, report.write_page)
        try:
            of_notebooks = timed("running the notebooks", execute)
        except runner.NotebookFailed as error:
            raise CorefkitError(f"{error} (the notebook is kept as {folder.keep_failed(error.notebook)})") from None
        report.write_report(folder.staging, notices)
        run = {
            "settings": {
                name: value for name, value in asdict(settings).items() if name not in ("not_run", "out", "jobs")
            },
            "seed": settings.seed,
            "jobs": jobs,
            "corpora": {task.name: _about(task, fitted.log_alphas[task.name]) for task in tasks},
            "not_run": settings.not_run,
            "versions": library_versions(),
            "source_sha256": source_digest(),
            "seconds": {**times, "notebooks": of_notebooks, "total": round(time.monotonic() - started, 1)},
        }
        folder.publish(run)
    return {
        task.about.title: {s.system: s.f for s in rows if (s.split, s.mention_type) == ("devtest", "ALL")}
        for task, rows in zip(tasks, scores, strict=True)
    }
