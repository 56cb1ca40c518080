"""``data_manifest.yaml``: where each open corpus comes from, on what terms, and what its files must hash to."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from corefkit.errors import bad_input
from corefkit.files import bundled
from corefkit.formats.text import read_text

ORIGIN = "https://raw.githubusercontent.com"
_PATH = r"\w[\w.-]*(/\w[\w.-]*)*"  # never absolute, and never with ".."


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


@cache
def manifest() -> dict[str, Entry]:
    return read_manifest(bundled("data_manifest.yaml"))


def read_manifest(path: Path) -> dict[str, Entry]:
    # Nodes keep their line numbers, and leave a checksum of digits or the language "no" as text.
    try:
        top = yaml.compose(read_text(path), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        remedy = "look for a tab, a no-break space or a stray character here or just above"
        raise bad_input(path, line, f"is not valid YAML: {error.problem}; {remedy}") from error
    except yaml.YAMLError as error:
        raise bad_input(path, None, "is not valid YAML: it holds control characters") from error
    if top is None:
        raise bad_input(path, None, "is empty; restore it from the project's repository")
    return {name: _entry(name, value) for name, value in _Value(path, top).items()}


class _Value(NamedTuple):
    """A piece of the manifest, which can say where it is wrong."""

    path: Path
    node: yaml.Node

    def require(self, condition: object, cause: str) -> None:
        if not condition:
            raise bad_input(self.path, self.node.start_mark.line + 1, cause)

    def text(self, pattern: str = ".+", expected: str = "some text") -> str:
        self.require(isinstance(self.node, yaml.ScalarNode), f"expected {expected}")
        text = " ".join(self.node.value.split())
        self.require(re.fullmatch(pattern, text), f"expected {expected}, not {text!r}")
        return text

    def items(self) -> list[tuple[str, "_Value"]]:
        self.require(isinstance(self.node, yaml.MappingNode) and self.node.value, "expected lines of 'name: value'")
        items: dict[str, _Value] = {}
        for key_node, node in self.node.value:
            key = _Value(self.path, key_node)
            name = key.text(_PATH, "a name or a relative path")
            key.require(name not in items, f"{name} is given twice; keep one")
            items[name] = _Value(self.path, node)
        return list(items.items())

    def fields(self, *required: str, optional: str = "") -> dict[str, "_Value"]:
        fields = dict(self.items())
        for name, value in fields.items():
            value.require(name in (*required, optional), f"unknown field {name}; expected {', '.join(required)}")
        for name in required:
            self.require(name in fields, f"the field {name} is missing here")
        return fields


def _entry(name: str, value: _Value) -> Entry:
    fields = value.fields("language", "description", "licence", "credit", "split", "origins", optional="notice")
    files = [file for repository, origin in fields.pop("origins").items() for file in _files(repository, origin)]
    language = fields.pop("language").text("[a-z]{2,3}", "a language code in small letters, such as en")
    texts = {"notice": ""} | {field: text.text() for field, text in fields.items()}
    return Entry(name=name, language=language, files=tuple(files), **texts)


def _files(repository: str, origin: _Value) -> list[File]:
    fields = origin.fields("commit", "files")
    commit = fields["commit"].text("[0-9a-fA-F]{40}", "a commit of 40 hexadecimal digits")
    return [
        File(
            f"{repository}/{path}",
            f"{ORIGIN}/{repository}/{commit}/{path}",
            checksum.text("[0-9a-fA-F]{64}", "a SHA-256 of 64 hexadecimal digits").lower(),
        )
        for path, checksum in fields["files"].items()
    ]
