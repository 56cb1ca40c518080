"""What a reader keeps of a document's file, in `Annotated.original`: to write it back, and to say what is in it."""

from collections.abc import Iterable

from corefkit.document import Annotated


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
