"""The brackets of CorefUD's ``Entity`` field: ``Entity=(e1-person-2(e2-place-1)``."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from corefkit.document import MENTION_TYPES, Mention
from corefkit.formats.limits import MAX_OPEN_MENTIONS
from corefkit.support.errors import CorefkitError, bad_input, excerpt
from corefkit.tree import Span

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
# Our notes in `other`: a mention's type where it is not its entity's, and that `head` only holds the place.
OWN_TYPE, HEADLESS = "owntype:", "headless:yes"

_OLD_NAMES = {"GRP": "eid", "id": "eid", "entity": "etype"}
_BRACKET = re.compile(r"\(([^()]++)(\)?)|([^()]++)\)|(.)")
_PIECE = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")
_POSITIONS = re.compile(r"\d{1,9}(?:,\d{1,9})*")
_MENTION_TYPE = re.compile(rf"\bmtype:({'|'.join(MENTION_TYPES)})\b")
_unquoted = lru_cache(maxsize=256)(unquote)


class NodeRow(NamedTuple):
    """The row of a word or of an empty node."""

    line: int
    start: int  # the words of the document before it
    empty_id: str = ""


class Listing(NamedTuple):
    """A mention as the file has it."""

    entity: str
    values: dict[str, str]  # by the fields of global.Entity, as far as they are given
    edges: list[list[NodeRow]]  # the first and the last node of each piece


def standard(fields: Sequence[str]) -> list[str]:
    """The fields of ``# global.Entity`` by the names that they have today."""
    return [name if _OLD_NAMES.get(name) in fields else _OLD_NAMES.get(name, name) for name in fields]


class Brackets:
    """Collects the mentions of one document, row by row."""

    def __init__(self, path: str | Path, fields: Sequence[str]) -> None:
        self.path = path
        self.fields = standard(fields)
        self.listings: list[Listing] = []
        self.empty_nodes: dict[int, list[NodeRow]] = {}  # by the word that follows
        self._open: dict[str, list[list[NodeRow]]] = {}
        self._depth = 0
        self._awaited: dict[tuple[str, int, int], list[Listing]] = {}  # by the piece that must come next

    def add(self, brackets: str, node: NodeRow) -> None:
        for opening, closed, closing, stray in _BRACKET.findall(brackets):
            if stray:
                cause = f"Entity={excerpt(brackets)} is not a list of brackets such as (e1-person or e1)"
                raise self._fault(node, cause)
            if opening:
                label, values = self._split(opening)
                edges = self._begin(label, values, node)
                if closed:
                    edges.append(node)
                    continue
                self._open.setdefault(label, []).append(edges)
                self._depth += 1
                if self._depth > MAX_OPEN_MENTIONS:
                    raise self._fault(node, f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}")
            else:
                label = self._split(closing)[0] if "-" in closing else closing
                if not self._open.get(label):
                    raise self._fault(node, f"entity {excerpt(label)} is closed here but was never opened")
                self._open[label].pop().append(node)
                self._depth -= 1

    def finish(self) -> list[tuple[Mention, Listing]]:
        for label, unclosed in self._open.items():
            if unclosed:
                raise self._fault(unclosed[0][0], f"entity {excerpt(label)} is opened here but never closed")
        for (entity, piece, pieces), waiting in self._awaited.items():
            if waiting:
                raise self._fault(waiting[0].edges[0][0], f"piece {piece}/{pieces} of {excerpt(entity)} never comes")
        return [(self._mention(listing), listing) for listing in self.listings]

    def _mention(self, listing: Listing) -> Mention:
        """Only the span, the types and the head: the other fields betray the key."""
        _, values, edges = listing
        pieces = tuple([(first.start, last.start + (not last.empty_id)) for first, last in edges])
        other, position = values.get("other", ""), values.get("head", "")
        kind = other.partition(OWN_TYPE)[2].partition(",")[0] if OWN_TYPE in other else values.get("etype", "")
        match = _MENTION_TYPE.search(other) if other else None
        words = range(*pieces[0]) if len(pieces) == 1 else [word for piece in pieces for word in range(*piece)]
        head = _span(values["minspan"], words) if "minspan" in values else None
        marked, empty_head = position if head else "", ""
        if position and not head and HEADLESS not in other:
            if self.empty_nodes:
                nodes = self.nodes(edges)
                words = [-1 if node.empty_id else node.start for node in nodes]
                empty_head = next((node.empty_id for n, node in enumerate(nodes, 1) if str(n) == position), "")
            head = _span(position, words)
        empty_ids: tuple[str, ...] = ()
        if self.empty_nodes:
            empty_ids = tuple(dict.fromkeys(node.empty_id for edge in edges for node in edge if node.empty_id))
        return Mention(pieces, head, _unquoted(kind), match[1] if match else "", empty_ids, empty_head, marked)

    def nodes(self, edges: Sequence[Sequence[NodeRow]]) -> list[NodeRow]:
        """The words and empty nodes of a mention, since `head` counts both and `minspan` only words."""
        nodes = []
        for first, last in edges:
            for word in range(first.start, last.start + 1):
                nodes += [node for node in self.empty_nodes.get(word, ()) if first.line <= node.line <= last.line]
                if word < last.start or not last.empty_id:
                    nodes.append(NodeRow(0, word))
        return nodes

    def _split(self, bracket: str) -> tuple[str, dict[str, str]]:
        """Its label, which is the entity's id with the number of any piece, and all its values."""
        given = bracket.split("-")
        values = dict(zip(self.fields, given, strict=False))
        return values.get("eid", given[-1]), values

    def _begin(self, label: str, values: dict[str, str], node: NodeRow) -> list[NodeRow]:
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

    def _fault(self, node: NodeRow, cause: str) -> CorefkitError:
        return bad_input(self.path, node.line, f"{cause}; check the Entity fields of this sentence")


def _span(positions: str, words: Sequence[int]) -> Span | None:
    """The span of "2,3": the second and third of `words`."""
    chosen = [words[n - 1] for n in _numbers(positions) if 0 < n <= len(words) and words[n - 1] >= 0]
    return (chosen[0], chosen[-1] + 1) if chosen else None


@lru_cache(maxsize=4096)
def _numbers(positions: str) -> list[int]:
    return sorted(map(int, positions.split(","))) if _POSITIONS.fullmatch(positions) else []
