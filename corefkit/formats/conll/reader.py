"""Reads CoNLL-2012. Brackets pair up as they do in the reference scorer."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from corefkit.document import Annotated, Mention, Sentence, Token
from corefkit.errors import bad_input
from corefkit.formats.brackets import UNKNOWN_TAG, plain_label, unescape
from corefkit.formats.conll import rows
from corefkit.formats.conll.rows import LEMMA, NOTHING, PARSE, SPEAKER, TAG, WORD, Row
from corefkit.formats.limits import MAX_OPEN_MENTIONS, MAX_TREE_DEPTH
from corefkit.formats.mentions import assemble
from corefkit.formats.text import excerpt
from corefkit.tree import Span, Tree, TreeBuilder

_BRACKET = re.compile(r"\((\d++)\)|\((\d++)|(\d++)\)|\||(\d++|.)")
_PARSE_BIT = re.compile(r"((?:\([^()*]*+)*+)\*(\)*)")
_ROOTS = ("(TOP", "(ROOT", "(VROOT", "((")


def parse(text: str, path: str | Path, trees: bool = True) -> list[Annotated]:
    documents = []
    for original in rows.documents(text, path):
        sentences = rows.sentences(original)
        listed = _mentions([row for sentence in sentences for row in sentence], path)
        name = original.name or Path(path).stem
        annotated = assemble(name, words(sentences, path, trees), listed, path)
        id_of = dict(reversed(listed))
        ids = tuple([id_of[annotated.document.mentions[entity[0]]] for entity in annotated.entities])
        documents.append(replace(annotated, original=replace(original, entities=annotated.entities, ids=ids)))
    return documents


def words(sentences: list[list[Row]], path: str | Path, trees: bool = True) -> list[Sentence]:
    """All that the rows say besides coreference."""
    every_row = [row for sentence in sentences for row in sentence]
    column = _word_column(every_row, path)
    return [
        _sentence(sentence, path, trees)
        if column == WORD
        else Sentence(tuple([Token("_" if column is None else row[column]) for _, row in sentence]))
        for sentence in sentences
    ]


def _word_column(every_row: list[Row], path: str | Path) -> int | None:
    """The fourth. With fewer than five columns it is the last but one, and some scorer files have no words at all."""
    longest = max([len(row) for _, row in every_row], default=0)
    for number, row in every_row:
        if len(row) < max(2, min(longest, 4)):
            cause = f"the row {excerpt(' '.join(row))} has too few columns; it needs a word and, last, its coreference"
            raise bad_input(path, number, cause)
    if longest == 2 and len({row[0] for _, row in every_row}) == 1:
        return None
    if longest <= 4:
        return -2
    return WORD if every_row[0][1][2].isdecimal() or len(every_row[0][1]) == 4 else 2  # 2: without the part's column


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
        if depth < 0 or (depth == 0) != (number == sentence[-1][0]):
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


def _mentions(every_row: list[Row], path: str | Path) -> list[tuple[Mention, str]]:
    """The mentions, entity by entity, in the order that decides which listing of a repeated span is kept."""
    spans: dict[str, list[Span]] = {}
    starts: dict[str, list[int]] = {}
    depth = 0
    for word, (number, row) in enumerate(every_row):
        if row[-1] in ("-", "_"):
            continue
        brackets = _BRACKET.findall(row[-1])
        for single, _, _, stray in brackets:
            if stray:
                cause = f"the last column is {excerpt(row[-1])}; it must be coreference: (7), (7, 7) or -"
                raise bad_input(path, number, cause)
            if single:
                spans.setdefault(single, []).append((word, word + 1))
        for _, opening, _, _ in brackets:
            if opening:
                spans.setdefault(opening, [])
                starts.setdefault(opening, []).append(word)
                depth += 1
        if depth > MAX_OPEN_MENTIONS:
            cause = f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}; check the last column above"
            raise bad_input(path, number, cause)
        for _, _, closing, _ in brackets:
            if closing:
                if not starts.get(closing):
                    cause = f"entity {closing[:40]} is closed here but was never opened"
                    raise bad_input(path, number, f"{cause}; check the last column of this sentence")
                spans[closing].append((starts[closing].pop(), word + 1))
                depth -= 1
    if depth:
        word, entity = min((unclosed[0], entity) for entity, unclosed in starts.items() if unclosed)
        cause = f"entity {entity[:40]} is opened here but never closed; check the last column of this sentence"
        raise bad_input(path, every_row[word][0], cause)
    return [(Mention((span,)), entity) for entity, listed in spans.items() for span in listed]
