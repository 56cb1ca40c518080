"""The paper's own figures, from paper.toml. They are on ACE 2004, and ours are not."""

import math
import tomllib
from pathlib import Path

import pandas as pd

from corefkit.experiment.answers import COLUMNS
from corefkit.languages import profile_for

PAPER = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PAIR = ("base", "base+synt")
WEIGHTS = {"PRO": 0.01}  # in ACE-Value, a pronoun is "two orders of magnitude" below a name
CHINESE_SHARE = PAPER["training"]["zh"]["pronouns"] / PAPER["training"]["zh"]["mentions"]


def f(language: str, system: str, mention_type: str = "ALL") -> float | None:
    """Devtest F, where the paper gives it."""
    row = PAPER["by_type"].get(language, {}).get(system)
    value = row[COLUMNS.index(mention_type)] if row else math.nan
    return None if math.isnan(value) else value


def gain(language: str, mention_type: str = "ALL", over: str = "base") -> float | None:
    """What syntax adds to a system on the devtest."""
    before, after = f(language, over, mention_type), f(language, f"{over}+synt", mention_type)
    return None if before is None or after is None else round(after - before, 1)


def gains(language: str, over: str = "base") -> "pd.Series[float]":
    """The same for each mention type, to stand beside `Result.gains`. NaN where the paper gives none."""
    return pd.Series({type: gain(language, type, over) for type in COLUMNS}, dtype=float)


def blind_gain(language: str, ace_value: bool = False, mention_type: str = "ALL") -> float | None:
    """What syntax adds on the paper's blind test, in F or in ACE-Value. None where it gives no figure."""
    row = PAPER["blind"].get(language, {})
    if mention_type != "ALL":
        pronouns = row.get("pronouns") if mention_type == "PRO" else None
        return round(pronouns[1] - pronouns[0], 1) if pronouns else None
    return round(row["base+synt"][ace_value] - row["base"][ace_value], 1) if row else None


def table(number: int | str) -> pd.DataFrame:
    """The paper's Table 1, 2, 3, 4 or 6; or "types", its devtest's mentions of each type."""

    def title(language: str) -> str:
        return f"{profile_for(language).name} (the paper, ACE 2004)"

    def by_type(languages: list[str], systems: tuple[str, ...]) -> dict[object, dict[str, float | None]]:
        return {(title(c), s): {type: f(c, s, type) for type in COLUMNS} for c in languages for s in systems}

    if number == 2:  # its columns hold both counts and scores
        rows = by_type(list(PAPER["by_type"]), ("mentions", *PAIR))
        return pd.DataFrame({name: pd.Series(row, dtype=object) for name, row in rows.items()}).T
    tables = {
        1: {title(code): row for code, row in PAPER["devtest"].items()},
        3: by_type(["en"], ("b-dist", "b-dist+synt", *PAIR)),
        4: {title(code): row for code, row in PAPER["training"].items()},
        6: {
            (title(code), system): {"F": row[system][0], "F of PRO": of_pronouns, "ACE-Value": row[system][1]}
            for code, row in PAPER["blind"].items()
            for system, of_pronouns in zip(PAIR, row.get("pronouns", [None, None]), strict=True)
        },
        "types": {title(code): {type: f(code, "mentions", type) or 0 for type in COLUMNS} for code in PAPER["by_type"]},
    }
    return pd.DataFrame.from_dict(tables[number], orient="index").apply(pd.to_numeric)


def beside(ours: pd.DataFrame, number: int | str) -> pd.DataFrame:
    """Our rows, which begin with a corpus's title, with those of the paper's table after them in each language."""
    both = pd.concat([ours, table(number)])
    languages = pd.factorize(both.index.get_level_values(0).str.partition(" (").get_level_values(0))[0]
    return both.iloc[languages.argsort(kind="stable")]
