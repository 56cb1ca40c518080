"""Which format a file is in, and which files of a folder are annotated."""

import os
import re
from pathlib import Path

from corefkit.formats.conll.rows import BEGIN
from corefkit.formats.conllu.reader import columns
from corefkit.formats.text import read_rows
from corefkit.support.errors import CorefkitError, bad_input, line_at

CONLL, CONLLU, JSONL, APF, BRAT = "CoNLL-2012", "CoNLL-U", "JSON Lines", "ACE APF", "brat"

_BY_ENDING = {
    ".conll": CONLL,
    ".conllu": CONLLU,
    ".jsonl": JSONL,
    ".jsonlines": JSONL,
    ".apf.xml": APF,
    ".rdc.xml": APF,  # before 2004
    ".ann": BRAT,
}
_ACE_ENDING = re.compile(r"(\.sgm)?(\.tmx)?(\.rdc)?(\.apf)?(\.xml)?$", re.IGNORECASE)
_URI = re.compile(r"""<source_file\s[^<>]*?\bURI\s*=\s*["']([^"'<>]+)""")
_FIRST_ROW = re.compile(r"^[ \t]*+([^#\s].*)", re.MULTILINE)
_JSON = re.compile(r'\s*+\[?\s*+\{\s*+"')
_NEWDOC = re.compile(r"^#[ \t]*(newdoc|global\.(Entity|columns)|sent_id)\b", re.MULTILINE)
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
# What gives a format away that is not read, its name, and the way round.
_UNREAD = (
    (r"#FORMAT=WebAnno TSV \d", "WebAnno TSV", "export the project from INCEpTION or WebAnno as CoNLL 2012"),
    (
        r"\|\[e\d+[\],\s]",
        "the CRAC shared task's plain text",
        "convert it with `text2text_coref text2conllu FILE SKELETON.conllu`, from the task's text2text-coref",
    ),
    (
        r"\(EntityID=[^(\n]*MarkableID=",
        "the Universal Anaphora format",
        f"convert it to CorefUD's {CONLLU} or {CONLL}",
    ),
    (r'"from_name"\s*:', "Label Studio's export", "docs/annotations.md has a recipe for it"),
)


def by_extension(path: Path) -> str | None:
    return next((name for ending, name in _BY_ENDING.items() if path.name.lower().endswith(ending)), None)


def by_content(text: str) -> str | None:
    """What stands at the top of the file decides."""
    first = _FIRST_ROW.search(text)
    top = first.start() if first else len(text)
    if BEGIN.search(text, 0, top):
        return CONLL
    if _NEWDOC.search(text, 0, top) or (first and _is_conllu(first[1][:100_000])):
        return CONLLU
    if _JSON.match(text) and re.search(r'"(doc_key|sentences|(span_)?clusters(_token_offsets)?)"\s*+:', text):
        return JSONL
    if first and first[1].startswith("<") and "<source_file" in text[:10_000]:
        return APF
    return CONLL if BEGIN.search(text, 0, 1_000_000) else None


def refusal(text: str, path: Path) -> CorefkitError | None:
    """The error for a format that is known but not read."""
    if by_content(text) in (CONLLU, None):
        for sign, name, remedy in _UNREAD:
            if found := re.compile(sign).search(text, 0, 1_000_000):
                return bad_input(path, line_at(text, found.start()), f"this is {name}, which is not read; {remedy}")
    return None


def beside(path: Path, suffix: str) -> Path | None:
    """The file of the same name with this suffix, in either case."""
    return next(filter(Path.is_file, map(path.with_suffix, (suffix, suffix.upper()))), None)


def text_of(path: Path) -> Path | None:
    """The other file that is read along with this one: brat's ``.txt`` or ACE's ``.sgm``, if it is there."""
    kind = by_extension(path) or by_content(read_rows(path))
    if kind == BRAT:
        return beside(path, ".txt")
    if kind != APF:
        return None
    # A pair that was renamed has its old URI still, so the file's own name comes first.
    if found := beside(path.with_name(f"{ace_name(path)}.sgm"), ".sgm"):
        return found
    uri = _URI.search(read_rows(path))
    return uri and beside(path.with_name(f"{ace_name(Path(uri[1]))}.sgm"), ".sgm")


def annotation_of(path: Path) -> Path:
    """The APF file of an SGM file. Any other file holds its annotation itself."""
    if path.suffix.lower() != ".sgm" or not path.exists():
        return path
    named = (file for file in sorted(path.parent.iterdir()) if ace_name(file) == path.stem)
    if found := next((file for file in named if by_extension(file) == APF), None):
        return found
    raise bad_input(path, None, f"{path.stem}.apf.xml is not beside it; ACE needs both the APF and the SGM file")


def ace_name(path: Path) -> str:
    """That of the document, which its files have before their endings."""
    return _ACE_ENDING.sub("", path.name)


def _is_conllu(line: str) -> bool:
    row = columns(line)
    if len(row) != 10 or not re.fullmatch(r"1|1-\d+|0\.1", row[0]):
        return False
    return (row[5] == "_" or "=" in row[5]) and (row[6] == "_" or row[6].isdecimal())


def files_in(folder: Path) -> list[Path]:
    """Every file below a folder, in the order of the names, without hidden files and what desktops leave behind."""
    found = []
    seen = set()

    def refuse(error: OSError) -> None:
        raise bad_input(error.filename, None, f"cannot be read: {error.strerror}; check its permissions")

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if os.path.realpath(parent) in seen:  # a link that leads back
            folders.clear()
            continue
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(filter(_is_wanted, folders))
        found += [Path(parent, name) for name in names if _is_wanted(name)]
    return sorted(found, key=lambda path: path.parts)


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and not name.endswith(("~", ".orig")) and name not in _CLUTTER
