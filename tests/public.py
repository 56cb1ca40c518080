"""The names that the manual offers."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def public_names(docs=DOCS):
    """Each section of the two pages has a module in its title, and names of that module in its table."""
    names = set()
    for page in ("api.md", "notebook-api.md"):
        for section in (docs / page).read_text(encoding="utf-8").split("\n## ")[1:]:
            module = re.search("`(.*?)`", section)[1]
            names |= {f"{module}.{name}" for name in re.findall(r"(?m)^\| `([\w.]+)`", section)}
    return names
