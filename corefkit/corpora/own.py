"""A user's own annotated files, ACE included: read, split and checked."""

import re
from collections.abc import Sequence
from pathlib import Path

from corefkit import formats
from corefkit.corpora.corpus import Corpus
from corefkit.corpora.selection import Selection, by_split
from corefkit.document import Annotated
from corefkit.formats.detect import APF, by_extension
from corefkit.formats.names import after_files
from corefkit.formats.reading import check_distinct, read_each
from corefkit.languages import code_of
from corefkit.support.errors import bad_input, warn
from corefkit.support.progress import progress
from corefkit.support.splitters import last_quarter

OWN = "This is your own corpus; corefkit cannot tell how it differs from ACE news."
ACE = "This is ACE, the paper's own kind of data, though the trees do not come from the paper's parsers."


def read(selection: Selection, taken: Sequence[str]) -> Corpus:
    """The corpus before `prepare`. Its name is none of those `taken`."""
    root = selection.main.root
    parts = [selection.main, *selection.extra_train, *filter(None, [selection.test])]
    every_file = [file for part in parts for file in part.annotated]
    contents = read_each(progress(every_file, "reading", len(every_file)), formats.read)

    def documents_in(files: list[Path]) -> list[Annotated]:
        return after_files([contents[file] for file in files])

    given = {split: documents_in(files) for split, files in by_split(selection.main.annotated, root).items()}
    extra = documents_in([file for part in selection.extra_train for file in part.annotated])
    train, devtest, test, notes = _split(given, root)
    if selection.test:
        unused = f", in place of the {len(test)} test document(s) of the corpus itself" if test else ""
        test = documents_in(selection.test.annotated)
        notes.append(f"The blind test is the {len(test)} document(s) given by --test{unused}.")
    if extra:
        notes.append(f"Training adds the {len(extra)} document(s) given by --extra-train.")
    splits = {"train": extra + train, "devtest": devtest, "test": test}
    for documents in (*given.values(), *splits.values()):
        check_distinct(documents)
    _check_apart(splits)
    _check_enough(splits, root)
    if passed := [file for part in parts for file in part.passed_over]:
        warn(f"passed over {len(passed)} file(s) in no annotated format, beginning with {passed[0]}")
    ace = APF in map(by_extension, selection.main.annotated)
    return Corpus(
        name=f"own-{selection.name}" if selection.name.casefold() in taken else selection.name,
        language=_language(selection, [*extra, *train, *devtest, *test]),
        train=(*extra, *train),
        devtest=tuple(devtest),
        test=tuple(test),
        description=ACE if ace else OWN,
        notes=tuple(notes),
        checksums=selection.checksums(),
        kind="ace" if ace else "own",
    )


def _language(selection: Selection, documents: list[Annotated]) -> str:
    stated = [(code_of(a.document.language), a.path) for a in documents if a.document.language]
    if not selection.language and not stated:
        raise bad_input(selection.main.root, None, "does not say its language; name it, as in --language en")
    language = selection.language or stated[0][0]
    for code, path in stated:
        if code != language:
            raise bad_input(path, None, f"is in the language {code}, not {language}; check the path and --language")
    return language


def _split(
    given: dict[str, list[Annotated]], root: Path
) -> tuple[list[Annotated], list[Annotated], list[Annotated], list[str]]:
    """Train, devtest, test, and notes that say how they came about."""
    train, devtest, test, loose = (given.get(split, []) for split in ("train", "devtest", "test", ""))
    notes = ["The corpus has a test set of its own."] if test else []
    if train and loose:
        notes.append(f"{len(loose)} document(s) outside the train, dev and test folders are left out.")
        warn(f"{root}: {notes[-1]} The first is in {loose[0].path}")
    train = train or loose
    if train and devtest:
        return train, devtest, test, ["The corpus's own training and development files are used as such.", *notes]
    pool = train or devtest
    notes.insert(0, "The split is the paper's: within each source, the last quarter by date is the devtest.")
    if undated := sum(not annotated.date for annotated in pool):
        notes.insert(
            1, f"{undated} of {len(pool)} documents have no date: they come first, in the order of their names."
        )
    return *last_quarter(pool, _by_date_or_name), test, notes


def _by_date_or_name(annotated: Annotated) -> tuple[str, str, str]:
    """Numbers in a name count as numbers, so that doc2 precedes doc10."""
    name = annotated.document.name
    return annotated.date, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name


def _check_apart(splits: dict[str, list[Annotated]]) -> None:
    """Splits may number their documents alike, but one document in two of them is a slip in the paths."""
    seen: dict[tuple[str, ...], tuple[str, Annotated]] = {}
    for split, documents in splits.items():
        for annotated in documents:
            name, words = annotated.document.name, [token.word for token in annotated.document.tokens]
            other, twin = seen.setdefault((name, *words), (split, annotated))
            if other != split and words:
                cause = f"the {split} document {name} is also the {other} document {name} in {twin.path}"
                raise bad_input(annotated.path, None, f"{cause}; remove it from one of the two splits")


def _check_enough(splits: dict[str, list[Annotated]], root: Path) -> None:
    if not splits["train"] or not splits["devtest"]:
        cause = f"too few documents: {len(splits['train'])} to train on and {len(splits['devtest'])} for the devtest"
        raise bad_input(root, None, f"{cause}; give two or more of one source, or folders named train and dev")
    for split, documents in splits.items():
        if documents and not any(annotated.document.mentions for annotated in documents):
            raise bad_input(
                root, None, f"the {split} documents have no mentions; a corpus needs coreference annotation"
            )
