"""Writes CorefUD CoNLL-U. A document that was read from CoNLL-U is given back with only its entities changed."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from corefkit.document import Annotated, Mention, Place, place
from corefkit.formats.conllu.entities import Layout, Node
from corefkit.formats.conllu.plain import plain_rows
from corefkit.formats.conllu.reader import Original, columns, scan
from corefkit.formats.fitting import Loss, Losses, Nesting, one_a_place

HOLDS = {
    *("tags", "lemmas", "features", "dependencies", "speakers", "addressees", "dates", "sources"),
    *("entity types", "mention types", "heads", "further CoNLL-U columns and comments"),
}

_WORD_ROW = re.compile(r"\d+\t")
_LINK = re.compile(r"([^<]+)<([^:]+)(.*)")

Edges = list[tuple[int, int]]
"""The first and the last line of each piece of a mention."""


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    drafts = [_Draft(annotated, lost) for annotated in documents]
    # Old ids and new ones in one file could clash, so one changed document renumbers them all.
    if not all(draft.unchanged() for draft in drafts):
        numbers = count(1)
        for draft in drafts:
            draft.set_entities(numbers)
    return "".join(draft.text() for draft in drafts)


class _Draft:
    """The lines of one document, and the mentions that they list so far."""

    def __init__(self, annotated: Annotated, lost: Losses) -> None:
        self.name, self.lost = annotated.document.name, lost
        self.labelled = one_a_place(annotated, lost)
        original = annotated.original
        found = scan(original.text, original.fields, annotated.path, 0) if isinstance(original, Original) else None
        words = [token.word for token in annotated.document.tokens]
        if not found or not isinstance(original, Original) or words != [t.word for s in found.sentences for t in s[0]]:
            original = plain_rows(annotated, lost)
            found = scan(original.text, original.fields, annotated.path, 0)
        self.fields, self.comments, self.brackets = original.fields, found.comments, found.brackets
        self.lines = [_tidy(line) for line in original.text.split("\n")]
        self.word_lines = [number for number, line in enumerate(self.lines) if _WORD_ROW.match(line)]
        self.old = [(self.brackets.mention(listing), listing) for listing in self.brackets.finish()]
        self.listed = {place(mention): listing for mention, listing in reversed(self.old)}

    def unchanged(self) -> bool:
        """Whether the lines list these very mentions and entities already."""
        if len(self.old) != len(self.labelled) or {m for m, _ in self.old} != {m for m, _ in self.labelled}:
            return False
        ids = {(self.listed[place(mention)].entity, entity) for mention, entity in self.labelled}
        return len(ids) == len({old for old, _ in ids}) == len({new for _, new in ids})

    def set_entities(self, numbers: Iterator[int]) -> None:
        ids: dict[int, str] = {}
        id_at: dict[Place, str] = {}
        pieces = []
        for edges, mention, entity in self._fitted():
            if entity not in ids:
                ids[entity] = f"{'e' if 'eid' in self.fields else ''}{next(numbers)}"
            id_at[place(mention)] = ids[entity]
            for index, (first, last) in enumerate(edges, 1):
                label = ids[entity] + (f"[{index}/{len(edges)}]" if len(edges) > 1 else "")
                pieces.append((first, -last, label, self._values(mention, label)))
        opening: dict[int, list[str]] = {}
        single: dict[int, list[str]] = {}
        closing: dict[int, list[str]] = {}
        for first, minus_last, label, values in sorted(pieces):
            if first == -minus_last:
                single.setdefault(first, []).append(f"({values})")
            else:
                opening.setdefault(first, []).append(f"({values}")
                closing.setdefault(-minus_last, []).insert(0, f"{label})")
        # Where a link names an old entity, it goes to the new entity of the mention that begins there, or of the first.
        renamed: dict[tuple[str, int | None], str] = {}
        for mention, listing in self.old:
            if place(mention) in id_at:
                renamed.setdefault((listing.entity, None), id_at[place(mention)])
                renamed.setdefault((listing.entity, listing.edges[0][0].line), id_at[place(mention)])
        for number, line in enumerate(self.lines):
            if line[:1].isdecimal():
                opened, alone, closed = opening.get(number, []), single.get(number, []), closing.get(number, [])
                self._set_misc(number, "".join(closed + opened + alone if opened else alone + closed), renamed)

    def text(self) -> str:
        lines = self.lines.copy()
        name = " ".join(self.name.split())
        start = next((n for n, line in enumerate(lines) if re.match(r"#\s*newdoc\b", line)), None)
        if start is None:
            start = int(lines[0].startswith("# global.columns"))
            lines.insert(start, "")
        if self.comments.get("newdoc id") != name:
            lines[start] = f"# newdoc id = {name}"
        # The declaration goes below "# newdoc", or a reader would count it to the document before.
        declared = [n for n, line in enumerate(lines) if re.match(r"#\s*global\.Entity\b", line)]
        if not declared or declared[0] < start:
            lines.insert(start + 1, f"# global.Entity = {'-'.join(self.fields)}")
            lines = [line for n, line in enumerate(lines) if n >= start or n not in declared]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n")) + "\n\n"

    def _fitted(self) -> Iterator[tuple[Edges, Mention, int]]:
        placed = []
        for mention, entity in self.labelled:
            if nodes := self._edges(mention):
                placed.append(([(first.line, last.line) for first, last in nodes], mention, entity))
            else:
                self.lost[Loss.EMPTY] += 1
        nesting = Nesting()
        pieces_end: dict[int, int] = {}  # the pieces of two mentions of one entity could not be told apart
        for edges, mention, entity in sorted(placed, key=lambda item: (item[0][0][0], -item[0][-1][1])):
            first, last = edges[0][0], edges[-1][1]
            if len(edges) > 1 and first > pieces_end.get(entity, -1):
                pieces_end[entity] = last
            elif len(edges) > 1 or not nesting.admits(entity, first, last + 1):
                self.lost[Loss.CROSSING] += 1
                continue
            yield edges, mention, entity

    def _edges(self, mention: Mention) -> list[list[Node]]:
        """The first and the last node of each piece, or nothing if the mention needs an empty node that has no row."""
        if listing := self.listed.get(place(mention)):
            return listing.edges
        edges, wanted = [], set(mention.empty_nodes)
        for start, end in mention.pieces:
            before, after = (
                [n for n in self.brackets.empty_nodes.get(i, ()) if n.empty_id in wanted] for i in (start, end)
            )
            words = [Node(self.word_lines[word], word) for word in (start, end - 1) if start < end]
            if not (nodes := [*before, *words, *after]):
                return []
            edges.append([nodes[0], nodes[-1]])
        return edges if wanted <= {node.empty_id for edge in edges for node in edge} else []

    def _values(self, mention: Mention, label: str) -> str:
        """The fields that describe the mention. Those that describe the old entities, as `link` does, stay empty."""
        layout, listing = Layout.of(self.fields), self.listed.get(place(mention))
        values = {layout.entity_type: re.sub(r"[-()|%\s]", _percent, mention.entity_type)}
        if listing:
            values |= {field: value for field, value in enumerate(listing.values) if field in layout[2:]}
        else:
            words = [word for piece in mention.pieces for word in range(*piece)]
            head = [str(n) for n, word in enumerate(words, 1) if mention.head and word in range(*mention.head)]
            if head:
                values[layout.minspan] = ",".join(head)
            for n, node in enumerate(self.brackets.nodes(self._edges(mention)), 1):
                in_head = mention.head and node.start in range(*mention.head)
                if node.empty_id == mention.empty_head if node.empty_id else in_head:
                    values[layout.head] = str(n)
            if mention.mention_type:
                values[layout.other] = f"mtype:{mention.mention_type}"
        values[layout.entity] = label
        return "-".join(values.get(field, "") for field in range(len(self.fields))).rstrip("-")

    def _set_misc(self, number: int, brackets: str, renamed: dict[tuple[str, int | None], str]) -> None:
        start, _, misc = self.lines[number].rpartition("\t")
        fields = []
        for field in [] if misc == "_" else misc.split("|"):
            name, _, value = field.partition("=")
            if name in ("Bridge", "SplitAnte", "Split"):
                links = dict.fromkeys(
                    filter(None, (self._relinked(link, number, renamed) for link in value.split(",")))
                )
                fields += [f"{name}={','.join(links)}"] if links else []
            elif name != "Entity":
                fields.append(field)
        if brackets:  # fields are in alphabetical order
            position = next((n for n, field in enumerate(fields) if field.lower() > "entity="), len(fields))
            fields.insert(position, f"Entity={brackets}")
        self.lines[number] = f"{start}\t{'|'.join(fields) or '_'}"

    def _relinked(self, link: str, number: int, renamed: dict[tuple[str, int | None], str]) -> str:
        if match := _LINK.fullmatch(link):
            antecedent = renamed.get((match[1], None))
            anaphor = renamed.get((match[2], number)) or renamed.get((match[2], None))
            if antecedent and anaphor and antecedent != anaphor:
                return f"{antecedent}<{anaphor}{match[3]}"
        self.lost[Loss.LINKS] += 1
        return ""


def _tidy(line: str) -> str:
    line = line.strip(" \t")
    return "\t".join(columns(line)) if line[:1].isdecimal() else line


def _percent(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode())
