"""One response to one document, and the counts that it earns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from corefkit.document import MENTION_TYPES, Annotated, Mention, Partition, places
from corefkit.experiment.mention_types import mention_types
from corefkit.metrics import Scores, ceaf, score
from corefkit.protocol.reading import Memory
from corefkit.scoring.kinds import Diagnosis
from corefkit.support.errors import CorefkitError

COLUMNS = (*MENTION_TYPES, "ALL")
Entities = Sequence[Sequence[int]]
Counts = list[Counter[Any]]  # by group: the mentions that are right, those of the key, and those of the response


@dataclass(eq=False)
class Key:
    """A document's true entities, as far as they are scored."""

    annotated: Annotated
    entities: Entities

    @cached_property
    def types(self) -> list[str]:
        return mention_types(self.annotated, Memory())


@dataclass(eq=False)
class Answer:
    """A response, in the key's mention numbers. Those of the mentions that the key lacks come after."""

    split: Any
    seed: int
    key: Key
    entities: Entities
    given: Mapping[int, Mention] = field(default_factory=dict)  # as the response has them, if it has its own
    lacking: bool = False  # whether the response has no such document

    @staticmethod
    def of(split: Any, seed: int, key: Key, response: Partition, label: Any) -> "Answer":
        """From a response to the key's own document."""
        document = key.annotated.document
        same = response.over is None or response.over == places(document.mentions)
        if not same or sorted(m for entity in response for m in entity) != list(range(len(document.mentions))):
            raise CorefkitError(
                f"the response of {label!r} does not hold each mention of {document.name} once; "
                "`compare` takes one with other mentions as annotated documents"
            )
        return Answer(split, seed, key, response.entities)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.key.annotated.document.mentions, self.key.entities, self.given, self.entities)

    @property
    def right(self) -> set[int]:
        """The mentions inside the best alignment. The paper's F is made from their number, by `columns.f_of`."""
        aligned = ceaf.align(self.key.entities, self.entities)
        return {m for k, r in aligned for m in {*self.key.entities[k]}.intersection(self.entities[r])}

    @cached_property
    def scores(self) -> list[float]:
        return score(self.key.entities, self.entities).counts()

    def count(self, groups: Mapping[int, Any]) -> Counts:
        """`groups` has each mention's group. One that has none, or that the key lacks, is counted under None."""
        sides = self.right, chain.from_iterable(self.key.entities), chain.from_iterable(self.entities)
        return [Counter(map(groups.get, mentions)) for mentions in sides]

    @cached_property
    def by_type(self) -> Counts:
        return self.count(dict(enumerate(self.key.types)))


def total(answers: Iterable[Answer]) -> Scores:
    """Recall and precision too, pooled over some answers."""
    return Scores.total(Scores.from_counts(answer.scores) for answer in answers)
