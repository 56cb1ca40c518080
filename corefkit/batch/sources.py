"""Which corpora a run studies: those that it names, or else the open ones that can be had, or else the sample."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from corefkit.corpora import BUILT_IN, NAMES, OPEN, fingerprint, languages_in, load_corpus, sample
from corefkit.corpora.manifest import manifest
from corefkit.languages import code_of, profile_for
from corefkit.support.cache import cached
from corefkit.support.errors import CorefkitError, Unavailable, held_warnings

Source = dict[str, Any]
"""The arguments of `load_corpus`."""

SAMPLE_NOTICE = (
    "This is not the reproduction: no corpus could be had, so it ran on the small, model-labelled sample. "
    "To get the data, go online or set COREFKIT_MIRROR; `corefkit data` shows what is missing."
)


def _name_of(source: Source) -> str:
    """That of the loaded corpus. The cache remembers that it could be loaded, and so spares loading it twice."""
    with held_warnings():
        return cached(["name", fingerprint(**source)], lambda: load_corpus(**source).name)


@dataclass
class Sources:
    """The parameters that choose the data."""

    corpus: str | None = None
    corpora: tuple[str, ...] = ()
    language: str | None = None
    trees: str | None = None
    parser: str | None = None
    test: str | None = None
    extra_train: tuple[str, ...] = ()
    not_run: dict[str, str] = field(default_factory=dict, init=False, repr=False)  # corpus: why

    def sources(self, corpus: str) -> list[Source]:
        """One for each language that the corpus is wanted in, English first."""
        own = {"language": self.language, "trees": self.trees, "test": self.test, "extra_train": self.extra_train}
        own |= {"parser": self.parser} if self.parser else {}
        if corpus in BUILT_IN and not set(self.corpora) <= set(BUILT_IN):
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

    def obtainable(self, usual: Sequence[str] = NAMES, name_of: Callable[[Source], str] = _name_of) -> list[Source]:
        """The named corpora; if none is named, those of the `usual` that can be had; failing that, the sample.

        `name_of` loads a corpus and gives its name.
        """
        if self.named():
            found = [source for corpus in self.named() for source in self._to_be_had(corpus, name_of)]
            called = [name.casefold() for source in found if (name := name_of(source)) != "sample"]
            if len(set(called)) < len(called):
                raise CorefkitError("two of the corpora have the same name; rename a folder")
            return found
        found = []
        for name in self.defaults(usual):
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
