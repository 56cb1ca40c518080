"""The corpora: the open ones, the built-in sample, and a user's own."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from corefkit.corpora import own, sample
from corefkit.corpora.corpus import Corpus
from corefkit.corpora.download import fetch
from corefkit.corpora.manifest import manifest
from corefkit.corpora.selection import languages_in, select
from corefkit.languages import checked
from corefkit.prepare import prepare
from corefkit.support.cache import cached
from corefkit.support.errors import CorefkitError
from corefkit.support.files import as_path, sha256
from corefkit.support.progress import collecting_rarely
from corefkit.syntax.parser import version_of
from corefkit.syntax.side_trees import tree_files

__all__ = ["BUILT_IN", "NAMES", "OPEN", "Corpus", "fingerprint", "languages_in", "load_corpus"]

NAMES = ("gum", "qurana", "mmc", "openboek", "narc", "democrat", "korkor", "korkor-overt")  # studied by default
OPEN = (*NAMES, "litbank")
BUILT_IN = (*OPEN, "sample")


def load_corpus(
    name_or_path: str | Path,
    language: str | None = None,
    trees: str | Path | None = None,
    test: str | Path | None = None,
    extra_train: Sequence[str | Path] = (),
    parser: str | Path | None = None,
) -> Corpus:
    """A corpus, split, and with a tree for every sentence. Raises `Unavailable` if it or its parser cannot be had.

    `name_or_path` is one of `OPEN`, "sample", or a user's file or folder. `language` picks a language of the sample
    or of an ACE release, and says what language other files are in. `trees` is a folder or a file of a parser's
    output, and `parser` a spaCy pipeline by name or path; either takes the place of the corpus's own trees. For a
    user's corpus, `test` is the blind test, and the documents in `extra_train` are only trained on. The corpus is
    parsed once, and comes from the cache for as long as its files stay the same.

    >>> load_corpus("sample", language="ar")
    Corpus(name='sample', language='ar', kind='sample')
    """
    source = _source(name_or_path, language, trees, test, extra_train)

    def load() -> Corpus:
        corpus = source.read()
        documents = [*corpus.train, *corpus.devtest, *corpus.test]
        ready = iter(prepare(documents, corpus.language, as_path(trees) if trees else None, parser=parser))
        return corpus.with_splits(lambda split: islice(ready, len(split)))

    name = source.built_in
    if name == "sample" and not (trees or parser):
        return load()
    paths = "" if name and not trees else repr((name_or_path, trees, test, extra_train))  # documents know theirs
    described = repr(manifest()[name]) if name in OPEN else ""
    with collecting_rarely():
        return cached(["corpus", _digest(source, trees, parser), paths, described], lambda: load().compacted())


def fingerprint(
    name_or_path: str | Path,
    language: str | None = None,
    trees: str | Path | None = None,
    test: str | Path | None = None,
    extra_train: Sequence[str | Path] = (),
    parser: str | Path | None = None,
) -> str:
    """A digest of all the data that `load_corpus` would read, without parsing it. It too fetches what is missing."""
    return _digest(_source(name_or_path, language, trees, test, extra_train), trees, parser)


class _Source(NamedTuple):
    """A corpus whose files are here and sound, but not yet read."""

    built_in: str  # its name; "" for a user's
    identity: tuple[str, str, dict[str, str]]  # its name, its language, and the checksums of its files
    read: Callable[[], Corpus]


def _digest(source: _Source, trees: str | Path | None, parser: str | Path | None) -> str:
    data: list[object] = [*source.identity]
    if trees:
        folder = as_path(trees)
        data.append({file.relative_to(folder).as_posix(): sha256(file) for file in tree_files(folder)})
    if parser:
        data.append([str(parser), version_of(parser)])
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _source(
    name_or_path: str | Path,
    language: str | None,
    trees: str | Path | None,
    test: str | Path | None,
    extra_train: Sequence[str | Path],
) -> _Source:
    if not _is_built_in(name_or_path, language):
        chosen = select(name_or_path, language, trees, test, extra_train)
        return _Source("", (chosen.name, chosen.language, chosen.checksums()), lambda: own.read(chosen, BUILT_IN))
    name = str(name_or_path)
    if test or extra_train:
        raise CorefkitError(f"{name} has its own split; --test and --extra-train are for a corpus of your own")
    return _built_in(name, language)


def _is_built_in(name_or_path: str | Path, language: str | None) -> bool:
    """Whether a built-in corpus is meant. "./gum" and Path("gum") can be a user's folder."""
    name = str(name_or_path)
    if name and os.path.exists(as_path(name)):
        is_folder = language and name in OPEN[4:]  # the manual lets these folders go without the ./
        return name in BUILT_IN and isinstance(name_or_path, str) and not is_folder
    if name not in BUILT_IN:
        close = get_close_matches(name.casefold(), BUILT_IN, 1)
        remedy = f"did you mean {close[0]}?" if close else "check the path"
        raise CorefkitError(f"{name!r} is neither a file, a folder nor a corpus ({', '.join(BUILT_IN)}); {remedy}")
    return True


def _built_in(name: str, language: str | None) -> _Source:
    offered = list(sample.texts()) if name == "sample" else [manifest()[name].language]
    code = checked(language) if language else "en" if name == "sample" else offered[0]
    if code not in offered:
        raise CorefkitError(f"the corpus {name} is in {', '.join(offered)}, not {language}; change or omit --language")
    if name == "sample":
        place = sample.texts()[code]
        checksums = {place.name: sha256(place)}
        description, split, kind = sample.DESCRIPTION, sample.SPLIT, "sample"
    else:
        entry = manifest()[name]
        place = fetch(entry)
        checksums = {file.path: file.sha256 for file in entry.files}
        description, split, kind = entry.description, entry.split, "open"

    def read() -> Corpus:
        *splits, dropped = import_module(f"{__name__}.{name.replace('-', '_')}").read(place)
        train, devtest, test = map(tuple, splits)
        return Corpus(name, code, train, devtest, test, description, (split,), dropped, checksums, kind)

    return _Source(name, (name, code, checksums), read)
