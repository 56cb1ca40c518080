"""Annotation that stands where it is not read: why a file seems to have no mentions, or may have others."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from corefkit.document import Annotated, chains
from corefkit.formats import conllu, jsonl
from corefkit.formats.conll import rows
from corefkit.formats.mentions import counted, with_repeats
from corefkit.formats.text import excerpt
from corefkit.support.errors import bad_input, warn

_BRACKETS = re.compile(r"(\|?\(\d+\)?|\|?\d+\))+")
_MISC_FIELD = re.compile(r"[\t |](\w*(?:coref|cluster|mention|entit|chain)\w*)(?:\[\d+\])?=", re.IGNORECASE)
_COREFERENCE_FIELD = re.compile(r"[\t|](\w*(?:coref|cluster|chain)\w*)=", re.IGNORECASE)
_JSON_KEY = re.compile(r"coref|cluster|mention|entit|chain", re.IGNORECASE)


def warn_of_unmarked(documents: Sequence[Annotated], path: str | Path) -> None:
    """One warning for the files in which no document has a mention."""
    marked = {annotated.path for annotated in documents if annotated.document.mentions}
    files = [*dict.fromkeys(annotated.path for annotated in documents if annotated.path not in marked)]
    if files or not documents:
        first = files[0] if files else path
        more = f" (nor in {counted(len(files) - 1, 'more file')})" if len(files) > 1 else ""
        warn(f"found no mentions in {first}{more}; {likely_cause([a for a in documents if a.path == first])}")


def require_coreference(documents: Sequence[Annotated], path: str | Path) -> None:
    """A parser's CoNLL-U is neither a key nor a response, and must not score zero. Nor must a shifted column."""
    if not documents or any(annotated.document.mentions for annotated in documents):
        return
    originals = [annotated.original for annotated in documents]
    if all(isinstance(original, conllu.reader.Original) and "Entity" not in original.text for original in originals):
        cause = "this CoNLL-U has no coreference; it needs Entity fields, or a '# global.Entity' line if it has none"
        raise bad_input(path, None, cause)
    if _column_of_brackets(documents):
        raise bad_input(path, None, likely_cause(documents))


def require_mentions(keys: Sequence[Annotated], path: str | Path, option: str = "") -> None:
    """Against a key without mentions, every response would score 0. `option` is the one that drops singletons."""
    if not any(annotated.entities for annotated in keys):
        cause = likely_cause(keys) if not keys or keys[0].original else "give one that is annotated"
        raise bad_input(path, None, f"the key marks no mention, so nothing can be scored; {cause}")
    if option and not any(chains(with_repeats(annotated).entities) for annotated in keys):
        raise bad_input(path, None, f"the key has only singletons, so {option} leaves nothing to score; leave it out")


def check_unread(responses: Sequence[Annotated], path: str | Path, may_be_key: bool) -> None:
    """A system may add its clusters to its input under any name, and then the key would be scored in their place.

    may_be_key: whether what was read could be that input's own annotation.
    """
    remedies: dict[str, str] = {}
    for original in (annotated.original for annotated in responses):
        if isinstance(original, jsonl.Original):
            remedies |= dict.fromkeys(original.unread_clusters, "give it as lists under predicted_clusters")
        if isinstance(original, conllu.reader.Original):
            remedies |= dict.fromkeys(_COREFERENCE_FIELD.findall(original.text), "write it as the Entity fields")
    for name, remedy in remedies.items():
        cause = f"{excerpt(name)} seems to hold clusters"
        if may_be_key:
            cause += ", and those that are read add nothing to the key"
            raise bad_input(path, None, f"{cause}; if it is the response, {remedy}, and otherwise remove it")
        warn(f"{path}: {cause}, but is not scored; if it is the response, {remedy}")


def likely_cause(documents: Sequence[Annotated]) -> str:
    """For documents without mentions: where the annotation seems to be, or else where it was looked for."""
    if not documents:
        return "it holds no document"
    if any(annotated.predicted and annotated.predicted.document.mentions for annotated in documents):
        return "clusters is empty, and the system's output is in predicted_clusters; to use that, rename it to clusters"
    original = documents[0].original
    if isinstance(original, rows.Original):
        column = _column_of_brackets(documents)
        found = f", but column {column} has brackets; move it to the end" if column else ", which is empty"
        return f"coreference is read from the last column{found}"
    if isinstance(original, conllu.reader.Original):
        field = _MISC_FIELD.search(original.text)
        found = f", but this file has {field[1]}=; convert it to CorefUD 1" if field else ", and it has none"
        return f"coreference is read from Entity= fields in column 10{found}"
    if isinstance(original, jsonl.Original):
        key = next(filter(_JSON_KEY.search, [*original.further, *original.left_out]), None)
        return "its clusters are empty" + (f", and {key} is not read; put its [first, last] in clusters" if key else "")
    return "it marks no span" if documents[0].path.lower().endswith(".ann") else "it has no entity_mention elements"


def _column_of_brackets(documents: Sequence[Annotated]) -> int | None:
    """The number of a CoNLL-2012 column that holds coreference and nothing else."""
    originals = [annotated.original for annotated in documents if isinstance(annotated.original, rows.Original)]
    table = [row for original in originals for sentence in rows.sentences(original) for _, row in sentence]
    for number, column in enumerate(zip_longest(*table, fillvalue=""), 1):
        if (cells := set(column).difference(rows.NOTHING)) and all(map(_BRACKETS.fullmatch, cells)):
            return number
    return None
