"""The alignment of key and response entities that the entity-constrained F-measure finds."""

from collections.abc import Callable, Hashable
from typing import Any

from corefkit.display.svg import Drawing, isolated, width_of
from corefkit.display.view import BLUE, GREY, INK, PAPER, RED, View, tint
from corefkit.metrics.ceaf import Entities, align, overlaps

ROW, GAP = 34, 170
LONGEST = 38  # characters in a box


def _listed(names: list[str]) -> str:
    count = max(n for n in range(1, min(len(names), LONGEST) + 1) if n == 1 or len(", ".join(names[:n])) <= LONGEST)
    return ", ".join(map(isolated, names[:count])) + (isolated(f" +{len(names) - count}") if names[count:] else "")


def show_alignment(
    key: Entities, response: Entities, name: Callable[[Any], str] = str, around: Hashable | None = None
) -> View:
    """`name` gives a mention's text. With `around`, only the entities that overlap those of this mention are drawn."""
    sides = [[list(entity) for entity in side if entity] for side in (key, response)]
    overlap, aligned = overlaps(*sides), set(align(*sides))
    total = sum(overlap[pair] for pair in aligned)
    shown = [list(range(len(side))) for side in sides]
    if around is not None:
        near = [(k, r) for k, r in overlap if around in sides[0][k] or around in sides[1][r]]
        near += [(k, r) for k, r in aligned if any(k == other_k or r == other_r for other_k, other_r in near)]
        shown = [sorted({pair[s] for pair in near}, key=lambda i: (around not in sides[s][i], i)) for s in (0, 1)]

    def names(entity: list[Hashable]) -> list[str]:
        return [f"▶ {name(m)}" for m in entity if m == around] + [name(m) for m in entity if m != around]

    texts = [{i: _listed(names(sides[side][i])) for i in shown[side]} for side in (0, 1)]
    box = max([80, *(width_of(text, 12) + 12 for side in texts for text in side.values())])
    rows = max(map(len, shown))
    drawing = Drawing(2 * box + GAP + 20, ROW * rows + 40)
    y = [
        {i: 30 + ROW * (place + 0.5) * (rows / len(side) if around is None else 1) for place, i in enumerate(side)}
        for side in shown
    ]
    for side, (title, x) in enumerate((("key", 10 + box / 2), ("response", 10 + GAP + 1.5 * box))):
        drawing.text((x, 16), title, bold=True)
        paired = {pair[side] for pair in aligned}
        for i, text in texts[side].items():
            colour, fill = (BLUE, tint(BLUE, 0.15)) if i in paired else (GREY, PAPER)
            picked = around is not None and around in sides[side][i]
            drawing.box((x, y[side][i]), (box, 24), RED if picked else colour, fill, 3 if picked else 1)
            drawing.text((x, y[side][i]), text, 12)
    for (k, r), count in overlap.items():
        if k in y[0] and r in y[1]:
            chosen = (k, r) in aligned
            colour, along = (BLUE, 0.15) if chosen else (GREY, 0.7)
            drawing.line((10 + box, y[0][k]), (10 + box + GAP, y[1][r]), colour, 3 if chosen else 1, not chosen)
            centre = 10 + box + along * GAP, y[0][k] + along * (y[1][r] - y[0][k])
            drawing.box(centre, (width_of(str(count)) + 10, 16), colour)
            drawing.text(centre, str(count), 12, INK, chosen)
    in_key, in_response = (sum(map(len, side)) for side in sides)
    result = f"The best alignment gives recall {total}/{in_key} and precision {total}/{in_response}."
    legend = (
        "Each box is an entity; +3 stands for three more mentions. Blue lines are aligned pairs, and numbers count "
    )
    legend += "shared mentions. "
    if around is not None:
        legend += "▶ and the red frames mark the mention in question. Only the entities around it are drawn, but the "
        legend += "score is the whole document's. "
    return drawing.view(result, legend + result)
