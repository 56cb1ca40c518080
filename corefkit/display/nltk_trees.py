"""To and from `nltk.Tree`, with which a reader builds, edits and prints trees."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from corefkit.display.labels import Labels, language_of, without_index
from corefkit.document import Document, Mention, Sentence, Token
from corefkit.formats.brackets import TRACE, UNKNOWN_TAG, TreeBuilder
from corefkit.languages import checked, profile_for
from corefkit.support.errors import CorefkitError
from corefkit.syntax.heads import with_heads
from corefkit.syntax.parse import nltk_nodes
from corefkit.tree import Tree

DEEPEST = 200  # brackets within brackets; Python cannot recurse much further
NltkTree = Any
"""An `nltk.Tree`, or the brackets from which nltk reads one."""


def to_nltk(tree: Tree) -> NltkTree:
    """The same tree, without its heads."""
    return nltk_nodes(tree)[0]


def parsed(sentence: str, language: str | None = None) -> NltkTree:
    """A parser's tree for one typed sentence in English or Chinese. It needs spaCy, and can be wrong."""
    from corefkit.syntax.marked import parse_typed

    profile = profile_for(checked(language or language_of([sentence], [])))
    found = parse_typed(without_index(sentence), profile).sentences
    if len(found) != 1 or not found[0].tree:
        raise CorefkitError(f"the parser finds {len(found)} sentences in {sentence!r}; type one")
    return to_nltk(found[0].tree)


def _from_brackets(text: str) -> NltkTree:
    """Round brackets, or a textbook's square ones, also with the dot that LaTeX's qtree puts before a label."""
    import nltk

    is_square = text.lstrip().startswith("[")
    try:
        if is_square:
            return nltk.Tree.fromstring(re.sub(r"\[\.(?=\w)", "[", text), brackets="[]")
        return nltk.Tree.fromstring(text)
    except ValueError as error:
        remedy = "" if is_square or "(" in text else " For a parser's tree of a sentence, write parsed(sentence)."
        raise CorefkitError(f"this is not one tree; check its brackets.{remedy} {error}") from None


def _without_indices(tree: NltkTree, kept: Collection[str], depth: int = 0) -> NltkTree:
    """A copy without a textbook's indices on its words. Those that are `kept` only look as if they had one."""
    import nltk

    if isinstance(tree, str):
        return tree if tree in kept else without_index(tree)
    if depth >= DEEPEST:
        raise CorefkitError(f"this tree is more than {DEEPEST} brackets deep; type a shorter sentence")
    children = (_without_indices(child, kept, depth + 1) for child in tree)
    return nltk.Tree(tree.label(), [child for child in children if child != ""])


def _read(tree: NltkTree, language: str | None, kept: Collection[str] = ()) -> tuple[Tree, str]:
    tree = _without_indices(_from_brackets(tree) if isinstance(tree, str) else tree, kept)
    language = language or language_of(tree.leaves(), [node.label() for node in tree.subtrees()])
    labels, builder = Labels(checked(language)), TreeBuilder()

    def add_children(node: NltkTree, phrase: str) -> None:
        has_verb = any(labels.is_verb(child.label()) for child in node if not isinstance(child, str))
        for place, child in enumerate(node, 1):
            if isinstance(child, str):
                builder.leaf(labels.bare(child, phrase, place == 1 and not has_verb, place == len(node)), child)
            elif len(node) == 1 and labels.repeats(child.label(), node.label()):
                add_children(child, phrase)
            else:
                add(child, place == len(node))

    def add(node: NltkTree, is_last: bool) -> None:
        if len(node) != 1 or not isinstance(node[0], str) or labels.is_phrase(node.label()):
            builder.open(phrase := labels.phrase(node.label()))
            add_children(node, phrase)
            builder.close()
        elif node.label() != TRACE:
            builder.leaf(labels.tag(node.label(), node[0], is_last), node[0])

    add(tree, True)
    if not builder.words:
        raise CorefkitError("this tree has no words; write each as (TAG word)")
    labels.say_what_is_not_understood()
    return with_heads(builder.tree(), profile_for(labels.language)), labels.language


def from_nltk(tree: NltkTree, language: str | None = None) -> Tree:
    """The same tree with its heads, in the treebank's labels. A warning names any label that is not understood.

    Brackets may be round or square. Function tags, traces and indices (himself_i) are dropped, a textbook's labels
    (N, Det, DP, TP, V') are translated, and a word without a tag gets a guess. The language is by default Chinese or
    Arabic if the tree's words or tags are, and else English.

    >>> from_nltk("(S (NP-SBJ (N John)) (VP (V likes) (NP him)))").labels
    ('S', 'NP', 'NNP', 'VP', 'V', 'NP', 'PRP')
    """
    return _read(tree, language)[0]


def with_tree(document: Document, sentence: int, tree: NltkTree) -> Document:
    """The document with another tree, and its tags, for one sentence. The words must stay as they are."""
    old = document.sentences[sentence]
    words = tuple(token.word for token in old.tokens)
    new, _ = _read(tree, document.language, words)
    if new.words != words:
        raise CorefkitError(f"the tree must keep the words of the sentence, which are: {' '.join(words)}")
    before = [old.tree.labels[leaf] for leaf in old.tree.leaves] if old.tree else [""] * len(words)
    tokens = tuple(
        token if new.labels[leaf] in (tag, UNKNOWN_TAG) else token._replace(tag=new.labels[leaf])
        for token, tag, leaf in zip(old.tokens, before, new.leaves, strict=True)
    )
    sentences = list(document.sentences)
    sentences[sentence] = old._replace(tokens=tokens, tree=new)
    return replace(document, sentences=tuple(sentences))


def _places(mention: str, words: Sequence[str]) -> list[Mention]:
    """Where its letters stand, however the tree cuts them into words. Those in the same capitals come first."""

    def letters(text: str) -> str:
        return "".join(text.split()).replace("’", "'")

    wanted = letters("".join(map(without_index, mention.split())))
    spans = {(start, end): letters("".join(words[start:end])) for start, end in combinations(range(len(words) + 1), 2)}
    found = [span for span, text in spans.items() if text.casefold() == wanted.casefold()]
    return [Mention((span,), entity_type="person") for span in sorted(found, key=lambda span: spans[span] != wanted)]


def example(tree: NltkTree, *mentions: str, language: str | None = None) -> Document:
    """A document of one sentence. Each mention is given by its words, in the text's order. Capitals do not matter.

    Every mention is a person, so that a model with entity types takes it.

    >>> example("(S (NP (NNP John)) (VP (VBZ likes) (NP (PRP him))))", "John", "him").mentions[1].pieces
    ((2, 3),)
    """
    read, language = _read(tree, language)
    found: list[Mention] = []
    for mention in mentions:
        if not (places := _places(mention, read.words)):
            raise CorefkitError(f"{mention!r} is not whole words of the tree, which has: {' '.join(read.words)}")
        later = [place for place in places if place not in found and place.start >= (found[-1].start if found else 0)]
        if not later:
            raise CorefkitError(f"{mention!r} does not come next in the tree; list the mentions left to right")
        found.append(later[0])
    tokens = (Token(word, tag=read.labels[leaf]) for word, leaf in zip(read.words, read.leaves, strict=True))
    ordered = tuple(sorted(found, key=Mention.position))
    return Document("example", (Sentence(tuple(tokens), read),), ordered, language)
