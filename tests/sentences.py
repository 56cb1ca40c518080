"""Small documents for tests. In a tree, a label that ends in * is a mention; NP*person gives it an entity type."""

from dataclasses import replace

from corefkit.document import Document, Mention, Sentence, Token
from corefkit.formats.brackets import parse_trees
from corefkit.prepare import anchor


def document(*brackets, speakers=(), name="test"):
    sentences, mentions, offset = [], [], 0
    for index, tree in enumerate(parse_trees("\n".join(brackets))):
        for label, (start, end) in zip(tree.labels, tree.spans, strict=True):
            if "*" in label:
                mentions.append(Mention(((offset + start, offset + end),), entity_type=label.partition("*")[2]))
        tree = tree._replace(labels=tuple(label.partition("*")[0] for label in tree.labels))
        sentences.append(Sentence(tuple(map(Token, tree.words)), tree, *(speakers[index] if speakers else ())))
        offset += len(tree.words)
    return Document(name, tuple(sentences), tuple(sorted(mentions, key=Mention.position)), "en")


def mentions(*brackets, **options):
    """The anchored mentions by their words."""
    return {" ".join(m.words): m for m in anchor(document(*brackets, **options))}


def untyped(document):
    return replace(document, mentions=tuple(m._replace(entity_type="") for m in document.mentions))
