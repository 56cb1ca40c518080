"""Writing documents in the format that a file's extension names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from corefkit.document import Annotated
from corefkit.formats import conll, conllu, jsonl
from corefkit.formats.losses import OF_MENTIONS, Loss, Losses
from corefkit.formats.names import for_e2e
from corefkit.formats.original import original_of
from corefkit.support.errors import bad_input, warn
from corefkit.support.files import write_atomically

_WRITERS = {".conll": conll, ".conllu": conllu, ".jsonl": jsonl}


def write(
    path: str | Path,
    documents: Sequence[Annotated],
    *,
    response: bool = False,
    e2e_names: bool = False,
    lossy: bool = False,
) -> None:
    """Write the documents with their `entities`, and warn of other annotation that the format has no place for.

    A format that cannot hold every mention is refused, unless `lossy` allows mentions to be dropped or changed.
    A `response` is written for its entities alone, so it draws no such warning, and `predicted` is left out.
    With `e2e_names`, part 0 of story is story_0 as in e2e-coref, and story_0 is written to CoNLL-2012 as that part.
    """
    if response:
        documents = [replace(annotated, predicted=None) for annotated in documents]
    if e2e_names:
        documents = for_e2e(documents, path)
    check_target(path)
    writer = _WRITERS[Path(path).suffix.lower()]
    text, lost = _render(writer, documents)
    if not lossy and (mentions := _listed(lost, OF_MENTIONS)):
        raise bad_input(path, None, f"cannot hold {mentions}; {_remedy(documents)}")
    write_atomically(Path(path), text)
    if losses := _listed(lost, Loss):
        warn(f"{path} cannot hold {losses}")
    if not response and (kinds := _not_held(writer, documents)):
        warn(f"{path} has no place for these, which are left out: {', '.join(kinds)}")


def _render(writer: ModuleType, documents: Sequence[Annotated]) -> tuple[str, Losses]:
    lost: Losses = Counter()
    if writer is not jsonl:
        lost[Loss.PREDICTED] = sum(len(a.predicted.document.mentions) for a in documents if a.predicted)
    return writer.render(documents, lost), lost


def _listed(lost: Losses, kinds: Iterable[Loss]) -> str:
    return "; ".join(f"{loss.value}: {lost[loss]:,}" for loss in kinds if lost[loss])


def _remedy(documents: Sequence[Annotated]) -> str:
    insist = "give lossy=True to drop or change those mentions"
    for extension, writer in _WRITERS.items():
        _, lost = _render(writer, documents)
        if not _listed(lost, OF_MENTIONS):
            return f"write to {extension}, which holds them all, or {insist}"
    return f"no other format holds them all, so {insist}"


def check_target(path: str | Path) -> None:
    """Refuse a file that `write` would refuse, before any long work."""
    if Path(path).is_dir():
        raise bad_input(path, None, "is a folder; name a file that ends in .conll, .conllu or .jsonl")
    if Path(path).suffix.lower() not in _WRITERS:
        raise bad_input(path, None, "the extension picks the format; end the name in .conll, .conllu or .jsonl")


def _not_held(writer: ModuleType, documents: Sequence[Annotated]) -> list[str]:
    """The kinds of annotation that the documents have and the format has no place for."""
    tables = [_annotation(annotated) | original_of(annotated).unread() for annotated in documents]
    kinds = dict.fromkeys(kind for table in tables for kind in table if kind not in writer.HOLDS)
    return [kind for kind in kinds if any(any(table.get(kind, ())) for table in tables)]


def _annotation(annotated: Annotated) -> dict[str, Iterable[object]]:
    sentences, tokens, mentions = annotated.document.sentences, annotated.document.tokens, annotated.document.mentions
    return {
        "trees": (sentence.tree for sentence in sentences),
        "dependencies": [annotated.dependencies],
        "tags": (token.tag or token.upos for token in tokens),
        "lemmas": (token.lemma for token in tokens),
        "features": (token.feats for token in tokens),
        "character offsets": (token.characters for token in tokens),
        "speakers": (sentence.speaker for sentence in sentences),
        "addressees": (sentence.addressee for sentence in sentences),
        "heads": (mention.head for mention in mentions),
        "entity types": (mention.entity_type for mention in mentions),
        "mention types": (mention.mention_type for mention in mentions),
        "entity classes": annotated.entity_classes,
        "dates": [annotated.date],
        "sources": [annotated.source],
    }
