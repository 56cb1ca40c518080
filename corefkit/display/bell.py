"""The Bell tree, with the beam and what fell out of it."""

import sys
from collections.abc import Callable, Sequence
from math import exp
from typing import NamedTuple

from corefkit.display.svg import Drawing, isolated, width_of
from corefkit.display.view import BLUE, GREY, INK, PAPER, RED, View, note, tint
from corefkit.document import Partition
from corefkit.search import BellTree

ROW, GAP, TOP = 44, 46, 46
KEPT, PRUNED = 5, 2  # how many of a level's best kept and best pruned nodes are drawn, with their ancestors
SPELLED_OUT = 6  # mentions; a longer partition is not written in its box


class Branch(NamedTuple):
    """A node of the tree, as the decision that leads to it."""

    parent: int  # its place in the level before
    joins: int | None  # the first mention of the entity; None for a start
    partition: str
    score: float
    kept: bool


def trace(
    tree: BellTree, levels: range, log_alpha: float, beam: int, prune: float
) -> tuple[list[list[Branch]], list[int]]:
    """Every child that the search weighs at these levels, best first, and the place of the one that wins in the end."""
    nodes, alpha, scale = [tree.root()], exp(log_alpha), 1.0
    steps, parents = [], []
    for m in range(len(tree.alone)):
        kept = tree.children(nodes, m, alpha, beam, prune)
        parents.append([-parent for _, parent, _ in kept])
        if m in levels:
            pruned = [child for child in tree.children(nodes, m, alpha, sys.maxsize, 0) if child not in kept]
            level = []
            for place, (score, parent, e) in enumerate(kept + pruned):
                entities = Partition.from_labels([*nodes[-parent].entity, e] if levels[-1] < SPELLED_OUT else [])
                partition = "".join(f"[{' '.join(map(str, entity))}]" for entity in entities)
                level.append(Branch(-parent, None if e == m else e, partition, scale * score, place < len(kept)))
            steps.append(level)
            scale = level[0].score
        nodes = tree.grow(nodes, m, kept)
    winners = [0]
    for level_parents in reversed(parents[1:]):
        winners.append(level_parents[winners[-1]])
    return steps, winners[::-1][levels.start : levels.stop]


def _drawn(steps: Sequence[Sequence[Branch]], winners: Sequence[int]) -> list[list[int]]:
    """The places to draw at each level, in an order in which no lines cross."""
    chosen: list[set[int]] = []
    needed: set[int] = set()
    for level, winner in zip(reversed(steps), reversed(winners), strict=True):
        kept = sum(step.kept for step in level)
        chosen.append({winner, *needed, *range(min(kept, KEPT)), *range(kept, min(kept + PRUNED, len(level)))})
        needed = {level[place].parent for place in chosen[-1]}
    ordered = [sorted(needed)]
    for level, places in zip(steps, reversed(chosen), strict=True):
        ordered.append([place for parent in ordered[-1] for place in sorted(places) if level[place].parent == parent])
    return ordered[1:]


def show_bell_tree(
    tree: BellTree,
    name: Callable[[int], str],
    log_alpha: float,
    beam: int,
    prune: float = 0.001,
    levels: range = range(4),
    focus: int | None = None,
) -> View:
    """The search at the mentions in `levels`. `name` gives a mention's text, and `focus` marks one."""
    levels = range(max(levels.start, 0), min(levels.stop, len(tree.alone)))
    if not levels:
        return note("There are no mentions here, so there is nothing to search.")
    steps, winners = trace(tree, levels, log_alpha, beam, prune)
    drawn = _drawn(steps, winners)

    def label(step: Branch) -> str:
        return step.partition or (
            "starts" if step.joins is None else f"joins #{step.joins} {isolated(name(step.joins))}"
        )

    titles = [f"{'▶ ' * (m == focus)}#{m} {isolated(name(m))}" for m in levels]
    labels = [label(level[place]) for level, places in zip(steps, drawn, strict=True) for place in places]
    box, rows = max([100, *(width_of(text, 12) + 10 for text in labels + titles)]), max(map(len, drawn))
    drawing = Drawing(len(steps) * (box + GAP) - GAP + 20, TOP + ROW * rows + 6)
    before: dict[int, float] = {}
    lines = []
    for column, (m, level, places, winner) in enumerate(zip(levels, steps, drawn, winners, strict=True)):
        x, summary = 10 + box / 2 + column * (box + GAP), f"{sum(step.kept for step in level)} of {len(level)} kept"
        drawing.text((x, 16), titles[column], 12, RED if m == focus else INK, bold=True)
        drawing.text((x, 33), summary, 11)
        lines.append(f"mention {m}, {name(m)}: {summary}; it {'starts' if level[winner].joins is None else 'links'}")
        ys = {place: TOP + ROW * rows * (row + 0.5) / len(places) for row, place in enumerate(places)}
        for place, y in ys.items():
            step = level[place]
            colour, width = (BLUE, 3) if place == winner else (INK if step.kept else GREY, 1)
            if before:
                drawing.line((x - box / 2 - GAP, before[step.parent]), (x - box / 2, y), colour, width, not step.kept)
            drawing.box((x, y), (box, ROW - 8), colour, tint(BLUE, 0.15) if step.kept else PAPER, width, not step.kept)
            drawing.text((x, y - 7), label(step), 12)
            drawing.text((x, y + 9), f"{step.score:.2g}" + ("" if step.kept else ", pruned"), 11)
        before = ys
    legend = "Each column places one mention; #0 is the document's first. A box is a partial answer with its score. "
    legend += f"The beam keeps {beam}: dashed boxes were pruned, and the thick blue path leads to the response."
    if levels[-1] < SPELLED_OUT:
        legend += " Brackets hold the mentions of one entity."
    if focus is not None:
        legend += " ▶ marks the mention in question."
    if sum(map(len, drawn)) < sum(map(len, steps)):
        legend += " Only the best nodes are drawn."
    return drawing.view("\n".join(lines), legend)
