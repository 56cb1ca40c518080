"""One corpus under one choice of settings. Whatever is asked of it is computed once and then cached."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from corefkit.corpora import Corpus, fingerprint, load_corpus
from corefkit.document import Annotated, Partition, Sentence
from corefkit.errors import CorefkitWarning
from corefkit.languages import profile_for
from corefkit.prepare import anchor
from corefkit.protocol import Resolver
from corefkit.study.cache import Value, cached
from corefkit.study.results import Result
from corefkit.systems import GROUPS, make_system
from corefkit.tree import Tree


def fit(resolver: Resolver, documents: Sequence[Annotated], jobs: int = 1) -> Resolver:
    """Fit a system on annotated documents."""
    keys, sources = [a.entities for a in documents], [a.source for a in documents]
    return resolver.fit([a.document for a in documents], keys, sources, jobs)


def mention_types(documents: Sequence[Annotated]) -> list[list[str]]:
    return [[m.type for m in anchor(a.document)] for a in documents]


def _compact(corpus: Corpus) -> Corpus:
    """The corpus with equal tokens, words, spans and arcs as one object, which every notebook then loads faster."""
    known: dict[tuple[type, Any], Any] = {}

    def shared(items: Iterable[Any]) -> tuple[Any, ...]:
        return tuple([known.setdefault((type(item), item), item) for item in items])

    def sentence(s: Sentence) -> Sentence:
        return s._replace(tokens=shared(s.tokens), tree=s.tree and Tree(*map(shared, s.tree)))

    def annotated(a: Annotated) -> Annotated:
        document = replace(a.document, sentences=tuple(map(sentence, a.document.sentences)))
        return replace(
            a, document=document, dependencies=a.dependencies and tuple(map(shared, a.dependencies)), original=None
        )

    train, devtest, test = (tuple(map(annotated, split)) for split in (corpus.train, corpus.devtest, corpus.test))
    return replace(corpus, train=train, devtest=devtest, test=test)


@dataclass
class Study:
    source: dict[str, Any]  # the arguments of `load_corpus`
    settings: dict[str, Any] = field(
        default_factory=dict
    )  # for the paper's systems, where they differ from the default
    blind_test: bool = False
    suffix: str = ""  # tells apart the languages of the sample

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "corpus"}  # a worker reads the cache

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(**self.source)

    @cached_property
    def corpus(self) -> Corpus:
        return cached([self._fingerprint, "corpus"], self._load)

    def _load(self) -> Corpus:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", CorefkitWarning)
            corpus = load_corpus(**self.source)
        said = [str(warning.message) for warning in caught]
        return replace(_compact(corpus), notes=tuple(dict.fromkeys([*corpus.notes, *said])))

    @cached_property
    def _summary(self) -> tuple[Corpus, dict[str, int]]:
        def summarise() -> tuple[Corpus, dict[str, int]]:
            sizes = {split: len(self.split(split)) for split in ("train", "devtest", "test")}
            return replace(self.corpus, train=(), devtest=(), test=()), sizes

        return cached([self._fingerprint, "summary"], summarise)

    @property
    def about(self) -> Corpus:
        """The corpus without its documents, which is much quicker to get."""
        return self._summary[0]

    def size(self, split: str) -> int:
        """In documents."""
        return self._summary[1][split]

    @property
    def name(self) -> str:
        return self.about.name + self.suffix

    @property
    def language(self) -> str:
        return self.about.language

    @property
    def title(self) -> str:
        return f"{profile_for(self.language).name} ({self.about.name})"

    @property
    def splits(self) -> tuple[str, ...]:
        """Those that this run scores."""
        return ("devtest", "test") if self.blind_test and self.size("test") else ("devtest",)

    def split(self, name: str) -> tuple[Annotated, ...]:
        return {"train": self.corpus.train, "devtest": self.corpus.devtest, "test": self.corpus.test}[name]

    def cached(self, key: object, compute: Callable[[], Value]) -> Value:
        """Any costly result for this corpus and these settings. `key` is plain data that says which."""
        return cached([self._fingerprint, self.settings, key], compute)

    def system(self, name: str, **changes: Any) -> Resolver:
        """A system with this study's settings, not yet fitted."""
        return make_system(name, **self._settings_of(name, changes))

    def _settings_of(self, system: str, changes: dict[str, Any]) -> dict[str, Any]:
        takes = self.settings if system in GROUPS else {"seed"} if system == "best" else ()
        return {name: value for name, value in self.settings.items() if name in takes} | changes

    def _run(self, what: str, system: str, changes: dict[str, Any], compute: Callable[[], Value]) -> Value:
        return cached([self._fingerprint, what, system, self._settings_of(system, changes)], compute)

    def resolver(self, system: str, **changes: Any) -> Resolver:
        """A system fitted on the training split."""
        state = self._run(
            "model", system, changes, lambda: fit(self.system(system, **changes), self.corpus.train).state()
        )
        return Resolver.from_state(state, changes.get("features", ()))

    def responses(self, system: str, split: str = "devtest", **changes: Any) -> list[Partition]:
        def predict() -> list[Partition]:
            return self.resolver(system, **changes).predict([a.document for a in self.split(split)])

        return self._run(f"responses {split}", system, changes, predict)

    def keys(self, split: str = "devtest") -> list[Partition]:
        return cached([self._fingerprint, "keys", split], lambda: [a.entities for a in self.split(split)])

    def types(self, split: str = "devtest") -> list[list[str]]:
        """The type of each mention of each document."""
        return cached([self._fingerprint, "types", split], lambda: mention_types(self.split(split)))

    def score(self, responses: Sequence[Partition], split: str = "devtest") -> Result:
        return Result.of(self.keys(split), responses, self.types(split))

    def result(self, system: str, split: str = "devtest", **changes: Any) -> Result:
        return self._run(
            f"result {split}", system, changes, lambda: self.score(self.responses(system, split, **changes), split)
        )
