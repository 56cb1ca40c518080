"""CoNLL-2012 gives a document a name and a part. The other formats have only a name."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.document import Annotated


def name_and_part(name: str, names: Container[str] | None = None) -> tuple[str, int]:
    """story_1 is part 1 of story, unless there are `names` and story is none of them."""
    match = re.fullmatch(r"(.+)_([1-9][0-9]{0,2})", name)
    return (match[1], int(match[2])) if match and (names is None or match[1] in names) else (name, 0)


def after_files(files: Sequence[Sequence[Annotated]]) -> list[Annotated]:
    """The documents of several files. If a tool gave them all one filler name, each takes its file's, with its part."""
    documents = [annotated for file in files for annotated in file]
    if not (filler := _filler([file for file in files if file])):
        return documents
    return [_renamed(a, Path(a.path).stem + a.document.name.removeprefix(filler)) for a in documents]


def _filler(files: Sequence[Sequence[Annotated]]) -> str:
    """The one name that all these files have, if it has no letter or digit, or stands over different texts."""
    names = {file[0].document.name for file in files}
    wholes = {name_and_part(annotated.document.name, names)[0] for file in files for annotated in file}
    if len(names) != 1 or wholes != names:
        return ""
    name = names.pop()
    texts = {_words(file[0]) for file in files}
    return name if len(texts) > 1 or not any(map(str.isalnum, name)) else ""


def _words(annotated: Annotated) -> tuple[str, ...]:
    return tuple(token.word for token in annotated.document.tokens)


def _renamed(annotated: Annotated, name: str) -> Annotated:
    predicted = annotated.predicted and _renamed(annotated.predicted, name)
    return replace(annotated, document=replace(annotated.document, name=name), predicted=predicted)


def for_e2e(documents: Sequence[Annotated], target: str | Path) -> list[Annotated]:
    """Named so that part 0 of story is story_0. A CoNLL-2012 title gives the part, so there the ending is dropped."""
    names = {annotated.document.name for annotated in documents}
    wholes = names | {name.removesuffix("_0") for name in names}

    def renamed(annotated: Annotated) -> str:
        name = annotated.document.name
        whole = name.removesuffix("_0")
        titled = getattr(annotated.original, "name_and_part", None)
        if Path(target).suffix.lower() == ".conll":
            return name if titled or whole in names else whole
        if titled and name in (titled[0], "{}_{}".format(*titled)):
            return "{}_{}".format(*titled)
        return name if whole not in names or name_and_part(name, wholes)[1] else f"{name}_0"

    return [_renamed(annotated, renamed(annotated)) for annotated in documents]
