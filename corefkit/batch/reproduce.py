"""`corefkit reproduce`: read the corpora, fit the systems, run the notebooks, and write the results."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from corefkit.batch import fits, outputs, provenance, report, runner, summary, verify
from corefkit.batch.fits import Fits, Pair, Rows, Studied
from corefkit.batch.folder import ResultsFolder, results_folder
from corefkit.batch.parameters import Parameters
from corefkit.batch.phases import Phases, tell
from corefkit.batch.sources import Source
from corefkit.corpora import BUILT_IN
from corefkit.study import design
from corefkit.study.paper import PAIR
from corefkit.support.errors import CorefkitError, Unavailable

TABLES = ("report.html", "scores.csv", "held_out.csv", "gains.csv")


def _for_notebooks(settings: Parameters, names: Sequence[str]) -> dict[str, Any]:
    given = {name: getattr(settings, name) for name in names if name not in ("out", "jobs")}
    given = {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}
    if named := settings.named():
        own = [name for name in named if name not in BUILT_IN]  # which `language` and `trees` describe
        return {"corpus": (own or named)[0], "corpora": list(named), **given}
    return given


def _read(settings: Parameters, phases: Phases) -> list[Studied]:
    """The corpora of the run. Afterwards `settings` say which cannot be had."""
    found: dict[str, Studied | Unavailable] = {}

    def label(source: Source) -> str:
        return " ".join(filter(None, [source["name_or_path"], source["language"]]))

    def read(sources: Sequence[Source]) -> None:
        tasks = {
            label(source): partial(fits.read, source, settings) for source in sources if label(source) not in found
        }
        found.update(phases.run("reading the corpora", tasks))

    def outcome(source: Source) -> Studied:
        if isinstance(studied := found[label(source)], Unavailable):
            raise studied
        return studied

    tell("Reading the corpora")
    read([source for name in settings.named() or settings.defaults() for source in settings.sources(name)])
    sources = settings.obtainable(name_of=lambda source: outcome(source).about.name)
    read(sources)  # the sample, if nothing else could be had
    names = outputs.names_of([outcome(source).about for source in sources])
    return [studied._replace(name=names[studied.about.title]) for studied in map(outcome, sources)]


def _fit(corpora: Sequence[Studied], settings: Parameters, phases: Phases) -> list[Fits]:
    """The paper's table comes first. Then the largest corpora go first, so that no job ends long after the rest."""
    largest_first = sorted(corpora, key=lambda studied: -studied.mentions)

    def show_table(name: str, pair: Pair) -> None:
        if name == corpora[0].name:
            tell(pair.table)

    first = {studied.name: partial(fits.fit_pair, studied, settings) for studied in [corpora[0], *largest_first]}
    pairs = phases.run("fitting the paper's pair", first, show_table)

    def label(studied: Studied, pair: Sequence[str] = ()) -> str:
        return f"{studied.name} ({pair[1]} held out)" if pair else f"{studied.name} (all systems)"

    def show_line(done: str, rows: Rows) -> None:
        for studied in corpora:
            if done == label(studied, PAIR):
                tell(summary.line(studied, pairs[studied.name], rows))

    tasks = {}
    for studied in largest_first:
        # The published pair is the last, and takes the most memory. Begun first, it ends before the next corpus's.
        for pair in reversed(design.pairs(studied.about)):
            tasks[label(studied, pair)] = partial(fits.hold_out, studied, settings, pair)
        tasks[label(studied)] = partial(fits.fit_all_systems, studied, settings, phases.staging)
    rows = phases.run("fitting the systems", tasks, show_line)
    return [
        Fits(each, pairs[each.name], rows[label(each)], [rows[label(each, pair)] for pair in design.pairs(each.about)])
        for each in corpora
    ]


def _run_notebooks(sources: Sequence[Path], given: Mapping[str, Any], phases: Phases) -> dict[str, float]:
    """The seconds of each. One that runs on request is long, so it gets all the jobs."""

    def size(source: Path) -> tuple[bool, ...]:
        names = runner.declared(source)
        return runner.has_tag(source, runner.ON_REQUEST), "corpora" in names, "corpus" in names

    tasks = {}
    for source in sorted(sources, key=size, reverse=True):
        jobs = {"jobs": phases.jobs} if runner.has_tag(source, runner.ON_REQUEST) else {}
        tasks[source.name] = partial(report.run_notebook, source, phases.staging, {**given, **jobs})
    return phases.run("running the notebooks", tasks)


def _write_tables(folder: Path, corpora: Sequence[Fits]) -> None:
    scores = [row for corpus in corpora for row in corpus.systems.scores]
    held_out = [row for corpus in corpora for rows in corpus.held_out for row in rows.scores]
    gains = [row for corpus in corpora for rows in (corpus.systems, *corpus.held_out) for row in rows.gains]
    outputs.write_csv(folder / "scores.csv", outputs.Score._fields, scores)
    outputs.write_csv(folder / "held_out.csv", outputs.Score._fields, held_out)
    outputs.write_csv(folder / "gains.csv", outputs.GAINS, gains)


def _record(settings: Parameters, corpora: Sequence[Fits]) -> provenance.Record:
    """For run.json. Two runs have the same `stamp` if they have the same settings, data and code."""
    run = provenance.record(settings, {corpus.studied.name: corpus.studied.about for corpus in corpora})
    for studied, pair, *_ in corpora:
        run["corpora"][studied.name] |= {"splits": studied.splits, "log_alpha": pair.log_alphas}
    data = [corpus.studied.fingerprint for corpus in corpora]
    inputs = json.dumps([run["settings"], data, run["versions"], run["source_sha256"]], sort_keys=True)
    return {**run, "stamp": hashlib.sha256(inputs.encode()).hexdigest()}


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
    settings.jobs = 1  # whole tasks are spread, as a corpus is slow to send to a worker
    sources, given = runner.chosen(notebooks), _for_notebooks(settings, list(parameters))
    planned = [*TABLES, *(name for source in sources for name in report.files_of(source))]
    with results_folder(out, planned, spared=("notebooks", "figures")) as folder:
        phases = Phases(jobs, folder.staging)
        studied = _read(settings, phases)  # all of them first, so that a bad one stops the run at once
        notices = summary.notices(studied, settings)
        for source in sources:
            if given and not runner.has_tag(source, "parameters"):
                notices.append(f"{source.name} has no cell tagged `parameters`, so it does not get {', '.join(given)}.")
        for message in [*map(summary.introduction, studied), *notices]:
            tell(message)
        count = f"{len(sources)} notebook{'s' * (len(sources) != 1)}"
        tell(f"Now fitting the systems and running {count}; --notebook chooses others, or your own")
        corpora = _fit(studied, settings, phases)
        try:
            seconds = _run_notebooks(sources, given, phases)
        except runner.NotebookFailed as error:
            raise CorefkitError(f"{error} (the notebook is kept as {folder.keep_failed(error.notebook)})") from None
        _write_tables(folder.staging, corpora)
        notices += filter(None, [verify.verdict(folder.staging, settings)])
        if notebooks is not None:
            notices.append(f"Notebooks of this run, as asked: {', '.join(path.name for path in sources) or 'none'}.")
        run = _record(settings, corpora) | {"jobs": jobs}
        run["notebooks"] = _write_report(folder, corpora, notices, run["stamp"])
        run["seconds"] = {**phases.seconds, "notebooks": seconds, "total": round(time.monotonic() - started, 1)}
        folder.publish(run)
    return {corpus.studied.about.title: summary.devtest_f(corpus) for corpus in corpora}
