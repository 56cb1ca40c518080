"""A corpus as the study uses it: split, and with a tree for every sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from corefkit.document import Annotated


class Splits(NamedTuple):
    """What a corpus's reader gives, before `prepare`."""

    train: list[Annotated]
    devtest: list[Annotated]
    test: list[Annotated]
    dropped: dict[str, int]  # how many things the reader left out, by reason


@dataclass(frozen=True)
class Corpus:
    name: str  # safe as a folder's name and as a spreadsheet's cell
    language: str
    train: tuple[Annotated, ...] = field(repr=False)
    devtest: tuple[Annotated, ...] = field(repr=False)
    test: tuple[Annotated, ...] = field(default=(), repr=False)  # the blind test; a user's corpus may have none
    description: str = field(default="", repr=False)  # what it is, and how it differs from ACE news
    notes: tuple[str, ...] = field(default=(), repr=False)  # how it was split
    dropped: Mapping[str, int] = field(default_factory=dict, repr=False)
    checksums: Mapping[str, str] = field(default_factory=dict, repr=False)  # the SHA-256 of each file
    kind: str = "own"  # "open", "sample", "own" or "ace"
