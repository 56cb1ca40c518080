"""The analyses of one study, as the teaching notebooks ask for them. The costly ones are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from corefkit.display.view import View
from corefkit.document import Partition
from corefkit.resolver import MaxentResolver
from corefkit.study.changes import show_walkthrough
from corefkit.support.progress import progress

from ..errors import changes, firing, kinds
from ..results import Result
from ..runs import Study
from ..settings import Settings

SYSTEM = "base+synt"


@dataclass
class Analysis:
    """Of `base+synt` on the devtest, unless a method says otherwise."""

    study: Study

    @cached_property
    def systems(self) -> dict[str, MaxentResolver]:
        resolvers = {name: self.study.resolver(name) for name in ("base", SYSTEM)}
        return {name: resolver for name, resolver in resolvers.items() if isinstance(resolver, MaxentResolver)}

    def firings(self) -> pd.DataFrame:
        return self.study.cached("firings", lambda: firing.firings(self.study.split("devtest")))

    def conversion_agreement(self) -> pd.DataFrame | None:
        return self.study.cached("conversion", lambda: firing.conversion_agreement(self.study.split("devtest")))

    def binding_pairs(self) -> pd.DataFrame:
        """Over the training documents too, since reflexives are rare."""
        documents = (*self.study.split("train"), *self.study.split("devtest"))
        return self.study.cached("binding", lambda: firing.binding_pairs(documents, self.systems[SYSTEM]))

    def errors(self) -> pd.DataFrame:
        documents, responses = self.study.split("devtest"), self.study.responses(SYSTEM)
        return self.study.cached("errors", lambda: kinds.error_table(documents, responses))

    def changes(self) -> list[changes.Change]:
        documents, old, new = self.study.split("devtest"), self.study.responses("base"), self.study.responses(SYSTEM)
        return self.study.cached("changes", lambda: changes.find_changes(documents, old, new, self.systems[SYSTEM]))

    def walkthrough(self, outcome: str, feature: str) -> View:
        """A case in which the feature won a link ("mended") or split an entity ("broke"), or word of none."""
        documents = self.study.split("devtest")
        return show_walkthrough(documents, self.changes(), self.systems, outcome, feature, self.study.title)

    def by_beam(self, widths: Sequence[int]) -> dict[int, Result]:
        """The result at each width of the beam, with the model and its start penalty held fixed."""

        def search() -> dict[int, Result]:
            resolver, documents = self.systems[SYSTEM], self.study.split("devtest")
            responses: dict[int, list[Partition]] = {width: [] for width in widths}
            for annotated in progress(documents, "searching", len(documents)):
                tree = resolver.bell_tree(annotated.document)
                for width, found in responses.items():
                    found.append(tree.search(resolver.log_alpha_, width, resolver.prune))
            return {width: self.study.score(found) for width, found in responses.items()}

        return self.study.cached(["by beam", list(widths)], search)


def arabic_study(settings: Settings) -> Study:
    return settings._study(settings.corpus_in("ar"))
