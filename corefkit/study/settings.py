"""The notebooks' parameters. papermill passes on whatever it is given, so every name and value is checked here."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from corefkit.batch.runner import assigned
from corefkit.corpora import NAMES, languages_in, sample
from corefkit.corpora.manifest import manifest
from corefkit.errors import CorefkitError, Unavailable
from corefkit.languages import profile_for
from corefkit.study.runs import Study
from corefkit.systems import SYSTEMS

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


def _systems(value: object) -> tuple[str, ...]:
    if not set(names := _texts(value)) <= set(SYSTEMS):
        raise ValueError(f"one or more of {', '.join(SYSTEMS)}")
    return names


def _number(kind: type, low: float, high: float) -> Callable[[object], Any]:
    def check(value: object) -> Any:
        try:
            number = float(str(value))
        except ValueError:
            number = math.nan
        if not low <= number <= high or kind(number) != number:
            raise ValueError(f"a {'whole ' if kind is int else ''}number from {low:g} to {high:g}")
        return kind(number)

    return check


def _flag(value: object) -> bool:
    answers = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    if str(value).lower() not in answers:
        raise ValueError("true or false")
    return answers[str(value).lower()]


CHECKS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(["corpus", "language", "trees", "test", "out"], _text),
    **dict.fromkeys(["corpora", "extra_train"], _texts),
    **dict.fromkeys(["blind_test", "costly"], _flag),
    "systems": _systems,
    "cutoff": _number(int, 1, 100_000),
    "prior": _number(float, 1e-6, 1000),
    "log_alpha": _number(float, -20, 20),
    "beam": _number(int, 1, 10_000),
    "seed": _number(int, 0, 2**32 - 1),
}


def _unknown(name: str, known: list[str]) -> CorefkitError:
    guess = "".join(f" did you mean {close}?" for close in get_close_matches(name, known, 1))
    return CorefkitError(f"there is no parameter {name!r};{guess} The parameters are {', '.join(known)}")


@dataclass
class Settings:
    """None stands for the default. docs/batch.md says what each parameter does."""

    corpus: str | None = None
    corpora: tuple[str, ...] = ()
    language: str | None = None
    trees: str | None = None
    test: str | None = None
    extra_train: tuple[str, ...] = ()
    systems: tuple[str, ...] = SYSTEMS
    cutoff: int | None = None
    prior: float | None = None
    log_alpha: float | None = None
    beam: int | None = None
    seed: int = 0
    blind_test: bool | None = None
    costly: bool = False
    out: str | None = None
    not_run: dict[str, str] = field(default_factory=dict, init=False, repr=False)  # corpus: why

    @classmethod
    def checked(cls, values: Mapping[str, object]) -> "Settings":
        given = {}
        for name, value in values.items():
            if name not in CHECKS:
                raise _unknown(name, list(CHECKS))
            try:
                if value is not None and value != "None":
                    given[name] = CHECKS[name](value)
            except ValueError as wanted:
                raise CorefkitError(f"the parameter {name} is {value!r}, but must be {wanted}") from None
        return cls(**given)

    @classmethod
    def from_notebook(cls, namespace: Mapping[str, Any]) -> "Settings":
        """From a notebook's variables. What papermill has injected must be declared in the cell before."""
        cells = namespace.get("In", [])
        if len(cells) > 2 and cells[-2].startswith("# Parameters\n") and (declared := assigned(cells[-3])):
            for name in assigned(cells[-2]):
                if name not in declared:
                    raise _unknown(name, declared)
        return cls.checked({name: namespace[name] for name in CHECKS if name in namespace})

    def _study(self, source: dict[str, Any], suffix: str = "") -> Study:
        changed = {name: getattr(self, name) for name in ("cutoff", "prior", "log_alpha", "beam")}
        changed = {name: value for name, value in {**changed, "seed": self.seed or None}.items() if value is not None}
        as_released = not changed and not (source.get("trees") and source["name_or_path"] in NAMES)
        study = Study(source, changed, as_released if self.blind_test is None else self.blind_test, suffix)
        study.about  # noqa: B018  (a corpus that cannot be had fails here, not in the middle of a table)
        return study

    def sources(self, corpus: str) -> list[dict[str, Any]]:
        """The arguments of `load_corpus`, for each language that the corpus is wanted in, English first."""
        built_in = {*NAMES, "sample"}
        own = {"language": self.language, "trees": self.trees, "test": self.test, "extra_train": self.extra_train}
        if corpus in built_in and not built_in.issuperset(self.corpora):
            own = {"language": None}  # beside a user's corpus, these parameters describe that one
        found = sample.texts() if corpus == "sample" else languages_in(corpus) if os.path.isdir(corpus) else []
        if own["language"] or corpus in NAMES or not found:
            return [{"name_or_path": corpus, **own}]
        return [{"name_or_path": corpus, **own, "language": c} for c in sorted(found, key=lambda c: (c != "en", c))]

    def _named(self, corpus: str) -> list[Study]:
        return [
            self._study(source, f"-{source['language']}" if index and corpus == "sample" else "")
            for index, source in enumerate(self.sources(corpus))
        ]

    def defaults(self) -> list[str]:
        """The open corpora that are studied when none is named."""
        if self.test or self.extra_train or self.trees:
            raise CorefkitError("trees, test and extra_train belong to one corpus; name it")
        names = [n for n in NAMES if not self.language or manifest()[n].language == profile_for(self.language).code]
        if not names:
            raise CorefkitError(f"no built-in corpus is in the language {self.language!r}; name a corpus of your own")
        return names

    def available(self, names: list[str] | None = None) -> list[Study]:
        """The studies of the named corpora; if none is named, of those that can be had; failing that, of the sample."""
        if named := self.corpora or ([self.corpus] if self.corpus else []):
            studies = [study for corpus in named for study in self._named(corpus)]
            if len({study.name.casefold() for study in studies}) < len(studies):
                raise CorefkitError("two of the corpora have the same name; rename a folder")
            return studies
        studies = []
        for name in names or self.defaults():
            try:
                studies += self._named(name)
            except Unavailable as error:
                self.not_run[name] = str(error)
        if not studies and self.language and profile_for(self.language).code not in sample.texts():
            raise Unavailable(" ".join(self.not_run.values()))
        return studies or self._named("sample")

    def notices(self, studies: list[Study]) -> list[str]:
        """What a reader must know before the first figure."""
        notices = [f"Not run: {name}. {reason}" for name, reason in self.not_run.items()]
        if all(study.about.kind == "sample" for study in studies):
            asked = "This is not the reproduction: it ran on the small, model-labelled sample, as asked."
            notices.insert(0, SAMPLE_NOTICE if self.not_run else asked)
        return notices

    def _announced(self, studies: list[Study]) -> list[Study]:
        from corefkit.study.tables import say

        for notice in self.notices(studies):
            say(notice, notice=True)
        return studies

    def studies(self) -> list[Study]:
        """For a notebook that compares `corpora`."""
        return self._announced(self.available())

    def study(self) -> Study:
        """For a notebook about one `corpus`: by default GUM, or else the sample."""
        if self.corpus:
            return self._announced([self._study(self.sources(self.corpus)[0])])[0]
        return self._announced(self.available(None if self.corpora else self.defaults()[:1])[:1])[0]

    def sample(self, language: str = "en") -> Study:
        """The built-in sample under the same settings."""
        return self._study({"name_or_path": "sample", "language": language})
