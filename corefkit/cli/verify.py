"""``corefkit verify [FOLDER] [--against OTHER]``"""

from argparse import Namespace

from corefkit.batch import provenance, verify
from corefkit.batch.tables import TABLES
from corefkit.support.errors import CorefkitError, bad_input


def run(options: Namespace) -> int:
    here, there = options.folder, options.against or verify.PUBLISHED
    other = options.against or "the published figures"
    for folder in (here, there):
        if not any((folder / name).is_file() for name in TABLES):
            cause = f"holds none of {', '.join(TABLES)}" if folder.is_dir() else "is not a folder"
            raise bad_input(folder, None, f"{cause}; name a folder that `corefkit reproduce` or a notebook wrote")
    found = verify.compare(here, there)
    records = [provenance.read(here), provenance.read(there)]
    if not found.shared:
        remedy = "rerun with the same corpus and systems, or name another folder with --against"
        raise CorefkitError(f"{here} shares no row with {other}, so nothing was checked; {remedy}")

    print(f"{here} against {other}")
    print(f"Rows: {found.shared:,} shared, {found.only_here:,} only in {here}, {found.only_there:,} only in {other}")
    for line in found.differing:
        print(f"  {line}")
    if all(records):
        for kind, differences in provenance.differences(*records).items():
            print(f"{kind.capitalize()}: {'; '.join(differences) or 'the same'}")
    else:
        print(
            f"Settings, data, code and libraries: not known, as no run.json describes {other if records[0] else here}"
        )
    print(found.summary(other))
    return 1 if found.differing else 0
