"""A system's settings are the arguments of its constructor. They follow scikit-learn's rules, without importing it."""

import inspect
from copy import deepcopy
from typing import Any, Self

from corefkit.support.checks import check_names, check_range
from corefkit.support.errors import CorefkitError

FUNCTIONS = ("features", "entity_features")
"""The settings that hold a user's functions. These are never copied, and a model file holds only their names."""


class Configurable:
    """What `sklearn.base.clone` needs. A constructor stores each argument, unchanged, under its own name."""

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """Each setting with its default. A constructor that takes ``**settings`` has its parent's too."""
        found: dict[str, Any] = {}
        for ancestor in (ancestor for ancestor in cls.__mro__[:-1] if "__init__" in vars(ancestor)):
            _, *arguments = inspect.signature(vars(ancestor)["__init__"]).parameters.values()
            named = (a for a in arguments if a.kind not in (a.VAR_POSITIONAL, a.VAR_KEYWORD))
            found |= {a.name: a.default for a in named if a.name not in found}
            if not any(a.kind is a.VAR_KEYWORD for a in arguments):
                break
        return found

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings. With `deep`, also those of a classifier or system inside, as in ``classifier__alpha``."""
        if lost := [name for name in self.defaults() if not hasattr(self, name)]:
            raise CorefkitError(f"{type(self).__name__}.__init__ must store its argument as self.{lost[0]}")
        settings = {name: getattr(self, name) for name in self.defaults()}
        inside = {name: value for name, value in settings.items() if deep and hasattr(value, "get_params")}
        return settings | {f"{name}__{k}": v for name, value in inside.items() for k, v in value.get_params().items()}

    def set_params(self, **changes: Any) -> Self:
        """Change settings. The constructor checks them first, so a refused one changes nothing."""
        own = {name: value for name, value in changes.items() if "__" not in name}
        check_names(own, self.defaults(), "setting")
        trial = type(self)(**self.get_params(deep=False) | own)
        check_names(changes, trial.get_params(), "setting")
        for name in own:
            setattr(self, name, getattr(trial, name))
        for name in sorted(changes.keys() - own.keys()):
            outer, _, inner = name.partition("__")
            getattr(self, outer).set_params(**{inner: changes[name]})
        return self

    def unfitted(self) -> Self:
        """A new object with the same settings. Unlike in `clone`, a user's features stay the same objects."""
        settings = self.get_params(deep=False)
        inside = {name: value.unfitted() for name, value in settings.items() if isinstance(value, Configurable)}
        copied = {name: deepcopy(value) for name, value in settings.items() if name not in (*FUNCTIONS, *inside)}
        return type(self)(**settings | copied | inside)

    def _check_settings(self) -> None:
        """Those of a built-in system. None stands for a default that is worked out in training."""
        for name in ("cutoff", "prior", "log_alpha", "beam", "prune", "window", "passes", "seed"):
            if hasattr(self, name) and not (name in ("log_alpha", "passes") and getattr(self, name) is None):
                check_range(name, getattr(self, name))
        if (value := getattr(self, "entity_types", True)) not in (True, False):
            raise CorefkitError(f"entity_types is {value!r}, but must be True or False")
