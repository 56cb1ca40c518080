"""Carries ``Bridge`` and ``SplitAnte`` over to new entity ids."""

import re
from collections import Counter

from corefkit.formats.losses import Loss, Losses

FIELDS = ("Bridge", "SplitAnte", "Split")

_LINK = re.compile(r"([^<]+)<([^:]+)(.*)")


class Links:
    """A link's antecedent is the new entity of the old one's first mention, and its anaphor that of its own row."""

    def __init__(self, lost: Losses) -> None:
        self._lost = lost
        self._first: dict[str, str] = {}
        self._at: dict[tuple[str, int], str] = {}
        self._split: set[str] = set()

    def rename(self, old: str, line: int, new: str) -> None:
        """Call it for each mention that is kept, in the order of the text."""
        self._first.setdefault(old, new)
        self._at.setdefault((old, line), new)

    def rewritten(self, field: str, value: str, line: int) -> str:
        """The links that still hold. An entity has one set of split antecedents, with two or more members."""
        links = [self._renamed(link, line) for link in value.split(",")]
        kept = [*dict.fromkeys(filter(None, links))]
        if field != "Bridge":
            sizes = Counter(anaphor for _, anaphor, _ in kept)
            kept = [link for link in kept if sizes[link[1]] > 1 and link[1] not in self._split]
            self._split |= {anaphor for _, anaphor, _ in kept}
        self._lost[Loss.LINKS] += sum(link not in kept for link in links)
        return ",".join(f"{antecedent}<{anaphor}{relation}" for antecedent, anaphor, relation in kept)

    def _renamed(self, link: str, line: int) -> tuple[str, str, str] | None:
        if match := _LINK.fullmatch(link):
            antecedent, anaphor = self._first.get(match[1]), self._at.get((match[2], line))
            if antecedent and anaphor and antecedent != anaphor:
                return antecedent, anaphor, match[3]
        return None
