"""`corefkit reproduce`: fit the systems, run the notebooks side by side, and write the results."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor

from corefkit.batch import report, runner
from corefkit.batch.folder import results_folder
from corefkit.corpora import NAMES
from corefkit.errors import CorefkitError, CorefkitWarning
from corefkit.files import cache_folder, clear_parts
from corefkit.progress import collect_rarely, spread
from corefkit.study import gains, outputs
from corefkit.study.cache import library_versions
from corefkit.study.runs import Study
from corefkit.study.settings import Settings

LICENSED = (
    "The responses, the notebooks and the cached models quote your corpus. "
    "If it is licensed, share them only as its licence allows."
)


def _read_corpora(settings: Settings) -> tuple[list[Study], Settings]:
    return settings.available(), settings  # which now say what could not be had


def _apart(function: Callable[..., Any], *arguments: object) -> Any:
    """A call in a process of its own, which gives back the memory that parsers and corpora take."""
    with ProcessPoolExecutor(1, initializer=collect_rarely) as pool:
        return pool.submit(function, *arguments).result()


def _run_system(study: Study, system: str) -> None:
    for split in study.splits:
        study.result(system, split)
    if system in gains.PAIR:
        gains.across_alphas(study, system)


def _write_responses(folder: Path, study: Study, systems: Sequence[str]) -> list[str]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CorefkitWarning)
        outputs.write_responses(folder, study, systems)
    return [str(warning.message).replace(f"{folder}{os.sep}", "") for warning in caught]


def _planned() -> list[str]:
    """The files of every run, whatever its corpora."""
    pages = [f"notebooks/{source.stem}{suffix}" for source in runner.notebooks() for suffix in (".ipynb", ".html")]
    return ["report.html", "scores.csv", *pages]


def _responses(studies: Sequence[Study], systems: Sequence[str]) -> list[str]:
    places = [f"responses/{study.name}/{split}" for study in studies for split in study.splits]
    return [f"{place}/{name}.conll" for place in places for name in ("key", *systems)]


def _about(study: Study) -> dict[str, Any]:
    about = study.about
    log_alphas = {system: gains.maxent(study, system).log_alpha_ for system in gains.PAIR}
    described = {"language": about.language, "kind": about.kind, "splits": study.splits, "notes": about.notes}
    return {**described, "log_alpha": log_alphas, "dropped": dict(about.dropped), "checksums": dict(about.checksums)}


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def reproduce(parameters: Mapping[str, object], out: Path, jobs: int = 1) -> tuple[list[Study], Settings]:
    """Write every result into `out`. An earlier run's results stay as they are unless this one succeeds."""
    settings, started = Settings.checked(parameters), time.monotonic()
    times: dict[str, Any] = {}

    def timed(step: str, work: Callable[[], Any]) -> Any:
        _tell(f"[{len(times) + 1}/4] {step}")
        before, result = time.monotonic(), work()
        times[step] = round(time.monotonic() - before, 1)
        return result

    with results_folder(out, _planned()) as folder:
        clear_parts(cache_folder(), deep=True)
        studies, settings = timed("reading the corpora", lambda: _apart(_read_corpora, settings))
        folder.expect(_responses(studies, settings.systems))
        notices = settings.notices(studies)
        notices += [LICENSED] * any(study.about.kind in ("own", "ace") for study in studies)
        for study in studies:
            _tell(" ".join([f"  {study.title}:", *study.about.notes]))
        for notice in notices:
            _tell(notice)
        systems = list(dict.fromkeys([*gains.PAIR, *settings.systems]))
        runs = [(study, system) for study in studies for system in systems[::-1]]
        timed("fitting the systems", lambda: spread(_run_system, runs, jobs, "systems"))
        writes = [(folder.staging, study, settings.systems) for study in studies]
        for said in timed("writing the responses", lambda: spread(_write_responses, writes, jobs, "responses")):
            for message in said:
                _tell(f"warning: {message}")
        _release_workers(jobs)
        given = {name: getattr(settings, name) for name in parameters if name != "out"}
        given = {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}
        if settings.corpus or settings.corpora:
            named = settings.corpora or (settings.corpus,)
            own = [name for name in named if name not in (*NAMES, "sample")]  # which `language` and `trees` describe
            given = {"corpus": (own or named)[0], "corpora": list(named), **given}
        execute = partial(runner.execute_all, folder.staging / "notebooks", given, jobs, report.write_page)
        try:
            of_notebooks = timed("running the notebooks", execute)
        except runner.NotebookFailed as error:
            raise CorefkitError(f"{error} (the notebook is kept as {folder.keep_failed(error.notebook)})") from None
        outputs.write_scores(folder.staging, studies, settings.systems)
        report.write_report(folder.staging, notices)
        run = {
            "settings": {name: value for name, value in asdict(settings).items() if name not in ("not_run", "out")},
            "seed": settings.seed,
            "jobs": jobs,
            "corpora": {study.name: _about(study) for study in studies},
            "not_run": settings.not_run,
            "versions": library_versions(),
            "seconds": {**times, "notebooks": of_notebooks, "total": round(time.monotonic() - started, 1)},
        }
        folder.publish(run)
    return studies, settings


def _release_workers(jobs: int) -> None:
    """joblib keeps idle workers for minutes, and the kernels need their memory."""
    if jobs > 1:
        get_reusable_executor(reuse=True).shutdown(wait=True)
