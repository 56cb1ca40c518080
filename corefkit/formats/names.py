"""CoNLL-2012 gives a document a name and a part. The other formats have only a name."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.document import Annotated


def name_and_part(name: str, names: Container[str]) -> tuple[str, int]:
    """story_1 beside story is its part 1."""
    whole, _, part = name.rpartition("_")
    return (whole, int(part)) if whole in names and re.fullmatch(r"[1-9][0-9]{0,2}", part) else (name, 0)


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

    return [replace(a, document=replace(a.document, name=renamed(a))) for a in documents]
