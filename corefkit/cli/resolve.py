"""``corefkit resolve MODEL INPUT --out FILE``"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corefkit.cli.guard import check_empty_input, check_outputs
from corefkit.cli.options import add_e2e_names, add_jobs, add_lossy, add_parser, add_trees
from corefkit.support.errors import CorefkitError, bad_input, warn

if TYPE_CHECKING:
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.document import Annotated, Document
    from corefkit.protocol import Resolver


class Input(NamedTuple):
    resolver: "Resolver"
    documents: list["Document"]  # as the resolver reads them
    annotated: list["Annotated"]  # as they are written
    texts: list[str]  # empty ones for documents that came in words


def configure(parser: ArgumentParser) -> None:
    model = "a file from `corefkit train`, or a system such as best, which is trained on GUM at first use and cached"
    parser.add_argument("model", metavar="MODEL", help=model)
    parser.add_argument(
        "input", metavar="INPUT", type=Path, help="a file or folder, with mentions marked or plain .txt"
    )
    out = "ends in .conll, .conllu or .jsonl; in .csv for a table of mentions; or in .html for a page"
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help=out)
    parser.add_argument("--language", metavar="L", help="the model's language, to insist that the input is in it")
    add_trees(parser)
    add_parser(parser)
    add_e2e_names(parser)
    add_lossy(parser)
    add_jobs(parser, 1)


def _check_language(text: str, name: object, language: str, options: Namespace) -> None:
    from corefkit.syntax.foreign import check_language

    check_language(text, name, language, options.language, "--language {}")


def _texts(resolver: "Resolver | None", options: Namespace) -> list[tuple[str, str]]:
    """The .txt files of prose in the input, each as name and text; none if the input is to be read as annotated."""
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.formats import detect, is_annotated
    from corefkit.formats.reading import read_each
    from corefkit.formats.text import read_text
    from corefkit.text.first_use import LANGUAGE

    folder: Path = options.input if options.input.is_dir() else options.input.parent
    files = detect.files_in(folder) if options.input.is_dir() else [options.input]
    marked = read_each((file for file in files if file.suffix.lower() == ".txt"), is_annotated)
    texts = [file for file in marked if not marked[file]]
    if resolver is not None and not isinstance(resolver, PlainTextResolver):
        if texts and texts == files:
            raise bad_input(texts[0], None, "is plain text; train a model for that with `corefkit train --plain-text`")
        return []
    if not texts:
        if not is_annotated(options.input):
            raise bad_input(options.input, None, "has no annotation; if it is plain text, give it the extension .txt")
        return []
    others = [file for file in files if file not in texts and file.resolve() != options.out.resolve()]
    if not resolver and _holds_annotation(others):
        return []
    if options.trees:
        raise bad_input(texts[0], None, "is plain text, which spaCy parses; leave out --trees")
    if others:
        warn(f"passed over {len(others)} file(s) that are not plain .txt, beginning with {others[0]}")
    read = {file: read_text(file, keep_line_ends=True) for file in texts}
    if not any(text.strip() for text in read.values()):
        check_empty_input(options.input, options.out)
    for file, text in read.items():
        _check_language(text, file, resolver.language_ if resolver else LANGUAGE, options)
    return [(file.relative_to(folder).with_suffix("").as_posix(), text) for file, text in read.items()]


def _holds_annotation(files: list[Path]) -> bool:
    """Then a system's name stands for the model that takes mentions as given, and a README.txt is no story."""
    from corefkit.formats.reading import is_readable

    return any(map(is_readable, files))


def _annotated(language: str, options: Namespace) -> list["Annotated"]:
    from corefkit import formats
    from corefkit.languages import code_of

    documents = formats.read(options.input)
    if not any(a.document.tokens for a in documents):
        check_empty_input(options.input, options.out)
        raise bad_input(options.input, None, "has no words, so there is nothing to resolve; check the input")
    for a in documents:
        if a.document.language and code_of(a.document.language) != code_of(language):
            raise bad_input(a.path, None, f"is in {a.document.language!r}, but the model is for {language!r}")
        text = " ".join(token.word for token in a.document.tokens)
        _check_language(text, f"{a.path}: {a.document.name}", language, options)  # few formats name their language
    return documents


def _for_plain_text(resolver: "Resolver | None", options: Namespace) -> "PlainTextResolver":
    from corefkit.syntax.parser import check
    from corefkit.text import first_use, plain_text_model

    model = plain_text_model(resolver or first_use.for_plain_text(options.model, options.jobs))
    if options.parser:
        model.parser = options.parser
        check(model._profile())
    return model


def _with_found_mentions(model: "PlainTextResolver", given: list["Annotated"], options: Namespace) -> list["Document"]:
    """On the given words and sentences. Unless --trees says otherwise, they are parsed as the model's training was."""
    from corefkit.formats.limits import check_size
    from corefkit.prepare import prepare
    from corefkit.syntax.parser import parse

    if options.trees:
        prepared = prepare(given, model.language_, options.trees, profile=model.profile_, parser=options.parser)
        return [model._with_mentions(a.document) for a in prepared]
    for annotated in given:
        check_size(annotated)
    documents = [replace(a.document, language=model.language_) for a in given]
    return list(map(model._with_mentions, parse(documents, model._profile(), replace=True)))


def _read(options: Namespace) -> Input:
    """The input is checked before any training."""
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.document import Annotated, Partition
    from corefkit.formats.unmarked import likely_cause
    from corefkit.prepare import prepare
    from corefkit.text import first_use

    resolver = first_use.from_file(options.model)
    if texts := _texts(resolver, options):
        model = _for_plain_text(resolver, options)
        found = [model.read(text, name) for name, text in texts]
        return Input(model, found, [Annotated(d, Partition([])) for d in found], [text for _, text in texts])

    language, profile = (resolver.language_, resolver.profile_) if resolver else (first_use.LANGUAGE, "")
    given = _annotated(language, options)
    if not any(a.document.mentions for a in given):
        unmarked = f"{options.input} marks no mentions ({likely_cause(given)})"
        if not isinstance(resolver, PlainTextResolver | None):
            raise CorefkitError(f"{unmarked}, and only a model from `corefkit train --plain-text` can find them")
        print(f"{unmarked}, so the model finds them.", file=sys.stderr)
        model = _for_plain_text(resolver, options)
        found = _with_found_mentions(model, given, options)
        marked = [
            replace(a, document=replace(a.document, mentions=d.mentions)) for a, d in zip(given, found, strict=True)
        ]
        return Input(model, found, marked, [""] * len(found))
    given = prepare(given, language, options.trees, profile=profile, parser=options.parser)
    documents = [a.document for a in given]
    resolver = resolver or first_use.for_mentions(options.model, documents, options.jobs)
    return Input(resolver, documents, given, [""] * len(given))


def run(options: Namespace) -> None:
    from corefkit import formats
    from corefkit.support.progress import progress
    from corefkit.text.resolved import Resolved, resolve
    from corefkit.text.writing import FOR_READING, write_for_reading

    suffix = options.out.suffix.lower()
    if suffix not in FOR_READING:
        formats.check_target(options.out)
    model = options.model if Path(options.model).is_file() else None  # or else it is a system's name
    check_outputs([options.out], [model, options.input, options.trees, options.parser])
    resolver, documents, annotated, texts = _read(options)
    if suffix == ".csv":
        given = progress(zip(documents, texts, strict=True), "resolving", len(texts))
        resolved = [resolve(resolver, document, text) for document, text in given]
    else:
        resolved = list(map(Resolved, texts, documents, resolver.predict(documents, options.jobs)))
    if suffix in FOR_READING:
        write_for_reading(options.out, resolved)
    else:
        answered = [
            replace(a, entities=r.response, entity_classes=()) for a, r in zip(annotated, resolved, strict=True)
        ]
        formats.write(options.out, answered, response=True, e2e_names=options.e2e_names, lossy=options.lossy)
    mentions, entities = sum(len(d.mentions) for d in documents), sum(len(r.response) for r in resolved)
    print(f"Wrote {options.out} (documents: {len(documents):,}, mentions: {mentions:,}, entities: {entities:,})")
