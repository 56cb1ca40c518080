"""All that gives the names in a model of `best` their meaning: `CURRENT`, or `SUPERSEDED` for one of version 0.1.0.

Those models took whatever comes first in a clause for a subject, and ascribed quotations in a second way. Most of their
features are today's functions under an old name, on mentions that were situated in that old way. Nothing is trained
with them, and they must not change.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, cast

import numpy as np

from corefkit import features as paper
from corefkit.beyond.discourse import Situated
from corefkit.beyond.evidence import Evidence, agreement_in, evidence
from corefkit.beyond.features import FEATURES, GROUPS, LEARNED
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.features.speech import by_quotation
from corefkit.beyond.leanings import LEANINGS, Leanings
from corefkit.beyond.shortlist import Shortlist
from corefkit.beyond.situate import situate
from corefkit.beyond.speech import quotations
from corefkit.document import Document
from corefkit.features.columns import Column, Table, first_of
from corefkit.features.conjunctions import Conjunction
from corefkit.features.own import PairFunction
from corefkit.features.pairs import Feature, Pairs, in_sentence, named
from corefkit.languages.profile import Profile
from corefkit.syntax.anchors import Anchored


class FeatureSet(NamedTuple):
    situate: Callable[[Document, Sequence[Anchored], Profile], Sequence[Situated]]
    features: Mapping[str, Feature[Situated]]
    groups: Mapping[str, str]  # of each feature
    evidence: Callable[[Shortlist, Lexicon, Collection[str]], Evidence]
    leanings: Leanings

    def table(
        self, pairs: Pairs[Situated], read: Sequence[Conjunction], own: Sequence[PairFunction], lexicon: Lexicon | None
    ) -> Table:
        """The columns that these conjunctions are made of; without a lexicon, those that are not learned."""
        needed = set().union(*read) - {function.__name__ for function in own}
        learned = {name: feature(lexicon, pairs) for name, feature in LEARNED.items() if lexicon and name in needed}
        return paper.pair_table(pairs, read, own, {**paper.FEATURES, **self.features}) | learned


CURRENT = FeatureSet(situate, FEATURES, GROUPS, evidence, LEANINGS)
OLD_NAME = {
    "slot1": "role1",
    "slot2": "role2",
    "predicate1": "governor1",
    "predicate2": "governor2",
    "same_predicate": "same_governor",
    "subjects_between": "nearer_subjects",
    "rival_subjects": "overtaken",
    "preposed": "fronted",
    "coarguments": "arguments",
    "principle_c": "commands",
    "quoted": "quoting",
    "deixis": "meant",
    "dialogue": "turns",
    "attribution1": "grounds1",
    "attribution2": "grounds2",
    # The reranker's evidence, and the look-ahead.
    "share of subject_slots": "share of subjects",
    "same predicate": "same governor",
    "other predicate": "other governor",
    "e is the subject of m's verb": "e is m's subject",
    "e says m's quotation": "e is m's sayer",
    "e is meant by m": "e is m's meant",
    "look-ahead": "against object",
}
OLD_NAMES = {*OLD_NAME.values(), "voice", "same voice", "other voice", "e says m"}


@dataclass(slots=True, eq=False, kw_only=True)
class Voiced(Situated):
    quotation: int  # counted from 1, without those in single straight marks
    voice: int = -1  # the mention that the quotation is ascribed to


def _old(name: str) -> str:
    return OLD_NAME.get(name, name)


def _is_subject(m: Anchored) -> bool:
    """No NP comes before it in its clause, so "Yesterday" is the subject of "Yesterday John saw him"."""
    top = m.parse.highest(m.node)
    parent = m.parse.tree.parents[top]
    return parent >= 0 and m.parse.phrases[parent] == "S" and all(n >= top for n in m.parse.below(parent, "NP"))


def _ascribe(mentions: Sequence[Voiced], quoted: list[int], profile: Profile) -> None:
    """A quotation belongs to the nearest subject of a verb of speech outside it, if there is one within a few words."""
    voices: dict[int, tuple[int, int]] = {}
    for m in mentions:
        if m.slot == "subject" and not m.quotation and m.predicate in profile.speech_verbs:
            for distance in range(1, 8):
                for word in (m.start - distance, m.end + distance - 1):
                    if 0 <= word < len(quoted) and quoted[word]:
                        voices[quoted[word]] = min(voices.get(quoted[word], (distance, m.id)), (distance, m.id))
    for m in mentions:
        m.voice = voices.get(m.quotation, (0, -1))[1]


def _situate(document: Document, mentions: Sequence[Anchored], profile: Profile) -> list[Voiced]:
    quoted = quotations(document, single=False)
    names = [field.name for field in fields(Situated) if field.init]
    voiced = [
        Voiced(**{name: getattr(m, name) for name in names}, quotation=quoted[m.word])
        for m in situate(document, mentions, profile, list(map(_is_subject, mentions)))
    ]
    _ascribe(voiced, quoted, profile)
    return voiced


def quoting(pairs: Pairs[Situated]) -> Column:
    return by_quotation(*cast("Pairs[Voiced]", pairs).both(lambda m: m.quotation))


def voice(pairs: Pairs[Situated]) -> Column:
    first, second = cast("Pairs[Voiced]", pairs).both(lambda m: m.voice)
    return first_of({"m1 says m2": second == pairs.first, "m2 says m1": first == pairs.second})


def commands(m1: Situated, m2: Situated) -> str | None:
    node = m1.parse.branching[m1.node]
    if m1.person != "3" or m1.possessive or m2.type == "PRO" or node < 0 or not m1.parse.tree.dominates(node, m2.node):
        return None
    return "in a lower clause" if m2.clauses > m1.clauses else "in its clause"


def _evidence(rows: Shortlist, lexicon: Lexicon, groups: Collection[str]) -> Evidence:
    found = {_old(name): values for name, values in evidence(rows, lexicon, groups).items()}
    mentions = cast(Sequence[Voiced], rows.pairs.mentions)
    voices = np.array([m.voice for m in mentions], int)
    sayers = np.where(voices < 0, -1, rows.labels[voices])
    keys = [
        m.person in ("1", "2") and (m.person, sayers[m.id], m.voice < 0 and m.quotation, m.speaker) for m in mentions
    ]
    found["e says m"] = np.where(voices[rows.mention] < 0, -1, sayers[rows.mention] == rows.entity)
    return found | agreement_in(rows, voice=lambda m: keys[m.id])


SUPERSEDED = FeatureSet(
    _situate,
    {_old(name): f for name, f in FEATURES.items()} | named(quoting, voice) | in_sentence(commands),
    {_old(name): group for name, group in GROUPS.items()} | {"voice": "dependency"},
    _evidence,
    {" & ".join(map(_old, name.split(" & "))): amounts for name, amounts in LEANINGS.items()},
)
