"""`corefkit reproduce`: read the corpora, fit the systems, run the notebooks, and write the results."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from corefkit.batch import fits, outputs, provenance, report, runner, tables, verify
from corefkit.batch.fits import Found, Studied
from corefkit.batch.folder import results_folder
from corefkit.batch.parameters import Parameters
from corefkit.batch.phases import Phases, tell
from corefkit.batch.sources import Source
from corefkit.corpora import BUILT_IN
from corefkit.study import design
from corefkit.support.errors import CorefkitError, Unavailable, counted

LICENSED = (
    "The responses, the notebooks and the cached models quote your corpus. "
    "If it is licensed, share them only as its licence allows."
)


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


def _notices(corpora: Sequence[Studied], settings: Parameters) -> list[str]:
    found = settings.notices([studied.source for studied in corpora])
    if any(studied.about.kind in ("own", "ace") for studied in corpora):
        found.append(LICENSED)
    return found + [f"Warning: {studied.no_verdict}" for studied in corpora if studied.no_verdict]


def _largest_first(corpora: Sequence[Studied]) -> list[Studied]:
    """So that no job ends long after the rest."""
    return sorted(corpora, key=lambda studied: -studied.mentions)


def _fit_pairs(corpora: Sequence[Studied], settings: Parameters, phases: Phases) -> list[Studied]:
    """The first corpus begins, and its table is shown."""
    first = corpora[0]
    tasks = {each.name: partial(fits.fit_pair, each, settings) for each in [first, *_largest_first(corpora)]}
    fitted = phases.run("fitting the paper's pair", tasks, lambda each: each.table if each.name == first.name else "")
    return [fitted[each.name] for each in corpora]


def _fit_systems(corpora: Sequence[Studied], settings: Parameters, phases: Phases) -> list[Found]:
    """In the order of the files' rows."""

    def tasks_of(studied: Studied) -> dict[str, partial[Found]]:
        tasks = {f"{studied.name} (all systems)": partial(fits.fit_all_systems, studied, settings, phases.staging)}
        for pair in design.pairs(studied.about):
            tasks[f"{studied.name} ({pair[1]} held out)"] = partial(fits.hold_out, studied, settings, pair)
        return tasks

    # The published pair is the last, and takes the most memory. Begun first, it ends before the next corpus's.
    in_turn = dict(task for studied in _largest_first(corpora) for task in reversed(tasks_of(studied).items()))
    found = phases.run("fitting the systems", in_turn, lambda found: found.line)
    return [found[label] for studied in corpora for label in tasks_of(studied)]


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


def _record(settings: Parameters, corpora: Sequence[Studied]) -> provenance.Record:
    """For run.json. Two runs have the same `stamp` if they have the same settings, data and code."""
    run = provenance.record(settings, {studied.name: studied.about for studied in corpora})
    for studied in corpora:
        run["corpora"][studied.name] |= {"splits": studied.splits, "log_alpha": studied.log_alphas}
    data = [studied.fingerprint for studied in corpora]
    inputs = json.dumps([run["settings"], data, run["versions"], run["source_sha256"]], sort_keys=True)
    return {**run, "stamp": hashlib.sha256(inputs.encode()).hexdigest()}


def _devtest_f(corpora: Sequence[Studied], scores: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Over all mentions, by title and system."""
    f = scores.query("split == 'devtest' and mention_type == 'ALL'").set_index(["corpus", "system"]).f
    return {studied.about.title: f[studied.name].to_dict() for studied in corpora}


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
    planned = [name for source in sources for name in report.files_of(source)]
    with results_folder(out, planned, spared=("notebooks", "figures")) as folder:
        phases = Phases(jobs, folder.staging)
        corpora = _read(settings, phases)  # all of them first, so that a bad one stops the run at once
        notices = _notices(corpora, settings)
        for source in sources:
            if given and not runner.has_tag(source, "parameters"):
                notices.append(f"{source.name} has no cell tagged `parameters`, so it does not get {', '.join(given)}.")
        for message in [*(studied.introduction for studied in corpora), *notices]:
            tell(message)
        count = counted(len(sources), "notebook")
        tell(f"Now fitting the systems and running {count}; --notebook chooses others, or your own")

        corpora = _fit_pairs(corpora, settings, phases)
        for notice in _notices(corpora, settings):
            if notice not in notices:  # only a fit could show it
                tell(notice)
                notices.append(notice)
        found = _fit_systems(corpora, settings, phases)
        try:
            seconds = _run_notebooks(sources, given, phases)
        except runner.NotebookFailed as error:
            raise CorefkitError(f"{error} (the notebook is kept as {folder.keep_failed(error.notebook)})") from None

        figures = outputs.joined(rows for each in found for rows in each.rows)
        for name, table in figures.items():
            tables.write(folder.staging / name, table)
        notices += filter(None, [verify.verdict(folder.staging, settings)])
        if notebooks is not None:
            notices.append(f"Notebooks of this run, as asked: {', '.join(path.name for path in sources) or 'none'}.")
        run, stamps = _record(settings, corpora) | {"jobs": jobs}, folder.stamps_left_alone()
        devtest = _devtest_f(corpora, figures["scores.csv"])
        scores = report.scores(figures["gains.csv"], [each.summary for each in found if each.summary], devtest)
        earlier = {out / "notebooks" / name: stamp == run["stamp"] for name, stamp in stamps.items()}
        report.write_report(folder.staging, notices, scores, earlier)

        run["notebooks"] = dict(sorted((stamps | dict.fromkeys(seconds, run["stamp"])).items()))
        run["seconds"] = {**phases.seconds, "notebooks": seconds, "total": round(time.monotonic() - started, 1)}
        folder.publish(run)
    return devtest
