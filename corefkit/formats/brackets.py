"""Bracketed trees, as in the Penn Treebank: ``(S (NP (NNP John)) (VP (VBZ sleeps)))``."""

import re
from functools import lru_cache
from itertools import islice
from pathlib import Path

from corefkit.formats.limits import MAX_TREE_DEPTH
from corefkit.support.errors import CorefkitError, bad_input, excerpt, line_at
from corefkit.tree import Span, Tree

UNKNOWN_TAG = "XX"
TRACE = "-NONE-"

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
# An opening bracket with its label, and for a leaf its word; or else a closing bracket or a word without a tag.
_ITEM = re.compile(r"\(\s*+([^\s()]*+)(?:\s++([^\s()]++)\s*+\))?|(\)|[^\s()]++)", re.ASCII)
_FUNCTION_TAGS = re.compile(r"([A-Za-z]+)(?:[-=]\w+)+")


class TreeBuilder:
    """Builds a tree bracket by bracket: ``open("NP")``, ``leaf("NNP", "John")``, ``close()``, ``tree()``."""

    def __init__(self) -> None:
        self.labels: list[str] = []
        self.parents: list[int] = []
        self.spans: list[Span] = []
        self.words: list[str] = []
        self.leaves: list[int] = []
        self.current = -1

    def open(self, label: str) -> int:
        self.labels.append(label)
        self.parents.append(self.current)
        self.spans.append((len(self.words), len(self.words)))
        self.current = len(self.labels) - 1
        return self.current

    def leaf(self, tag: str, word: str) -> int:
        node, position = len(self.labels), len(self.words)
        self.labels.append(tag)
        self.parents.append(self.current)
        self.spans.append((position, position + 1))
        self.words.append(word)
        self.leaves.append(node)
        return node

    def close(self) -> None:
        """Close the latest open phrase. One without words, as around a trace, is dropped."""
        node = self.current
        start, self.current = self.spans[node][0], self.parents[node]
        if start == len(self.words):
            del self.labels[node:], self.parents[node:], self.spans[node:]
        else:
            self.spans[node] = (start, len(self.words))

    def tree(self) -> Tree:
        return Tree(tuple(self.labels), tuple(self.parents), tuple(self.spans), tuple(self.words), tuple(self.leaves))


def parse_trees(text: str, path: str | Path = "<string>") -> list[Tree]:
    """The trees of a text, without function tags and traces. An unlabelled root is called ROOT.

    >>> parse_trees("( (NP-SBJ (-NONE- *) (NN friend-LRB-s-RRB-)))")[0][:4]
    (('ROOT', 'NP', 'NN'), (-1, 0, 1), ((0, 1), (0, 1), (0, 1)), ('friend(s)',))
    """

    def fault(item: int, cause: str) -> CorefkitError:
        return bad_input(path, line_at(text, next(islice(_ITEM.finditer(text), item, None)).start()), cause)

    trees: list[Tree] = []
    builder, depth, first = TreeBuilder(), 0, 0
    for item, (label, word, other) in enumerate(_ITEM.findall(text)):
        if word:
            if label != TRACE:
                builder.leaf(plain_label(label), unescape(word) if "-" in word else word)
        elif not other:
            if depth and label in ("ROOT", "TOP"):
                break
            builder.open(plain_label(label) or ("X" if depth else "ROOT"))
            depth += 1
            if depth > MAX_TREE_DEPTH:
                cause = f"this tree is over the limit of {MAX_TREE_DEPTH:,} levels; check its closing brackets"
                raise fault(item, cause)
        elif not depth:
            raise fault(item, f"{excerpt(other)} stands outside any tree; check the brackets before it")
        elif other == ")":
            builder.close()
            depth -= 1
        else:
            builder.leaf(UNKNOWN_TAG, unescape(other))
        if not depth:
            if not builder.words:
                raise fault(first, f"tree {len(trees) + 1} has no words; parse its sentence again")
            trees.append(builder.tree())
            builder, first = TreeBuilder(), item + 1
    if depth:
        raise fault(first, f"tree {len(trees) + 1} opens here and is never closed; check its closing brackets")
    return trees


def format_tree(tree: Tree) -> str:
    """The tree on one line. White space inside a word becomes an underscore."""
    leaves = (
        f"({escape(tree.labels[leaf])} {escape(word)})" for leaf, word in zip(tree.leaves, tree.words, strict=True)
    )
    return " ".join(
        "".join(f"({label} " for label in opened) + leaf + ")" * closed
        for (opened, closed), leaf in zip(brackets_by_word(tree), leaves, strict=True)
    )


def brackets_by_word(tree: Tree) -> list[tuple[list[str], int]]:
    """For each word, the labels of the phrases that open before it and the number that close after it."""
    opened: list[list[str]] = [[] for _ in tree.words]
    closed = [0] * len(tree.words)
    for node, (start, end) in enumerate(tree.spans):
        if tree.leaves[start] != node:
            opened[start].append(escape(tree.labels[node]))
            closed[end - 1] += 1
    return list(zip(opened, closed, strict=True))


@lru_cache(maxsize=4096)
def plain_label(label: str) -> str:
    """NP for NP-SBJ-1. Tags such as -LRB- and WW[pv,tgw,met-t] stay whole."""
    match = _FUNCTION_TAGS.fullmatch(label)
    return match[1] if match else label


def unescape(word: str) -> str:
    if "B-" in word:
        for name, bracket in _ESCAPES.items():
            word = word.replace(name, bracket)
    return word


@lru_cache(maxsize=4096)
def escape(word: str) -> str:
    return re.sub(r"\s", "_", word).replace("(", "-LRB-").replace(")", "-RRB-") or UNKNOWN_TAG
