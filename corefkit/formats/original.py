"""What a reader keeps of a document's file, in `Annotated.original`: to write it back, and to say what was not read."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corefkit.document import Annotated
from corefkit.support.errors import counted, warn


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


def likely_cause(documents: Sequence[Annotated]) -> str:
    """For documents without mentions: where the annotation seems to be, or else where it was looked for."""
    if not documents:
        return "it holds no document"
    if any(annotated.predicted and annotated.predicted.document.mentions for annotated in documents):
        return "clusters is empty, and the system's output is in predicted_clusters; to use that, rename it to clusters"
    originals = [*map(original_of, documents)]
    return next((original for original in originals if original.why_unscorable()), originals[0]).why_unmarked()
