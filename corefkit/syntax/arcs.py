"""Dependency arcs of any scheme, redrawn so that the heads are those of a phrase tree.

Universal Dependencies, spaCy's English, Chinese and German (TIGER) schemes and the Quranic treebank use no label in
senses that clash, so one table reads them all and nobody need say which scheme a file is in.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from corefkit.document import Dependency, without_cycles
from corefkit.support.errors import CorefkitError

_LABELS = {
    "subject": "nsubj nsubjpass csubj csubjpass expl Subj Pass subj sb ep",
    "object": "obj dobj iobj dative attr pobj Obj gen pred oa oa2 da og pd",
    "possessor": "poss nmod:poss det:poss nmod:assmod Poss ag",
    "apposition": "appos App app",
    "word": "compound nn flat name fixed goeswith nummod amod det predet quantmod clf mark:clf Cpnd pnc nmc svp pm",
    "loose": "punct cc preconj NonRel cd ju",
    "aux": "aux auxpass",
    "clausal": "advcl parataxis discourse vocative dislocated nmod:topic par vo dm",
    "adjunct": "obl advmod neg nmod:prep nmod:tmod npadvmod expl:pv link circ mo ng",
    "predicate": "Pred",
    "conj": "conj cj",
    "mark": "mark cp",
    "cop": "cop",
    "case": "case",
    "other": """root ROOT dep nmod acl ccomp xcomp list orphan reparandum prep relcl acomp agent pcomp oprd prt intj
        meta etc nk oc op rc re rs ph pg mnr sbp cm cvc ac adc ams avc uc""",
}
ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
VERBAL = ("VERB", "AUX")
MOST_UNKNOWN = 0.2  # of the labels in a scheme that counts as known
LOOKS = 100
"""Redrawing looks at this many arcs for each word, and then leaves the rest as they are. Real text needs far fewer."""


def _listed_role(relation: str) -> str | None:
    """Subtypes ("nsubj:pass", "subj <<kan>>") play the part of their type unless the table lists them."""
    return ROLES.get(relation) or ROLES.get(relation.partition(":")[0].partition("<")[0].strip())


def role_of(relation: str) -> str:
    return _listed_role(relation) or "other"


def check_scheme(relations: Iterable[str], source: object) -> None:
    """An unknown label is read as a plain modifier. A few do no harm, but another scheme loses its subjects."""
    counts = Counter(relations)
    unknown = {label: counts[label] for label in sorted(counts) if not _listed_role(label)}
    if sum(unknown.values()) > MOST_UNKNOWN * counts.total():
        commonest = ", ".join(repr(label) for label, _ in Counter(unknown).most_common(4))
        raise CorefkitError(
            f"{source}: corefkit does not know this scheme of dependency labels ({commonest}), so it would miss the "
            "subjects and objects; convert them to Universal Dependencies, or take the trees from another parser"
        )


class Arcs:
    """A forest over the words of a sentence. The roots are the dependents of -1."""

    def __init__(self, categories: Sequence[str], dependencies: Sequence[Dependency]) -> None:
        self.categories = list(categories)
        self.roles = [role_of(arc.relation) for arc in dependencies]
        self.heads = without_cycles([arc.head for arc in dependencies])
        self.dependents: list[set[int]] = [set() for _ in range(len(self.heads) + 1)]
        for word, head in enumerate(self.heads):
            self.dependents[head].add(word)
        self._looks_left = LOOKS * len(self.heads)
        self._attach_articles()
        for word in self.top_down():
            self._read_tiger(word, dependencies)
        for word in self.top_down():
            self._flatten_conjunct(word)
        for word in self.top_down():
            self._raise_predicate(word)
            self._raise_function_words(word)

    def top_down(self) -> list[int]:
        """Every word, each after its head."""
        order = sorted(self.dependents[-1])
        for word in order:
            order.extend(sorted(self.dependents[word]))
        return order

    def having(self, word: int, *roles: str) -> list[int]:
        """The dependents of `word` in these roles, the nearest first."""
        self._looks_left -= len(self.dependents[word])
        if self._looks_left < 0:  # thousands of auxiliaries of one verb would each be moved thousands of times
            return []
        found = [dependent for dependent in self.dependents[word] if self.roles[dependent] in roles]
        return sorted(found, key=lambda dependent: (abs(dependent - word), dependent))

    def _attach(self, word: int, head: int, role: str) -> None:
        self.dependents[self.heads[word]].remove(word)
        self.dependents[head].add(word)
        self.heads[word], self.roles[word] = head, role

    def _swap(self, word: int, dependent: int, role: str, moving: Iterable[int]) -> None:
        """`dependent` takes the place of `word` and the `moving` dependents; `word` hangs from it in `role`."""
        for other in moving:
            self._attach(other, dependent, self.roles[other])
        self._attach(dependent, self.heads[word], self.roles[word])
        self._attach(word, dependent, role)

    def _attach_articles(self) -> None:
        """The Quranic treebank leaves the article unattached, before its noun."""
        for word in self.having(-1, "loose"):
            if self.categories[word] == "DET" and not self.dependents[word] and word + 1 < len(self.heads):
                self._attach(word, word + 1, "word")

    def _read_tiger(self, word: int, dependencies: Sequence[Dependency]) -> None:
        """TIGER hangs a conjunct from its "and", and has two labels whose role depends on the words."""
        head, label = self.heads[word], dependencies[word].relation
        if head < 0:
            return
        if label == "cj" and dependencies[head].relation == "cd":
            self._attach(word, self.heads[head], "conj")
        elif label == "oc" and self.categories[head] == "AUX" and not self.having(word, "subject", "mark"):
            self.roles[word] = "verb"
        elif label == "nk" and self.categories[head] == "ADP":
            self.roles[word] = "object"
        elif label == "nk":
            self.roles[word] = "word"

    def _flatten_conjunct(self, word: int) -> None:
        """spaCy hangs each conjunct from the one before. "Al, Bob, and Charlie" must be three NPs under one."""
        head = self.heads[word]
        chained = head >= 0 and self.roles[word] == self.roles[head] == "conj"
        if chained and not self.having(head, "subject", "predicate", "case", "cop"):
            self._attach(word, self.heads[head], "conj")

    def _is_clause(self, word: int) -> bool:
        return self.categories[word] in VERBAL or bool(self.having(word, "subject", "predicate", "cop"))

    def _raise_predicate(self, word: int) -> None:
        """In the Quranic treebank the subject of a nominal sentence is its head."""
        predicates = self.having(word, "predicate")
        if predicates and self.categories[word] in NOMINAL:
            clauses = [conjunct for conjunct in self.having(word, "conj") if self._is_clause(conjunct)]
            for other in predicates[1:]:
                self._attach(other, predicates[0], "adjunct")
            self._swap(word, predicates[0], "subject", clauses)

    def _raise_function_words(self, word: int) -> None:
        """Prepositions, the copula, auxiliaries and complementisers head their phrases, from the inside out."""
        for function in self.having(word, "case") + self.having(word, "cop") + self.having(word, "aux", "mark"):
            role, category = self.roles[function], self.categories[function]
            if self.heads[function] != word:
                continue
            if role == "case" and category in ("ADP", "SCONJ", "VERB") and self.roles[word] != "possessor":
                moving = self.having(word, "subject", "cop", "aux", "mark", "clausal")
                moving += [other for other in self.having(word, "conj") if self.having(other, "case", "subject")]
                below = "object"
            elif role == "cop" or role in ("aux", "mark") and category in ("AUX", "PART") and function < word:
                moving = self.having(word, "subject", "aux", "mark", "clausal")
                if role == "cop" and self.categories[word] not in ("ADJ", "VERB"):
                    moving += self.having(word, "adjunct")
                moving += [
                    other
                    for other in self.having(word, "conj")
                    if self.having(other, "subject", "aux") or role == "cop" and self._is_clause(other)
                ]
                below = "object" if role == "cop" else "verb"
                self.categories[function] = "AUX"
            elif role == "mark" and category == "SCONJ":
                moving, below = self.having(word, "mark"), "other"
            else:
                continue
            self._swap(word, function, below, [other for other in moving if other != function])
            word = function
