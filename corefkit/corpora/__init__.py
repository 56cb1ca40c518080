"""The corpora: the open ones, the built-in sample, and a user's own."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from corefkit.corpora import own, sample
from corefkit.corpora.corpus import Corpus, Splits
from corefkit.corpora.download import downloads, fetch, sha256
from corefkit.corpora.manifest import manifest
from corefkit.corpora.selection import as_path, languages_in, select
from corefkit.languages import checked
from corefkit.prepare import prepare
from corefkit.support.cache import cached
from corefkit.support.errors import CorefkitError, held_warnings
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
    arguments = name_or_path, language, trees, test, extra_train, parser
    name = _built_in(name_or_path, language, test, extra_train)
    if name == "sample" and not (trees or parser):
        return _load(*arguments)
    with held_warnings():  # loading gives them again
        data = fingerprint(*arguments)
    paths = "" if name and not trees else repr(arguments)  # documents know theirs
    described = repr(manifest()[name]) if name in OPEN else ""
    with collecting_rarely():
        return cached(["corpus", data, paths, described], lambda: _load(*arguments).compacted())


def _load(
    name_or_path: str | Path,
    language: str | None,
    trees: str | Path | None,
    test: str | Path | None,
    extra_train: Sequence[str | Path],
    parser: str | Path | None,
) -> Corpus:
    if name := _built_in(name_or_path, language, test, extra_train):
        corpus = _read_built_in(name, _language_of(name, language))
    else:
        corpus = own.read(select(name_or_path, language, trees, test, extra_train), taken=BUILT_IN)
    documents = [*corpus.train, *corpus.devtest, *corpus.test]
    ready = prepare(documents, corpus.language, as_path(trees) if trees else None, parser=parser)
    first, second = len(corpus.train), len(corpus.train) + len(corpus.devtest)
    return replace(corpus, train=tuple(ready[:first]), devtest=tuple(ready[first:second]), test=tuple(ready[second:]))


def fingerprint(
    name_or_path: str | Path,
    language: str | None = None,
    trees: str | Path | None = None,
    test: str | Path | None = None,
    extra_train: Sequence[str | Path] = (),
    parser: str | Path | None = None,
) -> str:
    """A digest of all the data that `load_corpus` would read, without parsing it. It too fetches what is missing."""
    data: list[object]
    if name := _built_in(name_or_path, language, test, extra_train):
        code = _language_of(name, language)
        data = [name, code, _checksums(name, code)]
    else:
        selection = select(name_or_path, language, trees, test, extra_train)
        data = [selection.name, selection.language, selection.checksums()]
    if trees:
        folder = as_path(trees)
        data.append({file.relative_to(folder).as_posix(): sha256(file) for file in tree_files(folder)})
    if parser:
        data.append([str(parser), version_of(parser)])
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _built_in(
    name_or_path: str | Path, language: str | None, test: str | Path | None, extra_train: Sequence[str | Path]
) -> str | None:
    """The name of the built-in corpus that is meant, if one is. "./gum" and Path("gum") can be a user's folder."""
    name, names = str(name_or_path), BUILT_IN
    exists = bool(name) and os.path.exists(as_path(name))
    if exists and language and name in OPEN[4:]:  # the manual lets these folders go without the ./
        return None
    if name in names and (isinstance(name_or_path, str) or not exists):
        if test or extra_train:
            raise CorefkitError(f"{name} has its own split; --test and --extra-train are for a corpus of your own")
        return name
    if not exists:
        close = get_close_matches(name.casefold(), names, 1)
        remedy = f"did you mean {close[0]}?" if close else "check the path"
        raise CorefkitError(f"{name!r} is neither a file, a folder nor a corpus ({', '.join(names)}); {remedy}")
    return None


def _language_of(name: str, language: str | None) -> str:
    offered = list(sample.texts()) if name == "sample" else [manifest()[name].language]
    if not language:
        return "en" if name == "sample" else offered[0]
    if (code := checked(language)) not in offered:
        raise CorefkitError(f"the corpus {name} is in {', '.join(offered)}, not {language}; change or omit --language")
    return code


def _checksums(name: str, language: str) -> dict[str, str]:
    """Those of a built-in corpus, whose files are here and sound once this returns."""
    if name == "sample":
        path = sample.texts()[language]
        return {path.name: sha256(path)}
    fetch(manifest()[name])
    return {file.path: file.sha256 for file in manifest()[name].files}


def _read_built_in(name: str, language: str) -> Corpus:
    checksums = _checksums(name, language)
    splits: Splits
    if name == "sample":
        splits = sample.read(sample.texts()[language])
        description, split, kind = sample.DESCRIPTION, sample.SPLIT, "sample"
    else:
        splits = import_module(f"{__name__}.{name.replace('-', '_')}").read(downloads())
        description, split, kind = manifest()[name].description, manifest()[name].split, "open"
    train, devtest, test = (tuple(documents) for documents in splits[:3])
    return Corpus(name, language, train, devtest, test, description, (split,), splits.dropped, checksums, kind)
