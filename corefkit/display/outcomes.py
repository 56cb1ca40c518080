"""Whether each mention's own decision was right. `Result.decisions`, the pictures and the explorer judge by this."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from corefkit.document import Mention

RIGHT = "right"
WRONG = MISSED_LINK, SPURIOUS_LINK, WRONG_LINK = ("missed link", "spurious link", "wrong link")
Entities = Iterable[Sequence[int]]


class Judged(NamedTuple):
    chosen: int | None  # the nearest earlier mention of its entity in the response
    antecedent: int | None  # the same in the key
    outcome: str


def judge(mentions: Sequence[Mention], key: Entities, response: Entities) -> dict[int, Judged]:
    """Each mention that either side has, in the order of the text. Both sides hold places in `mentions`.

    >>> words = [Mention(((i, i + 1),)) for i in range(4)]
    >>> [judged.outcome for judged in judge(words, [[0], [1, 2, 3]], [[0, 1], [2, 3]]).values()]
    ['right', 'spurious link', 'missed link', 'right']
    """

    def in_order(numbers: Iterable[int]) -> list[int]:
        return sorted(numbers, key=lambda m: (mentions[m].position(), m))

    def nearest_earlier(entities: Entities) -> dict[int, int | None]:
        return {m: before for entity in entities for before, m in pairwise([None, *in_order(entity)]) if m is not None}

    chosen, antecedent = nearest_earlier(response), nearest_earlier(key)
    in_key: dict[int | None, int] = {m: k for k, entity in enumerate(key) for m in entity}

    def outcome(m: int) -> str:
        if m not in chosen:
            return "missing"
        if m not in antecedent:
            return "extra"
        if chosen[m] is None:
            return RIGHT if antecedent[m] is None else MISSED_LINK
        if antecedent[m] is None:
            return SPURIOUS_LINK
        return RIGHT if in_key.get(chosen[m]) == in_key[m] else WRONG_LINK

    return {m: Judged(chosen.get(m), antecedent.get(m), outcome(m)) for m in in_order({*chosen, *antecedent})}
