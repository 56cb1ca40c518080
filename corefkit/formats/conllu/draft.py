"""One document on its way into a CoNLL-U file: its lines, into which the brackets are put."""

from collections.abc import Hashable, Iterator, Sequence

from corefkit.document import Annotated, Mention, place
from corefkit.formats.conllu import fields
from corefkit.formats.conllu.entities import DEFAULT_FIELDS, HEADLESS, NodeRow
from corefkit.formats.conllu.plain import plain_rows
from corefkit.formats.conllu.reader import ConlluOriginal, columns, scan
from corefkit.formats.losses import Loss, Losses, Nesting, one_a_place

_OF_THE_MENTION = ("head", "other", "minspan")  # the other fields, such as `link`, describe the entities

Edges = list[tuple[int, int]]
"""The first and the last line of each piece of a mention."""
Placed = tuple[Edges, Mention, int]
"""A mention with its lines and its entity."""


class Draft:
    """The lines of one document, and the mentions that they list so far."""

    def __init__(self, annotated: Annotated, lost: Losses, enhanced: bool) -> None:
        self.name, self.lost = " ".join(annotated.document.name.split()), lost
        self.labelled = one_a_place(annotated, lost)
        self.source: Hashable = annotated.path
        original = annotated.original if isinstance(annotated.original, ConlluOriginal) else None
        found = scan(original.text, original.fields, annotated.path, 0) if original else None
        words = [token.word for token in annotated.document.tokens]
        if not original or not found or words != [t.word for s in found.sentences for t in s.tokens]:
            original, self.source = plain_rows(annotated, lost, enhanced), self
            found = scan(original.text, original.fields, annotated.path, 0)
        self.fields, self.comments, self.brackets = original.fields, found.comments, found.brackets
        self.bare = original.name == annotated.document.name and not found.comments.get("newdoc id")
        self.parents: list[int] = []  # of each word, if all have one; only then can the validator pass the file
        for arcs in found.dependencies if len(found.dependencies) == len(found.sentences) else ():
            self.parents += [-1 if arc.head < 0 else len(self.parents) + arc.head for arc in arcs]
        self.lines = [_tidy(line) for line in original.text.split("\n")]
        self.word_lines, self.old = original.word_lines(), self.brackets.finish()
        self.listed = {place(mention): listing for mention, listing in reversed(self.old)}
        self.spans = [(listing.edges[0][0].line, listing.edges[-1][-1].line) for _, listing in self.old]
        self.unchanged = self._lists_the_same()

    def _lists_the_same(self) -> bool:
        """Whether the lines list these very mentions and entities already."""
        if len(self.old) != len(self.labelled) or {m for m, _ in self.old} != {m for m, _ in self.labelled}:
            return False
        ids = {(self.listed[place(mention)].entity, entity) for mention, entity in self.labelled}
        return len(ids) == len({old for old, _ in ids}) == len({new for _, new in ids})

    def is_sound(self) -> bool:
        """Whether udapi loads the brackets as they are, and, given dependencies, the validator takes their fields."""
        standard = self.fields[:3] == DEFAULT_FIELDS[:3] and "other" not in self.fields[4:]
        if not {"eid", "GRP"} & {*self.fields} or (self.parents and not standard):
            return False
        types: dict[str, str] = {}
        for _, listing in self.old:
            values = listing.values
            needs_head = "head" in values or len(listing.edges) > 1
            if needs_head and not fields.is_head(values.get("head", ""), self.brackets.nodes(listing.edges)):
                return False
            kind = values.get("etype", "")
            if self.parents and (kind not in fields.ENTITY_TYPES or types.setdefault(listing.entity, kind) != kind):
                return False
        return True

    def set_entities(self, declared: tuple[str, ...], placed: Sequence[Placed], ids: dict[int, str]) -> None:
        """Writes the last column anew, with the `ids` of the entities and the `declared` fields."""
        brackets = fields.nested(self._pieces(declared, placed, ids))
        id_at = {place(mention): ids[entity] for _, mention, entity in placed}
        kept = [(old.entity, old.edges[0][0].line, id_at[place(m)]) for m, old in self.old if place(m) in id_at]
        links = fields.Bridges(kept, self.lost)
        for number, line in enumerate(self.lines):
            if line[:1].isdecimal():
                start, _, misc = line.rpartition("\t")
                others = [links.rewritten(field, number) for field in misc.split("|")]
                self.lines[number] = f"{start}\t{_misc(others, brackets.get(number, ''))}"
        self.fields, self.spans = declared, [(edges[0][0], edges[-1][1]) for edges, _, _ in placed]

    def _pieces(self, declared: Sequence[str], placed: Sequence[Placed], ids: dict[int, str]) -> Iterator[fields.Piece]:
        members: dict[int, list[Mention]] = {}
        for _, mention, entity in placed:
            members.setdefault(entity, []).append(mention)
        types = {entity: fields.entity_type(mentions, bool(self.parents)) for entity, mentions in members.items()}
        for edges, mention, entity in placed:
            values = fields.spelled(self._values(mention), mention, types[entity], declared)
            for index, (first, last) in enumerate(edges, 1):
                yield first, last, ids[entity] + (f"[{index}/{len(edges)}]" if len(edges) > 1 else ""), values

    def placed(self) -> Iterator[Placed]:
        """The mentions that brackets can hold, in the order of the text. The others are counted as lost."""
        placed = []
        for mention, entity in self.labelled:
            if nodes := self._edges(mention):
                placed.append(([(first.line, last.line) for first, last in nodes], mention, entity))
            else:
                self.lost[Loss.EMPTY] += 1
        nesting = Nesting()
        whole: dict[int, list[tuple[int, int]]] = {}
        for edges, _, entity in placed:
            whole.setdefault(entity, []).extend(edges if len(edges) == 1 else ())
        pieces_end: dict[int, int] = {}  # the pieces of two mentions of one entity could not be told apart
        for edges, mention, entity in sorted(placed, key=lambda item: (item[0][0][0], -item[0][-1][1])):
            first, last = edges[0][0], edges[-1][1]
            if len(edges) > 1 and first > pieces_end.get(entity, -1) and not _crosses(edges, whole[entity]):
                pieces_end[entity] = last
            elif len(edges) > 1 or not nesting.admits(entity, first, last + 1):
                self.lost[Loss.CROSSING] += 1
                continue
            yield edges, mention, entity

    def _edges(self, mention: Mention) -> list[list[NodeRow]]:
        """The first and the last node of each piece, or nothing if the mention needs an empty node that has no row."""
        if listing := self.listed.get(place(mention)):
            return listing.edges
        edges, wanted = [], set(mention.empty_nodes)
        for start, end in mention.pieces:
            before, after = (
                [n for n in self.brackets.empty_nodes.get(i, ()) if n.empty_id in wanted] for i in (start, end)
            )
            words = [NodeRow(self.word_lines[word], word) for word in (start, end - 1) if start < end]
            if not (nodes := [*before, *words, *after]):
                return []
            edges.append([nodes[0], nodes[-1]])
        return edges if wanted <= {node.empty_id for edge in edges for node in edge} else []

    def _values(self, mention: Mention) -> dict[str, str]:
        if listing := self.listed.get(place(mention)):
            values = {key: value for key, value in listing.values.items() if self.unchanged or key in _OF_THE_MENTION}
        else:
            words = [word for piece in mention.pieces for word in range(*piece)] if "minspan" in self.fields else []
            head = [str(n) for n, word in enumerate(words, 1) if mention.head and word in range(*mention.head)]
            values = {"minspan": ",".join(head), "other": mention.mention_type and f"mtype:{mention.mention_type}"}
        nodes = self.brackets.nodes(self._edges(mention))
        if not fields.is_head(values.get("head", ""), nodes) or HEADLESS in values.get("other", ""):
            values["head"] = fields.head_of(mention, nodes, self.parents)
        return values


def _misc(others: list[str], brackets: str) -> str:
    """The last column, with these brackets in place of its own."""
    kept = [field for field in others if field not in ("", "_") and not field.startswith("Entity=")]
    if brackets:  # fields are in alphabetical order
        position = next((n for n, field in enumerate(kept) if field.lower() > "entity="), len(kept))
        kept.insert(position, f"Entity={brackets}")
    return "|".join(kept) or "_"


def _crosses(edges: Edges, others: Edges) -> bool:
    """Whether a discontinuous mention shares a part with a continuous one, and neither holds the other."""
    return any(
        any(first <= end and start <= last for first, last in edges)
        and not any(first <= start and end <= last for first, last in edges)
        and not (start <= edges[0][0] and edges[-1][1] <= end)
        for start, end in others
    )


def _tidy(line: str) -> str:
    line = line.strip(" \t")
    return "\t".join(columns(line)) if line[:1].isdecimal() else line
