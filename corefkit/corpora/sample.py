"""The built-in corpus: short model-labelled texts about invented people, in ``texts/<language>.txt``.

A line ``@ NAME SOURCE DATE`` begins a document; a final ``test`` puts it in the blind test. Every other line is a
sentence, after ``SPEAKER > ADDRESSEE:`` if it is spoken:

    (S (NP=person:nora Nora/NNP) (VP said/VBD/say (NP=abstract her/PRP$=nora name/NN)) .)

A word is ``WORD/TAG/LEMMA``, as far as these are needed, and a bare word is its own tag. A mark makes a
phrase or a word a mention: ``=TYPE:NAME`` begins an entity, ``=NAME`` continues it, and ``=TYPE`` is a singleton.
"""

import re
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.document import Annotated, Mention, Sentence, Token
from corefkit.formats.brackets import TreeBuilder
from corefkit.formats.mentions import assemble
from corefkit.formats.text import read_text
from corefkit.support.splitters import last_quarter
from corefkit.tree import Span

DESCRIPTION = (
    "The sample is a few short texts that a language model wrote and labelled for this project; "
    "it shows how things work, and is far too small and too tidy to say anything about ACE news."
)
SPLIT = "The blind test is marked in the sample. Of the rest, the last quarter of each source by date is the devtest."

_SENTENCE = re.compile(r"^[ \t]*(?:(\S+) > (\S+): )?(\(.*)", re.MULTILINE)
_ITEM = re.compile(r"\)|(\(?)([^\s()]+?)(?:=([a-z:]+))?(?=[\s()]|$)")


def texts() -> dict[str, Path]:
    """The sample's files, by language."""
    return {path.stem: path for path in sorted((Path(__file__).parent / "texts").glob("*.txt"))}


def read(path: Path) -> Splits:
    rest: list[Annotated] = []
    test: list[Annotated] = []
    for block in re.split(r"(?m)^@ ", read_text(path))[1:]:
        header, _, lines = block.partition("\n")
        name, source, date, *blind = header.split()
        (test if blind else rest).append(replace(_document(name, lines, path), date=date, source=source))
    return Splits(*last_quarter(rest), test, {})


def _document(name: str, lines: str, path: Path) -> Annotated:
    sentences: list[Sentence] = []
    labelled: list[tuple[Mention, str | int]] = []
    types: dict[str, str] = {}  # of the entities that have begun
    offset = 0
    for speaker, addressee, brackets in _SENTENCE.findall(lines):
        sentence, marks = _sentence(brackets)
        for (start, end), mark in marks:
            entity_type, _, entity = mark.partition(":")
            if mark in types:
                entity_type, entity = types[mark], mark
            types[entity] = entity_type
            mention = Mention(((offset + start, offset + end),), entity_type=entity_type)
            labelled.append((mention, entity or len(labelled)))
        sentences.append(sentence._replace(speaker=speaker, addressee=addressee))
        offset += len(sentence.tokens)
    return assemble(name, sentences, labelled, path.name)


def _sentence(brackets: str) -> tuple[Sentence, list[tuple[Span, str]]]:
    """The sentence, and its marks with their spans."""
    builder = TreeBuilder()
    tokens: list[Token] = []
    marked: list[tuple[int, str]] = []
    for bracket, text, mark in _ITEM.findall(brackets):
        if not text:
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
    return Sentence(tuple(tokens), tree), [(tree.spans[node], mark) for node, mark in marked]
