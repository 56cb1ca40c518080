"""The folder of the parameter `out`, in which notebooks collect their rows.

Rows are added to those that were made in the same way. Anything else that is in the way moves to ``kept-<date>-<n>/``.
"""

import io
import json
import os
import time
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from corefkit.batch import provenance
from corefkit.batch.folder import LOCK
from corefkit.batch.parameters import Parameters
from corefkit.batch.provenance import Record
from corefkit.batch.tables import TABLES
from corefkit.corpora import Corpus
from corefkit.corpora.download import sha256
from corefkit.support.errors import bad_input, warn
from corefkit.support.files import RECORD, write_atomically, written_in

PATIENCE = 30  # seconds; another notebook holds the lock for a moment, and `reproduce` for its whole run
ELSEWHERE = "give the parameter out another folder"


def add(folder: Path, tables: Mapping[str, str], corpora: Mapping[str, Corpus]) -> None:
    """`tables` are the texts of CSV files, by name. If the folder is no notebook's `out`, they are just written."""
    settings, of_reproduce = Parameters.with_out(folder), written_in(folder)
    if of_reproduce and any(name in of_reproduce or name in TABLES for name in tables):
        raise bad_input(folder, None, f"holds the results of `corefkit reproduce`; {ELSEWHERE}")
    if settings and not of_reproduce:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / LOCK, timeout=PATIENCE):
                _collect(folder, tables, provenance.record(settings, corpora))
        except Timeout:
            raise bad_input(folder, None, f"another run is writing here; wait for it, or {ELSEWHERE}") from None
        except OSError as error:
            raise bad_input(folder, None, f"cannot be written: {error.strerror or error}; {ELSEWHERE}") from None
        return
    if tables.keys() & provenance.read(folder).get("tables", {}).keys():
        raise bad_input(folder, None, "holds the rows of notebooks, whose settings may differ; name another folder")
    for name, text in tables.items():
        write_atomically(folder / name, text)


def _collect(folder: Path, tables: Mapping[str, str], run: Record) -> None:
    earlier = provenance.read(folder)
    listed = earlier.get("tables", {})
    checksums = {name: listed[name] for name in listed if not Path(name).anchor and ".." not in Path(name).parts}
    present = [name for name in {**checksums, **tables} if os.path.lexists(folder / name)]
    if reason := _conflict(earlier, run, tables):
        _keep(folder, [name for name in (*present, RECORD) if os.path.lexists(folder / name)], reason)
        checksums = {}
    else:
        run = _both(earlier, run, tables)
        changed = [name for name in present if name in tables and sha256(folder / name) != checksums.get(name)]
        _keep(folder, changed, "corefkit did not write them as they are")
    for name, text in tables.items():
        write_atomically(folder / name, _merged(folder / name, text))
        checksums[name] = sha256(folder / name)
    write_atomically(folder / RECORD, json.dumps(run | {"tables": checksums}, indent=2, ensure_ascii=False) + "\n")


def _conflict(earlier: Record, run: Record, tables: Collection[str]) -> str:
    """Why the earlier rows must not stand beside those of this run, if so."""
    if "tables" not in earlier:
        return "their settings are not known"
    if "held_out.csv" not in tables or "held_out.csv" not in earlier["tables"]:  # `seeds` bears on no other rows
        earlier = earlier | {"settings": earlier["settings"] | {"seeds": run["settings"]["seeds"]}}
    found = [each for kind in provenance.differences(earlier, run).values() for each in kind]
    return f"they were made in another way ({'; '.join(found)})" if found else ""


def _both(earlier: Record, run: Record, tables: Collection[str]) -> Record:
    """The record of the earlier rows and the new ones together."""
    before, settings = earlier["settings"], dict(run["settings"])
    for name in ("corpora", "systems"):
        settings[name] = list(dict.fromkeys([*before[name], *settings[name]]))
    if "held_out.csv" not in tables:
        settings["seeds"] = before["seeds"]
    return run | {"settings": settings, "corpora": earlier["corpora"] | run["corpora"]}


def _merged(path: Path, text: str) -> str:
    """A new row takes the place of the one with its key. A table of the user's own has no key, and is replaced."""
    if path.name not in TABLES or not path.exists():
        return text
    old, new = (pd.read_csv(source, dtype=str, keep_default_na=False) for source in (path, io.StringIO(text)))
    key = list(TABLES[path.name].key)
    if not all({*key} <= {*table.columns} for table in (old, new)):
        return text
    return str(pd.concat([old, new]).drop_duplicates(key, keep="last").to_csv(index=False, lineterminator="\n"))


def _keep(folder: Path, names: Collection[str], reason: str) -> None:
    if not names:
        return
    paths = (folder / f"kept-{time.strftime('%Y-%m-%d')}-{number}" for number in count(1))
    kept = next(path for path in paths if not os.path.lexists(path))
    for name in names:
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(kept / name)
    warn(f"earlier files were moved to {kept}, since {reason}: {', '.join(names)}")
