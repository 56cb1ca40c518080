"""The entities of an APF file. Its relations, events and names hold `charseq` elements too, and are passed over."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from corefkit.document import MENTION_TYPES
from corefkit.formats.limits import MAX_XML_DEPTH
from corefkit.support.errors import bad_input
from corefkit.tree import Span

_DECLARATION = re.compile(r"<\?xml[^>\n]*>")
_CDATA_OR_AMPERSAND = re.compile(r"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


class Charseq(NamedTuple):
    span: Span  # in characters, as in a slice
    text: str
    line: int


class ApfMention(NamedTuple):
    extent: Charseq
    head: Charseq | None
    mention_type: str
    entity: int
    entity_type: str
    entity_class: str


def mentions(text: str, path: str | Path) -> list[ApfMention]:
    root = _elements(text, path)
    if root.tag != "source_file" or len(root.findall("document")) != 1:
        raise bad_input(path, _line(root), "this XML is not ACE's APF, which has one document in a source_file")
    found = []
    for number, entity in enumerate(root.findall("document/entity")):
        entity_type, entity_class = entity.get("TYPE", ""), entity.get("CLASS", "")
        if (spelled_out := entity.find("entity_type")) is not None:  # before 2004: PERSON for PER
            entity_type = (spelled_out.text or "").strip()[:3]
            entity_class = "GEN" if spelled_out.get("GENERIC") == "TRUE" else "SPC"
        for mention in entity.findall("entity_mention"):
            extent = _charseq(mention.find("extent/charseq"), path)
            if extent is None:
                raise bad_input(path, _line(mention), "this entity_mention has no extent with a charseq; add one")
            mention_type = mention.get("TYPE", "").strip()[:3].upper()  # before 2004: PRONOUN for PRO
            if mention_type and mention_type not in MENTION_TYPES:
                raise bad_input(path, _line(mention), f"a mention's TYPE must be one of {', '.join(MENTION_TYPES)}")
            head = _charseq(mention.find("head/charseq"), path)
            found.append(ApfMention(extent, head, mention_type, number, entity_type.strip(), entity_class.strip()))
    if len(found) < len(root.findall(".//entity_mention")):
        cause = "some mentions lie outside the document's entities, as in ACE's ALF; give the document's APF file"
        raise bad_input(path, None, cause)
    return found


def _charseq(element: Element | None, path: str | Path) -> Charseq | None:
    if element is None:
        return None
    start, end = ((element.get(name) or element.findtext(name.lower()) or "").strip() for name in ("START", "END"))
    if not re.fullmatch(r"\d{1,12} \d{1,12}", f"{start} {end}") or int(start) > int(end):
        raise bad_input(path, _line(element), "a charseq needs whole numbers START and END, with START not after END")
    return Charseq((int(start), int(end) + 1), element.text or "", _line(element))


def _line(element: Element) -> int:
    return int(element.attrib["line"])


def _elements(text: str, path: str | Path) -> Element:
    """The XML tree, with each element's line. The DTD that the file names is never fetched."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    above: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        above.append(builder.start(tag, {**attributes, "line": str(parser.CurrentLineNumber)}))
        if len(above) > MAX_XML_DEPTH:
            cause = f"elements are nested over the limit of {MAX_XML_DEPTH:,} levels; APF needs six"
            raise bad_input(path, parser.CurrentLineNumber, cause)

    def declared(*_: object) -> None:
        raise bad_input(path, parser.CurrentLineNumber, "APF declares no XML entities; remove the <!ENTITY>")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: builder.end(above.pop().tag)
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, declared
    # The text is decoded already, whatever encoding it declares.
    text = _DECLARATION.sub("", text, count=1)
    try:
        parser.Parse(_CDATA_OR_AMPERSAND.sub(lambda match: match[1] or "&amp;", text), True)
    except expat.ExpatError as error:
        cause = f"not well-formed XML ({expat.ErrorString(error.code)}); check the tags here"
        raise bad_input(path, error.lineno, cause) from None
    return builder.close()
