"""What a reader keeps of a document's file, in `Annotated.original`: to write it back, and to say what is in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corefkit.document import Annotated, chains
from corefkit.formats.mentions import with_repeats
from corefkit.support.errors import bad_input, counted, excerpt, warn


class Original:
    """CoNLL-2012, CoNLL-U and JSON Lines have a subclass each. This one answers for any other document."""

    is_conllu = False
    nameless = False  # whether the document's name is only made from its file's

    def line_of(self, word: int) -> int | None:
        return None

    def unread(self) -> dict[str, Iterable[object]]:
        """The kinds of annotation that are not read. The file has one if any of its values is true."""
        return {}

    def unread_clusters(self) -> dict[str, str]:
        """The names under which further clusters seem to stand, each with the way to have them read."""
        return {}

    def why_unmarked(self) -> str:
        """For a document without mentions: where its annotation seems to be, or else where it was looked for."""
        return "it marks no span"

    def why_unscorable(self) -> str:
        """For a document without mentions: what shows that its file was never meant to have none, if anything."""
        return ""


def original_of(annotated: Annotated) -> Original:
    return annotated.original if isinstance(annotated.original, Original) else Original()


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
    if not any(annotated.document.mentions for annotated in documents):
        for annotated in documents:
            if cause := original_of(annotated).why_unscorable():
                raise bad_input(path, None, cause)


def check_key(keys: Sequence[Annotated], path: str | Path, drop_singletons: bool) -> None:
    """Against a key without mentions, every response would score 0."""
    if not any(annotated.entities for annotated in keys):
        cause = likely_cause(keys) if not keys or keys[0].original else "give one that is annotated"
        raise bad_input(path, None, f"the key marks no mention, so nothing can be scored; {cause}")
    if drop_singletons and not any(chains(with_repeats(annotated).entities) for annotated in keys):
        cause = "the key has only singletons, so drop_singletons=True leaves nothing to score"
        raise bad_input(path, None, f"{cause}; leave it out")


def check_unread(responses: Sequence[Annotated], path: str | Path, may_be_key: bool) -> None:
    """A system may add its clusters to its input under any name, and then the key would be scored in their place.

    may_be_key: whether what was read could be that input's own annotation.
    """
    remedies: dict[str, str] = {}
    for annotated in responses:
        remedies |= original_of(annotated).unread_clusters()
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
    originals = [*map(original_of, documents)]
    return next((original for original in originals if original.why_unscorable()), originals[0]).why_unmarked()
