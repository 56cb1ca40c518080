"""``corefkit data``: each corpus, its licence, and whether it is here."""

import os
import textwrap
from argparse import Namespace
from pathlib import Path

from corefkit.cli.guard import check_outputs
from corefkit.corpora.download import downloads, fetch, lacking, mirror_folder, write_mirror
from corefkit.corpora.manifest import Entry, manifest
from corefkit.corpora.sample import texts
from corefkit.support.errors import CorefkitError, Unavailable


def run(options: Namespace) -> None:
    for name in options.corpora:
        if name not in manifest():
            raise CorefkitError(f"{name} is not a corpus to download; choose from {', '.join(manifest())}")
    entries = [manifest()[name] for name in dict.fromkeys(options.corpora or manifest())]
    if options.mirror:
        check_outputs(options.mirror / file.path for entry in entries for file in lacking(entry, options.mirror))
    if options.fetch or options.mirror:
        _fetch(entries, options.mirror)
    elif options.verify:
        _verify(entries)
    else:
        _list(entries)


def _list(entries: list[Entry]) -> None:
    mirror = mirror_folder()
    for entry in entries:
        absent = len(lacking(entry, downloads()))
        if not absent:
            state = "here"
        elif mirror and not lacking(entry, mirror):
            state = "in the mirror"
        else:
            state = "not here" if absent == len(entry.files) else f"{absent} of {len(entry.files)} files to fetch"
        print(f"{entry.name} ({entry.language}): {state}")
        for text in (entry.description, f"Licence: {entry.licence}. {entry.notice}", f"Credit: {entry.credit}."):
            print(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
    print(f"sample ({', '.join(texts())}): built in\n  Model-labelled texts written for corefkit. Licence: MIT.")
    print(f"\nCache: {downloads()}\nMirror: {os.environ.get('COREFKIT_MIRROR') or 'none'}")
    print("A corpus is fetched when it is first used, or by `corefkit data --fetch`.")


def _fetch(entries: list[Entry], mirror: Path | None) -> None:
    """Get all that can be had, and only then fail for the rest."""
    failures = []
    for entry in entries:
        try:
            root = fetch(entry)
        except Unavailable as error:
            failures.append(str(error))
            continue
        if mirror:
            write_mirror(entry, mirror)
        print(f"{entry.name}: {len(entry.files)} files verified in {mirror or root}")
    if failures:
        raise Unavailable("\nerror: ".join(failures))


def _verify(entries: list[Entry]) -> None:
    """Check what a run would use: the cache, and for what that lacks, a mirror that is a folder."""
    root, mirror = downloads(), mirror_folder()
    unsound = []
    for entry in entries:
        absent = lacking(entry, root)
        damaged = [root / file.path for file in absent if (root / file.path).exists()]
        if mirror:
            absent = lacking(entry._replace(files=tuple(absent)), mirror)
            damaged += [mirror / file.path for file in absent if (mirror / file.path).exists()]
        print(f"{entry.name}: {len(entry.files) - len(absent)} of {len(entry.files)} files verified")
        for path in damaged:
            print(f"  damaged: {path}")
        if absent or damaged:
            unsound.append(entry.name)
    if unsound:
        raise CorefkitError(f"files are missing or damaged; run `corefkit data --fetch {' '.join(unsound)}`")
