"""``corefkit convert INPUT --out FILE``"""

from argparse import Namespace
from contextlib import nullcontext

from corefkit import formats
from corefkit.cli.guard import check_empty_input, check_outputs, keeping_original
from corefkit.formats.original import warn_of_unmarked
from corefkit.support.errors import counted
from corefkit.support.files import writable


def run(options: Namespace) -> None:
    formats.check_target(options.out)
    folder = options.input if options.input.is_dir() else None  # a file may be converted in place
    check_outputs([options.out], [folder, options.trees])
    documents = formats.read(options.input)
    if options.trees:
        from corefkit.syntax.side_trees import attach_trees

        documents = attach_trees(documents, options.trees)
    if not any(annotated.document.tokens for annotated in documents):
        check_empty_input(options.input, options.out)
    warn_of_unmarked(documents, options.input)
    target = writable(options.out)
    in_place = target.exists() and target.samefile(options.input)
    with keeping_original(target) if in_place else nullcontext():
        formats.write(options.out, documents, e2e_names=options.e2e_names, lossy=options.lossy)
    print(f"Wrote {counted(len(documents), 'document')} to {options.out}")
