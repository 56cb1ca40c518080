"""Gives an empty node, such as a dropped pronoun, the place in a phrase tree that an overt word would have.

Files put an empty node's row wherever their convention says, so its dependency decides, whatever made the tree:

    subject (S (NP ∅) (VP saw Al))      possessor (NP ∅ house)      anything else (VP saw (NP ∅))
"""

from collections.abc import Sequence

from corefkit.document import EmptyNode, Token
from corefkit.formats.brackets import TreeBuilder
from corefkit.languages import general
from corefkit.languages.profile import Profile, Word
from corefkit.syntax.arcs import VERBAL, role_of
from corefkit.tree import Tree


def as_token(node: EmptyNode) -> Token:
    """One without a universal tag is taken for a pronoun."""
    upos = node.token.upos or "PRON"
    return node.token._replace(upos=upos, tag=node.token.tag or upos)


def meaning(node: EmptyNode, profile: Profile) -> Word:
    """By its features first, since a profile may know pronouns only by their spelling."""
    ours, theirs = general.read(as_token(node)), profile.read(as_token(node))
    word = Word._make(one or other for one, other in zip(ours, theirs, strict=True))
    return word._replace(possessive=word.possessive or role_of(node.relation) == "possessor")


def grafted(tree: Tree, words: Sequence[Word], nodes: Sequence[EmptyNode], profile: Profile) -> tuple[Tree, list[int]]:
    """The headed tree with a leaf for each node, and what each leaf stands for: a word, or after the words a node."""
    growing = _Growing(tree, words, profile)
    # Subjects come last, so that a clause holds any verb phrase that is made for an object.
    for word, node in sorted(enumerate(nodes, len(words)), key=lambda item: role_of(item[1].relation) == "subject"):
        growing.graft(word, node)
    return growing.flat([*tree.words, *(node.token.word for node in nodes)])


class _Growing:
    """A tree whose nodes keep their numbers while others are added. Node `top` stands above the root."""

    def __init__(self, tree: Tree, words: Sequence[Word], profile: Profile) -> None:
        self.tree, self.words, self.phrases, self.top = tree, words, profile.phrases, len(tree.labels)
        self.labels, self.heads = [*tree.labels, ""], [*tree.heads, -1]
        self.parents, self.children = [self.top, *tree.parents[1:], -1], [*tree.children(), [0]]

    def graft(self, word: int, node: EmptyNode) -> None:
        token, role = as_token(node), role_of(node.relation)
        new = self._add(token.tag, word, [])
        if role != "possessor" or token.upos != "PRON":  # "his" has no NP of its own
            new = self._add("VP" if token.upos in VERBAL else "NP", word, [new])
        if node.head < 0:
            parent, index = self._gap(node.words_before)
        elif role == "subject":
            parent = self._clause(node.head)
            index = [self.heads[child] for child in self.children[parent]].index(self.heads[parent])
        else:
            leaf = self.tree.leaves[node.head]
            parent = self.parents[leaf]
            if self.heads[parent] != node.head or self._phrase(parent) in ("S", "ROOT", "TOP"):
                parent = self._wrap(leaf, "VP" if self.words[node.head].category in VERBAL else "NP")
            index = 0 if role == "possessor" else self.children[parent].index(leaf) + 1
        self.children[parent].insert(index, new)
        self.parents[new] = parent

    def flat(self, spellings: Sequence[str]) -> tuple[Tree, list[int]]:
        builder, waiting = TreeBuilder(), self.children[self.top].copy()
        heads, order = [], []
        while waiting:
            if (node := waiting.pop()) < 0:
                builder.close()
                continue
            heads.append(self.heads[node])
            if self.children[node]:
                builder.open(self.labels[node])
                waiting += [-1, *reversed(self.children[node])]
            else:
                builder.leaf(self.labels[node], spellings[self.heads[node]])
                order.append(self.heads[node])
        places = {word: place for place, word in enumerate(order)}
        return builder.tree()._replace(heads=tuple(places[head] for head in heads)), order

    def _phrase(self, node: int) -> str:
        return self.phrases.get(self.labels[node], self.labels[node])

    def _add(self, label: str, head: int, children: list[int]) -> int:
        self.labels.append(label)
        self.heads.append(head)
        self.parents.append(-1)
        self.children.append(children)
        for child in children:
            self.parents[child] = len(self.labels) - 1
        return len(self.labels) - 1

    def _wrap(self, node: int, label: str) -> int:
        parent = self.parents[node]
        new = self._add(label, self.heads[node], [node])
        self.parents[new] = parent
        self.children[parent][self.children[parent].index(node)] = new
        return new

    def _clause(self, predicate: int) -> int:
        """The S of a predicate, above its auxiliaries and its copula. One that has none gets one."""
        node = self.tree.leaves[predicate]
        while self._phrase(node) != "S":
            parent = self.parents[node]
            if self._phrase(parent) in ("", "ROOT", "TOP", "SBAR"):
                break
            head = self.heads[parent]
            in_its_phrase = self._phrase(parent) in ("VP", "PP") and self.parents[self.tree.leaves[head]] == parent
            helps = self.words[head].category in ("AUX", "ADP") or self._phrase(node) == "VP"
            if head != self.heads[node] and not (in_its_phrase and helps):
                break
            node = parent
        return node if self._phrase(node) == "S" else self._wrap(node, "S")

    def _gap(self, word: int) -> tuple[int, int]:
        """The lowest phrase that holds the words on both sides of a gap, and the gap's place among its children."""
        if not 0 < word < len(self.words):
            (root,) = self.children[self.top]
            root = root if self.children[root] else self._wrap(root, "ROOT")
            return root, word and len(self.children[root])
        node = self.tree.leaves[word]
        parent = next(above for above in self.tree.ancestors(node) if self.tree.spans[above][0] < word)
        while self.parents[node] != parent:
            node = self.parents[node]
        return parent, self.children[parent].index(node)
