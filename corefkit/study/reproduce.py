"""`corefkit reproduce`: read the corpora, fit the systems, run the notebooks, and write the results."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corefkit.batch import outputs, report, runner
from corefkit.batch.folder import ResultsFolder, results_folder
from corefkit.batch.meter import Meter
from corefkit.batch.parameters import Parameters, Source
from corefkit.batch.schedule import Schedule, Task
from corefkit.corpora import BUILT_IN, NAMES
from corefkit.study import fits, plan, summary
from corefkit.study.fits import Studied
from corefkit.study.plan import FITTING, READING, RUNNING, Fits
from corefkit.support.cache import library_versions, source_digest
from corefkit.support.errors import CorefkitError, Unavailable

if TYPE_CHECKING:
    from corefkit.batch.kernels import Kernels

TABLES = ("report.html", "scores.csv", "held_out.csv", "gains.csv")


def _for_notebooks(settings: Parameters, names: Sequence[str]) -> dict[str, Any]:
    given = {name: getattr(settings, name) for name in names if name not in ("out", "jobs")}
    given = {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}
    if named := settings.named():
        own = [name for name in named if name not in BUILT_IN]  # which `language` and `trees` describe
        return {"corpus": (own or named)[0], "corpora": list(named), **given}
    return given


def _execute(source: Path, folder: Path, given: Mapping[str, Any], kernels: "Kernels", jobs: int) -> None:
    """A notebook that runs on request is the long one, and comes after all the fits, so it gets all the jobs."""
    if runner.has_tag(source, runner.ON_REQUEST):
        given = {**given, "jobs": jobs}
    runner.execute(source, folder / source.name, given, kernels)
    report.write_page(folder / source.name)


def _read(settings: Parameters, schedule: Schedule, meanwhile: Sequence[Task]) -> tuple[list[Studied], float]:
    """The corpora of the run, and the seconds that they took. Afterwards `settings` say which cannot be had."""
    tasks: dict[str, Task] = {}

    def read(sources: Sequence[Source]) -> None:
        for source in (source for source in sources if repr(source) not in tasks):
            name = source["name_or_path"]
            label = " ".join(filter(None, ["reading", name, source["language"]]))
            # korkor-overt is made of korkor's files, which need be fetched only once.
            after = [task for task in tasks.values() if name in NAMES and label.startswith(f"{task.label}-")]
            tasks[repr(source)] = Task(
                label, partial(fits.read, source, settings), READING, after=after, process=READING
            )
        schedule.run(list(tasks.values()), meanwhile)

    def outcome(source: Source) -> Studied:
        found: Studied | Unavailable = tasks[repr(source)].result
        if isinstance(found, Unavailable):
            raise found
        return found

    read([source for name in settings.named() or settings.defaults() for source in settings.sources(name)])
    sources = settings.obtainable(name_of=lambda source: outcome(source).about.name)
    read(sources)  # the sample, if nothing else could be had
    names = outputs.names_of([outcome(source).about for source in sources])
    corpora = [studied._replace(name=names[studied.about.title]) for studied in map(outcome, sources)]
    return corpora, sum(task.seconds for task in tasks.values())


def _work(
    settings: Parameters, notebooks: Mapping[Path, Task], folder: ResultsFolder, schedule: Schedule, meter: Meter
) -> tuple[list[Fits], float]:
    """All is read before anything is fitted, so that a bad corpus stops the run at once."""
    meter.tell(READING.capitalize())
    meanwhile = [task for source, task in notebooks.items() if plan.needs(source).corpora == "none"]
    studied, seconds_reading = _read(settings, schedule, meanwhile)
    for message in [*map(summary.introduction, studied), *summary.notices(studied, settings)]:
        meter.tell(message)

    count = f"{len(notebooks)} notebook{'s' * (len(notebooks) != 1)}"
    meter.tell(f"Now {FITTING} and running {count}; --notebook chooses others, or your own")
    for_each = replace(settings, jobs=max(schedule.jobs // (2 * len(studied)), 1))  # two fits of a corpus run at once
    corpora = [plan.fits_of(each, for_each, folder.staging) for each in studied]
    corpora[0].pair.then = lambda: meter.tell(corpora[0].pair.result.table)
    for corpus in corpora:
        corpus.held_out[0].then = partial(lambda done: meter.tell(summary.line(done)), corpus)
    meter.expect(tasks := plan.in_order(corpora, notebooks))
    schedule.run(tasks)
    return corpora, seconds_reading


def _write_tables(folder: Path, corpora: Sequence[Fits]) -> None:
    scores = [row for corpus in corpora for row in corpus.systems.result.scores]
    held_out = [row for corpus in corpora for task in corpus.held_out for row in task.result.scores]
    gains = [row for corpus in corpora for task in (corpus.systems, *corpus.held_out) for row in task.result.gains]
    outputs.write_csv(folder / "scores.csv", outputs.Score._fields, scores)
    outputs.write_csv(folder / "held_out.csv", outputs.Score._fields, held_out)
    outputs.write_csv(folder / "gains.csv", outputs.GAINS, gains)


def _about(corpus: Fits) -> dict[str, Any]:
    about, log_alphas = corpus.studied.about, corpus.pair.result.log_alphas
    described = {"language": about.language, "kind": about.kind, "splits": corpus.studied.splits, "notes": about.notes}
    return {**described, "log_alpha": log_alphas, "dropped": dict(about.dropped), "checksums": dict(about.checksums)}


def _record(settings: Parameters, corpora: Sequence[Fits], jobs: int) -> dict[str, Any]:
    """For run.json. Two runs have the same `stamp` if they have the same settings, data and code."""
    chosen = {name: value for name, value in asdict(settings).items() if name not in ("not_run", "out", "jobs")}
    inputs = [chosen, [corpus.studied.fingerprint for corpus in corpora], library_versions(), source_digest()]
    return {
        "settings": chosen,
        "seed": settings.seed,
        "jobs": jobs,
        "corpora": {corpus.studied.name: _about(corpus) for corpus in corpora},
        "not_run": settings.not_run,
        "versions": library_versions(),
        "source_sha256": source_digest(),
        "stamp": hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest(),
    }


def _seconds(reading: float, corpora: Sequence[Fits], notebooks: Mapping[Path, Task]) -> dict[str, Any]:
    """The stages overlap, so each has the sum over its tasks."""
    writing = sum(corpus.systems.result.seconds_writing for corpus in corpora)
    stages = {
        READING: reading,
        FITTING: sum(task.seconds for corpus in corpora for task in corpus.tasks) - writing,
        "writing the responses": writing,
        RUNNING: sum(task.seconds for task in notebooks.values()),
    }
    each = {source.name: round(task.seconds, 1) for source, task in notebooks.items()}
    return {**{stage: round(seconds, 1) for stage, seconds in stages.items()}, "notebooks": each}


def _write_report(
    folder: ResultsFolder, corpora: Sequence[Fits], notices: Sequence[str], stamp: str
) -> dict[str, str | None]:
    """Gives the stamp of each notebook that will be in the folder."""
    stamps = folder.stamps_left_alone()
    earlier = [folder.out / "notebooks" / name for name in stamps if stamps[name] == stamp]
    foreign = [folder.out / "notebooks" / name for name in stamps if stamps[name] != stamp]
    report.write_report(folder.staging, notices, summary.tables(corpora), earlier, foreign)
    executed = {path.name: stamp for path in folder.staging.glob("notebooks/*.ipynb")}
    return dict(sorted({**stamps, **executed}.items()))


def reproduce(
    parameters: Mapping[str, object], out: Path, jobs: int = 1, notebooks: Sequence[str | Path] | None = None
) -> dict[str, dict[str, float]]:
    """Write the results into `out`, and give the devtest F. Earlier results stay unless this run succeeds.

    `notebooks` are the values of --notebook. What earlier runs made of other notebooks is left alone.
    """
    settings, started = Parameters.checked(parameters), time.monotonic()
    jobs = settings.jobs if "jobs" in parameters else jobs
    sources, given = runner.chosen(notebooks), _for_notebooks(settings, list(parameters))
    planned = [*TABLES, *(name for source in sources for name in report.files_of(source))]
    with results_folder(out, planned, spared=("notebooks", "figures")) as folder:
        try:
            with ExitStack() as stack:
                kernels = stack.enter_context(runner.side_by_side())
                meter = stack.enter_context(closing(Meter(jobs, folder.staging)))
                schedule = stack.enter_context(closing(Schedule(jobs, meter.show, meter.warn)))
                stack.callback(kernels.end)  # first, since the schedule waits for their threads
                execute = partial(
                    _execute, folder=folder.staging / "notebooks", given=given, kernels=kernels, jobs=jobs
                )
                tasks = {source: Task(source.name, partial(execute, source), RUNNING) for source in sources}
                corpora, seconds_reading = _work(settings, tasks, folder, schedule, meter)
        except runner.NotebookFailed as error:
            raise CorefkitError(f"{error} (the notebook is kept as {folder.keep_failed(error.notebook)})") from None
        _write_tables(folder.staging, corpora)
        notices = summary.notices([corpus.studied for corpus in corpora], settings)
        if notebooks is not None:
            notices.append(f"Notebooks of this run, as asked: {', '.join(path.name for path in sources) or 'none'}.")
        run = _record(settings, corpora, jobs)
        run["notebooks"] = _write_report(folder, corpora, notices, run["stamp"])
        run["seconds"] = _seconds(seconds_reading, corpora, tasks) | {"total": round(time.monotonic() - started, 1)}
        folder.publish(run)
    return {corpus.studied.about.title: summary.devtest_f(corpus) for corpus in corpora}
