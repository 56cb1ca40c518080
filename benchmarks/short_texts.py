"""How many simple texts a plain-text model gets wholly right, by kind: python benchmarks/short_texts.py MODEL

The texts in short_texts/ are model-labelled. Each lists pairs of slices that belong to the `same` entity, and pairs
that must stay `apart`; a slice stands for the smallest mention around it. Study the failures of development.jsonl only.
The rules, which are the leanings and the look-ahead, were set by hand on example texts, so it counts without them too.
"""

import json
import sys
from pathlib import Path

import pandas as pd

from corefkit import resolve_text
from corefkit.text import first_use


def is_right(case: dict, entities: list[list[tuple[int, int]]]) -> bool:
    def entity_at(start: int, end: int) -> int | None:
        around = [(j - i, n) for n, entity in enumerate(entities) for i, j in entity if i <= start and end <= j]
        return min(around)[1] if around else None

    def joined(pair: list[list[int]]) -> bool:
        return entity_at(*pair[0]) == entity_at(*pair[1]) is not None

    return all(map(joined, case["same"])) and not any(map(joined, case["apart"]))


def main(name: str) -> None:
    model = first_use.from_file(name) or first_use.for_plain_text(name)
    variants = {"with rules": model, "without rules": model._without_rules()}
    rows = []
    for file in sorted(Path(__file__).with_suffix("").glob("*.jsonl")):
        for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            for rules, variant in variants.items():
                right = is_right(case, resolve_text(variant, case["text"]).spans())
                rows.append((file.stem, rules, case["kind"], right))
    frame = pd.DataFrame(rows, columns=["texts", "rules", "kind", "right"])
    table = frame.pivot_table("right", "kind", ["texts", "rules"], "sum")
    table.loc["All"] = table.sum()
    print(table.to_string())


if __name__ == "__main__":
    main(sys.argv[1])
