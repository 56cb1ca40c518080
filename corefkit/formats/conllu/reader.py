"""Reads CoNLL-U with ``str.split``, many times faster than the `conllu` library, which the tests hold it to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from corefkit.document import ZERO, Annotated, Dependency, EmptyNode, Sentence, Token
from corefkit.formats.conllu.entities import DEFAULT_FIELDS, Brackets, NodeRow, standard
from corefkit.formats.mentions import assemble
from corefkit.formats.original import Original
from corefkit.formats.text import read_rows
from corefkit.support.errors import bad_input, excerpt, line_at, warn

NAME = "meta::name"  # of a document whose "# newdoc" has no id
WORD_OR_RANGE = re.compile(r"^[ \t]*(\d{1,9})(?:-(\d{1,9}))?[ \t]+(\S+)", re.MULTILINE)
"""A row's number, the last number of its range if it is one such as ``4-5 au``, and its form."""

_NEWDOC = re.compile(r"\n[ \t]*#[^\S\n]*newdoc\b")
_FIELDS = re.compile(r"#[^\S\n]*global\.Entity[^\S\n]*=[^\S\n]*(\S+)")
_COLUMNS = re.compile(r"\s*#\s*global\.columns\s*=(.*)")
_TEN_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_TYPE_FIRST = re.compile(r"Entity=\([a-z]+-\d+[-()|\s]")
_ROW = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_WORD_ROW = re.compile(r"[ \t]*\d+[ \t]")
_MISC_FIELD = re.compile(r"[\t |](\w*(?:coref|cluster|mention|entit|chain)\w*)(?:\[\d+\])?=", re.IGNORECASE)
_COREFERENCE_FIELD = re.compile(r"[\t|](\w*(?:coref|cluster|chain)\w*)=", re.IGNORECASE)
_STANZA_MISC = re.compile(r"(?<!\S)(?:\S*\|)?coref_chains=\S*")
_CHAIN = re.compile(r"(end|start|unit|middle)-(?:repr-)?id(\d+)")
_EDGES = {"end": "e{})", "start": "(e{}", "unit": "(e{})"}  # in the order in which their brackets are written


@dataclass(frozen=True)
class ConlluOriginal(Original):
    """A document as it stood in its file."""

    text: str
    fields: tuple[str, ...]  # of global.Entity, which an earlier document may have declared
    line: int = 1  # the first
    name: str = ""  # as it was read
    is_conllu = True

    def word_lines(self) -> list[int]:
        """Counted from 0 at the document's first line."""
        return [number for number, row in enumerate(self.text.split("\n")) if _WORD_ROW.match(row)]

    def line_of(self, word: int) -> int | None:
        lines = self.word_lines()
        return self.line + lines[word] if word < len(lines) else None

    def unread(self) -> dict[str, Iterable[object]]:
        return {"further CoNLL-U columns and comments": [True]}

    def unread_clusters(self) -> dict[str, str]:
        return dict.fromkeys(_COREFERENCE_FIELD.findall(self.text), "write it as the Entity fields")

    def why_unmarked(self) -> str:
        field = _MISC_FIELD.search(self.text)
        found = f"but this file has {field[1]}=; convert it to CorefUD 1" if field else "and it has none"
        return f"coreference is read from Entity= fields in column 10, {found}"

    def why_unscorable(self) -> str:
        """It is a parser's output, since the file's first document would declare the fields."""
        cause = "this CoNLL-U has no coreference; it needs Entity fields, or a '# global.Entity' line if it has none"
        return cause if self.line == 1 and "Entity" not in self.text else ""


class Scan(NamedTuple):
    sentences: list[Sentence]
    dependencies: list[tuple[Dependency, ...]]  # of the sentences that have them
    brackets: Brackets
    comments: dict[str, str]
    adrift: list[int]  # the lines of empty nodes that depend on something that their sentence lacks


def read(path: str | Path) -> list[Annotated]:
    return parse(read_rows(path), path)


def parse(text: str, path: str | Path) -> list[Annotated]:
    """One document for each ``# newdoc``. One without an id is named after the file."""
    documents: list[Annotated] = []
    fields: tuple[str, ...] = DEFAULT_FIELDS
    line = 1
    _check_dialect(text, path)
    if of_stanza := "coref_chains=" in text and "Entity=" not in text and "global.Entity" not in text:
        text = _STANZA_MISC.sub(lambda misc: _from_stanza(misc, path), text)
    for part in _parts(text):
        if declared := _FIELDS.search(part):
            fields = tuple(declared[1].split("-"))
            if "eid" not in standard(fields) and "Entity=(" in part:
                cause = f"global.Entity is {excerpt(declared[1])}, with no field for the entity's id"
                raise bad_input(path, line + line_at(part, declared.start()) - 1, f"{cause}; add one, named eid")
        sentences, dependencies, brackets, comments, adrift = scan(part, fields, path, line)
        if of_stanza and not any(arc.relation for arcs in dependencies for arc in arcs):
            dependencies = []  # without its parser, Stanza gives each word the one before as its head
        if adrift:
            warn(f"{path}:{adrift[0]}: this empty node's head is not in its sentence, so it gets none; check column 9")
        after_file = Path(path).stem + (f"_{len(documents)}" if documents else "")
        name = comments.get("newdoc id") or comments.get(NAME) or after_file
        listed = [(mention, listing.entity) for mention, listing in brackets.finish()]
        annotated = replace(
            assemble(name, sentences, listed, path),
            date=comments.get("meta::dateCreated", ""),
            source=comments.get("meta::genre", ""),
            dependencies=tuple(dependencies) if dependencies and len(dependencies) == len(sentences) else None,
            original=ConlluOriginal(part, fields, line, name),
        )
        documents.append(annotated)
        line += part.count("\n")
    return documents


def _check_dialect(text: str, path: str | Path) -> None:
    """Refuse what looks like CorefUD and would be misread."""
    if (named := _COLUMNS.match(text)) and not _TEN_COLUMNS.startswith(" ".join(named[1].upper().split()[:8])):
        cause = f"this is CoNLL-U Plus with other columns than are read; write these ten: {_TEN_COLUMNS}"
        raise bad_input(path, line_at(text, named.end()), cause)
    first = text.find("Entity=(")
    if first >= 0 and _TYPE_FIRST.match(text, first) and not _FIELDS.search(text):
        cause = "the type seems to come before the entity's id; say so in a first line '# global.Entity = etype-eid'"
        raise bad_input(path, line_at(text, first), cause)


def _from_stanza(misc: re.Match[str], path: str | Path) -> str:
    """Stanza's ``coref_chains=start-repr-id1,unit-id0``, as CorefUD's ``Entity=(e1(e0)``."""
    fields = []
    for field in misc[0].split("|"):
        name, _, chains = field.partition("=")
        if name != "coref_chains":
            fields.append(field)
        elif not all(map(_CHAIN.fullmatch, chains.split(","))):
            cause = f"coref_chains is {excerpt(chains)}, not a list such as unit-id0,start-id1; write the file again"
            raise bad_input(path, line_at(misc.string, misc.start()), cause)
        elif brackets := [_EDGES[at].format(n) for edge in _EDGES for at, n in _CHAIN.findall(chains) if at == edge]:
            fields.append(f"Entity={''.join(brackets)}")
    return "|".join(fields) or "_"


def _parts(text: str) -> Iterator[str]:
    """The text of each document. Comments above the first ``# newdoc`` belong to it."""
    starts = [match.start() for match in _NEWDOC.finditer("\n" + text)]
    if not starts and not _ROW.search(text):
        return
    if starts and not _ROW.search(text, 0, starts[0]):
        del starts[0]
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        yield text[start:end]


def scan(text: str, fields: Sequence[str], path: str | Path, first_line: int = 1) -> Scan:
    """Read the rows of one document."""
    found = Scan([], [], Brackets(path, fields), {}, [])
    tokens: list[Token] = []
    arcs: list[Dependency] = []
    empty: dict[str, tuple[int, list[str]]] = {}  # the line and the row of each empty node
    comments, words, new = found.comments, 0, tuple.__new__  # a third quicker than calling Token
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        row = line.split("\t")
        if len(row) != 10 or " " in line or line[0] in "#\t" or not row[9]:
            line = line.strip(" \t")
            if not line:
                if tokens:
                    if len(arcs) == len(tokens):
                        found.dependencies.append(_checked(arcs, path, number - 1))
                    nodes = tuple([_empty_node(id_, empty, len(tokens), found.adrift) for id_ in empty])
                    speaker, addressee = comments.pop("speaker", ""), comments.pop("addressee", "")
                    found.sentences.append(Sentence(tuple(tokens), None, speaker, addressee, nodes))
                    tokens, arcs, empty = [], [], {}
                continue
            if line[0] == "#":
                name, _, value = line[1:].partition("=")
                comments[" ".join(name.split())] = value.strip()
                continue
            row = columns(line)
            if len(row) != 10:
                cause = f"a CoNLL-U row has 10 columns, but {excerpt(line)} has {len(row)}; separate them with tabs"
                raise bad_input(path, number, cause)
        id_, word, lemma, upos, tag, feats, head, relation, _, misc = row
        if _number(id_) == len(tokens) + 1:
            empty_id = ""
            lemma, tag = "" if lemma == "_" else lemma, "" if tag == "_" else tag
            upos, feats = "" if upos == "_" else upos, "" if feats == "_" else feats
            tokens.append(new(Token, (word, lemma, tag, upos, feats, None)))
            if head != "_":
                if (governor := _number(head)) < 0:
                    raise bad_input(path, number, f"the head {excerpt(head)} is not a word's number; check column 7")
                arcs.append(new(Dependency, (governor - 1, "" if relation == "_" else relation)))
        elif re.fullmatch(r"\d{1,9}\.\d{1,9}", id_):
            empty_id, empty[id_] = id_, (number, row)
            found.brackets.empty_nodes.setdefault(words, []).append(NodeRow(number, words, id_))
        elif re.fullmatch(r"\d+-\d+", id_):
            if "Entity=" in misc and entity_field(misc):
                raise bad_input(path, number, f"the range {id_} is not a word; move its Entity field to its words")
            continue
        else:
            cause = f"word {len(tokens) + 1} should come here, not {excerpt(id_)}; a row or an empty line is missing"
            raise bad_input(path, number, cause)
        if "Entity=" in misc:
            found.brackets.add(entity_field(misc), new(NodeRow, (number, words, empty_id)))
        words += not empty_id
    return found


def columns(line: str) -> list[str]:
    """Tabs where they give ten columns, since a word may hold a space; else runs of spaces too."""
    line = line.strip(" \t")
    for row in (line.split("\t"), re.split(r"\t[ \t]*| [ \t]+", line) if line.count("\t") != 9 else []):
        if len(row) == 10:
            return [column.strip(" ") or "_" for column in row]
    row = re.split(r"[ \t]+", line, maxsplit=9)
    return row if "\t" not in row[-1] else line.split()


def entity_field(misc: str) -> str:
    return "".join([field[7:] for field in misc.split("|") if field.startswith("Entity=")])


@lru_cache(maxsize=4096)
def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else -1


def _empty_node(id_: str, rows: dict[str, tuple[int, list[str]]], words: int, adrift: list[int]) -> EmptyNode:
    """It hangs by its first arc to a word. One that depends only on an empty node hangs from that one's word."""

    def arc(row: list[str]) -> tuple[str, str]:
        listed = [arc.partition(":")[::2] for arc in row[8].split("|")] if row[8] != "_" else [(row[6], row[7])]
        return min(listed, key=lambda arc: "." in arc[0])

    line, row = rows[id_]
    (head, relation), passed = arc(row), {id_}
    while head in rows and head not in passed:
        passed.add(head)
        head = arc(rows[head][1])[0]
    if not 0 <= (governor := _number(head)) <= words:
        adrift += [line] * (head != "_")
        governor = 0
    word, lemma, upos, tag, feats, relation = ("" if cell == "_" else cell for cell in (*row[1:6], relation))
    arcs = tuple(listed.partition(":")[::2] for listed in row[8].split("|") if listed != "_")
    return EmptyNode(id_, Token(word or ZERO, lemma, tag, upos, feats), governor - 1, relation, arcs)


def _checked(arcs: list[Dependency], path: str | Path, line: int) -> tuple[Dependency, ...]:
    if (highest := max(arcs).head + 1) > len(arcs):
        cause = f"the sentence that ends here has {len(arcs)} words, but a head is word {highest}; is it cut short?"
        raise bad_input(path, line, cause)
    return tuple(arcs)
