"""The fields that are written into the last column, as udapi and UD's validator want them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from corefkit.document import Mention
from corefkit.formats.conllu.entities import HEADLESS, OWN_TYPE, NodeRow
from corefkit.formats.losses import Loss, Losses

ENTITY_TYPES = frozenset(  # CorefUD's
    {"person", "place", "organization", "animal", "plant", "object", "substance", "time", "number", "abstract"}
    | {"event", "other", ""}
)
_LINK = re.compile(r"([^<]+)<([^:]+)(.*)")

Piece = tuple[int, int, str, str]
"""A continuous part of a mention: its first and its last line, its label, and the values that follow the label."""


def nested(pieces: Iterable[Piece]) -> dict[int, str]:
    """The brackets of each line that has any."""
    opening, single, closing = (defaultdict[int, str](str) for _ in range(3))
    for first, last, label, values in sorted(pieces, key=lambda piece: (piece[0], -piece[1], piece[2:])):
        if first == last:
            single[first] += f"({label}{values})"
        else:
            opening[first] += f"({label}{values}"
            closing[last] = f"{label}){closing[last]}"
    lines = {*opening, *single, *closing}
    return {n: closing[n] + opening[n] + single[n] if n in opening else single[n] + closing[n] for n in lines}


def entity_type(mentions: Iterable[Mention], validated: bool) -> str:
    """The commonest type among an entity's mentions. The validator knows only CorefUD's types."""
    counts = Counter(mention.entity_type for mention in mentions if mention.entity_type)
    kind = max(counts, key=counts.__getitem__, default="")
    return kind if not validated else kind.lower() if kind.lower() in ENTITY_TYPES else "other"


def is_head(value: str, nodes: Sequence[NodeRow]) -> bool:
    return bool(re.fullmatch(r"[1-9][0-9]{0,8}", value)) and int(value) <= len(nodes)


def head_of(mention: Mention, nodes: Sequence[NodeRow], parents: Sequence[int]) -> str:
    """Its place among the nodes, if known. Of several words it is the last that depends on none of the others."""
    words = range(*mention.head) if mention.head else range(0)
    inside = [n for n, node in enumerate(nodes, 1) if not node.empty_id and node.start in words]
    tops = [n for n in inside if not parents or parents[nodes[n - 1].start] not in words]
    empty = [n for n, node in enumerate(nodes, 1) if node.empty_id and node.empty_id == mention.empty_head]
    return str(found[-1]) if (found := empty or tops or inside) else ""


def spelled(values: dict[str, str], mention: Mention, kind: str, fields: Sequence[str]) -> str:
    """All that follows the id. `other` notes what had to be bent, so that the reader gives the same mention back."""
    notes = [note for note in values.get("other", "").split(",") if note and not note.startswith((OWN_TYPE, HEADLESS))]
    if mention.entity_type != kind:
        notes.append(OWN_TYPE + _escaped(mention.entity_type))
    # udapi needs a head before any later field, and for a discontinuous mention. Without one it takes the first word.
    if not values["head"] and (notes or len(mention.pieces) > 1 or any(map(values.get, fields[4:]))):
        values, notes = values | {"head": "1"}, [*notes, HEADLESS]
    values = values | {"etype": _escaped(kind), "other": ",".join(notes)}
    return "".join([f"-{values.get(field, '')}" for field in fields[1:]]).rstrip("-")


def _escaped(text: str) -> str:
    return re.sub(r"[-()|%,\s]", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), text)


class Bridges:
    """Carries ``Bridge`` and ``SplitAnte`` over to new entity ids.

    A link's antecedent is the new entity of the old one's first mention, and its anaphor that of its own row.
    """

    def __init__(self, kept: Sequence[tuple[str, int, str]], lost: Losses) -> None:
        """`kept` has each mention's old id, first line and new id, in the order of the text."""
        self._lost = lost
        self._first = {old: new for old, _, new in reversed(kept)}
        self._at = {(old, line): new for old, line, new in reversed(kept)}
        self._split: set[str] = set()

    def rewritten(self, field: str, line: int) -> str:
        """With the links that still hold, or empty. An entity has one set of split antecedents, with two or more."""
        name, _, value = field.partition("=")
        if name not in ("Bridge", "SplitAnte", "Split"):
            return field
        links = [self._renamed(link, line) for link in value.split(",")]
        kept = [*dict.fromkeys(filter(None, links))]
        if name != "Bridge":
            sizes = Counter(anaphor for _, anaphor, _ in kept)
            kept = [link for link in kept if sizes[link[1]] > 1 and link[1] not in self._split]
            self._split |= {anaphor for _, anaphor, _ in kept}
        self._lost[Loss.LINKS] += sum(link not in kept for link in links)
        value = ",".join(f"{antecedent}<{anaphor}{relation}" for antecedent, anaphor, relation in kept)
        return value and f"{name}={value}"

    def _renamed(self, link: str, line: int) -> tuple[str, str, str] | None:
        if match := _LINK.fullmatch(link):
            antecedent, anaphor = self._first.get(match[1]), self._at.get((match[2], line))
            if antecedent and anaphor and antecedent != anaphor:
                return antecedent, anaphor, match[3]
        return None
