"""Where the two mentions stand in their trees."""

from corefkit.beyond.discourse import Situated
from corefkit.beyond.features.parts import ByGroup, of_one, on_rows, same
from corefkit.features.binding import c_commands
from corefkit.features.columns import Column
from corefkit.features.pairs import Pairs, in_sentence, named, of_each
from corefkit.syntax.parse import Parse

LONGEST_PATH = 6


def _runs(parse: Parse, node: int, other: int, with_top: bool) -> list[str]:
    """The phrases from `node` up to where it meets `other`, a run of one label as one, until they are too many."""
    tree = parse.tree
    labels: list[str] = []
    while not tree.dominates(node, other) and len(labels) <= LONGEST_PATH:
        parent = tree.parents[node]
        if with_top or not tree.dominates(parent, other):
            labels.append(parse.phrases[parent])
        node = parse.top_of_run[parent]
    return labels


def path(m1: Situated, m2: Situated) -> str:
    """The phrases from m1 up and down to m2, a run of one label as one: `S > VP` in "John likes him"."""
    up, down = _runs(m1.parse, m1.top, m2.top, True), _runs(m1.parse, m2.top, m1.top, False)[::-1]
    return f"{' '.join(up)} > {' '.join(down)}" if len(up) + len(down) <= LONGEST_PATH else "long"


def principle_c(m1: Situated, m2: Situated) -> str | None:
    """The pronoun m1 c-commands m2, which is none: `in a lower clause` for "He thinks that Bo lies"."""
    if m1.person != "3" or m1.possessive or m2.type == "PRO" or not c_commands(m1, m2):
        return None
    return "in a lower clause" if m2.clauses > m1.clauses else "in its clause"


def preposed(m1: Situated, m2: Situated) -> str | None:
    """The phrase before the subject m2 that holds the pronoun m1: `PP` in "In her youth, Ann sang"."""
    if m1.person != "3" or m2.slot != "subject" or m2.type == "PRO":
        return None
    tree = m1.parse.tree
    holding = [node for node in tree.ancestors(m1.top) if tree.parents[node] == tree.parents[m2.top] and node != m2.top]
    return m1.parse.phrases[holding[0]] if holding else None


def coarguments(pairs: Pairs[Situated]) -> Column:
    """m1 is the subject of the verb that m2 depends on, or has that subject's head: `object` for "Ann" and "her" in
    "Ann likes her", and `subject again` for the first "Ann" in "Ann sang. Ann likes her".
    """

    def relation(m1: Situated, m2: Situated) -> str | None:
        subject = pairs.mentions[m2.subject]
        oblique = m2.slot.startswith("PP")
        if m1 is subject:
            return "oblique" if oblique else "object"
        return "subject again" if m1.head_word == subject.head_word and not oblique else None

    return on_rows(pairs, pairs.both(lambda m: m.subject >= 0, bool)[1], relation)


def _joined(m: Situated) -> str | None:
    parse = m.parse
    if parse.conjunctions(m.node):
        return "whole"
    parent = parse.tree.parents[m.node]
    return "part" if parent >= 0 and parse.phrases[parent] == "NP" and parse.conjunctions(parent) else None


FEATURES: ByGroup = {
    "binding": in_sentence(principle_c),
    "dependency": {
        **of_each(
            "slot",
            'Where {} stands in its clause: `subject` for "John" and `VP after` for "him" in "John likes him".',
            lambda m: m.slot,
        ),
        **of_each(
            "predicate", 'The lemma of the word that {} modifies: `like` in "John likes him".', lambda m: m.predicate
        ),
        **of_one(
            "clauses1",
            'How many clauses lie above {}: 2 for "he" in "John says he sings".',
            lambda m: min(m.clauses, 4),
        ),
        **of_one("joined1", 'Whether {} is a coordination or in one: `part` for "Al" in "Al and Bo".', _joined),
        "same_predicate": same(
            'Whether both modify the same lemma: `True` for "Ann" and "she" in "Ann sings, and she sang".',
            lambda m: m.predicate or m.id,
        ),
        **named(coarguments),
        **in_sentence(path, preposed),
    },
}
