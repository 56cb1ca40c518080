"""Which of a user's files make up a corpus, and what their names say of language and split."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.formats import detect
from corefkit.formats.reading import Files, sort_out, texts_of
from corefkit.languages import checked, profiles
from corefkit.support.errors import bad_input, warn
from corefkit.support.files import FAILED, RECORD, as_path, sha256, written_in

SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["dev", "devel", "development", "devtest", "valid", "validation"], "devtest"),
    "test": "test",
}
_SET_ASIDE = re.compile(r"(kept|unpublished)-\d{4}-\d\d-\d\d-\d+")  # folders that `reproduce` makes in `--out`


class Selection(NamedTuple):
    name: str
    language: str  # "" if only the documents can tell
    main: Files
    test: Files | None
    extra_train: list[Files]

    def checksums(self) -> dict[str, str]:
        parts = {"": self.main, "--test/": self.test}
        parts |= {f"--extra-train-{number}/": part for number, part in enumerate(self.extra_train, 1)}
        return {
            prefix + (file.relative_to(part.root).as_posix() if part.root.is_dir() else file.name): sha256(file)
            for prefix, part in parts.items()
            if part
            for file in part.annotated + part.texts
        }


def languages_in(path: str | Path) -> list[str]:
    """The codes of the languages that have a folder below `path`, as in an ACE release. Other corpora give none."""
    root = as_path(path)
    return list(_by_language(files_in(root), root)) if root.is_dir() else []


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
    offered = list(_by_language(files_in(root, others), root))
    if not language and len(offered) > 1:
        raise bad_input(root, None, f"holds the languages {', '.join(offered)}; choose one with --language")
    code = checked(language) if language else "".join(offered)

    name = _safe_name(root) + (f"-{code}" if len(offered) > 1 else "")
    extra = [_part(as_path(path), code, others, needed=False) for path in extra_train]
    return Selection(name, code, _part(root, code, others), _part(as_path(test), code, others) if test else None, extra)


def _part(root: Path, language: str, others: list[Path], needed: bool = True) -> Files:
    files = files_in(root, others)
    if not root.is_dir():
        annotated = [detect.annotation_of(root)]
        return Files(root, annotated, texts_of(annotated), [])
    languages = _by_language(files, root)
    if language and languages and language not in languages:
        cause = f"holds the languages {', '.join(languages)}, but not {language}"
        if needed:
            raise bad_input(root, None, f"{cause}; check the path and --language")
        warn(f"{root}: {cause}, so it adds nothing to the training data")
        return Files(root, [], [], [])
    return sort_out(root, languages.get(language, files))


def files_in(root: Path, skip: Iterable[Path] = ()) -> list[Path]:
    """The files below a folder, or the file itself. What is in `skip`, and the results of a run, are passed over."""
    if not root.exists():
        raise bad_input(root, None, "there is no such file or folder; check the path")
    if not root.is_dir():
        return [root]
    files, place = detect.files_in(root), root.resolve()
    inside = [root / path.relative_to(place) for path in map(Path.resolve, skip) if place in path.parents]
    results = _results(files, root)
    return [file for file in files if file not in results and not any(map(file.is_relative_to, inside))]


def _results(files: list[Path], root: Path) -> set[Path]:
    """What `reproduce` wrote. It goes by files, since `--out` may be a folder that holds the corpus as well."""
    folders = {root / above for file in files for above in file.relative_to(root).parents}
    recorded = {folder / name for folder in folders for name in (FAILED, *written_in(folder))}
    # Responses are also known by their place, so that they stay out once they are copied or their record is gone.
    keys = [file for file in files if file.name == "key.conll"]
    responses = {key.parent for key in keys if key.relative_to(root).match("responses/*/*test/key.conll")}
    for place in (file.parent / "responses" for file in files if file.name == RECORD):
        responses |= {key.parent for key in keys if key.is_relative_to(place)}
    aside = {file for file in files if any(map(_SET_ASIDE.fullmatch, _folders(file, root)))}
    return recorded | aside | {file for file in files if file.parent in responses}


def _folders(file: Path, root: Path) -> list[str]:
    return [name.casefold() for name in file.relative_to(root).parts[:-1]]


def _by_language(files: list[Path], root: Path) -> dict[str, list[Path]]:
    """The files that lie in a folder named after a language, as in ACE's ``data/English``, by its code."""
    codes = {profile.name.casefold(): code for code, profile in profiles().items()}
    languages: dict[str, list[Path]] = {}
    for file in files:
        if code := next((codes[name] for name in _folders(file, root) if name in codes), None):
            languages.setdefault(code, []).append(file)
    return dict(sorted(languages.items()))


def by_split(files: list[Path], root: Path) -> dict[str, list[Path]]:
    """The files by the split that their folder or their name gives; under "" those of no split."""
    split = {file: next((SPLITS[name] for name in _folders(file, root) if name in SPLITS), "") for file in files}
    named = {file: _split_in_name(file) for file in files if not split[file]}
    if all(named.values()):  # otherwise night-train.conll is a story about a train
        split |= named
    if len(set(split.values())) == 1:
        return {"": files}
    return {name: [file for file in files if split[file] == name] for name in dict.fromkeys(split.values())}


def _split_in_name(file: Path) -> str:
    words = re.findall("[a-z]+", file.name.casefold())
    return next((SPLITS[word] for word in reversed(words) if word in SPLITS), "")


def _safe_name(root: Path) -> str:
    """Letters, digits, "-" and "_", beginning with a letter: no formula, number, path or device name of Windows."""
    path = Path(os.path.abspath(root))
    spelling = unicodedata.normalize("NFC", path.name if path.is_dir() else path.stem)
    name = "-".join(re.findall(r"\w+", spelling))[:50]
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|na|nan|null|none|true|false|inf|infinity", name)
    return name if name[:1].isalpha() and not reserved else f"corpus-{name}".rstrip("-")
