"""Cross-validation on the training documents."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefkit.document import Document

FOLDS = 3
LOG_ALPHAS = tuple(step / 10 for step in range(-24, 3))


def folds(documents: Sequence[Document], sources: Sequence[str], count: int = FOLDS) -> list[int]:
    """The fold of each document. Whole sources are left out where there are enough, and else runs of documents."""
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


class Tuning(NamedTuple):
    """Cross-validated F, in percent, at each start penalty."""

    log_alphas: tuple[float, ...]
    f: tuple[float, ...]

    def _best(self) -> int:
        # Neighbours vote, since the curve is jagged and its noise can exceed the effect of syntax.
        return int(np.convolve(np.pad(self.f, 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid").argmax())

    @property
    def log_alpha(self) -> float:
        return self.log_alphas[self._best()]

    @property
    def best_f(self) -> float:
        return self.f[self._best()]
