"""What stands inside a written bracket, as udapi and UD's validator want it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from corefkit.document import Mention
from corefkit.formats.conllu.entities import DEFAULT_FIELDS, HEADLESS, OLD_NAMES, OWN_TYPE, Listing, Node
from corefkit.formats.universal import ENTITY_TYPES

_OF_THE_MENTION = ("head", "other", "minspan")  # the rest, such as `link`, describe the entities


def declaration(declared: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """CorefUD's four fields, then any others that a document has."""
    return tuple(dict.fromkeys([*DEFAULT_FIELDS, *(OLD_NAMES.get(name, name) for names in declared for name in names)]))


def named(listing: Listing, fields: Sequence[str], whole: bool = True) -> dict[str, str]:
    """A listing's values by their fields. Unless `whole`, only those that stay true when the entities change."""
    pairs = ((OLD_NAMES.get(name, name), value) for name, value in zip(fields, listing.values, strict=False))
    return {name: value for name, value in pairs if whole or name in _OF_THE_MENTION}


def entity_type(mentions: Iterable[Mention], validated: bool) -> str:
    """The commonest type among an entity's mentions. The validator knows only CorefUD's types."""
    counts = Counter(mention.entity_type for mention in mentions if mention.entity_type)
    kind = max(counts, key=counts.__getitem__, default="")
    return kind if not validated else kind.lower() if kind.lower() in ENTITY_TYPES else "other"


def is_head(value: str, nodes: Sequence[Node]) -> bool:
    return bool(re.fullmatch(r"[1-9][0-9]{0,8}", value)) and int(value) <= len(nodes)


def of_new(mention: Mention) -> dict[str, str]:
    """The values of a mention that no CoNLL-U file has listed."""
    words = [word for piece in mention.pieces for word in range(*piece)]
    head = [str(n) for n, word in enumerate(words, 1) if mention.head and word in range(*mention.head)]
    return {"minspan": ",".join(head), "other": f"mtype:{mention.mention_type}" if mention.mention_type else ""}


def head_of(mention: Mention, nodes: Sequence[Node], parents: Sequence[int]) -> str:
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
