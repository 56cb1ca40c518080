"""The built-in corpus: short model-labelled texts about invented people, in ``texts/<language>.txt``.

A line ``@ NAME SOURCE DATE`` begins a document; a final ``test`` puts it in the blind test. Every other line is a
sentence, after ``SPEAKER > ADDRESSEE:`` if it is spoken:

    (S (NP=person:nora Nora/NNP) (VP said/VBD/say (NP=abstract her/PRP$=nora name/NN)) .)

A word is ``WORD/TAG/LEMMA``, as far as these are needed, and a bare word is its own tag. A mark makes a
phrase or a word a mention: ``=TYPE:NAME`` begins an entity, ``=NAME`` continues it, and ``=TYPE`` is a singleton.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.document import Annotated, Mention, Sentence, Token
from corefkit.formats.brackets import TreeBuilder
from corefkit.formats.mentions import assemble
from corefkit.formats.text import read_text
from corefkit.support.errors import bad_input
from corefkit.support.splitters import last_quarter
from corefkit.tree import Span

DESCRIPTION = (
    "The sample is a few short texts that a language model wrote and labelled for this project; "
    "it shows how things work, and is far too small and too tidy to say anything about ACE news."
)
SPLIT = "The blind test is marked in the sample. Of the rest, the last quarter of each source by date is the devtest."
ENTITY_TYPES = (
    "abstract",
    "animal",
    "event",
    "object",
    "organization",
    "person",
    "place",
    "plant",
    "substance",
    "time",
)

_HEADER = re.compile(r"@ (\S+) (\S+) (\d{4}-\d\d-\d\d)( test)?")
_SENTENCE = re.compile(r"(?:(\S+) > (\S+): )?(\(.*\))")
_ITEM = re.compile(r"\)|(\(?)([^\s()]+?)(?:=([a-z:]+))?(?=[\s()]|$)")

Line = tuple[int, str]


def texts() -> dict[str, Path]:
    """The sample's files, by language."""
    return {path.stem: path for path in sorted((Path(__file__).parent / "texts").glob("*.txt"))}


def read(path: Path) -> Splits:
    rest: list[Annotated] = []
    test: list[Annotated] = []
    for (number, header), *lines in _blocks(path):
        if not (match := _HEADER.fullmatch(header)):
            raise bad_input(path, number, "expected '@ NAME SOURCE YYYY-MM-DD', and then perhaps 'test'")
        name, source, date, blind = match.groups()
        annotated = replace(_document(name, lines, path), path=path.name, date=date, source=source)
        (test if blind else rest).append(annotated)
    return Splits(*last_quarter(rest), test, {})


def _blocks(path: Path) -> Iterator[list[Line]]:
    """The lines of each document."""
    block: list[Line] = []
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if line.startswith("@") and block:
            yield block
            block = []
        if line and not line.startswith("#"):
            block.append((number, line))
    if block:
        yield block


def _document(name: str, lines: list[Line], path: Path) -> Annotated:
    sentences: list[Sentence] = []
    labelled: list[tuple[Mention, str | int]] = []
    types: dict[str, str] = {}
    offset = 0
    for number, line in lines:
        try:
            sentence, marks = _sentence(line)
            for (start, end), mark in marks:
                entity_type, entity = _entity(mark, types)
                mention = Mention(((offset + start, offset + end),), entity_type=entity_type)
                labelled.append((mention, entity or len(labelled)))
        except ValueError as error:
            raise bad_input(path, number, str(error)) from error
        sentences.append(sentence)
        offset += len(sentence.tokens)
    return assemble(name, sentences, labelled, path)


def _sentence(line: str) -> tuple[Sentence, list[tuple[Span, str]]]:
    """The sentence on a line, and its marks with their spans."""
    if not (match := _SENTENCE.fullmatch(line)) or line.count("(") != line.count(")"):
        raise ValueError("expected one tree with balanced brackets")
    builder = TreeBuilder()
    tokens: list[Token] = []
    marked: list[tuple[int, str]] = []
    for item in _ITEM.finditer(match[3]):
        bracket, text, mark = item.groups()
        if builder.labels and builder.current < 0:
            raise ValueError("the tree is closed before the end of the line")
        if text is None:
            builder.close()
            continue
        if bracket:
            node = builder.open(text)
        else:
            word, tag, lemma = [*text.split("/"), "", ""][:3]
            tokens.append(Token(word, lemma, tag or word))
            node = builder.leaf(tag or word, word)
        if mark:
            marked.append((node, mark))
    tree = builder.tree()
    sentence = Sentence(tuple(tokens), tree, speaker=match[1] or "", addressee=match[2] or "")
    return sentence, [(tree.spans[node], mark) for node, mark in marked]


def _entity(mark: str, types: dict[str, str]) -> tuple[str, str]:
    """A mark's entity type, and the name of its entity, which a singleton lacks."""
    if mark in types:
        return types[mark], mark
    entity_type, _, entity = mark.partition(":")
    if entity_type not in ENTITY_TYPES:
        raise ValueError(f"{entity_type} is neither an entity type nor an entity that has begun; write =TYPE:NAME")
    if entity in types or entity in ENTITY_TYPES:
        raise ValueError(f"the name {entity} is taken; choose another")
    if entity:
        types[entity] = entity_type
    return entity_type, entity
