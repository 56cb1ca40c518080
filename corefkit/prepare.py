"""Gives documents their language and their trees. Each tree has one source, and having none is an error."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.document import Annotated, Document
from corefkit.formats.limits import check_size
from corefkit.languages import checked, profile_for, say_if_general
from corefkit.support.errors import CorefkitError, warn
from corefkit.syntax.anchors import anchor
from corefkit.syntax.arcs import check_scheme
from corefkit.syntax.heads import with_heads
from corefkit.syntax.phrases import from_dependencies

__all__ = ["anchor", "prepare"]


def _warn_of_dependencies(converted: Sequence[Annotated]) -> None:
    if converted:
        warn(
            f"{converted[0].path}: the trees of {len(converted)} document(s) come from their dependency columns, "
            "which may be gold and would flatter the syntactic features; --trees takes a parser's output"
        )
        sentences = (arcs for annotated in converted for arcs in annotated.dependencies or ())
        check_scheme((arc.relation for arcs in sentences for arc in arcs), converted[0].path)


def prepare(
    documents: Sequence[Annotated],
    language: str,
    trees: str | Path | None = None,
    *,
    profile: str = "",
    parser: str | Path | None = None,
) -> list[Annotated]:
    """The documents with a headed tree for every sentence.

    Trees come from `trees`, a folder or a file of a parser's output, or from `parser`, a spaCy pipeline by name or
    path. Without either they come from the file's phrase trees, else from its dependencies, else from the language's
    usual spaCy pipeline. `profile` is a stored model's `profile_`, which may be another than the language has today.
    """
    if trees is not None and parser:
        raise CorefkitError("--trees and --parser both say where the trees come from; leave one out")
    if not profile:
        say_if_general(language := checked(language))
    rules = profile_for(language, profile)
    for annotated in documents:  # before any parsing
        check_size(annotated)
    if trees is not None:
        from corefkit.syntax.side_trees import attach_trees

        documents = attach_trees(documents, trees, language, profile)
    if parser:
        prepared = [a.with_sentences(s._replace(tree=None) for s in a.document.sentences) for a in documents]
    else:
        _warn_of_dependencies([a for a in documents if not a.document.has_trees and a.dependencies is not None])
        prepared = [from_dependencies(annotated, rules) for annotated in documents]
    if not all(annotated.document.has_trees for annotated in prepared):
        from corefkit.syntax.parser import parse, with_parser

        parsed = parse([annotated.document for annotated in prepared], with_parser(rules, parser))
        prepared = [replace(a, document=document) for a, document in zip(prepared, parsed, strict=True)]
    for before, annotated in zip(documents, prepared, strict=True):
        if annotated is not before:
            check_size(annotated)

    def headed(document: Document) -> Document:
        sentences = tuple(s._replace(tree=s.tree and with_heads(s.tree, rules)) for s in document.sentences)
        return replace(document, sentences=sentences, language=language, profile=profile)

    return [replace(annotated, document=headed(annotated.document)) for annotated in prepared]
