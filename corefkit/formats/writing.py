"""Writing documents in the format that a file's extension names."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from corefkit.document import Annotated
from corefkit.errors import bad_input, warn
from corefkit.files import write_atomically
from corefkit.formats import conll, conllu, jsonl
from corefkit.formats.conll import rows
from corefkit.formats.fitting import Loss, Losses

_WRITERS = {".conll": conll, ".conllu": conllu, ".jsonl": jsonl}


def write(path: str | Path, documents: Sequence[Annotated]) -> None:
    """Write the documents with their `entities`. Mentions that the format cannot hold are counted in a warning."""
    lost: Losses = Counter()
    write_atomically(Path(path), writer_for(path).render(documents, lost))
    if counts := [f"{loss.value}: {lost[loss]:,}" for loss in Loss if lost[loss]]:
        warn(f"{path} cannot hold {'; '.join(counts)}")


def check_target(path: str | Path) -> None:
    """Refuse a file that `write` would refuse, before any long work."""
    writer_for(path)


def not_held(path: str | Path, documents: Sequence[Annotated]) -> list[str]:
    """The kinds of annotation that the documents have and the format of `path` has no place for."""
    sentences = [sentence for annotated in documents for sentence in annotated.document.sentences]
    tokens = [token for sentence in sentences for token in sentence.tokens]
    mentions = [mention for annotated in documents for mention in annotated.document.mentions]
    originals = [annotated.original for annotated in documents]
    present = {
        "trees": any(sentence.tree for sentence in sentences),
        "dependencies": any(annotated.dependencies for annotated in documents),
        "tags": any(token.tag or token.upos for token in tokens),
        "lemmas": any(token.lemma for token in tokens),
        "features": any(token.feats for token in tokens),
        "character offsets": any(token.characters for token in tokens),
        "speakers": any(sentence.speaker for sentence in sentences),
        "addressees": any(sentence.addressee for sentence in sentences),
        "heads": any(mention.head for mention in mentions),
        "entity types": any(mention.entity_type for mention in mentions),
        "mention types": any(mention.mention_type for mention in mentions),
        "entity classes": any(any(annotated.entity_classes) for annotated in documents),
        "dates": any(annotated.date for annotated in documents),
        "sources": any(annotated.source for annotated in documents),
        "further CoNLL-2012 columns": any(isinstance(o, rows.Original) and rows.has_more(o) for o in originals),
        "further CoNLL-U columns and comments": any(isinstance(o, conllu.reader.Original) for o in originals),
        "further JSON keys": any(isinstance(o, jsonl.Original) and o.further for o in originals),
    }
    return [kind for kind, found in present.items() if found and kind not in writer_for(path).HOLDS]


def writer_for(path: str | Path) -> ModuleType:
    path = Path(path)
    if path.is_dir():
        raise bad_input(path, None, "is a folder; name a file that ends in .conll, .conllu or .jsonl")
    if path.suffix.lower() not in _WRITERS:
        raise bad_input(path, None, "the extension picks the format; end the name in .conll, .conllu or .jsonl")
    return _WRITERS[path.suffix.lower()]
