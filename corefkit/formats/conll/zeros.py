"""CoNLL-2012 has no empty nodes, so one that is a mention is written as a word, as OntoNotes writes ``*pro*``."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from corefkit.document import Annotated, EmptyNode, Mention, Sentence
from corefkit.tree import Phrase, Tree, tree_of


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
    tags, words = [tree.labels[leaf] for leaf in tree.leaves], list(tree.words)
    for node in reversed(nodes):
        tags.insert(node.words_before, node.token.tag or node.token.upos or "PRON")
        words.insert(node.words_before, node.token.word)
    gaps = sorted(node.words_before for node in nodes)
    new_edge = [0, *(edge + bisect_right(gaps, edge) for edge in range(1, len(tree.words) + 1))]
    phrases = tree.phrases() or [Phrase(0, 1, "ROOT", -1)]
    widened = (Phrase(new_edge[start], new_edge[end], label, -1) for start, end, label, _ in phrases)
    return tree_of(tags, words, widened)._replace(heads=())
