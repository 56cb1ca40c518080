"""Reading a file or a folder in any format."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from corefkit.document import Annotated
from corefkit.formats import conll, conllu, detect, jsonl
from corefkit.formats.detect import APF, BRAT, CONLL, CONLLU, JSONL
from corefkit.formats.names import after_files
from corefkit.formats.text import read_rows
from corefkit.support.errors import CorefkitError, bad_input, counted, excerpt, line_at, warn
from corefkit.support.progress import collecting_rarely, progress

_KNOWN = f"{CONLL} (from '#begin document'), {CONLLU}, {JSONL}, {APF} or {BRAT} (.ann)"
_MEANT_TO_BE_READ = ("conll", ".key", ".response")
# Trees, and what ACE 2004 has besides APF and SGM: the same annotation in two other forms, and a list of the files.
_BY_PRODUCT = re.compile(r".*\.(ptb|alf\.xml|ag\.xml)|FileList_.*", re.IGNORECASE)

Content = TypeVar("Content")


class Files(NamedTuple):
    """Those below a path that the user named, by what becomes of them."""

    root: Path
    annotated: list[Path]
    texts: list[Path]  # ACE's SGM files and brat's texts, which are read along with their annotation
    passed_over: list[Path]


def read(path: str | Path, *, trees: bool = True) -> list[Annotated]:
    """The documents of a file, or of every annotated file below a folder, in the order of the files' names.

    Without `trees`, the parse column of CoNLL-2012 is passed over, which is quicker.
    """
    path = Path(path)
    with collecting_rarely():
        documents = _read_folder(path, trees) if path.is_dir() else _read_file(path, trees)
    check_distinct(documents)
    return documents


def check_distinct(documents: Iterable[Annotated]) -> None:
    """No two may have one name."""
    seen: dict[str, Annotated] = {}
    for annotated in documents:
        if (first := seen.setdefault(annotated.document.name, annotated)) is not annotated:
            where = "occurs twice" if first.path == annotated.path else f"is in {first.path} too"
            cause = f"the document {excerpt(annotated.document.name)} {where}"
            raise bad_input(annotated.path, None, f"{cause}; remove one, or give each its own name or part")


def is_annotated(path: str | Path) -> bool:
    """Whether `read` is the way to read it: true for a folder, and false for plain text, even if it is empty."""
    path = Path(path)
    return _is_known(path) or first_refusal([path]) is not None


def is_readable(file: Path) -> bool:
    """Whether a file of a folder is read. One that is refused by its format is not, since its export may lie there."""
    try:
        return _is_known(file)
    except CorefkitError:  # not text
        return False


def _is_known(path: Path) -> bool:
    if path.is_dir() or detect.by_extension(path) or path.name.lower().endswith((*_MEANT_TO_BE_READ, ".sgm")):
        return True
    return detect.by_content(read_rows(path)) is not None


def sort_out(folder: Path, files: Iterable[Path]) -> Files:
    """It is an error if none of these `files` of the folder is annotated."""
    files = [file for file in files if not _BY_PRODUCT.fullmatch(file.name) or detect.by_extension(file)]
    annotated = [
        file
        for file in files
        if detect.by_extension(file) or (file.suffix.lower() != ".sgm" and file.is_file() and is_readable(file))
    ]
    texts = texts_of(annotated)
    is_text, is_read = set(texts), {*texts, *annotated}
    annotated = [file for file in annotated if file not in is_text]  # a text may look annotated
    passed_over = [file for file in files if file not in is_read]
    if not annotated:
        cause = f"holds no annotated files, in {_KNOWN}; check the path"
        raise first_refusal(passed_over) or bad_input(folder, None, cause)
    return Files(folder, annotated, texts, passed_over)


def texts_of(annotated: Iterable[Path]) -> list[Path]:
    texts = []
    for file in annotated:
        with suppress(CorefkitError):  # reading it will say what is wrong
            texts.append(detect.text_of(file))
    return list(filter(None, texts))


def first_refusal(files: Iterable[Path]) -> CorefkitError | None:
    """The error for the first of these files that is in a format which is known but not read."""
    for file in filter(Path.is_file, files):
        with suppress(CorefkitError):  # not text
            if refusal := detect.refusal(read_rows(file), file):
                return refusal
    return None


def read_each(files: Iterable[Path], reader: Callable[[Path], Content]) -> dict[Path, Content]:
    """What `reader` makes of each file. If any are broken, the error has a line for every one of them."""
    contents, faults = {}, []
    for file in files:
        try:
            contents[file] = reader(file)
        except CorefkitError as error:
            faults.append(str(error))
    if faults:
        raise CorefkitError("\n".join(faults))
    return contents


def _read_file(path: Path, trees: bool) -> list[Annotated]:
    path = detect.annotation_of(path)
    text = read_rows(path)
    named, found = detect.by_extension(path), detect.by_content(text)
    if refusal := detect.refusal(text, path):
        raise refusal
    if named and found and named != found:
        raise bad_input(path, None, f"its extension says {named}, but it holds {found}; rename it")
    kind = named or found
    if kind == APF:
        from corefkit.formats import ace  # its patterns take a while to compile

        return ace.parse(text, path)
    if kind == BRAT:
        from corefkit.formats import brat

        return brat.parse(text, path)
    if kind == CONLL:
        return conll.parse(text, path, trees)
    if kind:
        return (conllu.parse if kind == CONLLU else jsonl.parse)(text, path)
    if content := text.lstrip():
        start = excerpt(content[:100].partition("\n")[0])
        raise bad_input(path, line_at(text, len(text) - len(content)), f"{start} does not begin a file in {_KNOWN}")
    return []


def _read_folder(folder: Path, trees: bool) -> list[Annotated]:
    _, chosen, _, passed = sort_out(folder, detect.files_in(folder))
    if passed:
        first = passed[0].relative_to(folder)
        warn(f"{folder}: passed over {counted(len(passed), 'file')} in no annotated format, beginning with {first}")
    contents = read_each(progress(chosen, "reading", len(chosen)), lambda path: _read_file(path, trees))
    return after_files(list(contents.values()))
