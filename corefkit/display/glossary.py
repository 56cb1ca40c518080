"""What each term and each feature means. The features' part is their docstrings."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from corefkit.beyond import features as beyond
from corefkit.display.view import View, heading, stack, table
from corefkit.features import PAIR_FEATURES, entity
from corefkit.protocol.explanation import RULES

if TYPE_CHECKING:
    import pandas as pd


@cache
def sections() -> dict[str, dict[str, str]]:
    written = tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))
    groups: dict[str, Mapping[str, object]] = {
        f"Features of the group {name}": features for name, features in PAIR_FEATURES.items()
    }
    groups["Features of the whole entity"] = entity.FEATURES
    groups["Further features of best"] = {**beyond.FEATURES, **beyond.LEARNED}
    meanings = {
        title: {name: " ".join((getattr(f, "func", f).__doc__ or "").split()) for name, f in features.items()}
        for title, features in groups.items()
    }
    return {"Terms": written["terms"], "Mention types and systems": written["labels"], **meanings}


@cache
def _features() -> dict[str, str]:
    features = {name: meaning for section in list(sections().values())[2:] for name, meaning in section.items()}
    return features | {name: sections()["Terms"][name] for name in ("bias", *RULES)}


def _meaning(label: str) -> str:
    """Of a feature or a conjunction, with or without a value after ``=``; "" for anything else."""
    names = label.partition(" = ")[0].split(" & ")
    return "\n".join(f"{name}: {_features()[name]}" for name in names) if set(names) <= _features().keys() else ""


def explained(label: str, meaning: str = "") -> str:
    """The label as HTML that shows its meaning on hover, if it has one."""
    title = escape((meaning or _meaning(label)).replace("`", ""))
    return f'<abbr title="{title}">{escape(label)}</abbr>' if title else escape(label)


def hovers(frame: "pd.DataFrame") -> dict[str, str]:
    """The meanings of a table's labels. A plain word such as "mentions" is a feature only among other features."""
    axes = [axis.get_level_values(level) for axis in (frame.columns, frame.index) for level in range(axis.nlevels)]
    found: dict[str, str] = {}
    for labels in ([*map(str, axis)] for axis in [*axes, frame.get("feature", [])]):
        meanings = {label: meaning for label in labels if (meaning := _meaning(label))}
        if any(re.search(r"[_\d&=]|ccmd|appos", label) for label in meanings):
            found |= meanings
        found |= {
            label: meaning for label, meaning in sections()["Mention types and systems"].items() if label in labels
        }
    return found


def show_glossary() -> View:
    """Every term and every feature, with an example."""
    views = []
    for title, entries in sections().items():
        rows = [
            [f"<b>{escape(name)}</b>", re.sub("`(.*?)`", r"<code>\1</code>", escape(text))]
            for name, text in entries.items()
        ]
        views += [heading(title), View(table(["", ""], rows), ", ".join(entries))]
    return stack(*views)


def as_markdown() -> str:
    """docs/glossary.md"""
    lines = [
        "# Glossary\n",
        "A feature is a fact about an earlier mention m1 and a later one m2, and its text here is its docstring.",
        "Tables and pictures show the same text on hover. `make glossary` writes this page.",
    ]
    for title, entries in sections().items():
        lines += [
            f"\n## {title}\n",
            "| | |",
            "|---|---|",
            *(f"| **{name}** | {text} |" for name, text in entries.items()),
        ]
    return "\n".join(lines) + "\n"
