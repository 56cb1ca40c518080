"""A user's own annotated files, ACE included: which to read, and how to split them."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit import formats
from corefkit.corpora.corpus import Corpus
from corefkit.corpora.download import sha256
from corefkit.corpora.layout import by_language, by_split, files_in
from corefkit.corpora.split import last_quarter
from corefkit.document import Annotated
from corefkit.errors import bad_input, warn
from corefkit.languages import profile_for

OWN = "This is your own corpus; corefkit cannot tell how it differs from ACE news."
ACE = "This is ACE, the paper's own kind of data, though the trees do not come from the paper's parsers."


class Part(NamedTuple):
    """The files to read below a path that the user named."""

    root: Path
    files: list[Path]


class Selection(NamedTuple):
    name: str
    language: str  # "" if only the documents can tell
    main: Part
    test: Part | None
    extra_train: list[Part]

    def checksums(self) -> dict[str, str]:
        parts = {"": self.main, "--test/": self.test}
        parts |= {f"--extra-train-{number}/": part for number, part in enumerate(self.extra_train, 1)}
        return {
            prefix + (file.name if file == part.root else file.relative_to(part.root).as_posix()): sha256(file)
            for prefix, part in parts.items()
            if part
            for file in part.files
        }


def languages_in(path: str | Path) -> list[str]:
    """The codes of the languages that have a folder below `path`, as in an ACE release. Other corpora give none."""
    root = Path(os.path.expanduser(path))
    return list(by_language(files_in(root), root)) if root.is_dir() else []


def select(
    path: str | Path,
    language: str | None,
    trees: str | Path | None,
    test: str | Path | None,
    extra_train: Sequence[str | Path],
) -> Selection:
    """The files that are meant, from their names alone."""
    if isinstance(extra_train, str | Path):
        extra_train = [extra_train]
    # Trees, a test set or more training data may be kept inside the corpus's folder.
    others = [Path(os.path.expanduser(other)) for other in (trees, test, *extra_train) if other]
    root = Path(os.path.expanduser(path))
    offered = list(by_language(files_in(root, others), root))
    if not language and len(offered) > 1:
        raise bad_input(root, None, f"holds the languages {', '.join(offered)}; choose one with --language")
    code = profile_for(language).code if language else "".join(offered)

    def part(given: str | Path, needed: bool = True) -> Part:
        root = Path(os.path.expanduser(given))
        files = files_in(root, others)
        languages = by_language(files, root)
        if code and languages and code not in languages:
            cause = f"holds the languages {', '.join(languages)}, but not {code}"
            if needed:
                raise bad_input(root, None, f"{cause}; check the path and --language")
            warn(f"{root}: {cause}, so it adds nothing to the training data")
            return Part(root, [])
        if not (annotated := formats.annotated_among(languages.get(code, files))) and root.is_dir():
            raise bad_input(root, None, "holds no annotated files (CoNLL-2012, CoNLL-U, JSON Lines or ACE)")
        return Part(root, annotated)

    name = _safe_name(root) + (f"-{code}" if len(offered) > 1 else "")
    return Selection(name, code, part(root), part(test) if test else None, [part(p, False) for p in extra_train])


def read(selection: Selection, taken: Sequence[str]) -> Corpus:
    """The corpus before `prepare`. Its name is none of those `taken`."""
    root = selection.main.root
    given = {split: _documents(files) for split, files in by_split(selection.main.files, root).items()}
    extra = _documents([file for part in selection.extra_train for file in part.files])
    train, devtest, test, notes = _split(given, root)
    if selection.test:
        unused = f", in place of the {len(test)} test document(s) of the corpus itself" if test else ""
        test = _documents(selection.test.files)
        notes.append(f"The blind test is the {len(test)} document(s) given by --test{unused}.")
    if extra:
        notes.append(f"Training adds the {len(extra)} document(s) given by --extra-train.")
    splits = {"train": extra + train, "devtest": devtest, "test": test}
    _check_distinct(splits)
    _check_enough(splits, root)
    ace = any(file.name.casefold().endswith(".apf.xml") for file in selection.main.files)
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


def _documents(files: list[Path]) -> list[Annotated]:
    return [annotated for file in files for annotated in formats.read(file)]


def _safe_name(root: Path) -> str:
    """Letters, digits, "-" and "_", beginning with a letter: no formula, number, path or device name of Windows."""
    path = Path(os.path.abspath(root))
    spelling = unicodedata.normalize("NFC", path.name if path.is_dir() else path.stem)
    name = "-".join(re.findall(r"\w+", spelling))[:50]
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|na|nan|null|none|true|false|inf|infinity", name)
    return name if name[:1].isalpha() and not reserved else f"corpus-{name}".rstrip("-")


def _language(selection: Selection, documents: list[Annotated]) -> str:
    stated = [(profile_for(a.document.language).code, a.path) for a in documents if a.document.language]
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


def _check_distinct(splits: dict[str, list[Annotated]]) -> None:
    """Splits may number their documents alike, but none may hold a document that another holds."""
    names: dict[tuple[str, str], Annotated] = {}
    texts: dict[tuple[str, ...], tuple[str, Annotated]] = {}
    for split, documents in splits.items():
        for annotated in documents:
            name = annotated.document.name
            if (twin := names.setdefault((split, name), annotated)) is not annotated:
                raise bad_input(
                    annotated.path, None, f"the document {name} is in {twin.path} too; remove or rename one"
                )
            words = tuple(token.word for token in annotated.document.tokens)
            other_split, twin = texts.setdefault(words, (split, annotated))
            if other_split == split or not words:
                continue
            cause = (
                f"the {split} document {name} is also the {other_split} document {twin.document.name} in {twin.path}"
            )
            if name == twin.document.name:
                raise bad_input(annotated.path, None, f"{cause}; remove it from one of the two splits")
            warn(f"{annotated.path}: {cause}, word for word, which flatters the scores")


def _check_enough(splits: dict[str, list[Annotated]], root: Path) -> None:
    if not splits["train"] or not splits["devtest"]:
        cause = f"too few documents: {len(splits['train'])} to train on and {len(splits['devtest'])} for the devtest"
        raise bad_input(root, None, f"{cause}; give two or more of one source, or folders named train and dev")
    for split, documents in splits.items():
        if documents and not any(annotated.document.mentions for annotated in documents):
            raise bad_input(
                root, None, f"the {split} documents have no mentions; a corpus needs coreference annotation"
            )
