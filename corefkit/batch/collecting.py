"""The folder of the parameter `out`, in which notebooks collect their rows.

Rows are added to those that were made in the same way. Any others are in the way, as in every results folder.
"""

import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from corefkit.batch import provenance
from corefkit.batch.folder import CHANGED, ResultsFolder, results_folder
from corefkit.batch.parameters import Parameters
from corefkit.batch.provenance import Record
from corefkit.batch.tables import TABLES, write
from corefkit.corpora import Corpus
from corefkit.support.errors import bad_input
from corefkit.support.files import RECORD, sha256, write_atomically, written_in

PATIENCE = 30  # seconds; another notebook holds the lock for a moment, and `reproduce` for its whole run
ELSEWHERE = "give the parameter out another folder"


def add(out: Path, tables: Mapping[str, pd.DataFrame], corpora: Mapping[str, Corpus]) -> None:
    """`tables` are by the names of their files. If the folder is no notebook's `out`, they are just written."""
    settings, of_reproduce = Parameters.with_out(out), written_in(out)
    if of_reproduce and any(name in of_reproduce or name in TABLES for name in tables):
        raise bad_input(out, None, f"holds the results of `corefkit reproduce`; {ELSEWHERE}")
    if settings and not of_reproduce:
        try:
            with results_folder(out, patience=PATIENCE, elsewhere=ELSEWHERE) as folder:
                _collect(folder, tables, provenance.record(settings, corpora))
        except OSError as error:
            raise bad_input(out, None, f"cannot be written: {error.strerror or error}; {ELSEWHERE}") from None
        return
    if tables.keys() & provenance.read(out).get("tables", {}).keys():
        raise bad_input(out, None, "holds the rows of notebooks, whose settings may differ; name another folder")
    for name, table in tables.items():
        write(out / name, table)


def _collect(folder: ResultsFolder, tables: Mapping[str, pd.DataFrame], run: Record) -> None:
    earlier, present = provenance.read(folder.out), os.listdir(folder.out)
    listed = {name: checksum for name, checksum in earlier.get("tables", {}).items() if name in present}
    if conflict := _conflict(earlier, run, tables):
        run["tables"], outdated, own = {}, [*listed], {}
    else:
        run, outdated, own = _both(earlier, run, tables), [], listed | {RECORD: sha256(folder.out / RECORD)}
    for name, table in tables.items():
        write(new := folder.staging / name, table)
        if name in TABLES and name in own and sha256(folder.out / name) == own[name]:
            _merge(folder.out / name, new)
        run["tables"][name] = sha256(new)
    write_atomically(folder.staging / RECORD, json.dumps(run, indent=2, ensure_ascii=False) + "\n")
    folder.exchange([RECORD, *tables], outdated, own, conflict or CHANGED)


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
    return run | {"settings": settings, "corpora": earlier["corpora"] | run["corpora"], "tables": earlier["tables"]}


def _merge(old: Path, new: Path) -> None:
    """Put the old rows before the new ones, but for those whose key a new one has."""
    both = [pd.read_csv(path, dtype=str, keep_default_na=False) for path in (old, new)]
    key = list(TABLES[new.name].key)
    if all({*key} <= {*table.columns} for table in both):  # or it is a table of the user's own, which is replaced
        pd.concat(both).drop_duplicates(key, keep="last").to_csv(new, index=False, lineterminator="\n")
