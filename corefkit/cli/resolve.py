"""``corefkit resolve MODEL INPUT --out FILE``"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from corefkit.cli.options import add_e2e_names, add_jobs, add_trees, protect
from corefkit.errors import bad_input, warn

if TYPE_CHECKING:
    from corefkit.document import Annotated
    from corefkit.protocol import Resolver


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="from `corefkit train`")
    parser.add_argument(
        "input", metavar="INPUT", type=Path, help="a file or folder, with mentions marked or plain .txt"
    )
    parser.add_argument(
        "--out", metavar="FILE", type=Path, required=True, help="ends in .conll, .conllu, .jsonl or .html"
    )
    add_trees(parser)
    add_e2e_names(parser)
    add_jobs(parser, 1)


def _texts(resolver: "Resolver", options: Namespace) -> list["Annotated"] | None:
    """The .txt files of prose in the input, with their mentions found; None if the input is annotated."""
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.document import Annotated, Partition
    from corefkit.formats import detect, is_annotated
    from corefkit.formats.reading import read_each
    from corefkit.formats.text import read_text

    folder: Path = options.input if options.input.is_dir() else options.input.parent
    files = detect.files_in(folder) if options.input.is_dir() else [options.input]
    marked = read_each((file for file in files if file.suffix.lower() == ".txt"), is_annotated)
    texts = [file for file in marked if not marked[file]]
    if not isinstance(resolver, PlainTextResolver):
        if texts and texts == files:
            raise bad_input(texts[0], None, "is plain text; train a model for that with `corefkit train --plain-text`")
        return None
    if not texts:
        if not is_annotated(options.input):
            raise bad_input(options.input, None, "has no annotation; if it is plain text, give it the extension .txt")
        return None
    if options.trees:
        raise bad_input(texts[0], None, "is plain text, which spaCy parses; leave out --trees")
    if others := [file for file in files if file not in texts and file.resolve() != options.out.resolve()]:
        warn(f"passed over {len(others)} file(s) that are not plain .txt, beginning with {others[0]}")
    names = {file: file.relative_to(folder).with_suffix("").as_posix() for file in texts}
    read = (resolver.read(read_text(file, keep_line_ends=True), name) for file, name in names.items())
    return [Annotated(document, Partition([])) for document in read]


def _annotated(resolver: "Resolver", options: Namespace) -> list["Annotated"]:
    from corefkit import formats
    from corefkit.formats.unmarked import likely_cause
    from corefkit.languages import code_of
    from corefkit.prepare import prepare

    if options.out.suffix.lower() != ".html":
        protect(options.out, options.input, options.trees)
    documents = formats.read(options.input)
    for a in documents:
        if a.document.language and code_of(a.document.language) != code_of(resolver.language_):
            raise bad_input(a.path, None, f"is in {a.document.language!r}, but the model is for {resolver.language_!r}")
    if not any(a.document.mentions for a in documents):
        cause = likely_cause(documents)
        warn(f"{options.input} marks no mentions, and `resolve` looks for them only in plain text; {cause}")
    return prepare(documents, resolver.language_, options.trees, profile=resolver.profile_)


def run(options: Namespace) -> None:
    import gc
    from dataclasses import replace

    from corefkit import formats
    from corefkit.files import write_atomically
    from corefkit.protocol import Resolver

    gc.set_threshold(5_000_000)  # all that is read stays to the end, so a search for garbage finds none
    as_page = options.out.suffix.lower() == ".html"
    if not as_page:
        formats.check_target(options.out)
    protect(options.out, options.model)
    resolver = Resolver.load(options.model)
    annotated = _texts(resolver, options) or _annotated(resolver, options)
    documents = [a.document for a in annotated]
    responses = resolver.predict(documents, options.jobs)
    if as_page:
        from corefkit.display.entities import entities_page

        write_atomically(options.out, entities_page(documents, responses))
    else:
        resolved = [replace(a, entities=r, entity_classes=()) for a, r in zip(annotated, responses, strict=True)]
        formats.write(options.out, resolved, response=True, e2e_names=options.e2e_names)
    mentions, entities = sum(len(document.mentions) for document in documents), sum(map(len, responses))
    print(f"Wrote {options.out} (documents: {len(documents):,}, mentions: {mentions:,}, entities: {entities:,})")
