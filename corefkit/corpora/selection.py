"""Which of a user's files make up a corpus."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.corpora.download import sha256
from corefkit.corpora.layout import by_language, files_in
from corefkit.formats.detect import annotation_of
from corefkit.formats.reading import first_refusal, sort_out, texts_of
from corefkit.languages import checked
from corefkit.support.errors import bad_input, warn


class Part(NamedTuple):
    """The files to read below a path that the user named."""

    root: Path
    files: list[Path]
    texts: list[Path]  # ACE's SGM files and brat's texts, which are read along with their annotation
    passed_over: list[Path]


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
            prefix + (file.relative_to(part.root).as_posix() if part.root.is_dir() else file.name): sha256(file)
            for prefix, part in parts.items()
            if part
            for file in part.files + part.texts
        }


def as_path(path: str | Path) -> Path:
    """No shell expands the "~" in a notebook's parameter."""
    return Path(os.path.expanduser(path))


def languages_in(path: str | Path) -> list[str]:
    """The codes of the languages that have a folder below `path`, as in an ACE release. Other corpora give none."""
    root = as_path(path)
    return list(by_language(files_in(root), root)) if root.is_dir() else []


def select(
    path: str | Path,
    language: str | None,
    trees: str | Path | None,
    test: str | Path | None,
    extra_train: Sequence[str | Path],
) -> Selection:
    """The files that are meant, without parsing them."""
    if isinstance(extra_train, str | Path):
        extra_train = [extra_train]
    # Trees, a test set or more training data may be kept inside the corpus's folder.
    others = [as_path(other) for other in (trees, test, *extra_train) if other]
    root = as_path(path)
    offered = list(by_language(files_in(root, others), root))
    if not language and len(offered) > 1:
        raise bad_input(root, None, f"holds the languages {', '.join(offered)}; choose one with --language")
    code = checked(language) if language else "".join(offered)

    name = _safe_name(root) + (f"-{code}" if len(offered) > 1 else "")
    extra = [_part(as_path(path), code, others, needed=False) for path in extra_train]
    return Selection(name, code, _part(root, code, others), _part(as_path(test), code, others) if test else None, extra)


def _part(root: Path, language: str, others: list[Path], needed: bool = True) -> Part:
    files = files_in(root, others)
    if not root.is_dir():
        annotated = [annotation_of(root)]
        return Part(root, annotated, texts_of(annotated), [])
    languages = by_language(files, root)
    if language and languages and language not in languages:
        cause = f"holds the languages {', '.join(languages)}, but not {language}"
        if needed:
            raise bad_input(root, None, f"{cause}; check the path and --language")
        warn(f"{root}: {cause}, so it adds nothing to the training data")
        return Part(root, [], [], [])
    part = Part(root, *sort_out(languages.get(language, files)))
    if not part.files:
        cause = "holds no annotated files (CoNLL-2012, CoNLL-U, JSON Lines, ACE or brat); check the path"
        raise first_refusal(part.passed_over) or bad_input(root, None, cause)
    return part


def _safe_name(root: Path) -> str:
    """Letters, digits, "-" and "_", beginning with a letter: no formula, number, path or device name of Windows."""
    path = Path(os.path.abspath(root))
    spelling = unicodedata.normalize("NFC", path.name if path.is_dir() else path.stem)
    name = "-".join(re.findall(r"\w+", spelling))[:50]
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|na|nan|null|none|true|false|inf|infinity", name)
    return name if name[:1].isalpha() and not reserved else f"corpus-{name}".rstrip("-")
