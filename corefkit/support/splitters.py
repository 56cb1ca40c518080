"""Holding data out: the one way, for the paper's split, for tuning and for every experiment.

A rule gives each document a *part*, such as its quarter or its fold. `hold_out` then sets one part against the rest.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from corefkit.document import Annotated, Document

Item = TypeVar("Item")
Model = TypeVar("Model")
Part = TypeVar("Part", bound=Hashable)
FOLDS = 3


class Split(NamedTuple, Generic[Item]):
    train: list[Item]
    held_out: list[Item]


def hold_out(items: Sequence[Item], parts: Sequence[Part], part: Part) -> Split[Item]:
    """The items of one part against the others, both in their order.

    >>> hold_out("abc", [0, 1, 0], 1)
    Split(train=['a', 'c'], held_out=['b'])
    """
    placed = list(zip(items, parts, strict=True))
    return Split([item for item, own in placed if own != part], [item for item, own in placed if own == part])


def each_held_out(items: Sequence[Item], parts: Sequence[Part]) -> dict[Part, Split[Item]]:
    """Every part in turn. If there is only one, it would leave nothing to train on, and there is no split."""
    distinct: list[Any] = list(set(parts))
    return {part: hold_out(items, parts, part) for part in sorted(distinct) if len(distinct) > 1}


class OutOfFold(NamedTuple, Generic[Model]):
    models: list[Model]  # one for each part that was left out
    model_for: dict[int, Model]  # by an item's place, the model that never saw it; one part after the other


def out_of_fold(
    items: Sequence[Item],
    parts: Sequence[Part],
    fit_each: Callable[[list[list[Item]]], Iterable[Model]],
    can_learn: Callable[[list[Item]], bool] = bool,
) -> OutOfFold[Model]:
    """For each item, a model that never saw it. A later stage learns from its answers, which hold real mistakes.

    fit_each: gives a model for each training set. It gets all of them at once, so it may train them side by side.
    can_learn: whether a training set is enough. If it is not, the items that it leaves out have no model.

    >>> out_of_fold("abc", [0, 1, 0], lambda training_sets: map("+".join, training_sets)).model_for
    {0: 'b', 2: 'b', 1: 'a+c'}
    """
    training_sets, left_out = [], []
    for train, held_out in each_held_out(range(len(items)), parts).values():
        training_set = [items[place] for place in train]
        if can_learn(training_set):
            training_sets.append(training_set)
            left_out.append(held_out)
    models = list(fit_each(training_sets)) if training_sets else []
    model_for = {place: model for model, places in zip(models, left_out, strict=True) for place in places}
    return OutOfFold(models, model_for)


def quarters(documents: Sequence[Annotated]) -> list[int]:
    """The quarter of its source that each document lies in, from 1 to 4. The fourth is rounded up."""
    sizes, seen, found = Counter(a.source for a in documents), Counter[str](), []
    for a in documents:
        seen[a.source] += 1
        found.append(4 - 4 * (sizes[a.source] - seen[a.source]) // sizes[a.source])
    return found


def by_date(annotated: Annotated) -> tuple[str, str]:
    return annotated.date, annotated.document.name


def last_quarter(documents: Iterable[Annotated], order: Callable[[Annotated], Any] = by_date) -> Split[Annotated]:
    """The paper's split (section 4.1): the latest quarter of each source is held out as the devtest."""
    ordered = sorted(documents, key=lambda a: (a.source, order(a)))
    return hold_out(ordered, quarters(ordered), 4)


def folds(documents: Sequence[Document], sources: Sequence[str], count: int = FOLDS) -> list[int]:
    """The fold of each document. Whole sources are left out where there are enough, and else runs of documents.

    scikit-learn's GroupKFold would balance documents, whose lengths differ widely. This balances mentions.
    """
    sizes: Counter[str] = Counter()
    for document, source in zip(documents, sources, strict=True):
        sizes[source] += len(document.mentions)
    if len(sizes) < count:
        return [index * min(count, len(documents)) // len(documents) for index in range(len(documents))]
    loads, fold_of = [0] * count, {}
    for source in sorted(sizes, key=lambda source: (-sizes[source], source)):
        fold_of[source] = loads.index(min(loads))
        loads[fold_of[source]] += sizes[source]
    return [fold_of[source] for source in sources]
