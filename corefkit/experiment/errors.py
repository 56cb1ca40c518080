"""The mentions that a response misplaces: those outside the best alignment. Each costs the same share of F."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from corefkit.experiment.answers import Answer
from corefkit.metrics.parts import DIVIDED, Parts, nearest


class Misplaced(NamedTuple):
    split: Any
    seed: int
    document: str
    text: str
    type: str | None
    kind: str
    joined_to: str | None
    mention: int | None = None
    source: str = ""
    distance: int | None = None


def misplaced(answer: Answer) -> Iterator[Misplaced]:
    annotated = answer.key.annotated
    document, size = annotated.document, len(annotated.document.mentions)
    extra = [answer.given[m] for m in sorted(answer.given) if m >= size]
    texts = [" ".join(document.words(m)) or "∅" for m in (*document.mentions, *extra)]
    sentences = [bisect_right(document.sentence_starts, m.start) for m in document.mentions]
    true, given = ({m: e for e in map(frozenset, side) for m in e} for side in (answer.key.entities, answer.entities))
    parts = Parts(answer.key.entities, answer.entities)
    for m in sorted(true.keys() | given.keys()):
        kind = "extra" if m not in true else "missing" if m not in given else parts.kind(m)
        if not kind:
            continue
        wrong = None if kind == DIVIDED else nearest(m, given.get(m, frozenset()) - true.get(m, {m}))
        lost = nearest(m, true.get(m, frozenset()) - given.get(m, {m}))
        other = lost if wrong is None else wrong
        yield Misplaced(
            answer.split,
            answer.seed,
            document.name,
            texts[m],
            type=answer.key.types[m] or None if m < size else None,
            kind=kind,
            joined_to=None if wrong is None else texts[wrong],
            mention=m if m < size else None,
            source=annotated.source,
            distance=abs(sentences[m] - sentences[other]) if other is not None and max(m, other) < size else None,
        )
