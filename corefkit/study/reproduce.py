"""`corefkit reproduce`: fit the systems, run the notebooks side by side, and write the results."""

import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor

from corefkit.batch import outputs, report, runner
from corefkit.batch.folder import results_folder
from corefkit.batch.parameters import Parameters, Source
from corefkit.cache import library_versions, source_digest
from corefkit.corpora import NAMES, Corpus, load_corpus
from corefkit.errors import CorefkitError, held_warnings, warn
from corefkit.experiment import Result, evaluate
from corefkit.files import cache_folder, clear_parts
from corefkit.progress import collect_rarely, progress
from corefkit.study.paper import PAIR
from corefkit.systems import make_system

LICENSED = (
    "The responses, the notebooks and the cached models quote your corpus. "
    "If it is licensed, share them only as its licence allows."
)


class Task(NamedTuple):
    """One corpus of the run."""

    source: Source
    about: Corpus  # without its documents
    splits: tuple[str, ...]
    name: str = ""  # in the files


def _read_corpora(settings: Parameters) -> tuple[list[Task], Parameters]:
    tasks = []
    for source in settings.obtainable():
        with held_warnings() as said:
            corpus = load_corpus(**source)
        about = replace(corpus, train=(), devtest=(), test=(), notes=tuple(dict.fromkeys([*corpus.notes, *said])))
        tasks.append(Task(source, about, ("devtest", "test") if settings.scores_blind_test(corpus) else ("devtest",)))
    names = outputs.names_of([task.about for task in tasks])
    return [task._replace(name=names[task.about.title]) for task in tasks], settings  # which now say what is lacking


def _evaluated(task: Task, settings: Parameters, jobs: int = 1) -> tuple[Corpus, list[Result]]:
    with held_warnings():  # they are among its notes
        corpus = load_corpus(**task.source)
    names = sorted({*PAIR, *settings.systems}, key=lambda name: (name != "best", name))  # the largest first
    systems = {name: make_system(name, **settings.for_system(name)) for name in names}
    return corpus, [evaluate(systems, corpus, split, [settings.seed], jobs) for split in task.splits]


def _fit(task: Task, settings: Parameters, jobs: int) -> dict[str, float]:
    """Fills the cache, and gives the start penalties."""
    _, (devtest, *_) = _evaluated(task, settings, jobs)
    if jobs > 1:  # joblib keeps idle workers for minutes
        get_reusable_executor(reuse=True).shutdown(wait=True)
    return {name: vars(devtest.models[name]["devtest", settings.seed])["log_alpha_"] for name in PAIR}


def _write(folder: Path, task: Task, settings: Parameters) -> list[outputs.Score]:
    """Writes the responses, and gives the rows of scores.csv."""
    corpus, results = _evaluated(task, settings)
    for split, result in zip(task.splits, results, strict=True):
        found = result.responses
        responses = {name: found[name][split, settings.seed] for name in settings.systems}
        outputs.write_responses(folder / "responses" / task.name / split, corpus, split, responses)
    return [row for result in results for row in outputs.score_rows(task.name, corpus, result, settings.systems)]


def _holding_warnings(function: Callable[..., Any], arguments: Sequence[object], quiet: bool) -> tuple[Any, list[str]]:
    if quiet:
        os.environ["COREFKIT_QUIET"] = "1"
    with held_warnings() as said:
        return function(*arguments), said


def _apart(staging: Path, function: Callable[..., Any], calls: Sequence[Sequence[object]], jobs: int) -> list[Any]:
    """Each call in a process of its own, which gives back the memory that parsers, corpora and features take."""

    def call(arguments: Sequence[object]) -> Any:
        with ProcessPoolExecutor(1, initializer=collect_rarely) as pool:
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
    return ["report.html", "scores.csv", *pages]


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
        for line in [*(" ".join([f"  {task.about.title}:", *task.about.notes]) for task in tasks), *notices]:
            _tell(line)
        side_by_side = min(jobs, len(tasks))  # corpora share nothing, so that is cheaper than fits side by side
        fits = [(task, settings, jobs // side_by_side) for task in tasks]
        log_alphas = timed("fitting the systems", lambda: apart(_fit, fits, side_by_side))
        writes = [(folder.staging, task, settings) for task in tasks]
        scores = timed("writing the responses", lambda: apart(_write, writes, side_by_side))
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
            "corpora": {t.name: _about(t, found) for t, found in zip(tasks, log_alphas, strict=True)},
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
