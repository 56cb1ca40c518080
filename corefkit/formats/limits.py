"""Bounds on what is read. They lie far above real use, so that the wrong file is refused before it fills the memory."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from corefkit.document import Annotated, Document
from corefkit.formats.original import original_of
from corefkit.support.errors import bad_input
from corefkit.tree import Tree

MAX_BYTES = 2**30  # of one file
MAX_TREE_DEPTH = 1_000
MAX_XML_DEPTH = 10_000
MAX_JSON_DEPTH = 100
MAX_OPEN_MENTIONS = 1_000  # at one word

# These hold only where features are computed.
MAX_SENTENCE_WORDS = 15_000  # an hour and a half of talk without a full stop
MAX_SENTENCE_MENTIONS = 5_000
MAX_NESTED_MENTIONS = 50  # around one word


def check_size(given: Annotated | Document) -> None:
    """Refuses a document that is too large for the features. Scoring needs none, and so has only the readers' limits.

    The error names the file and the line too, if the document comes with them.
    """
    document = given.document if isinstance(given, Annotated) else given
    for word, cause in _excesses(document):
        sentence = bisect_right(document.sentence_starts, word)
        if isinstance(given, Annotated) and given.path:
            place = f"sentence {sentence} of document {document.name!r}"
            raise bad_input(given.path, original_of(given).line_of(word), f"{place} {cause}")
        raise bad_input(document.name, None, f"sentence {sentence} {cause}")


def _excesses(document: Document) -> Iterator[tuple[int, str]]:
    """The word at which a limit is passed, and the cause."""
    for sentence, start in zip(document.sentences, document.sentence_starts, strict=False):
        if len(sentence.tokens) > MAX_SENTENCE_WORDS:
            yield start, f"is over the limit of {MAX_SENTENCE_WORDS:,} words; split it into shorter sentences"
        if sentence.tree and len(sentence.tree.labels) > MAX_TREE_DEPTH and _depth(sentence.tree) > MAX_TREE_DEPTH:
            yield start, f"has a tree over the limit of {MAX_TREE_DEPTH:,} levels; check its parse, or split it"
    for number, count in Counter(bisect_right(document.sentence_starts, m.start) for m in document.mentions).items():
        if count > MAX_SENTENCE_MENTIONS:
            cause = f"is over the limit of {MAX_SENTENCE_MENTIONS:,} mentions; split it into shorter sentences"
            yield document.sentence_starts[number - 1], cause
    extents, heads = [(m.start, m.end) for m in document.mentions], [m.head for m in document.mentions if m.head]
    for what, spans in (("mentions", extents), ("heads of mentions", heads)):
        starts, ends = sorted([i for i, j in spans if i < j]), sorted([j for i, j in spans if i < j])
        for start, end in zip(starts[MAX_NESTED_MENTIONS:], ends, strict=False):
            if start < end:
                yield start, f"is over the limit of {MAX_NESTED_MENTIONS} {what} around one word; check where they end"


def _depth(tree: Tree) -> int:
    """The most phrases that lie above a word."""
    depths = [0]
    for parent in tree.parents[1:]:
        depths.append(depths[parent] + 1)
    return max(depths)
