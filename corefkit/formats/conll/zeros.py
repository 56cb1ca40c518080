"""CoNLL-2012 has no empty nodes, so one that is a mention is written as a word, as OntoNotes writes ``*pro*``."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from corefkit.document import Annotated, EmptyNode, Mention, Sentence
from corefkit.formats.brackets import TreeBuilder
from corefkit.tree import Tree


def spelled_out(annotated: Annotated) -> Annotated:
    """With a word for each empty node that is a mention. A document from a file keeps the words of that file."""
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
    builder, rooted = TreeBuilder(), not tree.is_leaf(0)
    numbers = {-1: -1 if rooted else builder.open("ROOT")}

    def add(words_before: int) -> None:
        for node in nodes:
            if node.words_before == words_before:
                builder.leaf(node.token.tag or node.token.upos or "PRON", node.token.word)

    for node, (label, parent, (word, _)) in enumerate(zip(tree.labels, tree.parents, tree.spans, strict=True)):
        while builder.current != numbers[parent]:
            builder.close()
        if not tree.is_leaf(node):
            numbers[node] = builder.open(label)
            continue
        if word == 0:
            add(0)
        builder.leaf(label, tree.words[word])
        add(word + 1)
    while builder.current >= 0:
        builder.close()
    return builder.tree()
