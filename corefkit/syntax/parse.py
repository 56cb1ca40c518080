"""One sentence's tree with what the features ask of it. Each answer is found once, and not for every pair."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from corefkit.document import EmptyNode, Sentence
from corefkit.languages.profile import Profile
from corefkit.syntax.empty_nodes import as_token, grafted, meaning
from corefkit.syntax.heads import governors, with_heads
from corefkit.tree import Span, Tree

NOUNS = ("NOUN", "PROPN", "PRON")


def nltk_nodes(tree: Tree, parented: bool = False) -> list[Any]:
    """Each node as an `nltk.Tree`, without the heads. The first is the whole tree."""
    import nltk

    nodes = [(nltk.ParentedTree if parented else nltk.Tree)(label, []) for label in tree.labels]
    for node, parent in zip(nodes[1:], tree.parents[1:], strict=True):
        nodes[parent].append(node)
    for leaf, word in zip(tree.leaves, tree.words, strict=True):
        nodes[leaf].append(word)
    return nodes


class Parse:
    """A sentence as its language's profile reads it. Words are counted from the start of the sentence.

    The empty nodes that it is given count as words. `places` and `empty` say where the tokens and the nodes then stand.
    """

    def __init__(self, sentence: Sentence, profile: Profile, nodes: Sequence[EmptyNode] = ()) -> None:
        assert sentence.tree is not None
        tree = with_heads(sentence.tree, profile)
        self.tokens = [
            token if token.tag else token._replace(tag=tree.labels[leaf])
            for token, leaf in zip(sentence.tokens, tree.leaves, strict=True)
        ]
        self.words = list(map(profile.read, self.tokens))
        self.places: Sequence[int] = range(len(self.tokens))
        self.empty: dict[str, int] = {}
        if nodes:
            tree = self._with_empty_nodes(tree, nodes, profile)
        self.tree, self.children, self.governors = tree, tree.children(), governors(tree)
        for node in nodes:
            if node.head < 0:
                self.governors[self.empty[node.id]] = -1
        self.unwritten = frozenset(self.empty.values())
        self.phrases = list(map(profile.phrases.get, tree.labels, tree.labels))  # "NP", "VP", "S", ...
        self.folded = [profile.fold(token.word) for token in self.tokens]
        self._above: dict[str, list[int]] = {}
        self._below: dict[tuple[int, str], list[int]] = {}
        self._conjunctions: dict[int, list[int]] = {}
        for word, leaf in enumerate(tree.leaves):
            if self.words[word].category == "CCONJ":
                self._conjunctions.setdefault(tree.parents[leaf], []).append(word)

    def _with_empty_nodes(self, tree: Tree, nodes: Sequence[EmptyNode], profile: Profile) -> Tree:
        tree, order = grafted(tree, self.words, nodes, profile)
        places, written = sorted(range(len(order)), key=order.__getitem__), len(self.tokens)
        self.places = places[:written]
        self.empty = {node.id: place for node, place in zip(nodes, places[written:], strict=True)}
        tokens = [*self.tokens, *map(as_token, nodes)]
        words = [*self.words, *(meaning(node, profile) for node in nodes)]
        self.tokens, self.words = [tokens[i] for i in order], [words[i] for i in order]
        return tree

    def written(self, start: int, end: int) -> Sequence[int]:
        """The words of a span, without its empty nodes."""
        return [i for i in range(start, end) if i not in self.unwritten] if self.unwritten else range(start, end)

    def below(self, node: int, phrase: str) -> list[int]:
        """The children of a node that are this phrase."""
        if (node, phrase) not in self._below:
            self._below[node, phrase] = [child for child in self.children[node] if self.phrases[child] == phrase]
        return self._below[node, phrase]

    def above(self, node: int, phrase: str) -> int:
        """How many of a node's ancestors are this phrase."""
        if phrase not in self._above:
            counts = self._above[phrase] = [0]
            for parent in self.tree.parents[1:]:
                counts.append(counts[parent] + (self.phrases[parent] == phrase))
        return self._above[phrase][node]

    @cached_property
    def branching(self) -> list[int]:
        """The first branching node above each node, or -1. A VP that is cut off from its verb counts it as a branch."""
        found, heads = [-1], self.tree.heads
        for parent in self.tree.parents[1:]:
            branches = len(self.children[parent]) > 1 or heads[parent] != heads[parent + 1]
            found.append(parent if branches else found[parent])
        return found

    @cached_property
    def outermost_np(self) -> list[int]:
        """The highest NP that dominates each node, or -1."""
        found: list[int] = []
        for node, parent in enumerate(self.tree.parents):
            found.append(found[parent] if node and found[parent] >= 0 else node if self.phrases[node] == "NP" else -1)
        return found

    @cached_property
    def top_of_run(self) -> list[int]:
        """The highest node that each node reaches through phrases of its own kind."""
        found = [0]
        for node, parent in enumerate(self.tree.parents[1:], 1):
            found.append(found[parent] if self.phrases[parent] == self.phrases[node] else node)
        return found

    def h(self, word: int | None) -> int | None:
        """The head word that `word` modifies."""
        return None if word is None or self.governors[word] < 0 else self.governors[word]

    def head_word(self, span: Span) -> int:
        """The word of the span that modifies nothing inside it. Where brackets cross there are several: take a noun."""
        start, end = span
        roots = [word for word in self.written(start, end) if not start <= self.governors[word] < end]
        nouns = [word for word in roots if self.words[word].category in NOUNS]
        if not nouns:
            return next((word for word in roots if self.words[word].category != "PUNCT"), roots[0])
        return next(word for word, following in pairwise([*nouns, -1]) if following != word + 1)

    def conjunctions(self, node: int) -> list[int]:
        """The words such as "and" that stand directly under a node."""
        return self._conjunctions.get(node, [])

    @cached_property
    def spelling(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def nodes(self) -> list[Any]:
        """Each node as an `nltk.ParentedTree`."""
        return nltk_nodes(self.tree, parented=True)

    def highest(self, node: int) -> int:
        """The highest node that has this one's head word."""
        while (parent := self.tree.parents[node]) >= 0 and self.tree.heads[parent] == self.tree.heads[node]:
            node = parent
        return node

    def minimal_np(self, span: Span, head: int) -> int:
        """min(m): the lowest NP that spans the mention, with its modifiers; the head word if it has no such NP."""
        tree, found = self.tree, self.tree.leaves[head]
        for node in tree.ancestors(found):
            if tree.heads[node] != head or any(not span[0] <= word < span[1] for word in self.conjunctions(node)):
                break
            if self.phrases[node] != "NP":
                continue
            spanned = (
                self.phrases[found] == "NP" and tree.spans[found][0] <= span[0] and span[1] <= tree.spans[found][1]
            )
            if spanned and len(self.below(node, "NP")) > 1:
                break  # another NP beside it is no modifier
            found = node
        return found
