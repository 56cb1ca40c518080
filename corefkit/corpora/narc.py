"""NARC, the Norwegian corpus: newspaper text in brat's format, with the Norwegian Dependency Treebank's trees."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.corpora.manifest import manifest
from corefkit.document import Annotated, Dependency, Sentence
from corefkit.formats import brat, conllu
from corefkit.formats.mentions import assemble
from corefkit.formats.spans import Words
from corefkit.formats.text import read_text
from corefkit.languages import norwegian
from corefkit.support.splitters import last_quarter
from corefkit.syntax.phrases import from_dependencies

Treebank = Mapping[tuple[str, ...], tuple[Sentence, tuple[Dependency, ...]]]
_QUOTES = str.maketrans("«»", '""')


def read(root: Path) -> Splits:
    paths = sorted(root / file.path for file in manifest()["narc"].files)
    treebank = read_treebank([path for path in paths if path.suffix == ".conllu"])
    dropped = Counter[str]()
    documents = [read_document(path, treebank, dropped) for path in paths if path.suffix == ".ann"]
    return Splits(*last_quarter(documents), [], dict(dropped))


def read_treebank(paths: list[Path]) -> Treebank:
    """The first sentence with each sequence of words."""
    parsed = [
        pair
        for path in paths
        for annotated in conllu.read(path)
        for pair in zip(annotated.document.sentences, annotated.dependencies or (), strict=True)
    ]
    return {tuple(token.word.translate(_QUOTES) for token in pair[0].tokens): pair for pair in reversed(parsed)}


def read_document(path: Path, treebank: Treebank, dropped: Counter[str]) -> Annotated:
    """From a .ann file and the .txt beside it."""
    text = re.sub(r"(?m) \|$", "  ", read_text(path.with_suffix(".txt"))).translate(_QUOTES)  # | ends a headline
    parsed = [treebank[tuple(line.split())] for line in text.split("\n") if line.strip()]
    found = brat.standoff(read_text(path), path)
    listed = brat.listed(found, Words([word.span() for word in re.finditer(r"\S+", text)]))
    dropped.update({f"{kind} links": number for kind, number in found.other_links.items()})
    dropped["markables listed twice"] += len(found.markables) - len(listed)
    annotated = assemble(path.stem, [sentence for sentence, _ in parsed], listed, path)
    source, date = path.stem.partition("~")[0], re.findall(r"(\d{4})(\d\d)(\d\d)", path.stem)[0]
    annotated = replace(annotated, source=source, date="-".join(date), dependencies=tuple(arcs for _, arcs in parsed))
    return from_dependencies(annotated, norwegian.PROFILE)
