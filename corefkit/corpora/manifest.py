"""``data_manifest.yaml``: where each open corpus comes from, on what terms, and what its files must hash to."""

from functools import cache
from typing import Any, NamedTuple

import yaml

from corefkit.support.files import bundled

ORIGIN = "https://raw.githubusercontent.com"


class File(NamedTuple):
    path: str  # <owner>/<repo>/<path>, as in the cache and in a mirror
    url: str
    sha256: str


class Entry(NamedTuple):
    name: str
    language: str
    description: str
    licence: str
    credit: str
    split: str
    notice: str  # what a user is told before the corpus is fetched
    files: tuple[File, ...]
    texts: str = ""  # their kind, in a word or two


@cache
def manifest() -> dict[str, Entry]:
    """Each open corpus by its name, with its origin, licence, credit and files."""
    # The base loader leaves a checksum of digits, or the language "no", as text.
    corpora = yaml.load(bundled("data_manifest.yaml").read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {name: _entry(name, **fields) for name, fields in corpora.items()}


def _entry(name: str, origins: dict[str, Any], notice: str = "", **fields: str) -> Entry:
    files = tuple(
        File(f"{repository}/{path}", f"{ORIGIN}/{repository}/{origin['commit']}/{path}", checksum)
        for repository, origin in origins.items()
        for path, checksum in origin["files"].items()
    )
    return Entry(name=name, notice=notice, files=files, **fields)
