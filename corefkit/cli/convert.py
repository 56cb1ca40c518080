"""``corefkit convert INPUT --out FILE``"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from corefkit.cli.options import add_trees, protect


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", type=Path, help="a file or folder: CoNLL-2012, CoNLL-U, JSONL or ACE")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="ends in .conll, .conllu or .jsonl")
    add_trees(parser)


def run(options: Namespace) -> None:
    from corefkit import formats
    from corefkit.formats.in_place import check_lossless
    from corefkit.formats.mentions import counted

    formats.check_target(options.out)
    protect(options.out, options.input if options.input.is_dir() else None, options.trees)
    documents = formats.read(options.input)
    if options.trees:
        from corefkit.syntax.side_trees import attach_trees

        documents = attach_trees(documents, options.trees)
    target = Path(os.path.realpath(options.out))  # new/../a.jsonl is a.jsonl, even while there is no folder new
    if target.exists() and target.samefile(options.input):
        check_lossless(options.out, documents)
    formats.write(options.out, documents)
    print(f"Wrote {counted(len(documents), 'document')} to {options.out}")
