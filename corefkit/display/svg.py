"""A drawing surface. It becomes an image inside the HTML, the one form of SVG that an untrusted notebook shows."""

import re
from base64 import b64encode
from html import escape
from unicodedata import category, east_asian_width

from corefkit.display.view import GREY, INK, PAPER, View, font_for, with_legend

Point = tuple[float, float]
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def width_of(text: str, size: int = 13) -> float:
    """A generous guess: only the browser knows the font."""
    spacing = (c for c in text if category(c) not in ("Mn", "Cf"))
    return size * sum(1.0 if east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.6 for c in spacing)


def isolated(text: str) -> str:
    """Text whose direction cannot reorder what stands around it."""
    return f"\u2068{text}\u2069"


class Drawing:
    """It lies on white in either theme, since an image cannot see the page's colours."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = round(width), round(height)
        self.lines: list[str] = []
        self.shapes: list[str] = []

    def line(self, start: Point, end: Point, colour: str = GREY, width: float = 1, dashed: bool = False) -> None:
        path = "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*start, *end)
        self.lines.append(f'<path d="{path}" {_stroke(colour, width, dashed)} stroke-linecap="round"/>')

    def box(
        self, centre: Point, size: Point, colour: str, fill: str = PAPER, width: float = 1, dashed: bool = False
    ) -> None:
        (x, y), (across, down) = centre, size
        place = f'x="{x - across / 2:.0f}" y="{y - down / 2:.0f}" width="{across:.0f}" height="{down:.0f}"'
        self.shapes.append(f'<rect {place} rx="4" fill="{fill}" {_stroke(colour, width, dashed)}/>')

    def text(self, centre: Point, text: str, size: int = 13, colour: str = INK, bold: bool = False) -> None:
        style = f'font-size="{size}" fill="{colour}" style="{font_for(text)}"' + (' font-weight="bold"' if bold else "")
        place = f'x="{centre[0]:.0f}" y="{centre[1] + size * 0.35:.0f}"'
        self.shapes.append(f"<text {place} {style}>{escape(_NOT_XML.sub(' ', text))}</text>")

    def view(self, description: str, legend: str) -> View:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'font-family="sans-serif" text-anchor="middle"><rect width="100%" height="100%" rx="6" fill="{PAPER}"/>'
            f"{''.join(self.lines + self.shapes)}</svg>"
        )
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        # A wide picture shrinks a little, and then scrolls.
        style = f"min-width:{self.width * 3 // 4}px;max-width:100%;margin:0px"
        image = f'<img src="{source}" alt="{escape(description)}" title="{escape(legend)}" style="{style}">'
        return with_legend(View(f'<div style="overflow:auto;margin-top:8px">{image}</div>', description), legend)


def _stroke(colour: str, width: float, dashed: bool) -> str:
    return f'stroke="{colour}" stroke-width="{width}"' + (' stroke-dasharray="3 4"' if dashed else "")
