"""Turning a fitted system into plain data, and back."""

from collections.abc import Callable, Sequence
from inspect import get_annotations
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Self, cast

from corefkit.languages import profile_for
from corefkit.protocol import model_file
from corefkit.protocol.settings import FUNCTIONS, Configurable
from corefkit.support.errors import CorefkitError, bad_input

Functions = Sequence[Callable[..., object]]
KINDS = {
    "singletons": "corefkit.baselines:Singletons",
    "string-match": "corefkit.baselines:StringMatch",
    "maxent": "corefkit.resolver:MaxentResolver",
    "best": "corefkit.beyond.best:BestResolver",
    "encoder": "corefkit.beyond.encoder.resolver:EncoderResolver",
    "plain-text": "corefkit.beyond.plain_text:PlainTextResolver",
}
_USERS_KINDS: dict[str, type["Saved"]] = {}  # a user's classes, so that `load` finds them


def _class_of(kind: str) -> type["Saved"]:
    if found := resolve_name(KINDS[kind]) if kind in KINDS else _USERS_KINDS.get(kind):
        return found
    raise CorefkitError(f"no model of the kind {kind!r} is known; import the class that made it, or upgrade corefkit")


class Saved(Configurable):
    """The part of a `Resolver` that a model file holds: its kind, its settings, and what `fit` has learned."""

    kind: ClassVar[str]
    _has_model = False
    language_ = ""
    profile_ = ""  # the code of the language profile that it was trained with, or "general"
    entity_types_: tuple[str, ...] = ()  # those seen in training, if they are used

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls) and cls.kind not in KINDS:
            _USERS_KINDS[cls.kind] = cls

    def save(self, path: str | Path) -> None:
        """Write the model as one JSON file."""
        model_file.write(path, self.state())

    @classmethod
    def load(cls, path: str | Path, features: Functions = ()) -> Self:
        """Read a model of any kind. `features` are the functions that it was trained with, of pairs and entities."""
        state = model_file.read(path)
        try:
            return cls.from_state(state, features)
        except CorefkitError as error:
            raise bad_input(path, None, str(error)) from None
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise bad_input(path, None, f"the model is damaged ({error!r}); train it again") from None

    def state(self) -> dict[str, Any]:
        """The fitted system as plain data."""
        self._require_fit()
        if not hasattr(self, "kind") or _class_of(self.kind).__qualname__ != type(self).__qualname__:
            raise CorefkitError(
                f'to save a {type(self).__name__}, give the class a `kind` that no other has, as in kind = "mine"'
            )
        settings = {name: value for name, value in self.get_params(False).items() if not isinstance(value, Saved)}
        names = {setting: [f.__name__ for f in settings.get(setting) or () if callable(f)] for setting in FUNCTIONS}
        settings |= {setting: own for setting, own in names.items() if own}
        if self.kind not in KINDS:
            own = {name: value for name, value in settings.items() if name not in ("classifier", "conjunctions")}
            model_file.require_plain({k: list(v) if isinstance(v, tuple) else v for k, v in own.items()})
        trained_on = {"language": self.language_, "profile": self.profile_, "entity_types": self.entity_types_}
        common = {"kind": self.kind, **trained_on, "settings": settings, **names, "learned": self._learned()}
        return common | self._state()

    @classmethod
    def from_state(cls, state: dict[str, Any], features: Functions = ()) -> Self:
        state = model_file.upgraded(state)
        resolver = _class_of(state["kind"])._from_state(state, features)
        learned = {name: value for name, value in state.get("learned", {}).items() if name.endswith("_")}
        for name, value in (resolver._settings_in(state, features) | learned).items():
            setattr(resolver, name, value)
        resolver.language_ = str(state["language"])
        resolver.profile_ = str(state["profile"])
        resolver.entity_types_ = tuple(state["entity_types"])
        profile_for(resolver.language_, resolver.profile_)  # which this installation may lack
        resolver._has_model = True
        return cast(Self, resolver)

    def _learned(self) -> dict[str, Any]:
        """The attributes that end in an underscore and that a user's class has added, unless it saves them itself."""
        built_in: Any = next((c for c in type(self).__mro__ if vars(c).get("kind") in KINDS), Saved)
        if type(self)._state is not built_in._state:
            return {}
        ours = {name for c in built_in.__mro__ for name in (*vars(c), *get_annotations(c))}
        learned = {name: value for name, value in vars(self).items() if name.endswith("_") and name not in ours}
        model_file.require_plain(learned)
        return learned

    def _state(self) -> dict[str, Any]:
        """What was learned, as plain data. Without this method, the attributes that end in an underscore are saved."""
        return {}

    @classmethod
    def _from_state(cls, state: dict[str, Any], features: Functions) -> Self:
        settings = cls._settings_in(state, features)
        try:
            return cls(**settings)
        except CorefkitError as error:
            raise ValueError(str(error)) from None

    @classmethod
    def _settings_in(cls, state: dict[str, Any], features: Functions) -> dict[str, Any]:
        defaults = cls.defaults()
        settings = {name: value for name, value in state["settings"].items() if name in defaults}
        settings |= {name: tuple(value) for name, value in settings.items() if isinstance(defaults[name], tuple)}
        given = {function.__name__: function for function in features}
        for setting in filter(state.get, FUNCTIONS):
            if missing := [name for name in state[setting] if name not in given]:
                raise CorefkitError(
                    f"the model needs your feature {missing[0]!r}; pass it as load(path, features=[...])"
                )
            settings[setting] = [given[name] for name in state[setting]]
        return settings

    def _require_fit(self) -> None:
        if not self._has_model:
            raise CorefkitError("this system has not been fitted; call fit first")
