"""The parse trees of two mentions with their heads, and the c-command path between them."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import accumulate

import numpy as np

from corefkit.display.glossary import explained
from corefkit.display.svg import Drawing, Point, isolated, width_of
from corefkit.display.view import BLUE, GREY, INK, ORANGE, PAPER, RED, View, font_for, note, stack, tint
from corefkit.document import Document
from corefkit.features import PAIR_FEATURES, SYNTACTIC
from corefkit.features.binding import c_command_path, ccmd
from corefkit.features.pairs import Pairs
from corefkit.formats.brackets import format_tree
from corefkit.languages import profile_for
from corefkit.syntax.anchors import Anchored, anchor
from corefkit.tree import Tree

STEP, MARGIN = 38, 22
LONGEST = 16  # words; of a longer sentence, only the phrase around the mentions is drawn
COLOURS = {"m1": BLUE, "m2": ORANGE}


def _fired(pair: Pairs) -> View:
    """The syntactic features of one pair, in words."""
    columns = {name: feature(pair) for group in SYNTACTIC for name, feature in PAIR_FEATURES[group].items()}
    values = {name: column.values[column.codes[0] - 1] for name, column in columns.items() if column.codes[0]}
    if not values:
        return note("No syntactic feature fires.")
    shown = {name: "" if value == "True" else f" = {isolated(value)}" for name, value in values.items()}
    text = f"Features: {', '.join(name + value for name, value in shown.items())}."
    html = f"Features: {', '.join(explained(name) + escape(value) for name, value in shown.items())}."
    return View(f'<div style="margin:6px 0px;{font_for(text)}">{html}</div>', text)


def _top(tree: Tree, nodes: Sequence[int], path: list[int]) -> int:
    if len(tree.words) <= LONGEST:
        return 0
    above = [node for node in tree.ancestors(nodes[0]) if tree.dominates(node, nodes[-1])] or [0]
    if len(nodes) == 1:  # as much of its surroundings as fits
        return min((node for node in above if len(range(*tree.spans[node])) <= LONGEST), default=above[0])
    return path[-1] if path else above[0]


def _layout(tree: Tree, top: int, labels: list[str], right_to_left: bool) -> tuple[dict[int, Point], float]:
    """The place of `top` and each node below it, and the width of them all. A phrase stands over its children."""
    nodes = [node for node in range(top, len(labels)) if tree.dominates(top, node)]
    depth = {top: 0}
    widths = dict.fromkeys(range(*tree.spans[top]), 0.0)
    for node in nodes:
        depth.setdefault(node, depth.get(tree.parents[node], 0) + 1)
        words = range(*tree.spans[node])
        for word in words:
            label = width_of(labels[node], 12) + 8
            widths[word] = max(widths[word], width_of(tree.words[word], 15) + 10, label / len(words) + 8)
    edges = list(accumulate(widths.values(), initial=float(MARGIN)))
    x = {tree.leaves[word]: edge + widths[word] / 2 for word, edge in zip(widths, edges, strict=False)}
    children, width = tree.children(), edges[-1] + MARGIN
    for node in reversed(nodes):
        if children[node]:
            x[node] = (x[children[node][0]] + x[children[node][-1]]) / 2
    return {node: (width - x[node] if right_to_left else x[node], MARGIN + STEP * depth[node]) for node in nodes}, width


def _picture(document: Document, mentions: Mapping[str, Anchored], path: list[int], marks: Mapping[int, str]) -> View:
    """One sentence's tree with "m1", "m2" or both."""
    tree = next(iter(mentions.values())).parse.tree
    labels, colours = list(tree.labels), {m.node: COLOURS[name] for name, m in mentions.items()}
    for node, remark in [*((m.node, name) for name, m in mentions.items()), *marks.items()]:
        labels[node] += f" · {remark}"
    top = _top(tree, [m.node for m in mentions.values()], path)
    places, width = _layout(tree, top, labels, profile_for(document.language).right_to_left)
    floor = max(y for _, y in places.values()) + STEP
    drawing = Drawing(width, floor + 46)
    for node, (x, y) in places.items():
        if node != top:
            (above_x, above_y), is_head = places[tree.parents[node]], tree.heads[node] == tree.heads[tree.parents[node]]
            if node in path[:-1]:
                drawing.line((above_x, above_y + 10), (x, y - 10), tint(RED, 0.5), 9)
            drawing.line((above_x, above_y + 10), (x, y - 10), INK if is_head else GREY, 2.5 if is_head else 1)
        colour = colours.get(node)
        size = width_of(labels[node], 12) + 8, 18
        drawing.box((x, y), size, colour or (RED if node in path else PAPER), tint(colour or PAPER))
        drawing.text((x, y), labels[node], 12)
        if tree.is_leaf(node):
            drawing.line((x, y + 10), (x, floor - 12), dashed=True)
            drawing.text((x, floor), tree.words[tree.spans[node][0]], 15)
    for (name, m), y in zip(mentions.items(), (floor + 19, floor + 34), strict=False):
        leaves = tree.leaves[max(m.span[0], 0) : m.span[1]]
        if xs := [places[leaf][0] for leaf in leaves if leaf in places]:
            centre = (min(xs) + max(xs)) / 2, y
            drawing.box(centre, (max(xs) - min(xs) + 30, 13), COLOURS[name], tint(COLOURS[name]))
            drawing.text(centre, name, 10)
    route = f" The shaded c-command path is {' → '.join(tree.labels[node] for node in path)}." if path else ""
    return drawing.view(
        format_tree(tree) + route,
        "Blue is the earlier mention m1, and orange the later m2. Thick lines lead to heads." + route,
    )


def show_tree(document: Document, first: int, second: int, marks: Mapping[int, str] | None = None) -> View:
    """The tree that holds two mentions, and the features that it fires. Across sentences, each mention's own tree.

    `marks` adds remarks to the nodes of the later mention's tree, by number.
    """
    mentions = anchor(document)
    m1, m2 = (mentions[m] for m in sorted((first, second)))
    if m1.sentence != m2.sentence:
        pictures = _picture(document, {"m1": m1}, [], {}), _picture(document, {"m2": m2}, [], marks or {})
        return stack(*pictures, note("The two mentions are in different sentences, so no syntactic feature fires."))
    path = (c_command_path(m1, m2) or []) if ccmd(m1, m2) else []
    picture = _picture(document, {"m1": m1, "m2": m2}, path, marks or {})
    return stack(picture, _fired(Pairs(mentions, np.array([m1.id]), np.array([m2.id]))))
