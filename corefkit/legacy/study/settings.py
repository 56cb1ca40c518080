from collections.abc import Mapping
from typing import Any, Self

from corefkit.batch.parameters import Parameters

from .runs import Study


class Settings(Parameters):
    @classmethod
    def from_notebook(cls, namespace: Mapping[str, Any]) -> Self:
        """Version 0.1 lacked some parameters, so its notebooks may use their names for other things."""
        later = ("prune", "window", "entity_types", "groups", "jobs", "seeds")
        return cls.of({name: value for name, value in namespace.items() if name not in later})

    def _study(self, source: dict[str, Any], suffix: str = "") -> Study:
        study = Study(source, self.changed() | ({"seed": self.seed} if self.seed else {}), suffix=suffix)
        study.blind_test = self.scores_blind_test(study.corpus)
        return study

    def _studies(self, sources: list[dict[str, Any]]) -> list[Study]:
        samples = [source for source in sources if source["name_or_path"] == "sample"]
        return [self._study(source, f"-{source['language']}" if source in samples[1:] else "") for source in sources]

    def available(self, names: list[str] | None = None) -> list[Study]:
        return self._studies(self.obtainable(names))

    def studies(self) -> list[Study]:
        return self._studies(self.all_corpora())

    def study(self) -> Study:
        return self._study(self.one_corpus())

    def sample(self, language: str = "en") -> Study:
        return self._study({"name_or_path": "sample", "language": language})
