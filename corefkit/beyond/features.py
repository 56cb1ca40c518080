"""The features that `best` adds to the paper's. Each belongs to one of the paper's groups."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import groupby

import numpy as np

from corefkit.beyond.discourse import Setting
from corefkit.beyond.scene import Scene
from corefkit.features import GROUP_OF, pair_table
from corefkit.features.candidates import Bools, Ints
from corefkit.features.columns import Column, Table, binned, encode, first_of
from corefkit.features.conjunctions import Conjunction
from corefkit.syntax.anchors import Anchored

LONGEST_PATH = 6
STEM = 5  # letters
COMMON = 0.25  # a word in this share of the documents says nothing of a sentence's topic


Feature = Callable[[Scene], Column]


def _of_each(name: str, attribute: Callable[[Anchored, Setting], object]) -> dict[str, Feature]:
    return {
        f"{name}1": lambda scene: encode(scene.each(attribute)).take(scene.pairs.first),
        f"{name}2": lambda scene: encode(scene.each(attribute)).take(scene.pairs.second),
    }


def _clash(words: Callable[[Anchored, Setting], frozenset[str]]) -> Feature:
    """How some of the words of each mention, such as its numerals, fare in the other."""

    def feature(scene: Scene) -> Column:
        nominal = scene.pairs.nominal
        own = [words(m, s) for m, s in zip(scene.mentions, scene.settings, strict=True)]
        has1, has2 = nominal.both(lambda m: bool(own[m.id]), bool)
        content1, content2 = nominal.both(lambda m: m.content, object)
        own1, own2 = nominal.both(lambda m: own[m.id], object)
        new1, new2 = has1.copy(), has2.copy()
        new1[has1], new2[has2] = ~(own1[has1] <= content2[has1]), ~(own2[has2] <= content1[has2])
        cases = {"clash": new1 & new2, "only m1": new1 & ~has2, "only m2": new2 & ~has1, "more in m1": new1}
        cases |= {"more in m2": new2, "same": has1 | has2}
        return first_of(cases, "none").spread(scene.pairs.without_pronouns)

    return feature


def rarest_shared(scene: Scene) -> Column:
    """In what percentage of documents the rarest word occurs that the two share, their heads aside."""
    words = scene.each(lambda m, s: m.content - {m.head_word})
    nominal = scene.pairs.nominal
    shared = words[nominal.first] & words[nominal.second]
    rows = shared.astype(bool)
    percent = np.array([100 * min(map(scene.frequency, words)) for words in shared[rows]], int)
    return binned(percent, (0, 2, 8, 24)).spread(rows).spread(scene.pairs.without_pronouns)


def topic(scene: Scene) -> Column:
    """How many uncommon stems the two sentences share."""
    stems = {
        sentence: {word[:STEM] for word in parse.folded if scene.frequency(word) < COMMON}
        for sentence, parse in {m.sentence: m.parse for m in scene.mentions}.items()
    }
    apart, count = ~scene.pairs.in_one_sentence, max(stems, default=0) + 1
    first, second = scene.both(lambda m, s: m.sentence, np.int64)
    distinct, rows = np.unique((first * count + second)[apart], return_inverse=True)
    shared = np.array([len(stems[both // count] & stems[both % count]) for both in distinct.tolist()], int)
    return binned(shared[rows], (0, 1, 2, 3, 5)).spread(apart)


def quoting(scene: Scene) -> Column:
    """How the two stand to quotations and to those who are quoted."""
    first, second = scene.both(lambda m, s: s.quotation)
    cases = {
        "neither": (first == 0) & (second == 0),
        "same": first == second,
        "only m2": first == 0,
        "only m1": second == 0,
        "next": second - first == 1,
        "next but one": second - first == 2,
    }
    return first_of(cases, "other")


def voice(scene: Scene) -> Column:
    first, second = scene.both(lambda m, s: s.voice)
    return first_of({"m1 says m2": second == scene.pairs.first, "m2 says m1": first == scene.pairs.second})


def participants(scene: Scene) -> Column:
    """Whether two pronouns point to one participant of the talk, or a name is that of a pronoun's participant."""
    known = np.logical_and(*scene.both(lambda m, s: bool(s.participant), bool))
    pointed1, pointed2 = scene.both(lambda m, s: s.participant.casefold(), object)
    head1, head2 = scene.both(lambda m, s: m.head_word if m.type == "NAM" else "", object)
    named = np.zeros(len(known), bool)
    for heads, pointed in ((head1, pointed2), (head2, pointed1)):
        rows = np.flatnonzero(heads.astype(bool) & pointed.astype(bool))
        named[rows] = [head in name for head, name in zip(heads[rows], pointed[rows], strict=True)]
    return first_of(
        {"named": named, "same": known & scene.same(lambda m, s: s.participant), "different": known}, "unknown"
    )


def _close(scene: Scene, words: int, describe: Callable[[Anchored, slice], str]) -> Column:
    pairs = scene.pairs
    end1, start2 = pairs.both(lambda m: m.end)[0], pairs.both(lambda m: m.start)[1]
    rows = pairs.in_one_sentence & (end1 <= start2) & (start2 - end1 <= words)
    values = []
    for i, j in zip(pairs.first[rows].tolist(), pairs.second[rows].tolist(), strict=True):
        m1, m2, offset = scene.mentions[i], scene.mentions[j], scene.settings[i].offset
        values.append(describe(m1, slice(m1.end - offset, m2.start - offset)))
    return encode(values).spread(rows)


def words_between(scene: Scene) -> Column:
    return _close(scene, 3, lambda m, words: " ".join(m.parse.folded[words]))


def tags_between(scene: Scene) -> Column:
    return _close(scene, 4, lambda m, words: " ".join(token.tag for token in m.parse.tokens[words]))


def path(scene: Scene) -> Column:
    """The phrases from m1 up and down to m2, a run of one label as one: "S > VP" from a subject to its object."""
    pairs, values = scene.pairs.take(scene.pairs.in_one_sentence), []
    above = [[s.phrase, *m.parse.tree.ancestors(s.phrase)] for m, s in zip(scene.mentions, scene.settings, strict=True)]
    for i, j in zip(pairs.first.tolist(), pairs.second.tolist(), strict=True):
        shared, phrases = len({*above[i]} & {*above[j]}), scene.mentions[i].parse.phrases
        up = [label for label, _ in groupby(phrases[node] for node in above[i][1 : len(above[i]) - shared + 1])]
        down = [label for label, _ in groupby(phrases[node] for node in above[j][1:-shared][::-1])]
        values.append(f"{' '.join(up)} > {' '.join(down)}" if len(up) + len(down) <= LONGEST_PATH else "long")
    return encode(values).spread(scene.pairs.in_one_sentence)


def _nearer(scene: Scene, alike: Bools) -> Ints:
    """For each pair, how many nearer candidates of the same mention are `alike`."""
    total = np.cumsum(alike)
    return total[scene.pairs.offsets[scene.pairs.second + 1] - 1] - total


def nearer_heads(scene: Scene) -> Column:
    return binned(_nearer(scene, scene.same(lambda m, s: m.lemma)), (0, 1, 2, 3, 5))


def nearer_agreeing(scene: Scene) -> Column:
    alike = scene.same(lambda m, s: (m.number, m.person in ("1", "2")))
    return binned(_nearer(scene, alike), (0, 1, 2, 3, 4, 6, 10))


def nearer_subjects(scene: Scene) -> Column:
    return binned(_nearer(scene, scene.both(lambda m, s: s.role == "subject", bool)[0]), (0, 1, 2, 3, 5))


def _rarity(word: Callable[[Anchored], str], side: int) -> Feature:
    def feature(scene: Scene) -> Column:
        return binned(scene.both(lambda m, s: 100 * scene.frequency(word(m)))[side], (0, 1, 3, 8, 20, 50))

    return feature


def _repeats(side: int) -> Feature:
    def feature(scene: Scene) -> Column:
        counts = Counter((m.lemma, m.entity_type) for m in scene.mentions)
        return binned(scene.both(lambda m, s: counts[m.lemma, m.entity_type])[side], (1, 2, 3, 5, 9, 17))

    return feature


def _same(attribute: Callable[[Anchored, Setting], object]) -> Feature:
    return lambda scene: first_of({"True": scene.same(attribute)}, "False")


def _shape(m: Anchored, s: Setting) -> str:
    """Whether words stand before and after the head."""
    head = s.offset + m.head
    return f"{'modified ' * bool(s.modifiers)}{'head' if m.start == head else 'opened'}{' tail' * (m.end > head + 1)}"


FEATURES: dict[str, dict[str, Feature]] = {
    "lexical": {
        **_of_each("first", lambda m, s: m.words[0].casefold() if m.words else None),
        **_of_each("last", lambda m, s: m.words[-1].casefold() if m.words else None),
        **_of_each("before", lambda m, s: s.before),
        **_of_each("after", lambda m, s: s.after),
        **_of_each("ending", lambda m, s: m.head_word[-3:]),
        **_of_each("given_name", lambda m, s: m.text.partition(" ")[0][-2:] if m.type == "NAM" else None),
        **_of_each("shape", _shape),
        "rarity1": _rarity(lambda m: m.head_word, 0),
        "rarity2": _rarity(lambda m: m.head_word, 1),
        "repeats1": _repeats(0),
        "repeats2": _repeats(1),
        "modifiers": _clash(lambda m, s: s.modifiers),
        "numerals": _clash(lambda m, s: s.numerals),
        "names": _clash(lambda m, s: s.names),
        "tails": _clash(lambda m, s: m.content - s.modifiers - {m.head_word}),
        "rarest_shared": rarest_shared,
        "topic": topic,
        "same_before": _same(lambda m, s: s.before),
        "same_after": _same(lambda m, s: s.after),
        "same_first": _same(lambda m, s: m.words[0].casefold() if m.words else ""),
    },
    "distance": {f.__name__: f for f in (words_between, tags_between, nearer_heads, nearer_agreeing)},
    "attributes": {
        **_of_each("nested", lambda m, s: str(s.outer >= 0)),
        **_of_each("opens", lambda m, s: str(m.start == s.offset)),
        **_of_each(
            "kind",
            lambda m, s: m.text if m.type == "PRO" and len(m.words) < 2 else f"{m.type} {m.definiteness} {m.number}",
        ),
        "quoting": quoting,
        "participants": participants,
    },
    "dependency": {
        **_of_each("role", lambda m, s: s.role),
        **_of_each("governor", lambda m, s: s.governor),
        **_of_each("clauses", lambda m, s: min(s.clauses, 4)),
        "same_governor": _same(lambda m, s: s.governor or m.id),
        "nearer_subjects": nearer_subjects,
        "voice": voice,
        "path": path,
    },
}
GROUPS = GROUP_OF | {name: group for group, features in FEATURES.items() for name in features}


def table_of(scene: Scene, conjunctions: Collection[Conjunction]) -> Table:
    needed = set().union(*conjunctions)
    ours = {name: f(scene) for features in FEATURES.values() for name, f in features.items() if name in needed}
    return pair_table(scene.pairs, conjunctions) | ours
