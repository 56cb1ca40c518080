"""The notebooks' parameters. papermill passes on whatever it is given, so every name and value is checked here."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from typing import Any, Self

from corefkit.batch.runner import assigned
from corefkit.corpora import BUILT_IN, NAMES, OPEN, Corpus, fingerprint, languages_in, load_corpus, sample
from corefkit.corpora.manifest import manifest
from corefkit.display import say
from corefkit.features import BASE, SYNTACTIC
from corefkit.languages import checked, code_of, profile_for
from corefkit.resolver import MaxentResolver
from corefkit.support.cache import cached
from corefkit.support.checks import RANGES, wanted
from corefkit.support.errors import CorefkitError, Unavailable, held_warnings
from corefkit.systems import NAMES as ALL_SYSTEMS
from corefkit.systems import SYSTEMS, make_system
from corefkit.training.events import EVENTS

Source = dict[str, Any]
"""The arguments of `load_corpus`."""

_BY_OUT: dict[str, "Parameters"] = {}

SAMPLE_NOTICE = (
    "This is not the reproduction: no corpus could be had, so it ran on the small, model-labelled sample. "
    "To get the data, go online or set COREFKIT_MIRROR; `corefkit data` shows what is missing."
)


def _text(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise ValueError("a name or a path (with papermill, -r keeps a value such as 001 as text)")
    return str(value)


def _texts(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and not os.path.exists(value):
        value = [part.strip(" '\"") for part in value.strip("[]").split(",")]
    items = value if isinstance(value, list | tuple) else [value]
    if not items:
        raise ValueError("a list that is not empty")
    return tuple(dict.fromkeys(map(_text, items)))


def _some_of(known: tuple[str, ...], value: object) -> tuple[str, ...]:
    if not set(names := _texts(value)) <= set(known):
        raise ValueError(f"one or more of {', '.join(known)}")
    return names


def _number(name: str, value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if number.is_integer() and name not in ("prior", "log_alpha", "prune"):
        number = int(number)
    if rule := wanted(name, number):
        raise ValueError(rule)
    return number


def _features(value: object) -> tuple[str, ...]:
    names = () if value in ([], ()) else _texts(value)
    make_system("base", without=names)  # which refuses an unknown one
    return names


def _events(value: object) -> object:
    if value not in EVENTS:
        raise ValueError(" or ".join(EVENTS))
    return value


def _flag(value: object) -> bool:
    answers = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    if str(value).lower() not in answers:
        raise ValueError("true or false")
    return answers[str(value).lower()]


CHECKS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(["corpus", "language", "trees", "parser", "test", "out"], _text),
    **dict.fromkeys(["corpora", "extra_train"], _texts),
    **dict.fromkeys(["blind_test", "costly", "entity_types"], _flag),
    "systems": partial(_some_of, ALL_SYSTEMS),
    "groups": partial(_some_of, BASE + SYNTACTIC),
    "without": _features,
    "events": _events,
    **{name: partial(_number, name) for name in RANGES},
}


def _unknown(name: str, known: list[str]) -> CorefkitError:
    guess = "".join(f" did you mean {close}?" for close in get_close_matches(name, known, 1))
    return CorefkitError(f"there is no parameter {name!r};{guess} The parameters are {', '.join(known)}")


def settings_for(system: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the settings that this system has. `groups` can only take groups away from it."""
    own = make_system(system).get_params()
    taken = {name: value for name, value in settings.items() if name in own}
    return taken | ({"groups": tuple(g for g in own["groups"] if g in taken["groups"])} if "groups" in taken else {})


def _name_of(source: Source) -> str:
    """That of the loaded corpus. The cache remembers that it could be loaded, and so spares loading it twice."""
    with held_warnings():
        return cached(["name", fingerprint(**source)], lambda: load_corpus(**source).name)


@dataclass
class Parameters:
    """None stands for the default. docs/batch.md says what each parameter does."""

    corpus: str | None = None
    corpora: tuple[str, ...] = ()
    language: str | None = None
    trees: str | None = None
    test: str | None = None
    extra_train: tuple[str, ...] = ()
    systems: tuple[str, ...] = SYSTEMS
    cutoff: float | None = None
    prior: float | None = None
    log_alpha: float | None = None
    beam: int | None = None
    seed: int = 0
    blind_test: bool | None = None
    costly: bool = False
    out: str | None = None
    prune: float | None = None
    window: int | None = None
    entity_types: bool | None = None
    groups: tuple[str, ...] | None = None
    jobs: int = 1
    seeds: int = 1
    without: tuple[str, ...] | None = None
    passes: int | None = None
    parser: str | None = None
    events: str | None = None
    not_run: dict[str, str] = field(default_factory=dict, init=False, repr=False)  # corpus: why

    @classmethod
    def checked(cls, values: Mapping[str, object]) -> Self:
        given = {}
        for name, value in values.items():
            if name not in CHECKS:
                raise _unknown(name, list(CHECKS))
            try:
                if value is not None and value != "None":
                    given[name] = CHECKS[name](value)
            except ValueError as rule:
                raise CorefkitError(f"the parameter {name} is {value!r}, but must be {rule}") from None
        if "language" in given:
            checked(given["language"])
        return cls(**given)

    @classmethod
    def of(cls, namespace: Mapping[str, Any]) -> Self:
        """From a notebook's ``globals()``. What papermill has injected must be declared in the cell before."""
        cells = namespace.get("In", [])
        if len(cells) > 2 and cells[-2].startswith("# Parameters\n") and (declared := assigned(cells[-3])):
            for name in assigned(cells[-2]):
                if name not in declared:
                    raise _unknown(name, declared)
        settings = cls.checked({name: namespace[name] for name in CHECKS if name in namespace})
        if settings.out:
            _BY_OUT[os.path.realpath(settings.out)] = settings
        return settings

    @staticmethod
    def with_out(folder: os.PathLike[str]) -> "Parameters | None":
        """Those of this kernel's notebook, if its `out` is this folder. A notebook hands the writers only that."""
        return _BY_OUT.get(os.path.realpath(folder))

    @property
    def all_seeds(self) -> list[int]:
        """As many as `seeds` says, from `seed` on."""
        return [(self.seed + step) % 2**32 for step in range(self.seeds)]

    def changed(self) -> dict[str, Any]:
        """The systems' settings that differ from the default, but for the seed, which goes to `evaluate`."""
        defaults = MaxentResolver.defaults() | {"events": None}  # each system has its own
        given = {name: getattr(self, name, None) for name in defaults if name != "seed"}
        return {name: value for name, value in given.items() if value not in (None, defaults[name])}

    def for_system(self, system: str) -> dict[str, Any]:
        """The arguments of `make_system` for this system."""
        return settings_for(system, self.changed())

    def as_finished(self) -> bool:
        """Whether these are the settings and the trees under which the systems were finished."""
        named = set(self.named())
        own_trees = (self.trees or self.parser) and named & set(OPEN) and named <= set(BUILT_IN)
        return not (self.changed() or self.seed or own_trees)

    def scores_blind_test(self, corpus: Corpus) -> bool:
        """By default only if all is `as_finished`."""
        return bool(corpus.test) and (self.as_finished() if self.blind_test is None else self.blind_test)

    def sources(self, corpus: str) -> list[Source]:
        """One for each language that the corpus is wanted in, English first."""
        built_in = set(BUILT_IN)
        own = {"language": self.language, "trees": self.trees, "test": self.test, "extra_train": self.extra_train}
        own |= {"parser": self.parser} if self.parser else {}
        if corpus in built_in and not built_in.issuperset(self.corpora):
            own = {"language": None}  # beside a user's corpus, these parameters describe that one
        found = sample.texts() if corpus == "sample" else languages_in(corpus) if os.path.isdir(corpus) else []
        if own["language"] or corpus in OPEN or not found:
            return [{"name_or_path": corpus, **own}]
        return [{"name_or_path": corpus, **own, "language": c} for c in sorted(found, key=lambda c: (c != "en", c))]

    def defaults(self, usual: Sequence[str] = NAMES) -> list[str]:
        """Those of the `usual` open corpora that are studied when none is named."""
        if self.test or self.extra_train or self.trees or self.parser:
            raise CorefkitError("parser, trees, test and extra_train belong to one corpus; name it")
        names = [n for n in usual if not self.language or manifest()[n].language == code_of(self.language)]
        if not names:
            raise CorefkitError(f"no built-in corpus is in the language {self.language!r}; name a corpus of your own")
        return names

    def named(self) -> tuple[str, ...]:
        return self.corpora or ((self.corpus,) if self.corpus else ())

    def _to_be_had(self, corpus: str, name_of: Callable[[Source], str] = _name_of) -> list[Source]:
        """The `sources` of a corpus. Of several languages, one that has no trees does not stop the others."""
        sources, reasons = self.sources(corpus), {}
        if len(sources) == 1:
            return sources
        for source in sources:
            try:
                name_of(source)
            except Unavailable as error:
                reasons[source["language"]] = str(error)
        if len(reasons) == len(sources):
            raise Unavailable("\n".join(reasons.values()))
        self.not_run |= {f"{profile_for(code).name} in {corpus}": reason for code, reason in reasons.items()}
        return [source for source in sources if source["language"] not in reasons]

    def obtainable(self, names: list[str] | None = None, name_of: Callable[[Source], str] = _name_of) -> list[Source]:
        """The named corpora; if none is named, those that can be had; failing that, the sample.

        `name_of` loads a corpus and gives its name.
        """
        if self.named():
            found = [source for corpus in self.named() for source in self._to_be_had(corpus, name_of)]
            called = [name.casefold() for source in found if (name := name_of(source)) != "sample"]
            if len(set(called)) < len(called):
                raise CorefkitError("two of the corpora have the same name; rename a folder")
            return found
        found = []
        for name in names or self.defaults():
            try:
                found += [source for source in self.sources(name) if name_of(source)]
            except Unavailable as error:
                self.not_run[name] = str(error)
        if not found and self.language and code_of(self.language) not in sample.texts():
            raise Unavailable(" ".join(self.not_run.values()))
        return found or self.sources("sample")

    def notices(self, sources: list[Source]) -> list[str]:
        """What a reader must know before the first figure."""
        notices = [f"Not run: {name}. {reason}" for name, reason in self.not_run.items()]
        if all(source["name_or_path"] == "sample" for source in sources):
            asked = "This is not the reproduction: it ran on the small, model-labelled sample, as asked."
            notices.insert(0, SAMPLE_NOTICE if self.not_run and not self.named() else asked)
        return notices

    def _announced(self, sources: list[Source]) -> list[Source]:
        for notice in self.notices(sources):
            say(notice, notice=True)
        return sources

    def all_corpora(self, usual: Sequence[str] = NAMES) -> list[Source]:
        """The arguments of `load_corpus` for each of `corpora`, by default the `usual`. It says which cannot be had."""
        return self._announced(self.obtainable(None if self.named() else self.defaults(usual)))

    def one_corpus(self) -> Source:
        """The arguments of `load_corpus` for `corpus`: by default GUM, or else the sample."""
        if self.corpus:
            return self._announced(self._to_be_had(self.corpus)[:1])[0]
        return self._announced(self.obtainable(None if self.corpora else self.defaults()[:1])[:1])[0]

    def corpus_in(self, language: str) -> Source:
        """The first of `corpora` in this language; if none is named, an open one that can be had; else the sample."""
        for name in self.corpora or (() if self.corpus == "sample" else NAMES):
            if name in OPEN and manifest()[name].language == language:
                source = self.sources(name)[0] if self.corpora else {"name_or_path": name}
                with suppress(*() if self.corpora else (Unavailable,)):
                    _name_of(source)
                    return source
            for source in () if name in BUILT_IN else self._to_be_had(name):
                with held_warnings():
                    if load_corpus(**source).language == language:
                        return source
        return {"name_or_path": "sample", "language": language}
