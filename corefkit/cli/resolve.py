"""``corefkit resolve MODEL INPUT --out FILE``"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corefkit import formats
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.cli.guard import check_empty_input, check_outputs
from corefkit.document import Annotated, Document, Partition
from corefkit.formats import detect, is_annotated
from corefkit.formats.limits import check_size
from corefkit.formats.original import likely_cause
from corefkit.formats.reading import is_readable, read_each
from corefkit.formats.text import read_text
from corefkit.languages import code_of
from corefkit.prepare import prepare
from corefkit.protocol import Resolver
from corefkit.support.errors import CorefkitError, bad_input, warn
from corefkit.support.progress import progress
from corefkit.syntax.foreign import check_language
from corefkit.syntax.parser import check, parse
from corefkit.text import first_use, plain_text_model
from corefkit.text.resolved import Resolved, resolve
from corefkit.text.writing import FOR_READING, write_for_reading

FLAG = "--language {}"  # how a user insists on a language


class Input(NamedTuple):
    resolver: Resolver
    documents: list[Document]  # as the resolver reads them
    annotated: list[Annotated]  # as they are written
    texts: list[str]  # empty ones for documents that came in words


def _texts(resolver: Resolver | None, options: Namespace) -> list[tuple[str, str]]:
    """The .txt files of prose in the input, each as name and text; none if the input is to be read as annotated."""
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
    if not resolver and any(map(is_readable, others)):
        return []  # a system's name then stands for the model that takes mentions as given; a README.txt is no story
    if options.trees:
        raise bad_input(texts[0], None, "is plain text, which spaCy parses; leave out --trees")
    if others:
        warn(f"passed over {len(others)} file(s) that are not plain .txt, beginning with {others[0]}")
    read = {file: read_text(file, keep_line_ends=True) for file in texts}
    if not any(text.strip() for text in read.values()):
        check_empty_input(options.input, options.out)
    for file, text in read.items():
        check_language(text, file, resolver.language_ if resolver else first_use.LANGUAGE, options.language, FLAG)
    return [(file.relative_to(folder).with_suffix("").as_posix(), text) for file, text in read.items()]


def _annotated(language: str, options: Namespace) -> list[Annotated]:
    documents = formats.read(options.input)
    if not any(a.document.tokens for a in documents):
        check_empty_input(options.input, options.out)
        raise bad_input(options.input, None, "has no words, so there is nothing to resolve; check the input")
    for a in documents:
        if a.document.language and code_of(a.document.language) != code_of(language):
            raise bad_input(a.path, None, f"is in {a.document.language!r}, but the model is for {language!r}")
        text = " ".join(token.word for token in a.document.tokens)  # few formats name their language
        check_language(text, f"{a.path}: {a.document.name}", language, options.language, FLAG)
    return documents


def _for_plain_text(resolver: Resolver | None, options: Namespace) -> PlainTextResolver:
    model = plain_text_model(resolver or first_use.for_plain_text(options.model, options.jobs))
    if options.parser:
        model.parser = options.parser
        check(model._profile())
    return model


def _with_found_mentions(model: PlainTextResolver, given: list[Annotated], options: Namespace) -> list[Document]:
    """On the given words and sentences. Unless --trees says otherwise, they are parsed as the model's training was."""
    if options.trees:
        prepared = prepare(given, model.language_, options.trees, profile=model.profile_, parser=options.parser)
        return [model._with_mentions(a.document) for a in prepared]
    for annotated in given:
        check_size(annotated)
    documents = [replace(a.document, language=model.language_) for a in given]
    return list(map(model._with_mentions, parse(documents, model._profile(), replace=True)))


def _read(options: Namespace) -> Input:
    """The input is checked before any training."""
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
