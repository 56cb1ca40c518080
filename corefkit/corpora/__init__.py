"""The corpora: four open ones, the built-in sample, and a user's own."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from corefkit.corpora.corpus import Corpus, Splits
from corefkit.corpora.download import fetch
from corefkit.corpora.manifest import Entry, manifest

__all__ = ["NAMES", "Corpus", "fingerprint", "load_corpus"]

NAMES = ("gum", "qurana", "mmc", "openboek")


def load_corpus(
    name_or_path: str | Path,
    language: str | None = None,
    trees: str | Path | None = None,
    test: str | Path | None = None,
    extra_train: Sequence[str | Path] = (),
) -> Corpus:
    from corefkit.prepare import prepare

    corpus = _open_corpus(manifest()[str(name_or_path)])
    ready = prepare([*corpus.train, *corpus.devtest, *corpus.test], corpus.language, Path(trees) if trees else None)
    first, second = len(corpus.train), len(corpus.train) + len(corpus.devtest)
    return replace(corpus, train=tuple(ready[:first]), devtest=tuple(ready[first:second]), test=tuple(ready[second:]))


def fingerprint(
    name_or_path: str | Path,
    language: str | None = None,
    trees: str | Path | None = None,
    test: str | Path | None = None,
    extra_train: Sequence[str | Path] = (),
) -> str:
    entry = manifest()[str(name_or_path)]
    fetch(entry)
    return hashlib.sha256(json.dumps(entry).encode()).hexdigest()


def _open_corpus(entry: Entry) -> Corpus:
    root = fetch(entry)
    splits: Splits = import_module(f"{__name__}.{entry.name}").read(root)
    return Corpus(
        entry.name,
        entry.language,
        tuple(splits.train),
        tuple(splits.devtest),
        tuple(splits.test),
        description=entry.description,
        notes=(entry.split,),
        dropped=splits.dropped,
        checksums={file.path: file.sha256 for file in entry.files},
        kind="open",
    )
