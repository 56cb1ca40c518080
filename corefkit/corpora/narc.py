"""NARC, the Norwegian corpus: newspaper text in brat's format, with the Norwegian Dependency Treebank's trees."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.corpora.links import connected
from corefkit.corpora.manifest import manifest
from corefkit.document import Annotated, Dependency, Mention, Sentence
from corefkit.formats import conllu
from corefkit.formats.mentions import assemble
from corefkit.formats.text import read_text
from corefkit.languages import norwegian
from corefkit.prepare import from_dependencies
from corefkit.support.errors import bad_input
from corefkit.support.splitters import last_quarter
from corefkit.tree import Span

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
    text_path, parsed = path.with_suffix(".txt"), []
    text = re.sub(r"(?m) \|$", "  ", read_text(text_path)).translate(_QUOTES)  # the bar ends a headline
    for number, line in enumerate(text.split("\n"), 1):
        if words := tuple(line.split()):
            if words not in treebank:
                raise bad_input(text_path, number, "the treebank has no sentence with these words")
            parsed.append(treebank[words])
    starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", text)), strict=True)
    mentions, links = {}, []
    for row in filter(None, read_text(path).split("\n")):
        id, kind, *fields = row.split("\t")[0], *row.split("\t")[1].replace(";", " ").split()
        if kind == "Markable":
            offsets = zip(map(int, fields[::2]), map(int, fields[1::2]), strict=True)
            mentions[id] = Mention(_joined([(bisect_right(ends, i), bisect_left(starts, j)) for i, j in offsets]))
        elif kind == "Coref":
            links.append((fields[0].partition(":")[2], fields[1].partition(":")[2]))
        else:
            dropped[f"{kind} links"] += 1
    entities = connected(mentions.values(), [(mentions[one], mentions[other]) for one, other in links])
    dropped["markables listed twice"] += len(mentions) - len(entities)
    annotated = assemble(path.stem, [sentence for sentence, _ in parsed], entities.items(), path)
    source, date = path.stem.partition("~")[0], re.findall(r"(\d{4})(\d\d)(\d\d)", path.stem)[0]
    annotated = replace(annotated, source=source, date="-".join(date), dependencies=tuple(arcs for _, arcs in parsed))
    return from_dependencies(annotated, norwegian.PROFILE)


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Pieces that touch are one."""
    pieces: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if pieces and start <= pieces[-1][1]:
            start, end = pieces[-1][0], max(pieces.pop()[1], end)
        pieces.append((start, end))
    return tuple(pieces)
