"""Writing documents in the format that a file's extension names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from corefkit.document import Annotated
from corefkit.formats import conll, conllu, jsonl
from corefkit.formats.conll import layout, rows
from corefkit.formats.fitting import OF_MENTIONS, Loss, Losses
from corefkit.formats.names import for_e2e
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
    text, lost = _render(writer_for(path), documents)
    if not lossy and (mentions := _listed(lost, OF_MENTIONS)):
        raise bad_input(path, None, f"cannot hold {mentions}; {_remedy(documents)}")
    write_atomically(Path(path), text)
    if losses := _listed(lost, Loss):
        warn(f"{path} cannot hold {losses}")
    if not response and (kinds := not_held(path, documents)):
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
    writer_for(path)


def not_held(path: str | Path, documents: Sequence[Annotated]) -> list[str]:
    """The kinds of annotation that the documents have and the format of `path` has no place for."""
    sentences = [sentence for annotated in documents for sentence in annotated.document.sentences]
    tokens = [token for sentence in sentences for token in sentence.tokens]
    mentions = [mention for annotated in documents for mention in annotated.document.mentions]
    originals = [annotated.original for annotated in documents]
    holds = writer_for(path).HOLDS
    present: dict[str, Iterable[object]] = {
        "trees": (sentence.tree for sentence in sentences),
        "dependencies": (annotated.dependencies for annotated in documents),
        "tags": (token.tag or token.upos for token in tokens),
        "lemmas": (token.lemma for token in tokens),
        "features": (token.feats for token in tokens),
        "character offsets": (token.characters for token in tokens),
        "speakers": (sentence.speaker for sentence in sentences),
        "addressees": (sentence.addressee for sentence in sentences),
        "heads": (mention.head for mention in mentions),
        "entity types": (mention.entity_type for mention in mentions),
        "mention types": (mention.mention_type for mention in mentions),
        "entity classes": (any(annotated.entity_classes) for annotated in documents),
        "dates": (annotated.date for annotated in documents),
        "sources": (annotated.source for annotated in documents),
        "further CoNLL-2012 columns": (isinstance(o, rows.Original) and layout.has_more(o) for o in originals),
        "CoNLL-2012 comments": (isinstance(o, rows.Original) and rows.has_comments(o) for o in originals),
        "further CoNLL-U columns and comments": (isinstance(o, conllu.reader.Original) for o in originals),
        "further JSON keys": (isinstance(o, jsonl.Original) and o.further for o in originals),
        "the JSON keys of another layout": (isinstance(o, jsonl.Original) and o.left_out for o in originals),
        "character_offsets": (isinstance(o, jsonl.Original) and "character_offsets" in o.further for o in originals),
    }
    return [kind for kind, found in present.items() if kind not in holds and any(found)]


def writer_for(path: str | Path) -> ModuleType:
    path = Path(path)
    if path.is_dir():
        raise bad_input(path, None, "is a folder; name a file that ends in .conll, .conllu or .jsonl")
    if path.suffix.lower() not in _WRITERS:
        raise bad_input(path, None, "the extension picks the format; end the name in .conll, .conllu or .jsonl")
    return _WRITERS[path.suffix.lower()]
