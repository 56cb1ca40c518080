"""The types of a key's mentions, as far as its file gives them or they can be derived with no parser."""

from contextlib import suppress

from corefkit.document import Annotated, Document, Mention
from corefkit.languages import GENERAL, profile_for
from corefkit.prepare import prepare
from corefkit.protocol.reading import Memory, Reading
from corefkit.support.errors import CorefkitError, held_warnings
from corefkit.syntax.anchors import Anchored, anchor, is_prepared

TELLTALE_TAGS = {"en": {"PRP", "PRP$", "IN", "VBD", "VBZ", "VBP"}, "zh": {"VV", "PU", "PN", "DEG"}}
TYPES = {"PRON": "PRO", "PROPN": "NAM", "NOUN": "NOM"}


def _profile(document: Document) -> str | None:
    """Of the tag set: the Penn Treebank's, the Chinese Treebank's, or Universal Dependencies'."""
    tags = {token.tag for token in document.tokens} | {token.upos for token in document.tokens}
    return next((code for code, telltale in (TELLTALE_TAGS | {GENERAL: {*TYPES}}).items() if tags & telltale), None)


def _by_tags(document: Document, mention: Mention, profile: str) -> str:
    """Without a tree, the head is the marked one, or else the last noun before a preposition or a comma."""
    tokens = document.tokens[slice(*mention.head or (mention.start, mention.end))]
    categories, found = [profile_for(profile).read(token).category for token in tokens], ""
    for category in categories:
        if found and category in ("ADP", "PUNCT", "SCONJ", "VERB", "AUX"):
            break
        if category in TYPES and not (found and category == "PRON"):  # "the man who"
            found = TYPES[category]
    return found or ("PRO" if categories in ([], ["DET"]) else "NOM")


def anchored(annotated: Annotated) -> list[Anchored] | None:
    """The mentions as a feature sees them, if the document has trees or dependencies."""
    document = annotated.document
    if is_prepared(document):
        return anchor(document)
    if (annotated.dependencies or all(s.tree for s in document.sentences)) and (profile := _profile(document)):
        with suppress(CorefkitError), held_warnings():  # a tree beyond the limits; the tags still serve
            return anchor(prepare([annotated], profile, profile=profile)[0].document)
    return None


def mention_types(annotated: Annotated, memory: Memory) -> list[str]:
    """The file's, or else those that its trees or tags give; "" without any."""
    document = annotated.document
    if is_prepared(document):
        return [m.type for m in memory.mentions(document, Reading.of(document))]
    marked = [m.mention_type for m in document.mentions]
    if all(marked) or not (profile := _profile(document)):
        return marked
    if mentions := anchored(annotated):
        return [m.type for m in mentions]
    return [m.mention_type or _by_tags(document, m, profile) for m in document.mentions]
