"""Writes CoNLL-2012: twelve columns with tabs, or the columns that the document was read with."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from corefkit.document import Annotated, EmptyNode, Mention, Sentence
from corefkit.formats.brackets import brackets_by_word, escape
from corefkit.formats.conll import reader
from corefkit.formats.conll.layout import CONLL_2012, grid
from corefkit.formats.losses import Loss, Losses, Nesting, continuous
from corefkit.formats.names import name_and_part
from corefkit.tree import Phrase, Tree, tree_of

HOLDS = {"trees", "tags", "lemmas", "speakers", "further CoNLL-2012 columns"}

_SPACE = re.compile(r"\s")


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    names = {annotated.document.name for annotated in documents}
    lines = []
    for annotated in map(spelled_out, documents):
        name, part = name_and_part(annotated.document.name, names)
        name = " ".join(name.split())
        title = f" ({name}); part {part:03}"
        original = annotated.original
        if isinstance(original, reader.ConllOriginal) and original.name == annotated.document.name:
            title = original.title  # the reference scorer pairs documents by it, letter for letter
        lines.append(f"#begin document{title}")
        for sentence in _rows(annotated, _cell(name).lstrip("#") or "-", part, lost):
            lines += [*map("\t".join, sentence), ""]
        lines.append("#end document")
    return "".join(f"{line}\n" for line in lines)


def _rows(annotated: Annotated, name: str, part: int, lost: Losses) -> Iterator[list[list[str]]]:
    """The rows of each sentence."""
    sentences, marks = annotated.document.sentences, iter(_coreference(annotated, lost))
    old_rows = annotated.original.sentences() if isinstance(annotated.original, reader.ConllOriginal) else []
    found = grid(old_rows, annotated.path)
    old = reader.words(found, annotated.path)
    same_words = [*map(_words, old)] == [*map(_words, sentences)]
    if same_words and [*map(_syntax, old)] == [*map(_syntax, sentences)]:
        of_words = {number for sentence in found.sentences for number, _ in sentence}
        yield from ([[*row[:-1], next(marks)] if n in of_words else row for n, row in s] for s in old_rows)
    elif same_words and found.layout == CONLL_2012:
        for sentence, before in zip(sentences, old_rows, strict=True):
            yield [
                [*([*row[:4], *new[4:7], *row[7:9], new[9], *row[10:-1]] if len(row) >= 12 else new), next(marks)]
                for new, (_, row) in zip(_new_rows(sentence, name, part, lost), before, strict=True)
            ]
    else:
        yield from ([[*row, next(marks)] for row in _new_rows(sentence, name, part, lost)] for sentence in sentences)


def _words(sentence: Sentence) -> list[str]:
    return [token.word for token in sentence.tokens]


def _syntax(sentence: Sentence) -> object:
    return sentence.tree and sentence.tree[:3], sentence.speaker, [token.tag for token in sentence.tokens]


def _new_rows(sentence: Sentence, name: str, part: int, lost: Losses) -> list[list[str]]:
    tags = [token.tag or token.upos for token in sentence.tokens]
    bits = ["-"] * len(tags)
    if tree := sentence.tree:
        tags = [token.tag or tree.labels[leaf] for token, leaf in zip(sentence.tokens, tree.leaves, strict=True)]
        bits = [
            "".join([f"({label}" for label in opened]).replace("*", "") + "*" + ")" * closed
            for opened, closed in brackets_by_word(tree)
        ]
        if bits == ["*"]:
            bits = ["(TOP*)"]
    speaker = _cell(sentence.speaker)
    new = []
    for index, (token, tag, bit) in enumerate(zip(sentence.tokens, tags, bits, strict=True)):
        word = token.word if token.word.isalnum() else _SPACE.sub("_", token.word) or "_"
        if word != token.word:
            lost[Loss.SPACES] += 1
        if tree:  # other tools put the word and its tag into the brackets as they are
            word, tag = escape(word), escape(tag)
        new.append([name, str(part), str(index), word, _cell(tag), bit, _cell(token.lemma), "-", "-", speaker, "*"])
    return new


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    return "_".join(text.split()) or "-"


def _coreference(annotated: Annotated, lost: Losses) -> list[str]:
    opening: list[list[str]] = [[] for _ in annotated.document.tokens]
    closing: list[list[str]] = [[] for _ in annotated.document.tokens]
    nesting, original = Nesting(), annotated.original
    ids: Sequence[object] = range(len(annotated.entities))
    if isinstance(original, reader.ConllOriginal) and [*original.ids] == [*annotated.entities]:
        ids = [*original.ids.values()]  # some corpora link documents by them
    for mention, entity in continuous(annotated, lost):
        if not nesting.admits(entity, mention.start, mention.end):
            lost[Loss.CROSSING] += 1
        elif mention.end - mention.start == 1:
            opening[mention.start].append(f"({ids[entity]})")
        else:
            opening[mention.start].append(f"({ids[entity]}")
            closing[mention.end - 1].append(f"{ids[entity]})")
    return ["|".join([*opened, *reversed(closed)]) or "-" for opened, closed in zip(opening, closing, strict=True)]


def spelled_out(annotated: Annotated) -> Annotated:
    """With a word for each empty node that is a mention, as OntoNotes writes ``*pro*``: CoNLL-2012 has no empty nodes.

    A document from a file keeps the words of that file.
    """
    document = annotated.document
    wanted = {(m.start, m.empty_nodes[0]) for m in document.mentions if m.start == m.end and m.empty_nodes}
    if not wanted or annotated.original is not None:
        return annotated
    sentences, found = [], []
    for sentence, start in zip(document.sentences, document.sentence_starts, strict=False):
        nodes = [node for node in sentence.empty_nodes if (start + node.words_before, node.id) in wanted]
        found += [(start + node.words_before, node.id) for node in nodes]
        sentences.append(_with_words(sentence, nodes) if nodes else sentence)
    gaps, word_of = [gap for gap, _ in found], {node: node[0] + count for count, node in enumerate(found)}

    def moved(m: Mention) -> Mention:
        if m.start == m.end and m.empty_nodes and (word := word_of.get((m.start, m.empty_nodes[0]))) is not None:
            return Mention(((word, word + 1),))
        pieces = tuple((i + bisect_right(gaps, i), j + bisect_left(gaps, j)) for i, j in m.pieces)
        return Mention(pieces, empty_nodes=m.empty_nodes)

    document = replace(document, sentences=tuple(sentences), mentions=tuple(map(moved, document.mentions)))
    return Annotated(document, annotated.entities, annotated.path)


def _with_words(sentence: Sentence, nodes: list[EmptyNode]) -> Sentence:
    tokens = list(sentence.tokens)
    for node in reversed(nodes):
        tokens.insert(node.words_before, node.token)
    return sentence._replace(tokens=tuple(tokens), tree=sentence.tree and _with_leaves(sentence.tree, nodes))


def _with_leaves(tree: Tree, nodes: list[EmptyNode]) -> Tree:
    """Each node becomes the sister of the word before it, or else of the first word."""
    tags, words = [tree.labels[leaf] for leaf in tree.leaves], list(tree.words)
    for node in reversed(nodes):
        tags.insert(node.words_before, node.token.tag or node.token.upos or "PRON")
        words.insert(node.words_before, node.token.word)
    gaps = sorted(node.words_before for node in nodes)
    new_edge = [0, *(edge + bisect_right(gaps, edge) for edge in range(1, len(tree.words) + 1))]
    phrases = tree.phrases() or [Phrase(0, 1, "ROOT", -1)]
    widened = (Phrase(new_edge[start], new_edge[end], label, -1) for start, end, label, _ in phrases)
    return tree_of(tags, words, widened)._replace(heads=())
