"""Writes CorefUD CoNLL-U. A document that was read from CoNLL-U is given back with only its entities changed."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, groupby

from corefkit.document import Annotated, place
from corefkit.formats.conllu.draft import Draft
from corefkit.formats.conllu.entities import DEFAULT_FIELDS, standard
from corefkit.formats.conllu.reader import NAME
from corefkit.formats.losses import Loss, Losses

HOLDS = {
    *("tags", "lemmas", "features", "dependencies", "speakers", "addressees", "dates", "sources"),
    *("entity types", "mention types", "heads", "further CoNLL-U columns and comments"),
}

_NEWDOC = re.compile(r"#\s*newdoc\b")
_DECLARATION = re.compile(r"#\s*global\.Entity\b")
_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.+)")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_ZONED = re.compile(r"[^/]+(/[a-z-]+(_[A-Za-z0-9-]+)?)?")  # udapi takes what follows a slash for a language


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    if any(annotated.dependencies for annotated in documents):  # the validator refuses comments without a sentence
        lost[Loss.WORDLESS] += sum(not annotated.document.sentences for annotated in documents)
        documents = [annotated for annotated in documents if annotated.document.sentences]
    enhanced = any(sentence.empty_nodes for annotated in documents for sentence in annotated.document.sentences)
    drafts = [Draft(annotated, lost, enhanced) for annotated in documents]
    if not _fit_together(drafts) or not all(draft.unchanged and draft.is_sound() for draft in drafts):
        _write_anew(drafts)
    texts: list[str] = []
    owners: dict[str, Hashable] = {}
    one_source = len({draft.source for draft in drafts}) == 1
    for draft in drafts:
        lines = _with_sentence_ids(_joined(draft.lines, draft.spans, lost), draft.source, owners)
        bare = draft.bare and ("newdoc" in draft.comments or (one_source and not texts))
        lines = _headed(lines, draft.fields, draft.name, bare, alone=len(drafts) == 1)
        texts.append(re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n")) + "\n\n")
    return "".join(texts)


def _fit_together(drafts: Sequence[Draft]) -> bool:
    """A file has one declaration, and an eid holds for all of it."""
    ids = [id_ for draft in drafts if "GRP" not in draft.fields for id_ in {listing.entity for _, listing in draft.old}]
    return len({draft.fields for draft in drafts}) < 2 and len(ids) == len(set(ids))


def _write_anew(drafts: Sequence[Draft]) -> None:
    """Gives all the documents one declaration, with CorefUD's four fields first, and each entity an id of its own."""
    declared = tuple(dict.fromkeys([*DEFAULT_FIELDS, *(name for draft in drafts for name in standard(draft.fields))]))
    # Old ids and new ones in one file could clash, so one changed document renumbers them all.
    unchanged, taken = all(draft.unchanged for draft in drafts), set[str]()
    for number, draft in enumerate(drafts, 1):
        placed = [*draft.placed()]
        if unchanged:
            ids = {entity: draft.listed[place(mention)].entity for mention, entity in draft.labelled}
            while taken.intersection(ids.values()):
                ids = {entity: f"d{number}.{id_}" for entity, id_ in ids.items()}
        else:
            entities = dict.fromkeys(entity for _, _, entity in placed)
            ids = {entity: f"e{n}" for n, entity in enumerate(entities, len(taken) + 1)}
        taken.update(ids.values())
        draft.set_entities(declared, placed, ids)


def _headed(lines: list[str], fields: Sequence[str], name: str, bare: bool, alone: bool) -> list[str]:
    """With the declaration and the name. A `bare` document keeps its ``newdoc`` line without an id, or its lack of one.

    The CRAC scorer compares those lines with the key's. Unless it is `alone` in its file, its name gets a comment.
    """
    lines = [line for line in lines if not line.startswith(f"# {NAME} =")]
    declared = next((n for n, line in enumerate(lines) if _DECLARATION.match(line)), None)
    declaration = f"# global.Entity = {'-'.join(fields)}"
    start = next((n for n, line in enumerate(lines) if _NEWDOC.match(line)), None)
    if declared is not None and lines[declared].partition("=")[2].strip() != "-".join(fields):
        lines[declared] = declaration
    top = int(lines[0].startswith("# global.columns")) if start is None else start
    newdoc = [] if start is None else [lines[start]]
    if not bare and [line.partition("=")[2].strip() for line in newdoc] != [name]:
        newdoc = [f"# newdoc id = {name}"]
    added = [f"# {NAME} = {name}"] if bare and not alone else []
    # The declaration goes below "# newdoc", or a reader would count it to the document before.
    if declared is None or declared < top:
        added.insert(0, declaration)
    above = [line for line in lines[:top] if not _DECLARATION.match(line)]
    return [*above, *newdoc, *added, *lines[top + (start is not None) :]]


def _with_sentence_ids(lines: list[str], source: Hashable, owners: dict[str, Hashable]) -> list[str]:
    """With ids that udapi can load, and that no sentence from another `source` has. `owners` grows with each call."""

    def renamed(line: str) -> str:
        if not (match := _SENT_ID.match(line)):
            return line
        new = match[1] if _ZONED.fullmatch(match[1]) else match[1].replace("/", "_")
        while owners.setdefault(new, source) != source:
            new = f"{len(owners)}-{new}"
        return line if new == match[1] else f"# sent_id = {new}"

    return [renamed(line) if line[:1] == "#" else line for line in lines]


def _joined(lines: list[str], spans: Iterable[tuple[int, int]], lost: Losses) -> list[str]:
    """With the sentences joined that a mention runs across, since udapi and UD's validator refuse such a mention.

    `spans` has the first and the last line of each mention.
    """
    block_of = [*accumulate(not line for line in lines)]
    tied = {block for first, last in spans for block in range(block_of[first] + 1, block_of[last] + 1)}
    if not tied:
        return lines
    sentences: list[list[str]] = []
    for block, numbered in groupby(enumerate(lines), lambda item: block_of[item[0]]):
        sentence = [line for _, line in numbered if line]
        if block not in tied:
            sentences.append(sentence)
        elif any(line[0] != "#" for line in sentence):
            sentences[-1] = _join(sentences[-1], sentence)
            lost[Loss.JOINED] += 1
    return [line for sentence in sentences for line in (*sentence, "")]


def _join(first: list[str], second: list[str]) -> list[str]:
    """The second's root hangs from the first's, and of its comments only the text is kept."""
    rows = [line.split("\t") for line in first if line[0] != "#"]
    words = [row for row in rows if row[0].isdecimal()]
    root = next((row[0] for row in words if row[6] == "0"), None)
    empty_at_end = sum(row[0].startswith(f"{len(words)}.") for row in rows)

    def moved(match: re.Match[str]) -> str:
        word, _, empty = match[0].partition(".")
        if empty:
            return f"{int(word) + len(words)}.{int(empty) + empty_at_end * (word == '0')}"
        return word if word == "0" else str(int(word) + len(words))

    added = []
    for row in (line.split("\t") for line in second if line[0] != "#"):
        for column in (0, 6, 8):
            row[column] = re.sub(r"(?<![^|-])\d{1,9}(\.\d{1,9})?", moved, row[column])
        if root and row[6] == "0":
            row[6:8] = root, "parataxis"
        added.append("\t".join(row))
    text = next((match[1] for line in second if (match := _TEXT.match(line))), "")
    space = "" if "SpaceAfter=No" in words[-1][9] or not text else " "
    return [line + space + text if _TEXT.match(line) else line for line in first] + added
