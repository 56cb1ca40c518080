"""What the names of a user's folders and files say: which language is where, and what belongs to which split."""

import re
from collections.abc import Iterable
from pathlib import Path

from corefkit.formats import detect
from corefkit.languages import profiles
from corefkit.support.errors import bad_input
from corefkit.support.files import FAILED, RECORD, written_in

SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["dev", "devel", "development", "devtest", "valid", "validation"], "devtest"),
    "test": "test",
}
_SET_ASIDE = re.compile(r"(kept|unpublished)-\d{4}-\d\d-\d\d-\d+")  # folders that `reproduce` makes in `--out`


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
    folders = {root / above for folder in {file.parent for file in files} for above in _down_to(folder, root)}
    recorded = {folder / name for folder in folders for name in (FAILED, *written_in(folder))}
    # Responses are also known by their place, so that they stay out once they are copied or their record is gone.
    keys = [file for file in files if file.name == "key.conll"]
    responses = {key.parent for key in keys if key.relative_to(root).match("responses/*/*test/key.conll")}
    for place in (file.parent / "responses" for file in files if file.name == RECORD):
        responses |= {key.parent for key in keys if key.is_relative_to(place)}
    aside = {file for file in files if any(map(_SET_ASIDE.fullmatch, _folders(file, root)))}
    return recorded | aside | {file for file in files if file.parent in responses}


def _down_to(folder: Path, root: Path) -> list[Path]:
    below = folder.relative_to(root)
    return [below, *below.parents]


def _folders(file: Path, root: Path) -> list[str]:
    return [name.casefold() for name in file.relative_to(root).parts[:-1]]


def by_language(files: list[Path], root: Path) -> dict[str, list[Path]]:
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
