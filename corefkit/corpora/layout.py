"""What the names of a user's folders and files say: which language is where, and what belongs to which split."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefkit.errors import bad_input
from corefkit.languages import profiles

SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["dev", "devel", "development", "devtest", "valid", "validation"], "devtest"),
    "test": "test",
}


def files_in(root: Path, skip: Iterable[Path] = ()) -> list[Path]:
    """The visible files in a folder, or the file itself. `skip` and the results of a run are passed over."""
    if not root.exists():
        raise bad_input(root, None, "there is no such file or folder; check the path")
    return sorted(_walk(root, {path.resolve() for path in skip})) if root.is_dir() else [root]


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith((".", "__MACOSX")) or path.resolve() in seen:
            continue
        if not path.is_dir():
            yield path
        elif not (path / "run.json").exists():
            yield from _walk(path, seen)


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
