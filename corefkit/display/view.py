"""What all pictures share.

They hold no script and no style sheet, which JupyterLab strips from a notebook that is not trusted. The browser lays
out their text, so Arabic is joined and Chinese finds its font.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from unicodedata import bidirectional

from corefkit.support.errors import bad_input
from corefkit.support.files import write_atomically

# Okabe and Ito's colours, which colour-blind readers can tell apart. Colour is never the only cue.
BLUE, ORANGE, GREEN, RED, SKY, PINK, YELLOW = "#0072b2 #e69f00 #009e73 #d55e00 #56b4e9 #cc79a7 #f0e442".split()  # noqa: SIM905
INK, GREY, PAPER = "#1a1a1a", "#888888", "#ffffff"
COLOURS = (BLUE, RED, GREEN, PINK, ORANGE, SKY, INK)  # for the lines of a plot, in turn
ENTITY_COLOURS = (BLUE, ORANGE, GREEN, PINK, YELLOW, "#332288", RED, "#555555", "#999933", SKY, "#882255")
OPENING = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">"""


@dataclass(frozen=True, repr=False)
class View:
    """Something to look at: `html` in a notebook, and `text` anywhere else."""

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # These classes keep MathJax from reading a text's dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.html}</div>'

    def save(self, path: str | Path) -> None:
        """Write it as a page that needs no other file."""
        path = Path(path)
        if path.suffix.lower() not in (".html", ".htm"):
            raise bad_input(path, None, "a picture is saved as a page; give it the extension .html")
        style = "color-scheme:light dark;font:14px/1.4 system-ui,sans-serif;max-width:80em;margin:auto;padding:1em"
        page = f"{OPENING}\n<title>{escape(path.stem)}</title><style>:root{{{style}}}</style></head><body>{self.html}"
        write_atomically(path, f"{page}</body></html>\n".encode(errors="replace"))


def is_live() -> bool:
    """Whether a widget can be used. Only a front end with a person at it offers to take input; a batch run does not."""
    from IPython import get_ipython

    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent().get("content", {}).get("allow_stdin"))


def in_widget(view: View) -> str:
    """With no width of its own, a wide picture scrolls within the widget and cannot stretch it."""
    style = "line-height:1.4;width:0px;min-width:100%;box-sizing:border-box"
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{view._repr_html_()}</div>'


def tint(colour: str, strength: float = 0.3) -> str:
    """The colour mixed with white, as a background for dark text in either theme."""
    return "#" + "".join(f"{round(255 - strength * (255 - part)):02x}" for part in bytes.fromhex(colour[1:]))


def font_for(text: str) -> str:
    """CSS for the text's script. The Arabic font that a browser falls back on can lack the Quran's marks."""
    is_arabic = any(bidirectional(character) == "AL" for character in text)
    return "font-family:'Noto Sans Arabic','Noto Naskh Arabic','Segoe UI',sans-serif" if is_arabic else ""


def note(text: str) -> View:
    return View(f'<div style="margin:6px 0px;{font_for(text)}">{escape(text)}</div>', text)


def with_legend(view: View, legend: str) -> View:
    """With a line in small print that says what its symbols mean."""
    return View(f'{view.html}<div style="font-size:12px;margin-bottom:8px">{escape(legend)}</div>', view.text)


def heading(text: str) -> View:
    return View(f'<div style="margin:10px 0px 4px 0px"><b>{escape(text)}</b></div>', text)


def stack(*views: View) -> View:
    """One under another."""
    return View("".join(f"<div>{view.html}</div>" for view in views), "\n".join(view.text for view in views))


def beside(*views: View) -> View:
    """Side by side, in columns of equal width."""
    style = f"display:inline-block;vertical-align:top;width:{100 // len(views) - 2}%;margin-right:2%;overflow:auto"
    return View("".join(f'<div style="{style}">{view.html}</div>' for view in views), stack(*views).text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], numbers: int = 0) -> str:
    """A table of cells that are HTML already. The last `numbers` columns are set to the right."""

    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ["left"] * (len(cells) - numbers) + ["right"] * numbers
        aligned = zip(sides, cells, strict=True)
        return "".join(f'<{tag} style="text-align:{side};padding:2px 6px">{cell}</{tag}>' for side, cell in aligned)

    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    style = "margin:4px 0px;border-collapse:collapse;table-layout:auto;font-size:12px;line-height:1.4"
    return f'<table style="{style}"><thead><tr>{line("th", header)}</tr></thead><tbody>{body}</tbody></table>'


def quoted(text: str) -> str:
    """A user's text as HTML that cannot reorder what stands around it."""
    style = font_for(text) and f' style="{font_for(text)}"'
    return f"<bdi{style}>{escape(text)}</bdi>"
