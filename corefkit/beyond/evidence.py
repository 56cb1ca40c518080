"""What the reranker knows of each row of a shortlist: of a mention m, a partial entity e, and e's best member m'."""

from collections.abc import Callable, Collection
from functools import cache, partial
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.rarity import Lexicon
from corefkit.beyond.shortlist import Shortlist

Evidence = dict[str, NDArray[Any]]
Attribute = Callable[[Situated], object]
MOST_WORDS = 12  # of a mention's content words; a mention can be a whole sentence


def ranking(rows: Shortlist) -> Evidence:
    """How sure the ranker is: of this link, of its rivals, and of the decisions that built e."""
    m, pairs, scores = rows.mention, rows.pairs, rows.scores
    probability = np.exp(rows.score) * rows.new[m]
    top, second = (np.bincount(m, probability * (rows.rank == rank), rows.size)[m] for rank in (0, 1))
    claimed = np.bincount(pairs.first, rows.link, rows.size)
    return {
        "probability": probability,
        "score": rows.score,
        "rival": np.where(rows.rank == 0, second, top),
        "share": probability / (1 - rows.new[m]).clip(1e-9),
        "best member": scores[rows.pair],
        "latest member": scores[rows.over_pairs(np.maximum, np.arange(len(pairs)))],
        "worst member": rows.over_pairs(np.minimum, scores),
        "mean member": rows.over_pairs(np.add, scores) / rows.over_pairs(np.add, np.ones(len(pairs))),
        "m is new": rows.new[m],
        "m' is new": rows.new[rows.member],
        "e's first is new": rows.new[rows.entity],
        "m is taken up": claimed[m],
        "m' is taken up": claimed[rows.member] - rows.link[rows.pair],
    }


def hindsight(rows: Shortlist) -> Evidence:
    """What the later mention that is surest of m makes of e: a "she" after "the judge" speaks for Mary, not John."""
    pairs = rows.pairs
    surest = np.zeros(rows.size, np.intp)
    order = np.lexsort((-rows.link, pairs.first))
    firsts, places = np.unique(pairs.first[order], return_index=True)
    surest[firsts] = order[places]
    pair, keys = surest[rows.mention], pairs.second * rows.size + pairs.first
    follows = (pairs.first[pair] == rows.mention) & (rows.link[pair] > 0.05)
    found = {}
    for name, member in (("m'", rows.member), ("e's latest", rows.latest)):
        asked = pairs.second[pair] * rows.size + member
        other = np.searchsorted(keys, asked).clip(max=len(keys) - 1)
        known = follows & (keys[other] == asked)
        found[f"{name} in hindsight"] = np.where(known, rows.scores[other], 20)
        found[f"{name} against m in hindsight"] = np.where(known, rows.scores[other] - rows.scores[pair], 20)
    return found


def recency(rows: Shortlist) -> Evidence:
    m = rows.mention
    sentence, start = rows.pairs.each(lambda m: m.sentence, int), rows.pairs.each(lambda m: m.start, int)
    return {
        "sentences since e": sentence[m] - sentence[rows.latest],
        "words since e": start[m] - start[rows.latest],
        "sentences since e began": sentence[m] - sentence[rows.entity],
        "e's place": rows.entity.clip(max=50),
        "e in the last 10": rows.since(m - 10),
        "e in the last 40": rows.since(m - 40),
    }


def _shares(rows: Shortlist, **flags: Attribute) -> Evidence:
    return {f"share of {name}": rows.total(rows.pairs.each(flag, bool)) / rows.since(0) for name, flag in flags.items()}


def agreement_in(rows: Shortlist, **attributes: Attribute) -> Evidence:
    """How many members agree with m, and what share of those with a value does not; -1 where m has none."""
    found = {}
    for name, attribute in attributes.items():
        known: dict[object, int] = {}
        codes = np.array([known.setdefault(v, len(known) + 1) if v else 0 for v in rows.pairs.each(attribute)], np.intp)
        alike, valued, has = rows.alike(codes), rows.total(codes > 0), codes[rows.mention] > 0
        found[f"same {name}"] = np.where(has, alike, -1)
        found[f"other {name}"] = np.where(has, (valued - alike) / valued.clip(1), -1)
    return found


def make_up(rows: Shortlist) -> Evidence:
    """How salient e is, what its members are like, and whether they agree with m."""
    outer = rows.pairs.each(lambda m: m.outer, int)[rows.mention]
    shares = _shares(
        rows,
        names=lambda m: m.type == "NAM",
        pronouns=lambda m: m.type == "PRO",
        first_person=lambda m: m.person == "1",
        third_person=lambda m: m.person == "3",
        gendered=lambda m: m.gender != "",
        indefinite=lambda m: m.definiteness == "indefinite",
    )
    agreement = agreement_in(
        rows,
        gender=lambda m: m.gender,
        number=lambda m: m.number,
        person=lambda m: m.person,
        head=lambda m: m.type != "PRO" and m.lemma,
        text=lambda m: m.text,
        sentence=lambda m: m.sentence + 1,
        participant=lambda m: m.person in ("1", "2") and (m.number == "pl", m.participant),
    )
    salience = {"size": rows.since(0), "density": rows.since(0) / (rows.mention + 1)}
    return salience | shares | agreement | {"m is inside e": np.where(outer < 0, -1, rows.labels[outer] == rows.entity)}


def roles(rows: Shortlist) -> Evidence:
    """e as a subject, and whether its "I" and "you" are said by the same entity as m."""

    def sayer(m: Situated) -> object:
        who = rows.labels[m.talk.sayer] if m.talk.sayer >= 0 else f"whoever says quotation {m.talk.quotation}"
        return m.person in ("1", "2") and (m.person, who, m.speaker)

    subjects = _shares(rows, subject_slots=lambda m: m.slot == "subject")
    return subjects | agreement_in(rows, predicate=lambda m: m.predicate, sayer=sayer)


def fitting(rows: Shortlist) -> Evidence:
    """How many of e's members could be called what m can: one "he" speaks against "she", though the last is "Robin"."""
    possible = rows.pairs.each(lambda m: m.meaning.possible, int)
    wanted, clashes = possible[rows.mention], np.zeros(len(rows.mention), int)
    for pronouns in np.unique(wanted[wanted > 0]):
        clashes += (wanted == pronouns) * rows.total((possible > 0) & (possible & pronouns == 0))
    agreement = agreement_in(rows, sex=lambda m: m.meaning.sex, sort=lambda m: m.type != "PRO" and m.meaning.sort)
    return agreement | {"clashes": clashes, "share of clashes": clashes / rows.since(0)}


def parties(rows: Shortlist) -> Evidence:
    """Whether e is the subject of m's own verb, or has a part in the talk that m belongs to; -1 where none has."""
    parts: dict[str, Attribute] = {
        "e is the subject of m's verb": lambda m: m.subject,
        "e says m's quotation": lambda m: m.talk.sayer,
        "e is meant by m": lambda m: m.talk.meant,
    }
    found = {}
    for name, part in parts.items():
        mention = rows.pairs.each(part, int)[rows.mention]
        known = (mention >= 0) & (mention != rows.mention)
        found[name] = np.where(known, rows.labels[mention] == rows.entity, -1)
    return found


def wording(rows: Shortlist, lexicon: Lexicon) -> Evidence:
    """The words that m shares with all of e, a rare word counting for more."""
    mentions, labels = rows.pairs.mentions, rows.labels.tolist()
    rarity = cache(lambda word: -log(lexicon.frequency(word) + 0.01))
    words = [sorted(m.content)[:MOST_WORDS] for m in mentions]
    first_use = {(labels[m.id], word): m.id for m in reversed(mentions) for word in words[m.id]}
    values = []
    for id, e, member in zip(rows.mention.tolist(), rows.entity.tolist(), rows.member.tolist(), strict=True):
        m1, m2 = mentions[member], mentions[id]
        old = sum(rarity(word) for word in words[id] if first_use.get((e, word), id) < id)
        every = sum(map(rarity, words[id]))
        lost = sum(rarity(word) for word in words[member] if word not in m2.content)
        values.append((old, every - old, old / (every or 1), lost, len(m1.words), len(m2.words)))
    names = ("old words", "new words", "share of old words", "lost words", "m' words", "m words")
    return dict(zip(names, np.array(values).reshape(-1, len(names)).T, strict=True))


def evidence(rows: Shortlist, lexicon: Lexicon, groups: Collection[str]) -> Evidence:
    """All that these feature groups allow."""
    needs: dict[Callable[[Shortlist], Evidence], set[str]] = {
        ranking: set(),
        hindsight: set(),
        recency: {"entity", "distance"},
        make_up: {"entity"},
        fitting: {"entity", "attributes"},
        roles: {"entity", "dependency"},
        parties: {"entity", "dependency"},
        partial(wording, lexicon=lexicon): {"entity", "lexical"},
    }
    allowed = (function for function, needed in needs.items() if needed.issubset(groups))
    return {name: values for function in allowed for name, values in function(rows).items()}
