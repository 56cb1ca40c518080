"""The notebooks' parameters, and the settings that each system gets from them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from corefkit.batch import kernel, values
from corefkit.batch.sources import Source, Sources
from corefkit.corpora import BUILT_IN, NAMES, OPEN, Corpus
from corefkit.display import say
from corefkit.resolver import MaxentResolver
from corefkit.systems import SYSTEMS, make_system

_BY_OUT: dict[str, "Parameters"] = {}


@dataclass
class Parameters(Sources):
    """None stands for the default. docs/batch.md says what each parameter does."""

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
    events: str | None = None

    @classmethod
    def checked(cls, given: Mapping[str, object]) -> Self:
        return cls(**values.checked(given))

    @classmethod
    def of(cls, namespace: Mapping[str, Any]) -> Self:
        """From a notebook's ``globals()``."""
        settings = cls.checked(kernel.parameters_in(namespace))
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
        """The arguments of `make_system` for this system: those that it has. `groups` can only take groups away."""
        own = make_system(system).get_params()
        taken = {name: value for name, value in self.changed().items() if name in own}
        if "groups" in taken:
            taken["groups"] = tuple(group for group in own["groups"] if group in taken["groups"])
        return taken

    def as_finished(self) -> bool:
        """Whether these are the settings and the trees under which the systems were finished."""
        named = set(self.named())
        own_trees = (self.trees or self.parser) and named & set(OPEN) and named <= set(BUILT_IN)
        return not (self.changed() or self.seed or own_trees)

    def scores_blind_test(self, corpus: Corpus) -> bool:
        """By default only if all is `as_finished`."""
        return bool(corpus.test) and (self.as_finished() if self.blind_test is None else self.blind_test)

    def _announced(self, sources: list[Source]) -> list[Source]:
        """Say what a reader must know of the `sources`, and skip the examples on GUM unless this run is like them."""
        for notice in self.notices(sources):
            say(notice, notice=True)
        on_gum = any(source["name_or_path"] == "gum" for source in sources)
        kernel.skip_examples(not (on_gum and self.as_finished()))
        return sources

    def all_corpora(self, usual: Sequence[str] = NAMES) -> list[Source]:
        """The arguments of `load_corpus` for each of `corpora`, by default the `usual`. It says which cannot be had."""
        return self._announced(self.obtainable(usual))

    def one_corpus(self) -> Source:
        """The arguments of `load_corpus` for `corpus`: by default GUM, or else the sample."""
        if self.corpus:
            sources = self._to_be_had(self.corpus)
        else:
            sources = self.obtainable() if self.corpora else self.obtainable(self.defaults()[:1])
        return self._announced(sources[:1])[0]
