"""Two systems that learn nothing. They show what a score is worth."""

from corefkit.document import Document, Partition
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import Candidate, Contribution, Explanation, partial_entities


class Singletons(Resolver):
    """Every mention is an entity of its own."""

    kind = "singletons"
    entity_types = False

    def _fit(self, documents: list[Document], keys: list[Partition], sources: list[str], jobs: int) -> None:
        pass

    def _predict(self, document: Document) -> Partition:
        return Partition.from_labels(range(len(document.mentions)))

    def explain(self, document: Document, mention: int) -> Explanation:
        _, chosen = partial_entities(self._predict(document), mention)
        if not chosen:
            return Explanation(mention, (), 1.0, 0.0, ())
        reason = Contribution("same string", " ".join(document.words(document.mentions[mention])), 1.0)
        return Explanation(mention, (Candidate(chosen, chosen[-1], 1.0, 1.0, (reason,)),), 0.0, 0.0, chosen)


class StringMatch(Singletons):
    """Mentions corefer if they have the same words, whatever their case, and the same entity type."""

    kind = "string-match"

    def __init__(self, entity_types: bool = True) -> None:
        self.entity_types = entity_types
        self._check_settings()

    def _predict(self, document: Document) -> Partition:
        fold = profile_for(self.language_, self.profile_).fold
        return Partition.from_labels((m.entity_type, *map(fold, m.words)) for m in self.mentions(document))
