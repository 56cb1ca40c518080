"""Mentions given as slices of a text: the way in for any annotation that has no tokens of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, product
from numbers import Real
from typing import Any, NamedTuple

from corefkit.document import Annotated, Mention, Sentence
from corefkit.formats.mentions import assemble
from corefkit.support.errors import CorefkitError, excerpt
from corefkit.tree import Span

_RULE = "offsets must count characters from 0, and end after the last one"


class Words:
    """Where the words of a text stand, in characters."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.starts = [start for start, _ in spans]
        self.ends = [end for _, end in spans]

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Words":
        return cls([token.characters for sentence in sentences for token in sentence.tokens if token.characters])

    def under(self, start: int, end: int) -> Span:
        """The words that a slice of the text touches."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


class Counting(NamedTuple):
    """One of the ways in which tools count the characters of a text."""

    cause: str  # for a message
    before: list[int]  # what it counts before each character, and last in the whole text

    def slice_of(self, start: int, end: int) -> Span:
        """The slice of the text that a tool which counts so means by these offsets."""
        if not 0 <= start < end <= self.before[-1]:
            return start, end  # for `fault_of` to report as they were given
        return bisect_left(self.before, start), bisect_left(self.before, end)


def countings(text: str) -> Iterator[Counting]:
    """Python's own comes first."""
    units = {"": {}, "UTF-16 units, in which an emoji is two": {c: 2 for c in set(text) if ord(c) > 0xFFFF}}
    line_ends = {"": {}, "a line end as one character": {"\r": 0}, "a line end as two characters": {"\r": 0, "\n": 2}}
    for unit, line_end in product(units, line_ends):
        widths = units[unit] | line_ends[line_end]
        before = list(accumulate((widths.get(character, 1) for character in text), initial=0))
        yield Counting(", and ".join(filter(None, (unit, line_end))), before)


def cut(text: str, spans: Sequence[Span], where: object, vouched: Container[Span] = ()) -> tuple[list[Sentence], Words]:
    """The sentences of a text, with a word's edge at each edge of the `spans`.

    The `vouched` spans were checked against their text. Only whole words can show that the others are not shifted.
    """
    from corefkit.formats import segments  # its patterns take a while to compile

    def is_whole(span: Span) -> bool:
        return not fault_of(text, *span) and not any(segments.splits_a_word(text, edge) for edge in span)

    bare = [span for span in spans if span not in vouched]
    if inside := [span for span in bare if not is_whole(span)]:
        mostly = len(inside) > max(1, len(bare) / 2)
        other = next((c for c in countings(text) if all(is_whole(c.slice_of(*span)) for span in bare)), None)
        if mostly or other:
            start, end = inside[0]
            found = f"{len(inside)} of {len(bare)} mentions cut a word, as {excerpt(text[start:end])} at {start} does"
            cause = f"the offsets seem to count {other.cause}" if other else _RULE
            raise CorefkitError(
                f"{where}: {found}; {cause}. Correct them, or give each span its text if they are right"
            )
    sentences = segments.sentences(text, [((0, len(text)), "")], spans)
    return sentences, Words.of(sentences)


def same_text(one: str, other: str) -> bool:
    """White space does not count, since tools trim it and respell line ends."""
    return "".join(one.split()) == "".join(other.split())


def _mismatch(text: str, start: int, end: int, wanted: str) -> str:
    """The message for a slice that is not the text which it carries, with the likely cause."""
    meant = {f"count {counting.cause}": counting.slice_of(start, end) for counting in countings(text)}
    meant["count from 1"] = (start - 1, end - 1)
    meant["include the last character"] = (start, end + 1)
    meant["count from 1, and include the last character"] = (start - 1, end)
    cause = next((cause for cause, (i, j) in meant.items() if same_text(text[i:j], wanted)), "belong to another text")
    found = f"characters {start} to {end} are {excerpt(text[start:end])}, not {excerpt(wanted)}"
    return f"{found}; the offsets seem to {cause}. Give offsets for which text[start:end] is the mention"


def fault_of(text: str, start: int, end: int) -> str:
    """Why this slice of the text can be no mention, if it cannot."""
    if not 0 <= start < end <= len(text):
        return f"{start} to {end} is no slice of the {len(text)} characters; count from 0, and end after the last one"
    return f"characters {start} to {end} are only white space; check the offsets" if text[start:end].isspace() else ""


def annotate(
    text: str, entities: Iterable[Iterable[Span | tuple[int, int, str]]], name: str = "text", language: str = ""
) -> Annotated:
    """A document like those of `read`, from a text and the places of its mentions. It needs no model.

    entities: for each entity its mentions, each as (start, end, its text). It is an error if ``text[start:end]`` is
        not that text. A mention may be only (start, end), but then shifted offsets show only by cutting words.
    name: by which `compare` pairs a response with its key, so each document needs its own.
    language: its code, such as "en". Words and sentences are cut by the same rules in every language.

    >>> story = annotate("Ines fed her cat.", [[(0, 4, "Ines"), (9, 12, "her")], [(9, 16)]], name="story")
    >>> [[story.document.words(story.document.mentions[m]) for m in entity] for entity in story.entities]
    [[['Ines'], ['her']], [['her', 'cat']]]
    """
    name = str(name)
    if not isinstance(text, str):
        raise CorefkitError(f"{name}: the text must be a string, not {type(text).__name__}")
    if isinstance(entities, Mapping):
        entities = entities.values()
    given = [
        (*_span(text, mention, name), entity)
        for entity, mentions in enumerate(_items(entities, name))
        for mention in _items(mentions, name)
    ]
    vouched = {span for span, wanted, _ in given if wanted}
    sentences, words = cut(text, [span for span, _, _ in given], name, vouched)
    listed = [(Mention((words.under(*span),)), entity) for span, _, entity in given]
    annotated = assemble(name, sentences, listed, name)
    return replace(annotated, document=replace(annotated.document, language=language))


def _items(given: Any, name: str) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        shape = "a list of entities, each a list of (start, end), as in [[(0, 4), (9, 12)], [(9, 16)]]"
        raise CorefkitError(f"{name}: {given!r:.40} is no list; give {shape}")
    return list(given)


def _span(text: str, given: Any, name: str) -> tuple[Span, str]:
    """A mention's slice, and the text that it carries, if any."""
    edges = _items(given, name)
    wanted = edges.pop() if len(edges) == 3 and isinstance(edges[2], str) else ""
    if len(edges) != 2 or not all(isinstance(edge, Real) and edge % 1 == 0 for edge in edges):  # tables turn 3 into 3.0
        raise CorefkitError(f"{name}: {given!r:.60} is no mention; give (start, end, text), with two whole numbers")
    start, end = map(int, edges)
    if wanted and not same_text(text[start:end], wanted):
        raise CorefkitError(f"{name}: {_mismatch(text, start, end, wanted)}")
    if fault := fault_of(text, start, end):
        raise CorefkitError(f"{name}: {fault}")
    return (start, end), wanted
