"""What the writers share: fitting mentions to what a format can hold, and counting what is lost on the way."""

from collections import Counter
from enum import Enum

from corefkit.document import Annotated, Mention, Place, place
from corefkit.tree import Span


class Loss(Enum):
    WIDENED = "discontinuous mentions"
    EMPTY = "mentions that are empty nodes"
    TRIMMED = "mentions that begin or end with an empty node"
    REPEATED = "mentions with the span of another"
    CROSSING = "mentions that cross another of their entity"
    PREDICTED = "mentions in predicted_clusters"
    SPACES = "words that are empty or hold white space, respelled"
    LINKS = "Bridge or SplitAnte links that do not fit the entities, dropped"
    JOINED = "sentence breaks inside a mention, removed"
    WORDLESS = "documents without words, left out"
    ARCS = "dependencies that make no tree of UD's, changed"


OF_MENTIONS = (Loss.WIDENED, Loss.EMPTY, Loss.TRIMMED, Loss.REPEATED, Loss.CROSSING, Loss.PREDICTED)
"""The losses that could change a score. A mention that is not widened or trimmed to fit is dropped."""

Losses = Counter[Loss]
Labelled = tuple[Mention, int]
"""A mention and the index of its entity."""


def one_a_place(annotated: Annotated, lost: Losses) -> list[Labelled]:
    """Of ACE mentions that share an extent, the first stands for it."""
    labelled, kept = _labelled(annotated), dict[Place, Labelled]()
    for mention, entity in labelled:
        kept.setdefault(place(mention), (mention, entity))
    lost[Loss.REPEATED] += len(labelled) - len(kept)
    return list(kept.values())


def continuous(annotated: Annotated, lost: Losses) -> list[Labelled]:
    """Each mention as one span of words, in the order of the text."""
    kept: dict[Span, Labelled] = {}
    # A span that a mention had all along is not given up to one that was changed to fit.
    for mention, entity in sorted(_labelled(annotated), key=lambda item: (len(item[0].pieces), item[0].empty_nodes)):
        pieces = [(start, end) for start, end in mention.pieces if start < end]
        if not pieces:
            lost[Loss.EMPTY] += 1
        elif (span := (pieces[0][0], pieces[-1][1])) in kept:
            lost[Loss.REPEATED] += 1
        elif len(mention.pieces) > 1 or mention.empty_nodes:
            lost[Loss.WIDENED if len(pieces) > 1 else Loss.TRIMMED] += 1
            kept[span] = (mention._replace(pieces=(span,), empty_nodes=()), entity)
        else:
            kept[span] = (mention, entity)
    return [kept[span] for span in sorted(kept, key=lambda span: (span[0], -span[1]))]


class Nesting:
    """A bracket closes the latest open one of its entity, so two mentions of one entity cannot cross."""

    def __init__(self) -> None:
        self._open_ends: dict[int, list[int]] = {}

    def admits(self, entity: int, start: int, end: int) -> bool:
        """Ask in the order of the text, the outer mention first."""
        ends = self._open_ends.setdefault(entity, [])
        while ends and ends[-1] <= start:
            ends.pop()
        if ends and ends[-1] < end:
            return False
        ends.append(end)
        return True


def _labelled(annotated: Annotated) -> list[Labelled]:
    entity_of = {mention: index for index, entity in enumerate(annotated.entities) for mention in entity}
    return [(annotated.document.mentions[mention], entity_of[mention]) for mention in sorted(entity_of)]
