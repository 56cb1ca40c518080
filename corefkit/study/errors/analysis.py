"""The analyses of one study, as the teaching notebooks ask for them. The costly ones are cached."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from corefkit.corpora import NAMES
from corefkit.corpora.manifest import manifest
from corefkit.document import Partition
from corefkit.errors import Unavailable
from corefkit.progress import progress
from corefkit.resolver import MaxentResolver
from corefkit.study.display import note, show_decision, stack, text_of
from corefkit.study.display.view import View
from corefkit.study.errors import changes, firing, kinds
from corefkit.study.results import Result
from corefkit.study.runs import Study
from corefkit.study.settings import Settings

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
        documents, did = self.study.split("devtest"), "wins a link" if outcome == "mended" else "splits an entity"
        case = changes.walkthrough(documents, self.changes(), outcome, feature)
        if case is None or case.other is None:
            return note(f"{self.study.title}: the devtest has no case in which {feature} {did}.")
        document, key = documents[case.document].document, documents[case.document].entities
        m1, m2 = (f"“\u2068{text_of(document, m)}\u2069”" for m in (case.other, case.mention))
        summary = (
            f"{self.study.title}: {feature} {did}. Its weights add {case.weight:+.2f} to the link of {m2} to {m1}."
        )
        return stack(note(summary), show_decision(document, case.mention, self.systems, key, case.other))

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
    """The first Arabic corpus among `corpora`; if none is named, Qurana where it can be had; else the Arabic sample."""
    for name in settings.corpora:
        if name != "sample" and (name not in NAMES or manifest()[name].language == "ar"):
            for study in replace(settings, corpora=(name,)).available():
                if study.language == "ar":
                    return study
    if not settings.corpora and settings.corpus != "sample":
        try:
            return replace(
                settings, corpora=("qurana",), language=None, trees=None, test=None, extra_train=()
            ).available()[0]
        except Unavailable:
            pass
    return settings.sample("ar")
