"""Boosted trees as plain arrays. scikit-learn grows them; nothing of it is needed to store or to use them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from corefkit.support.arrays import Floats, Ints
from corefkit.support.checks import bounded

BLOCK = 2000  # rows at a time, to bound the memory
BINS = 48


def bin_edges(rows: Floats) -> list[Floats]:
    """For each column, values of its own that cut it into bins of about one size; all of them where it has few."""
    edges = []
    for column in rows.T:
        values = np.unique(column)
        edges.append(values if len(values) <= BINS else np.unique(np.sort(column)[:: len(column) // BINS]))
    return edges


def to_bins(rows: Floats, edges: Sequence[Floats]) -> Ints:
    """scikit-learn would find bins itself, but slowly for weighted rows, and again in every round."""
    bins = (np.searchsorted(*pair).astype(np.uint8) for pair in zip(edges, rows.T, strict=True))
    return np.array(list(bins)).T  # a column lies in one piece, as scikit-learn reads it


class Forest(NamedTuple):
    """The nodes of all trees in one numbering, in which a child comes after its parent."""

    roots: Ints
    feature: Ints  # the column that a node tests
    threshold: Floats  # a value up to this goes left
    left: Ints  # 0 for a leaf
    right: Ints
    value: Floats  # what a leaf adds

    @staticmethod
    def of(models: Sequence[tuple[float, Any]], edges: Sequence[Floats]) -> "Forest":
        """The sum of `HistGradientBoostingRegressor`s that were fitted on ``to_bins(rows, edges)``, for plain rows."""
        roots: list[int] = []
        nodes: list[tuple[int, float, int, int, float]] = []
        for constant, model in models:
            roots.append(len(nodes))
            nodes.append((0, 0.0, 0, 0, constant))
            for (tree,) in model._predictors:  # scikit-learn has no public way to these trees
                roots.append(root := len(nodes))
                fields = tree.nodes[["is_leaf", "feature_idx", "num_threshold", "left", "right", "value"]].tolist()
                for is_leaf, feature, threshold, left, right, value in fields:
                    if is_leaf:
                        nodes.append((0, 0.0, 0, 0, value))
                    else:
                        nodes.append((feature, edges[feature][int(threshold)], root + left, root + right, 0.0))
        columns = np.array(nodes, float).reshape(-1, 5).T.tolist()
        return Forest._arrays(roots, *columns)

    @staticmethod
    def _arrays(*columns: Any) -> "Forest":
        kinds = (np.intp, np.intp, float, np.intp, np.intp, float)
        return Forest(*(np.array(column, kind) for column, kind in zip(columns, kinds, strict=True)))

    def predict(self, rows: Floats) -> Floats:
        blocks = (self._predict(rows[start : start + BLOCK]) for start in range(0, len(rows), BLOCK))
        return np.concatenate([np.zeros(0), *blocks])

    def _predict(self, rows: Floats) -> Floats:
        """Every row goes down every tree at once, a level a step."""
        values, trees = rows.ravel(), len(self.roots)
        reached = np.tile(self.roots, len(rows))
        walking = np.flatnonzero(self.left[reached])
        nodes, offsets = reached[walking], walking // max(trees, 1) * rows.shape[1]
        children = np.column_stack([self.left, self.right]).ravel()
        while len(walking):
            nodes = children[2 * nodes + (values[offsets + self.feature[nodes]] > self.threshold[nodes])]
            reached[walking] = nodes
            inner = np.flatnonzero(self.left[nodes])
            walking, nodes, offsets = walking[inner], nodes[inner], offsets[inner]
        return np.asarray(self.value[reached].reshape(len(rows), trees).sum(axis=1))

    def state(self) -> dict[str, Any]:
        return {name: column.tolist() for name, column in self._asdict().items()}

    @staticmethod
    def from_state(state: dict[str, Any], width: int) -> "Forest":
        """Checked, so that every walk over rows of `width` columns ends in a leaf."""
        with np.errstate(all="raise"):
            try:
                forest = Forest._arrays(*(state[name] for name in Forest._fields))
            except ArithmeticError:
                raise ValueError("a number in a tree is too large") from None
        size = len(forest.value)
        if forest.roots.ndim != 1 or any(column.shape != (size,) for column in forest[1:]):
            raise ValueError("the trees' arrays differ in length")
        inner = np.flatnonzero(forest.left)
        bounds: list[tuple[int | Ints, Ints, int]] = [(0, forest.roots, size), (0, forest.feature, width)]
        bounds += [(inner + 1, children[inner], size) for children in (forest.left, forest.right)]
        if not all(np.all((low <= column) & (column < high)) for low, column, high in bounds):
            raise ValueError("a tree points backwards or outside itself")
        if np.bincount(np.concatenate([forest.roots, forest.left[inner], forest.right[inner]])).max(initial=0) > 1:
            raise ValueError("two trees share a node")
        bounded(forest.threshold, "a threshold in a tree", 2**53)
        bounded(forest.value, "a value in a tree")
        return forest
