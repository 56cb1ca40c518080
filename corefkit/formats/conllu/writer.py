"""Writes CorefUD CoNLL-U. A document that was read from CoNLL-U is given back with only its entities changed."""

import re
from collections.abc import Hashable, Sequence
from itertools import count

from corefkit.document import Annotated
from corefkit.formats.conllu import comments, fields
from corefkit.formats.conllu.draft import Draft
from corefkit.formats.conllu.joining import joined
from corefkit.formats.losses import Loss, Losses

HOLDS = {
    *("tags", "lemmas", "features", "dependencies", "speakers", "addressees", "dates", "sources"),
    *("entity types", "mention types", "heads", "further CoNLL-U columns and comments"),
}


def render(documents: Sequence[Annotated], lost: Losses) -> str:
    if any(annotated.dependencies for annotated in documents):  # the validator refuses comments without a sentence
        lost[Loss.WORDLESS] += sum(not annotated.document.sentences for annotated in documents)
        documents = [annotated for annotated in documents if annotated.document.sentences]
    enhanced = any(sentence.empty_nodes for annotated in documents for sentence in annotated.document.sentences)
    drafts = [Draft(annotated, lost, enhanced) for annotated in documents]
    unchanged = all(draft.unchanged for draft in drafts)
    if not unchanged or not _fit_together(drafts) or not all(draft.is_sound() for draft in drafts):
        declared = fields.declaration(draft.fields for draft in drafts)
        # Old ids and new ones in one file could clash, so one changed document renumbers them all.
        fresh, taken = (f"e{number}" for number in count(1)), set[str]()
        for number, draft in enumerate(drafts, 1):
            draft.set_entities(declared, draft.old_ids(f"d{number}.", taken) if unchanged else {}, fresh)
    texts: list[str] = []
    owners: dict[str, Hashable] = {}
    one_source = len({draft.source for draft in drafts}) == 1
    for draft in drafts:
        lines = comments.with_sentence_ids(joined(draft.lines, draft.spans, lost), draft.source, owners)
        bare = draft.bare and ("newdoc" in draft.comments or (one_source and not texts))
        lines = comments.headed(lines, draft.fields, draft.name, bare, alone=len(drafts) == 1)
        texts.append(re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n")) + "\n\n")
    return "".join(texts)


def _fit_together(drafts: Sequence[Draft]) -> bool:
    """A file has one declaration, and an eid holds for all of it."""
    ids = [id_ for draft in drafts if "GRP" not in draft.fields for id_ in {listing.entity for _, listing in draft.old}]
    return len({draft.fields for draft in drafts}) < 2 and len(ids) == len(set(ids))
