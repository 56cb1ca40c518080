"""The last column of CoNLL-2012. Brackets pair up as they do in the reference scorer."""

import re
from pathlib import Path

from corefkit.document import Mention
from corefkit.formats.conll.rows import Row
from corefkit.formats.limits import MAX_OPEN_MENTIONS
from corefkit.formats.text import excerpt
from corefkit.support.errors import bad_input, warn

# GUM puts a type before the number, and then a Wikipedia title may follow. Some tools put a bare number on each word
# inside a mention. SACR joins brackets with an underscore.
_BRACKET = re.compile(r"(\(?)(?:([^\W\d]\w*+)-)?(\d++)(?(2)(?:-[^()|]++)?)(\)?)|([^|_])")
_CRAFT = re.compile(r"\(\d+[a-z]\b")


def listed_mentions(every_row: list[Row], path: str | Path) -> list[tuple[Mention, str]]:
    """The mentions, entity by entity, in the order that decides which listing of a repeated span is kept."""
    mentions: dict[str, list[Mention]] = {}
    starts: dict[str, list[tuple[int, str]]] = {}
    depth = 0
    for word, (number, row) in enumerate(every_row):
        if row[-1] in ("-", "_"):
            continue
        brackets = _BRACKET.findall(row[-1])
        for opens, kind, entity, closes, _ in brackets:
            if opens and closes:
                mentions.setdefault(entity, []).append(Mention(((word, word + 1),), None, kind))
            elif not opens and not closes and not starts.get(entity):
                cause = f"the last column is {excerpt(row[-1])}; it must be coreference: (7), (7, 7) or -"
                if _CRAFT.search(row[-1]):
                    cause += ". CRAFT's letters for the pieces of a mention are not read; write those in CoNLL-U"
                raise bad_input(path, number, cause)
        for opens, kind, entity, closes, _ in brackets:
            if opens and not closes:
                mentions.setdefault(entity, [])
                starts.setdefault(entity, []).append((word, kind))
                depth += 1
        if depth > MAX_OPEN_MENTIONS:
            cause = f"the open mentions are over the limit of {MAX_OPEN_MENTIONS:,}; check the last column above"
            raise bad_input(path, number, cause)
        for opens, _, entity, closes, _ in brackets:
            if opens or not closes:
                continue
            if not starts.get(entity):
                cause = f"entity {entity[:40]} is closed here but was never opened"
                raise bad_input(path, number, f"{cause}; check the last column of this sentence")
            start, kind = starts[entity].pop()
            mentions[entity].append(Mention(((start, word + 1),), None, kind))
            depth -= 1
    if depth:
        word, entity = min((unclosed[0][0], entity) for entity, unclosed in starts.items() if unclosed)
        cause = f"entity {entity[:40]} is opened here but never closed; check the last column of this sentence"
        raise bad_input(path, every_row[word][0], cause)
    for entity, listed in mentions.items():
        kind = listed[0].entity_type
        if kind and (other := next((mention for mention in listed if mention.entity_type != kind), None)):
            line = every_row[other.start][0]
            warn(f"{path}:{line}: entity {entity[:40]} has a second type here; its number alone says who corefers")
    return [(mention, entity) for entity, listed in mentions.items() for mention in listed]
