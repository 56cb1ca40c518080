"""The alignment of key and response entities that the entity-constrained F-measure finds."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from corefkit.display.svg import Drawing, isolated, width_of
from corefkit.display.view import BLUE, GREY, INK, PAPER, RED, View, tint
from corefkit.metrics.ceaf import Entities, align, overlaps

ROW, LANE = 34, 34  # the height of an entity's row, and the width of a lane of counts between the two sides
LONGEST = 38  # characters in a box


def _listed(names: list[str]) -> str:
    count = max(n for n in range(1, min(len(names), LONGEST) + 1) if n == 1 or len(", ".join(names[:n])) <= LONGEST)
    return ", ".join(map(isolated, names[:count])) + (isolated(f" +{len(names) - count}") if names[count:] else "")


def _count_places(lines: Sequence[tuple[float, float, bool]], lanes: int = 5) -> tuple[int, list[tuple[int, float]]]:
    """How many lanes it takes for no count to cover another, and each count's lane and height.

    A line is its two ends' heights and whether it is aligned. The count of an aligned one keeps to the left.
    """
    taken: list[tuple[int, float]] = []
    for left, right, aligned in lines:
        order = range(lanes) if aligned else [*range(lanes - 2, -1, -1), lanes - 1]
        on_line = ((lane, left + (right - left) * (lane + 0.5) / lanes) for lane in order)
        free = (own for own in on_line if all(own[0] != lane or abs(own[1] - y) >= 18 for lane, y in taken))
        if not (place := next(free, None)):
            return _count_places(lines, lanes + 1)
        taken.append(place)
    return lanes, taken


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
    y = [
        {i: 30 + ROW * (place + 0.5) * (rows / len(side) if around is None else 1) for place, i in enumerate(side)}
        for side in shown
    ]
    pairs = [(k, r) for k, r in overlap if k in y[0] and r in y[1]]
    lanes, places = _count_places([(y[0][k], y[1][r], (k, r) in aligned) for k, r in pairs])
    gap = LANE * lanes
    drawing = Drawing(2 * box + gap + 20, ROW * rows + 40)
    for side, (title, x) in enumerate((("key", 10 + box / 2), ("response", 10 + gap + 1.5 * box))):
        drawing.text((x, 16), title, bold=True)
        paired = {pair[side] for pair in aligned}
        for i, text in texts[side].items():
            colour, fill = (BLUE, tint(BLUE, 0.15)) if i in paired else (GREY, PAPER)
            picked = around is not None and around in sides[side][i]
            drawing.box((x, y[side][i]), (box, 24), RED if picked else colour, fill, 3 if picked else 1)
            drawing.text((x, y[side][i]), text, 12)
    for (k, r), (lane, height) in zip(pairs, places, strict=True):
        chosen, count, centre = (k, r) in aligned, str(overlap[k, r]), (10 + box + LANE * (lane + 0.5), height)
        colour = BLUE if chosen else GREY
        drawing.line((10 + box, y[0][k]), (10 + box + gap, y[1][r]), colour, 3 if chosen else 1, not chosen)
        drawing.box(centre, (width_of(count) + 10, 16), colour)
        drawing.text(centre, count, 12, INK, chosen)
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
