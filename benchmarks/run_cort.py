"""Runs cort's own ``run-multigraph`` on true mentions: KEY RESPONSE NLTK_DATA. `peers.cort` gives the command."""

import os
import runpy
import sqlite3  # noqa: F401  (under conda's Python it fails to load after pip's NumPy, and nltk needs it)
import sys
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

key, response, os.environ["NLTK_DATA"] = sys.argv[1:]

Token = namedtuple("Token", "index form pos head deprel")


def all_roots(trees):
    """The multigraph system reads no dependencies, and their converter needs Java."""
    from nltk import Tree

    tagged = (Tree.fromstring(tree).pos() for tree in trees)
    return [[Token(index, word, tag, 0, "root") for index, (word, tag) in enumerate(words, 1)] for words in tagged]


def true_mentions(document):
    """The key's mentions as cort built them on reading, without their entities."""
    from cort.core.mentions import Mention

    for mention in document.annotated_mentions:
        mention.attributes.update(set_id=None, annotated_set_id=None, first_in_gold_entity=False)
    document.antecedent_decisions = {}  # the release uses it but never sets it
    return [Mention.dummy_from_document(document), *document.annotated_mentions]


def with_singletons(write):
    """cort writes only the mentions that it linked, but here singletons count."""

    def write_all(corpus, file):
        for document in corpus:
            for number, mention in enumerate(document.system_mentions[1:], 10**6):
                if mention.attributes["set_id"] is None:
                    mention.attributes["set_id"] = number
        with file:
            write(corpus, file)

    return write_all


def main():
    converter = SimpleNamespace(convert_trees=all_roots)
    sys.modules["StanfordDependencies"] = SimpleNamespace(get_instance=lambda: converter)
    from cort.core import corpora, mention_extractor

    mention_extractor.extract_system_mentions = true_mentions
    corpora.Corpus.write_to_file = with_singletons(corpora.Corpus.write_to_file)
    sys.argv[1:] = ["-in", key, "-out", response]
    runpy.run_path(str(Path(sys.executable).with_name("run-multigraph")))


main()
