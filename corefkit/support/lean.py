"""Objects that stay small in a copy, in a worker and in the cache."""

from functools import cached_property
from typing import Any


class Lean:
    """What a `cached_property` has worked out stays behind. A model's look-up tables are ten times its size."""

    def __getstate__(self) -> dict[str, Any]:
        derived = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in derived}
