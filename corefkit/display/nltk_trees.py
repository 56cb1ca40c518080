"""To and from `nltk.Tree`, with which a reader builds, edits and prints trees."""

from dataclasses import replace
from typing import Any

from corefkit.document import Document, Mention, Sentence, Token
from corefkit.errors import CorefkitError
from corefkit.formats.brackets import UNKNOWN_TAG
from corefkit.languages import checked, profile_for
from corefkit.syntax.heads import with_heads
from corefkit.tree import Tree, TreeBuilder, nltk_nodes

NltkTree = Any
"""An `nltk.Tree`, or the brackets from which nltk reads one."""


def to_nltk(tree: Tree) -> NltkTree:
    """The same tree, without its heads."""
    return nltk_nodes(tree)[0]


def from_nltk(tree: NltkTree, language: str = "en") -> Tree:
    """The same tree, with heads by the language's rules. A word that stands beside others gets an unknown tag."""
    import nltk

    if isinstance(tree, str):
        try:
            tree = nltk.Tree.fromstring(tree)
        except ValueError as error:
            raise CorefkitError(f"this is not one tree; check its brackets. {error}") from None
    builder, waiting = TreeBuilder(), [tree]
    while waiting:
        node = waiting.pop()
        if node is None:
            builder.close()
        elif isinstance(node, str):
            builder.leaf(UNKNOWN_TAG, node)
        elif len(node) == 1 and isinstance(node[0], str):
            builder.leaf(node.label(), node[0])
        else:
            builder.open(node.label() or "ROOT")
            waiting += [None, *reversed(node)]
    if not builder.words:
        raise CorefkitError("this tree has no words; write each as (TAG word)")
    return with_heads(builder.tree(), profile_for(language))


def with_tree(document: Document, sentence: int, tree: NltkTree) -> Document:
    """The document with another tree, and its tags, for one sentence. The words must stay as they are."""
    old, new = document.sentences[sentence], from_nltk(tree, document.language)
    words = tuple(token.word for token in old.tokens)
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


def example(tree: NltkTree, *mentions: str, language: str = "en") -> Document:
    """A document of one sentence. Each mention is given by its words, with spaces between them, in the text's order.

    >>> example("(S (NP (NNP John)) (VP (VBZ likes) (NP (PRP him))))", "John", "him").mentions[1].pieces
    ((2, 3),)
    """
    parsed = from_nltk(tree, language)
    found: list[Mention] = []
    for words in (tuple(mention.split()) for mention in mentions):
        starts = range(found[-1].start if found else 0, len(parsed.words))
        places = (Mention(((i, i + len(words)),)) for i in starts if parsed.words[i : i + len(words)] == words)
        if not (place := next((place for place in places if place not in found), None)):
            raise CorefkitError(f"{' '.join(words)!r} does not come next in the tree; list the mentions left to right")
        found.append(place)
    tokens = (Token(word, tag=parsed.labels[leaf]) for word, leaf in zip(parsed.words, parsed.leaves, strict=True))
    ordered = tuple(sorted(found, key=Mention.position))
    return Document("example", (Sentence(tuple(tokens), parsed),), ordered, checked(language))
