"""`corefkit reproduce`: fit the systems, run the notebooks side by side, and write the results."""

import json
import os
import shutil
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor
from tqdm import tqdm

from corefkit.batch import report, runner
from corefkit.corpora import NAMES
from corefkit.errors import CorefkitError, CorefkitWarning, bad_input
from corefkit.files import write_atomically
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


def _run_notebook(source: Path, folder: Path, parameters: Mapping[str, object]) -> float:
    target = folder / "notebooks" / source.name
    seconds = runner.execute(source, target, parameters)
    report.write_page(target)
    return round(seconds, 1)


def _run_notebooks(folder: Path, parameters: Mapping[str, object], jobs: int) -> dict[str, float]:
    import nbconvert  # noqa: F401  (imported here, and not by two threads at once)
    import papermill  # noqa: F401

    # Backwards: the later ones take longest, and the overview finds their work in the cache.
    sources = runner.notebooks()[::-1]
    with runner.own_kernel(), ThreadPoolExecutor(jobs) as pool:
        running = {pool.submit(_run_notebook, source, folder, parameters): source.name for source in sources}
        try:
            with tqdm(as_completed(running), "notebooks", len(running), leave=False) as finished:
                return dict(sorted((running[future], future.result()) for future in finished))
        finally:
            pool.shutdown(cancel_futures=True)


def _earlier_files(out: Path) -> list[str]:
    """What the last run left in `out`. Only that may be replaced: other notebooks there may be the user's work."""
    if out.exists() and not out.is_dir():
        raise bad_input(out, None, "is a file; --out names a folder")
    try:
        listed = [str(name) for name in json.loads((out / "run.json").read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        listed = []
    for name in (f"notebooks/{source.name}" for source in runner.notebooks()):
        if (out / name).exists() and name not in listed:
            raise bad_input(
                out / name, None, "is not the result of an earlier run and would be lost; choose another --out"
            )
    return [name for name in listed if (out / name).resolve().is_relative_to(out.resolve())]


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _publish(staging: Path, out: Path, earlier: Sequence[str]) -> None:
    files = _files(staging)
    for name in files:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        os.replace(staging / name, out / name)
    for name in sorted({*earlier, "failed.ipynb"} - set(files)):
        (out / name).unlink(missing_ok=True)
        for parent in (out / name).parents:
            if parent == out or not parent.is_dir() or any(parent.iterdir()):
                break
            parent.rmdir()


def _about(study: Study) -> dict[str, Any]:
    about = study.about
    log_alphas = {system: gains.maxent(study, system).log_alpha_ for system in gains.PAIR}
    described = {"language": about.language, "kind": about.kind, "splits": study.splits, "notes": about.notes}
    return {**described, "log_alpha": log_alphas, "dropped": dict(about.dropped), "checksums": dict(about.checksums)}


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def reproduce(parameters: Mapping[str, object], out: Path, jobs: int = 1) -> tuple[list[Study], Settings]:
    """Write every result into `out`. An earlier run's results stay as they are unless this one succeeds."""
    settings, earlier, started = Settings.checked(parameters), _earlier_files(out), time.monotonic()
    times: dict[str, Any] = {}

    def timed(step: str, work: Callable[[], Any]) -> Any:
        _tell(f"[{len(times) + 1}/4] {step}")
        before, result = time.monotonic(), work()
        times[step] = round(time.monotonic() - before, 1)
        return result

    studies, settings = timed("reading the corpora", lambda: _apart(_read_corpora, settings))
    notices = settings.notices(studies) + [LICENSED] * any(study.about.kind in ("own", "ace") for study in studies)
    for study in studies:
        _tell(" ".join([f"  {study.title}:", *study.about.notes]))
    for notice in notices:
        _tell(notice)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=out) as name:
        staging = Path(name)
        systems = list(dict.fromkeys([*gains.PAIR, *settings.systems]))
        runs = [(study, system) for study in studies for system in systems[::-1]]
        timed("fitting the systems", lambda: spread(_run_system, runs, jobs, "systems"))
        writes = [(staging, study, settings.systems) for study in studies]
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
        try:
            of_notebooks = timed("running the notebooks", lambda: _run_notebooks(staging, given, jobs))
        except CorefkitError as error:
            failed = staging / "notebooks" / str(error).partition(".ipynb")[0]
            if not failed.with_suffix(".ipynb").exists():
                raise
            shutil.move(failed.with_suffix(".ipynb"), out / "failed.ipynb")
            raise CorefkitError(f"{error} (the notebook is kept as {out / 'failed.ipynb'})") from None
        outputs.write_scores(staging, studies, settings.systems)
        report.write_report(staging, notices)
        run = {
            "settings": {name: value for name, value in asdict(settings).items() if name not in ("not_run", "out")},
            "seed": settings.seed,
            "jobs": jobs,
            "corpora": {study.name: _about(study) for study in studies},
            "not_run": settings.not_run,
            "versions": library_versions(),
            "seconds": {**times, "notebooks": of_notebooks, "total": round(time.monotonic() - started, 1)},
            "files": _files(staging),
        }
        write_atomically(staging / "run.json", json.dumps(run, indent=2, ensure_ascii=False) + "\n")
        _publish(staging, out, earlier)
    return studies, settings


def _release_workers(jobs: int) -> None:
    """joblib keeps idle workers for minutes, and the kernels need their memory."""
    if jobs > 1:
        get_reusable_executor(reuse=True).shutdown(wait=True)
