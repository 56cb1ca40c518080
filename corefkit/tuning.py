"""The choice of the start penalty, by cross-validation on the training documents."""

from typing import NamedTuple

import numpy as np

LOG_ALPHAS = tuple(step / 10 for step in range(-24, 3))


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
