"""The paper's examples with other names, verbs and tenses. They are model-labelled, and only check: none is trained on.

In a tree, *a marks a mention of the entity a, which is a person unless it is called `thing`.
"""

from dataclasses import replace
from itertools import product

from corefkit.document import Partition
from tests.sentences import document

ARRIVED = "(S (NP*b (NNP {other})) (VP (VBD arrived)) (. .))\n"
SAID = "(S (NP*{who}) (VP (VBD said) (SBAR (IN that) (S {clause}))) (. .))"
NAME, OTHER, HE = "(NP*a (NNP {name}))", "b (NNP {other})", "(NP*a (PRP {he}))"
SELF, HIM = "(NP*a (PRP {himself}))", "(NP*b (PRP {him}))"


def clause(subject, rest):
    return f"{subject} (VP {{verb}} {rest}{{close}})"


def sentence(subject, rest):
    return f"(S {clause(subject, rest)} (. .))"


KINDS = {
    "reflexive": sentence(NAME, SELF),
    "pronoun": sentence(NAME, HIM),
    "reflexive, another antecedent": ARRIVED + sentence(NAME, SELF),
    "pronoun, another antecedent": ARRIVED + sentence(NAME, HIM),
    "two clauses, reflexive": SAID.format(who="a (NNP {name})", clause=clause(HE, SELF)),
    "two clauses, pronoun": SAID.format(who="a (NNP {name})", clause=clause(HE, "(NP*thing (DT the) (NN plan))")),
    "two clauses, reflexive, another antecedent": SAID.format(who=OTHER, clause=clause(NAME, SELF)),
    "two clauses, pronoun, another antecedent": SAID.format(who=OTHER, clause=clause(NAME, HIM)),
    "possessive": sentence(NAME, "(NP*b (PRP$*a {his}) (NN {noun}))"),
    "object": sentence(NAME, "(NP*b (DT the) (NN {noun}))"),
    "predicate": f"(S {NAME} (VP {{be}} (NP*a (DT the) (NN {{noun}})){{close}}) (. .))",
    "apposition": sentence(f"(NP {NAME} (, ,) (NP*a (DT the) (NN {{noun}})) (, ,))", "(NP*thing (NNS plans))"),
}
MALE = {"he": "he", "him": "him", "his": "his", "himself": "himself"}
FEMALE = {"he": "she", "him": "her", "his": "her", "himself": "herself"}
PEOPLE = [
    {"name": "John", "other": "Bill", "noun": "colleague", **MALE},
    {"name": "Peter", "other": "Omar", "noun": "director", **MALE},
    {"name": "Mary", "other": "Susan", "noun": "president", **FEMALE},
    {"name": "Nora", "other": "Ines", "noun": "teacher", **FEMALE},
]
VERBS = [
    {"verb": "(VBZ likes)", "be": "(VBZ is)", "close": ""},
    {"verb": "(VBZ admires)", "be": "(VBZ 's)", "close": ""},
    {"verb": "(VBD hurt)", "be": "(VBD was)", "close": ""},
    {"verb": "(VBD blamed)", "be": "(VBD became)", "close": ""},
    {"verb": "(MD will) (VP (VB defend)", "be": "(MD will) (VP (VB be)", "close": ")"},
    {"verb": "(VBZ has) (VP (VBN praised)", "be": "(VBZ has) (VP (VBN been)", "close": ")"},
]


def examples():
    """Each with its kind, its document and its key."""
    for (kind, tree), people, verbs in product(KINDS.items(), PEOPLE, VERBS):
        marked = document(tree.format(**people, **verbs))
        names = [m.entity_type for m in marked.mentions]
        typed = [m._replace(entity_type="abstract" if m.entity_type == "thing" else "person") for m in marked.mentions]
        yield kind, replace(marked, mentions=tuple(typed)), Partition.from_labels(names)
