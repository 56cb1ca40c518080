"""All that gives the names in a model of `best` their meaning."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from corefkit.beyond.discourse import Situated
from corefkit.beyond.evidence import Evidence, evidence
from corefkit.beyond.features import FEATURES, GROUPS
from corefkit.beyond.leanings import LEANINGS, Leanings
from corefkit.beyond.lexicon import Lexicon
from corefkit.beyond.shortlist import Shortlist
from corefkit.beyond.situate import situate
from corefkit.document import Document
from corefkit.features.pairs import Feature
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored


class FeatureSet(NamedTuple):
    situate: Callable[[Document, Sequence[Anchored], Profile], Sequence[Situated]]
    features: Mapping[str, Feature[Situated]]
    groups: Mapping[str, str]  # of each feature
    evidence: Callable[[Shortlist, Lexicon, Collection[str]], Evidence]
    leanings: Leanings


CURRENT = FeatureSet(situate, FEATURES, GROUPS, evidence, LEANINGS)
