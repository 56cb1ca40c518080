"""A `Study` is one corpus under one choice of settings."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from corefkit import experiment
from corefkit.batch.parameters import settings_for
from corefkit.corpora import Corpus, fingerprint, load_corpus
from corefkit.document import Annotated, Partition
from corefkit.prepare import anchor
from corefkit.protocol import Resolver
from corefkit.study.design import Run
from corefkit.study.paper import PAIR
from corefkit.support.cache import Value, cached
from corefkit.support.errors import held_warnings
from corefkit.systems import make_system

from .results import Result


def fit(resolver: Resolver, documents: Sequence[Annotated], jobs: int = 1) -> Resolver:
    return resolver.fit(documents, jobs=jobs)


def mention_types(documents: Sequence[Annotated]) -> list[list[str]]:
    return [[m.type for m in anchor(a.document)] for a in documents]


@dataclass
class Study:
    source: dict[str, Any]  # the arguments of `load_corpus`
    settings: dict[str, Any] = field(default_factory=dict)
    blind_test: bool = False
    suffix: str = ""  # tells apart the languages of the sample
    _results: dict[str, Result] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def corpus(self) -> Corpus:
        with held_warnings() as said:
            corpus = load_corpus(**self.source)
        return replace(corpus, notes=tuple(dict.fromkeys([*corpus.notes, *said])))

    about = property(lambda self: self.corpus)
    name = property(lambda self: self.corpus.name + self.suffix)
    language = property(lambda self: self.corpus.language)
    title = property(lambda self: self.corpus.title)
    splits = property(lambda self: ("devtest", "test") if self.blind_test and self.corpus.test else ("devtest",))

    def split(self, name: str) -> tuple[Annotated, ...]:
        return {"train": self.corpus.train, "devtest": self.corpus.devtest, "test": self.corpus.test}[name]

    def size(self, split: str) -> int:
        return len(self.split(split))

    def cached(self, key: object, compute: Callable[[], Value]) -> Value:
        try:
            whole = json.dumps([fingerprint(**self.source), self.settings, key])
        except TypeError:  # a user's function
            whole = None
        return cached(whole, compute)

    def system(self, name: str, **changes: Any) -> Resolver:
        return make_system(name, **settings_for(name, self.settings) | changes)

    def evaluated(
        self, systems: Sequence[str], splits: Any = "devtest", corpus: Corpus | None = None, **changes: Any
    ) -> experiment.Result:
        if splits == "train":
            splits, corpus = "devtest", replace(self.corpus, devtest=self.corpus.train)
        made, seed = {name: self.system(name, **changes) for name in systems}, (self.settings | changes).get("seed", 0)
        return experiment.evaluate(made, corpus or self.corpus, splits, [seed])

    def run(self) -> Run:
        devtest = self.evaluated([*PAIR, "b-dist", "b-dist+synt"] if self.language == "en" else PAIR)
        return Run(self.corpus, devtest, devtest, self.evaluated(PAIR, "test") if "test" in self.splits else None)

    def resolver(self, system: str, **changes: Any) -> Resolver:
        return experiment.cached_fit(self.system(system, **changes), self.corpus.train)

    def responses(self, system: str, split: str = "devtest", **changes: Any) -> list[Partition]:
        return (
            next(iter(self.evaluated([system], split, **changes).responses[system].values()))
            if self.size(split)
            else []
        )

    def keys(self, split: str = "devtest") -> list[Partition]:
        return [a.entities for a in self.split(split)]

    def types(self, split: str = "devtest") -> list[list[str]]:
        return self.cached(["types", split], lambda: mention_types(self.split(split)))

    def score(self, responses: Sequence[Partition], split: str = "devtest") -> Result:
        return Result.of(self.keys(split), responses, self.types(split))

    def result(self, system: str, split: str = "devtest", **changes: Any) -> Result:
        key = repr([system, split, self.settings, changes])
        if key not in self._results or changes.get("features"):
            self._results[key] = self.score(self.responses(system, split, **changes), split)
        return self._results[key]
