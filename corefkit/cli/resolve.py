"""``corefkit resolve MODEL INPUT --out FILE``"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from corefkit.cli.options import add_jobs, add_trees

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
    add_jobs(parser, 1)


def _plain_files(path: Path) -> list[Path]:
    """The texts to resolve, or nothing if the input is annotated. Only a .txt file counts as prose."""
    from corefkit.formats import is_annotated

    inside = [file for file in sorted(path.rglob("*")) if file.is_file() and not file.name.startswith(".")]
    files = inside if path.is_dir() else [path]
    texts = [file for file in files if file.suffix.lower() == ".txt" and file.is_file()]
    return texts if texts and not any(map(is_annotated, files)) else []


def _documents(resolver: "Resolver", options: Namespace) -> list["Annotated"]:
    from corefkit import formats
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.document import Annotated, Partition
    from corefkit.errors import bad_input, warn
    from corefkit.formats.text import read_text
    from corefkit.prepare import prepare

    if texts := _plain_files(options.input):
        if not isinstance(resolver, PlainTextResolver):
            raise bad_input(texts[0], None, "is plain text; train a model for that with `corefkit train --plain-text`")
        if options.trees:
            raise bad_input(texts[0], None, "is plain text, which spaCy parses; leave out --trees")
        names = [
            t.relative_to(options.input).with_suffix("").as_posix() if t != options.input else t.stem for t in texts
        ]
        read = (
            resolver.read(read_text(text, keep_line_ends=True), name) for text, name in zip(texts, names, strict=True)
        )
        return [Annotated(document, Partition([])) for document in read]
    documents = formats.read(options.input)
    for a in documents:
        if a.document.language not in ("", resolver.language_):
            raise bad_input(a.path, None, f"is in {a.document.language!r}, but the model is for {resolver.language_!r}")
    if not any(a.document.mentions for a in documents):
        warn(f"{options.input} marks no mentions, and `resolve` looks for them only in plain text")
    return prepare(documents, resolver.language_, options.trees)


def run(options: Namespace) -> None:
    from dataclasses import replace

    from corefkit import formats
    from corefkit.errors import bad_input
    from corefkit.files import write_atomically
    from corefkit.protocol import Resolver

    as_page = options.out.suffix.lower() == ".html"
    if not as_page:
        formats.check_target(options.out)
    if options.out.exists() and any(
        path.exists() and options.out.samefile(path) for path in (options.input, options.model)
    ):
        raise bad_input(options.out, None, "is also an input and would be lost; choose another --out")
    resolver = Resolver.load(options.model)
    annotated = _documents(resolver, options)
    documents = [a.document for a in annotated]
    responses = resolver.predict(documents, options.jobs)
    if as_page:
        from corefkit.study.display.entities import entities_page

        write_atomically(options.out, entities_page(documents, responses))
    else:
        formats.write(
            options.out, [replace(a, entities=r, entity_classes=()) for a, r in zip(annotated, responses, strict=True)]
        )
    mentions, entities = sum(len(document.mentions) for document in documents), sum(map(len, responses))
    print(f"Wrote {options.out} (documents: {len(documents):,}, mentions: {mentions:,}, entities: {entities:,})")
