"""LitBank: the openings of 100 English novels, annotated much as ACE is. It has no syntax, so spaCy parses it."""

import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.corpora.manifest import manifest
from corefkit.document import Annotated, Mention, Sentence, Token
from corefkit.formats.mentions import assemble, connected
from corefkit.formats.text import read_text
from corefkit.support.splitters import last_quarter

MENTION_TYPES = {"PROP": "NAM", "NOM": "NOM", "PRON": "PRO"}


def read(root: Path) -> Splits:
    readme = read_text(root / "dbamman/litbank/README.md")
    year_of = dict(re.findall(r"(?m)^\|(\d+)\|(\d{4})\|", readme))  # by Project Gutenberg's number
    paths = [root / file.path for file in manifest()["litbank"].files if file.path.endswith(".ann")]
    novels = [replace(read_document(path), date=year_of[path.name.partition("_")[0]]) for path in paths]
    return Splits(*last_quarter(novels), [], {})


def read_document(path: Path) -> Annotated:
    """From a .ann file and the .txt beside it, which has a sentence a line."""
    lines = read_text(path.with_suffix(".txt")).rstrip().split("\n")
    sentences = [Sentence(tuple(map(Token, line.split()))) for line in lines]
    starts = list(accumulate((len(sentence.tokens) for sentence in sentences), initial=0))
    mentions: dict[str, Mention] = {}
    links: list[tuple[str, str]] = []
    for row in filter(str.strip, read_text(path).split("\n")):
        kind, id, *fields = row.rstrip().split("\t")
        if kind == "MENTION":
            first_sentence, first, last_sentence, last = map(int, fields[:4])
            span = starts[first_sentence] + first, starts[last_sentence] + last + 1
            mentions[id] = Mention((span,), entity_type=fields[-2], mention_type=MENTION_TYPES[fields[-1]])
        else:  # COREF names an entity. COP and APPOS name a mention, and ACE counts both as coreference.
            links.append((id, fields[0]))
    entity_of = connected([*mentions, *(target for _, target in links)], links)
    listed = [(mention, entity_of[id]) for id, mention in mentions.items()]
    return replace(assemble(path.stem.removesuffix("_brat"), sentences, listed, path), source="novel")
