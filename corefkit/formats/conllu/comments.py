"""The comments that make one file of several documents: ``newdoc``, ``global.Entity`` and ``sent_id``."""

import re
from collections.abc import Hashable, Sequence

from corefkit.formats.conllu.reader import NAME

_NEWDOC = re.compile(r"#\s*newdoc\b")
_DECLARATION = re.compile(r"#\s*global\.Entity\b")
_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.+)")
_ZONED = re.compile(r"[^/]+(/[a-z-]+(_[A-Za-z0-9-]+)?)?")  # udapi takes what follows a slash for a language


def headed(lines: list[str], fields: Sequence[str], name: str, bare: bool, alone: bool) -> list[str]:
    """With the declaration and the name. A `bare` document keeps its ``newdoc`` line without an id, or its lack of one.

    The CRAC scorer compares those lines with the key's. Unless it is `alone` in its file, its name gets a comment.
    """
    lines = [line for line in lines if not line.startswith(f"# {NAME} =")]
    declared = next((n for n, line in enumerate(lines) if _DECLARATION.match(line)), None)
    declaration = f"# global.Entity = {'-'.join(fields)}"
    start = next((n for n, line in enumerate(lines) if _NEWDOC.match(line)), None)
    if declared is not None and lines[declared].partition("=")[2].strip() != "-".join(fields):
        lines[declared] = declaration
    top = int(lines[0].startswith("# global.columns")) if start is None else start
    newdoc = [] if start is None else [lines[start]]
    if not bare and [line.partition("=")[2].strip() for line in newdoc] != [name]:
        newdoc = [f"# newdoc id = {name}"]
    added = [f"# {NAME} = {name}"] if bare and not alone else []
    # The declaration goes below "# newdoc", or a reader would count it to the document before.
    if declared is None or declared < top:
        added.insert(0, declaration)
    above = [line for line in lines[:top] if not _DECLARATION.match(line)]
    return [*above, *newdoc, *added, *lines[top + (start is not None) :]]


def with_sentence_ids(lines: list[str], source: Hashable, owners: dict[str, Hashable]) -> list[str]:
    """With ids that udapi can load, and that no sentence from another `source` has. `owners` grows with each call."""

    def mended(line: str) -> str:
        if not (match := _SENT_ID.match(line)):
            return line
        new = match[1] if _ZONED.fullmatch(match[1]) else match[1].replace("/", "_")
        while owners.setdefault(new, source) != source:
            new = f"{len(owners)}-{new}"
        return line if new == match[1] else f"# sent_id = {new}"

    return [mended(line) if line[:1] == "#" else line for line in lines]
