"""Reads CoNLL-2012 and its kin: the words, and what the columns say about them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path

from corefkit.document import Annotated, Dependency, Document, Mention, Sentence, Token
from corefkit.formats.brackets import UNKNOWN_TAG, TreeBuilder, plain_label, unescape
from corefkit.formats.conll import rows
from corefkit.formats.conll.layout import CONLL_2012, UD, Grid, grid
from corefkit.formats.conll.rows import LEMMA, NOTHING, PARSE, SPEAKER, TAG, WORD, Row
from corefkit.formats.limits import MAX_OPEN_MENTIONS, MAX_TREE_DEPTH
from corefkit.formats.mentions import assemble
from corefkit.formats.original import Original
from corefkit.support.errors import bad_input, counted, excerpt, warn
from corefkit.tree import Tree

_PART = re.compile(r"\bpart\s+(\d{1,9})$", re.IGNORECASE)
_ONLY_BRACKETS = re.compile(r"(\|?\(\d+\)?|\|?\d+\))+")
_PARSE_BIT = re.compile(r"((?:\([^()*]*+)*+)\*(\)*)")
_ROOTS = ("(TOP", "(ROOT", "(VROOT", "((")
# GUM puts a type before the number, and then a Wikipedia title may follow. Some tools put a bare number on each word
# inside a mention. SACR joins brackets with an underscore.
_BRACKET = re.compile(r"(\(?)(?:([^\W\d]\w*+)-)?(\d++)(?(2)(?:-[^()|]++)?)(\)?)|([^|_])")
_CRAFT = re.compile(r"\(\d+[a-z]\b")


@dataclass(frozen=True)
class ConllOriginal(Original):
    """A document as it stood in its file."""

    title: str  # all that follows "#begin document"
    text: str
    line: int  # of the title
    ids: dict[tuple[int, ...], str] = field(default_factory=dict, repr=False)  # the file's number for each entity

    @property
    def name_and_part(self) -> tuple[str, int]:
        title = self.title.strip()
        part = _PART.search(title)
        name = title[: part.start() if part else None].rstrip("; \t")
        return name[1:-1] if name.startswith("(") and name.endswith(")") else name, int(part[1]) if part else 0

    @property
    def name(self) -> str:
        """``(story); part 000`` is story, and ``(story); part 001`` is story_1."""
        name, part = self.name_and_part
        return f"{name}_{part}" if part else name

    def sentences(self) -> list[list[Row]]:
        return rows.sentences(self.text, self.line, self.name_and_part[0])

    def line_of(self, word: int) -> int | None:
        lines = [number for number, _ in chain(*self.sentences())]
        return lines[word] if word < len(lines) else None

    def unread(self) -> dict[str, Iterable[object]]:
        return {"further CoNLL-2012 columns": self._unread_cells(), "CoNLL-2012 comments": rows.comments(self.text)}

    def _unread_cells(self) -> Iterator[str]:
        """Such as named entities and arguments."""
        (word, others), sentences = grid(self.sentences(), "")
        for _, row in chain(*sentences):
            cells = enumerate(row[word + 1 : -1], word + 1) if word is not None else ()
            yield from (cell for column, cell in cells if cell not in NOTHING and column not in others)

    def why_unmarked(self) -> str:
        return self.why_unscorable() or "coreference is read from the last column, which is empty"

    def why_unscorable(self) -> str:
        """Another column holds coreference and nothing else."""
        columns = zip_longest(*(row for _, row in chain(*self.sentences())), fillvalue="")
        for number, column in enumerate(columns, 1):
            if (cells := set(column).difference(NOTHING)) and all(map(_ONLY_BRACKETS.fullmatch, cells)):
                return f"coreference is read from the last column, but column {number} has brackets; move it to the end"
        return ""


def parse(text: str, path: str | Path, trees: bool = True) -> list[Annotated]:
    return [_document(ConllOriginal(*found), path, trees) for found in rows.documents(text, path)]


def _document(source: ConllOriginal, path: str | Path, trees: bool) -> Annotated:
    found = grid(source.sentences(), path)
    listed = _listed_mentions([*chain(*found.sentences)], path)
    annotated = assemble(source.name or Path(path).stem, words(found, path, trees), listed, path)
    if trees and found.layout == CONLL_2012:
        _warn_of_short_trees(found, annotated.document, path)
    id_of = dict(reversed(listed))
    ids = {entity: id_of[annotated.document.mentions[entity[0]]] for entity in annotated.entities}
    return replace(annotated, dependencies=_dependencies(found), original=replace(source, ids=ids))


def words(found: Grid, path: str | Path, trees: bool = True) -> list[Sentence]:
    """All that the rows say about each sentence, besides coreference and dependencies."""
    if found.layout == CONLL_2012:
        return [_sentence(sentence, path, trees) for sentence in found.sentences]
    column = found.layout.word

    def token(row: list[str]) -> Token:
        if found.layout != UD:
            return Token("_" if column is None else row[column])
        lemma, upos, tag, feats = ("" if cell == "_" else cell for cell in row[2:6])
        return Token(row[1], lemma, tag, upos, feats)

    return [Sentence(tuple([token(row) for _, row in sentence])) for sentence in found.sentences]


def _dependencies(found: Grid) -> tuple[tuple[Dependency, ...], ...] | None:
    """Those of UD's columns, unless the heads are only fillers."""
    if found.layout != UD:
        return None
    arcs = tuple(tuple(Dependency(int(row[6][:9]) - 1, row[7]) for _, row in sentence) for sentence in found.sentences)
    highest = [max(sentence).head for sentence in arcs]
    return arcs if max(highest) >= 0 and all(head < len(s) for head, s in zip(highest, arcs, strict=True)) else None


def _sentence(sentence: list[Row], path: str | Path, trees: bool) -> Sentence:
    first = sentence[0][1]
    has_tree = len(first) > PARSE + 1 and first[PARSE].startswith("(")
    tokens, new = [], tuple.__new__  # a third quicker than calling Token
    for _, row in sentence:
        last = len(row) - 1
        tag = row[TAG] if last > TAG and row[TAG] not in NOTHING else ""
        lemma = row[LEMMA] if last > LEMMA and row[LEMMA] not in NOTHING else ""
        word = row[WORD if last > WORD else -2]
        tokens.append(new(Token, (unescape(word) if has_tree and "B-" in word else word, lemma, tag, "", "", None)))
    speaker = first[SPEAKER] if len(first) > SPEAKER + 1 and first[SPEAKER] not in NOTHING else ""
    return Sentence(tuple(tokens), _tree(sentence, tokens, path) if has_tree and trees else None, speaker)


def _warn_of_short_trees(found: Grid, document: Document, path: str | Path) -> None:
    """Any other fault in a tree is an error, so a root without a tree is one that closed early."""
    firsts = [own[0] for own, sentence in zip(found.sentences, document.sentences, strict=True) if not sentence.tree]
    if lines := [number for number, row in firsts if len(row) > PARSE + 1 and row[PARSE].startswith(_ROOTS)]:
        cause = "the tree in column 6 ends before its sentence does, and is not read"
        warn(f"{path}:{lines[0]}: {cause} ({counted(len(lines), 'sentence')} of document {document.name})")


def _tree(sentence: list[Row], tokens: list[Token], path: str | Path) -> Tree | None:
    builder, depth = TreeBuilder(), 0
    for (number, row), token in zip(sentence, tokens, strict=True):
        bit = _parse_bit(row[PARSE]) if len(row) > PARSE + 1 else None
        if bit is None:
            break
        labels, closed = bit
        if depth + len(labels) > MAX_TREE_DEPTH:
            raise bad_input(path, number, f"this tree is over the limit of {MAX_TREE_DEPTH:,} levels; check column 6")
        for label in labels:
            builder.open(label or ("X" if builder.labels else "ROOT"))
        builder.leaf(token.tag or UNKNOWN_TAG, token.word)
        depth += len(labels) - closed
        if depth == 0 and number != sentence[-1][0]:
            return None
        if depth < 0 or (depth > 0 and number == sentence[-1][0]):
            break
        for _ in range(closed):
            builder.close()
    else:
        return builder.tree()
    if not sentence[0][1][PARSE].startswith(_ROOTS):
        return None  # some other brackets, such as named entities
    raise bad_input(path, number, "the brackets in column 6 do not make one tree of this sentence; check them")


@lru_cache(maxsize=4096)
def _parse_bit(bit: str) -> tuple[list[str], int] | None:
    """``(S(NP*)`` opens S and NP and closes one."""
    match = _PARSE_BIT.fullmatch(bit)
    return ([plain_label(label) for label in match[1].split("(")[1:]], len(match[2])) if match else None


def _listed_mentions(every_row: list[Row], path: str | Path) -> list[tuple[Mention, str]]:
    """The mentions, entity by entity, in the order that decides which listing of a repeated span is kept.

    Brackets pair up as they do in the reference scorer.
    """
    mentions: dict[str, list[Mention]] = {}
    starts: dict[str, list[tuple[int, str]]] = {}
    depth = 0
    for word, (number, row) in enumerate(every_row):
        if row[-1] in ("-", "_"):
            continue
        brackets = _BRACKET.findall(row[-1])
        for opens, kind, entity, closes, _ in brackets:
            if opens and closes:
                mentions.setdefault(entity, []).append(Mention(((word, word + 1),), None, kind))
            elif not opens and not closes and not starts.get(entity):
                cause = f"the last column is {excerpt(row[-1])}; it must be coreference: (7), (7, 7) or -"
                if _CRAFT.search(row[-1]):
                    cause += ". CRAFT's letters for the pieces of a mention are not read; write those in CoNLL-U"
                raise bad_input(path, number, cause)
        for opens, kind, entity, closes, _ in brackets:
            if opens and not closes:
                mentions.setdefault(entity, [])
                starts.setdefault(entity, []).append((word, kind))
                depth += 1
        if depth > MAX_OPEN_MENTIONS:
            cause = f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}; check the last column above"
            raise bad_input(path, number, cause)
        for opens, _, entity, closes, _ in brackets:
            if opens or not closes:
                continue
            if not starts.get(entity):
                cause = f"entity {entity[:40]} is closed here but was never opened"
                raise bad_input(path, number, f"{cause}; check the last column of this sentence")
            start, kind = starts[entity].pop()
            mentions[entity].append(Mention(((start, word + 1),), None, kind))
            depth -= 1
    if depth:
        word, entity = min((unclosed[0][0], entity) for entity, unclosed in starts.items() if unclosed)
        cause = f"entity {entity[:40]} is opened here but never closed; check the last column of this sentence"
        raise bad_input(path, every_row[word][0], cause)
    for entity, listed in mentions.items():
        kind = listed[0].entity_type
        if kind and (other := next((mention for mention in listed if mention.entity_type != kind), None)):
            line = every_row[other.start][0]
            warn(f"{path}:{line}: entity {entity[:40]} has a second type here; its number alone says who corefers")
    return [(mention, entity) for entity, listed in mentions.items() for mention in listed]
