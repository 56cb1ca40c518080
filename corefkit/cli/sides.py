"""What `score` and `analyse` share: the key, and how a response is paired with it."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress

from corefkit.document import Annotated
from corefkit.formats.conllu.reader import Original
from corefkit.formats.reading import read
from corefkit.formats.unmarked import require_mentions
from corefkit.scoring.crac import MATCHES
from corefkit.support.errors import CorefkitError


def add_key(parser: ArgumentParser) -> None:
    key = "a file or folder in CoNLL-2012, CoNLL-U, JSON Lines, ACE or brat; or a corpus's name, for its devtest"
    parser.add_argument("key", metavar="KEY", help=key)
    match = "pair mentions as the CRAC shared tasks' scorer does (default: by their spans alone)"
    parser.add_argument("--match", choices=MATCHES, help=match)
    parser.add_argument("--drop-singletons", action="store_true", help="leave out entities of one mention on each side")
    parser.add_argument("--align", action="store_true", help="also score a response that changed, added or lost words")


def read_key(options: Namespace, trees: bool = False) -> list[Annotated]:
    """`trees` are read if they can be; no score depends on them."""
    keys = _documents(options.key, trees)
    require_mentions(keys, options.key, "--drop-singletons" if options.drop_singletons else "")
    return keys


def _documents(name: str, trees: bool) -> list[Annotated]:
    """An existing path wins over a corpus's name."""
    if not os.path.exists(name):
        from corefkit.corpora import BUILT_IN, load_corpus

        if name in BUILT_IN:
            return list(load_corpus(name).devtest)
    with suppress(CorefkitError):
        if trees:
            return read(name)
    return read(name, trees=False)


def hint_at_ranking(options: Namespace, keys: Sequence[Annotated], responses: Sequence[Sequence[Annotated]]) -> None:
    if not options.match and all(side and isinstance(side[0].original, Original) for side in (keys, *responses)):
        hint = "the CRAC shared tasks rank CorefUD files by the CoNLL average with --match head --drop-singletons"
        print(f"hint: {hint}", file=sys.stderr)
