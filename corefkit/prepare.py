"""Gives documents their language and their trees. Each tree has one source, and having none is an error."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.document import Annotated
from corefkit.errors import warn
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import anchor
from corefkit.syntax.heads import with_heads

__all__ = ["anchor", "prepare"]


def _has_trees(annotated: Annotated) -> bool:
    return all(sentence.tree is not None for sentence in annotated.document.sentences)


def _from_dependencies(annotated: Annotated, profile: Profile) -> Annotated:
    from corefkit.syntax.phrases import to_phrases

    if _has_trees(annotated) or annotated.dependencies is None:
        return annotated
    sentences = tuple(
        sentence._replace(tree=to_phrases(sentence.tokens, arcs, profile))
        for sentence, arcs in zip(annotated.document.sentences, annotated.dependencies, strict=True)
    )
    return replace(annotated, document=replace(annotated.document, sentences=sentences))


def _headed(annotated: Annotated, profile: Profile) -> Annotated:
    sentences = tuple(s._replace(tree=s.tree and with_heads(s.tree, profile)) for s in annotated.document.sentences)
    return replace(annotated, document=replace(annotated.document, sentences=sentences, language=profile.code))


def prepare(documents: Sequence[Annotated], language: str, trees: str | Path | None = None) -> list[Annotated]:
    """The documents with a headed tree for every sentence.

    Trees come from the folder `trees`, else from the file's phrase trees, else from its dependencies, else from spaCy.
    """
    profile = profile_for(language)
    if trees is not None:
        from corefkit.syntax.side_trees import attach_trees

        documents = attach_trees(documents, Path(trees), profile.code)
    if converted := [a for a in documents if not _has_trees(a) and a.dependencies is not None]:
        warn(
            f"{converted[0].path}: the trees of {len(converted)} document(s) come from their dependency columns, "
            "which may be gold and would flatter the syntactic features; --trees takes a parser's output"
        )
    prepared = [_from_dependencies(annotated, profile) for annotated in documents]
    if bare := [index for index, annotated in enumerate(prepared) if not _has_trees(annotated)]:
        from corefkit.syntax.parser import parse

        for index, parsed in zip(bare, parse([prepared[index].document for index in bare], profile), strict=True):
            prepared[index] = replace(prepared[index], document=parsed)
    return [_headed(annotated, profile) for annotated in prepared]
