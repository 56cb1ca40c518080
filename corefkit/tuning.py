"""The choice of the start penalty, by cross-validation on the training documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

LOG_ALPHAS = tuple(step / 10 for step in range(-24, 3))
UNTUNED = -0.8  # Luo et al.'s start penalty, for training data too small to hold any out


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


def common_log_alpha(tunings: Sequence[Tuning | None]) -> float:
    """The start penalty that is best for several systems together. None stands for one that could not be tuned."""
    curves = [tuning.f for tuning in tunings if tuning]
    return Tuning(LOG_ALPHAS, tuple(np.mean(curves, axis=0).tolist())).log_alpha if curves else UNTUNED
