"""The paper's own figures, from paper.toml."""

import math
import tomllib
from pathlib import Path

from corefkit.study.results import COLUMNS

PAPER = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
NAME = "paper (ACE 2004)"


def f(language: str, system: str, mention_type: str = "ALL") -> float | None:
    """Devtest F, where the paper gives it."""
    row = PAPER["by_type"].get(language, {}).get(system)
    value = row[COLUMNS.index(mention_type)] if row else math.nan
    return None if math.isnan(value) else value


def gain(language: str, mention_type: str = "ALL", over: str = "base") -> float | None:
    """What syntax adds to a system on the devtest."""
    before, after = f(language, over, mention_type), f(language, f"{over}+synt", mention_type)
    return None if before is None or after is None else round(after - before, 1)


def blind_gain(language: str, ace_value: bool = False) -> float | None:
    row = PAPER["blind"].get(language)
    return round(row["base+synt"][ace_value] - row["base"][ace_value], 1) if row else None
