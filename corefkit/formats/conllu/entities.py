"""The brackets of CorefUD's ``Entity`` field: ``Entity=(e1-person-2(e2-place-1)``."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from corefkit.document import MENTION_TYPES, Mention
from corefkit.formats.limits import MAX_OPEN_MENTIONS
from corefkit.formats.text import excerpt
from corefkit.support.errors import CorefkitError, bad_input
from corefkit.tree import Span

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
OLD_NAMES = {"GRP": "eid", "id": "eid", "entity": "etype"}
# Our notes in `other`: a mention's type where it is not its entity's, and that `head` only holds the place.
OWN_TYPE, HEADLESS = "owntype:", "headless:yes"

_BRACKET = re.compile(r"\(([^()]++)(\)?)|([^()]++)\)|(.)")
_PIECE = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")
_POSITIONS = re.compile(r"\d{1,9}(?:,\d{1,9})*")
_MENTION_TYPE = re.compile(rf"\bmtype:({'|'.join(MENTION_TYPES)})\b")


class Node(NamedTuple):
    """The row of a word or of an empty node."""

    line: int
    start: int  # the words of the document before it
    empty_id: str = ""


class Listing(NamedTuple):
    """A mention as the file has it."""

    entity: str
    values: list[str]  # one for each field of global.Entity, as far as they are given
    edges: list[list[Node]]  # the first and the last node of each piece


class Layout(NamedTuple):
    """Where ``# global.Entity`` puts the fields that we read. One that it lacks lies past the end."""

    entity: int
    entity_type: int
    head: int
    minspan: int
    other: int

    @classmethod
    def of(cls, fields: Sequence[str]) -> "Layout":
        names = [OLD_NAMES.get(name, name) for name in fields]
        wanted = ("eid", "etype", "head", "minspan", "other")
        return cls(*(names.index(name) if name in names else 2**30 for name in wanted))


class Brackets:
    """Collects the mentions of one document, row by row."""

    def __init__(self, path: str | Path, fields: Sequence[str]) -> None:
        self.path = path
        self.layout = Layout.of(fields)
        self.listings: list[Listing] = []
        self.empty_nodes: dict[int, list[Node]] = {}  # by the word that follows
        self._open: dict[str, list[list[Node]]] = {}
        self._depth = 0
        self._awaited: dict[tuple[str, int, int], list[Listing]] = {}  # by the piece that must come next

    def add(self, brackets: str, node: Node) -> None:
        for opening, closed, closing, stray in _BRACKET.findall(brackets):
            if stray:
                raise self._fault(
                    node, f"Entity={excerpt(brackets)} is not a list of brackets such as (e1-person or e1)"
                )
            if opening:
                values = opening.split("-")
                label = self._label(values)
                edges = self._begin(label, values, node)
                if closed:
                    edges.append(node)
                    continue
                self._open.setdefault(label, []).append(edges)
                self._depth += 1
                if self._depth > MAX_OPEN_MENTIONS:
                    raise self._fault(node, f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}")
            else:
                label = self._label(closing.split("-")) if "-" in closing else closing
                if not self._open.get(label):
                    raise self._fault(node, f"entity {excerpt(label)} is closed here but was never opened")
                self._open[label].pop().append(node)
                self._depth -= 1

    def finish(self) -> list[Listing]:
        for label, unclosed in self._open.items():
            if unclosed:
                raise self._fault(unclosed[0][0], f"entity {excerpt(label)} is opened here but never closed")
        for (entity, piece, pieces), waiting in self._awaited.items():
            if waiting:
                raise self._fault(waiting[0].edges[0][0], f"piece {piece}/{pieces} of {excerpt(entity)} never comes")
        return self.listings

    def mention(self, listing: Listing) -> Mention:
        """Only the span, the types and the head: the other fields betray the key."""
        pieces = tuple([(first.start, last.start + (not last.empty_id)) for first, last in listing.edges])
        empty_ids: tuple[str, ...] = ()
        if self.empty_nodes:
            empty_ids = tuple(dict.fromkeys(node.empty_id for edge in listing.edges for node in edge if node.empty_id))
        values, layout = listing.values, self.layout
        entity_type = unquote(values[layout.entity_type]) if layout.entity_type < len(values) else ""
        other = values[layout.other] if layout.other < len(values) else ""
        match = _MENTION_TYPE.search(other) if other else None
        if OWN_TYPE in other:
            entity_type = unquote(other.partition(OWN_TYPE)[2].partition(",")[0])
        head, empty_head, marked = None, "", ""
        if layout.minspan < len(values):
            head = _span(values[layout.minspan], _words(pieces))
            marked = values[layout.head] if head and layout.head < len(values) else ""
        if head is None and layout.head < len(values) and HEADLESS not in other:
            if self.empty_nodes:
                nodes = self.nodes(listing.edges)
                head = _span(values[layout.head], [-1 if node.empty_id else node.start for node in nodes])
                empty_head = next(
                    (node.empty_id for n, node in enumerate(nodes, 1) if str(n) == values[layout.head]), ""
                )
            else:
                head = _span(values[layout.head], _words(pieces))
        return Mention(pieces, head, entity_type, match[1] if match else "", empty_ids, empty_head, marked)

    def nodes(self, edges: Sequence[Sequence[Node]]) -> list[Node]:
        """The words and empty nodes of a mention, since `head` counts both and `minspan` only words."""
        nodes = []
        for first, last in edges:
            for word in range(first.start, last.start + 1):
                nodes += [node for node in self.empty_nodes.get(word, ()) if first.line <= node.line <= last.line]
                if word < last.start or not last.empty_id:
                    nodes.append(Node(0, word))
        return nodes

    def _label(self, values: list[str]) -> str:
        return values[self.layout.entity] if self.layout.entity < len(values) else values[-1]

    def _begin(self, label: str, values: list[str], node: Node) -> list[Node]:
        if not label:
            raise self._fault(node, "a bracket has no entity id")
        edges = [node]
        match = _PIECE.fullmatch(label) if label[-1] == "]" else None
        entity, piece, pieces = (match[1], int(match[2]), int(match[3])) if match else (label, 1, 1)
        if piece == 1:
            listing = Listing(entity, values, [edges])
            self.listings.append(listing)
        else:
            waiting = self._awaited.get((entity, piece, pieces), [])
            ready = [index for index, listing in enumerate(waiting) if len(listing.edges[-1]) == 2]
            if not ready:
                raise self._fault(node, f"{excerpt(label)} comes without the piece before it")
            listing = waiting.pop(ready[-1])
            listing.edges.append(edges)
        if piece < pieces:
            waiting = self._awaited.setdefault((entity, piece + 1, pieces), [])
            waiting.append(listing)
            if len(waiting) > MAX_OPEN_MENTIONS:
                raise self._fault(node, f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}")
        return edges

    def _fault(self, node: Node, cause: str) -> CorefkitError:
        return bad_input(self.path, node.line, f"{cause}; check the Entity fields of this sentence")


def _words(pieces: Sequence[Span]) -> Sequence[int]:
    return range(*pieces[0]) if len(pieces) == 1 else [word for piece in pieces for word in range(*piece)]


def _span(positions: str, words: Sequence[int]) -> Span | None:
    """The span of "2,3": the second and third of `words`."""
    if positions == "1":
        return (words[0], words[0] + 1) if words and words[0] >= 0 else None
    if not _POSITIONS.fullmatch(positions):
        return None
    chosen = [words[n - 1] for n in map(int, positions.split(",")) if 0 < n <= len(words) and words[n - 1] >= 0]
    return (min(chosen), max(chosen) + 1) if chosen else None
