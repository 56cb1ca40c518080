"""The systems by name."""

from typing import Any

from corefkit.baselines import Singletons, StringMatch
from corefkit.beyond.best import BestResolver
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.errors import CorefkitError
from corefkit.features import BASE, SYNTACTIC
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver

WITHOUT_DISTANCE = tuple(group for group in BASE if group != "distance")
GROUPS = {
    "base": BASE,
    "base+synt": BASE + SYNTACTIC,
    "b-dist": WITHOUT_DISTANCE,
    "b-dist+synt": WITHOUT_DISTANCE + SYNTACTIC,
}
SYSTEMS = ("singletons", "string-match", *GROUPS, "best")
KINDS: dict[str, type[Resolver]] = {
    kind.kind: kind for kind in (Singletons, StringMatch, MaxentResolver, BestResolver, PlainTextResolver)
}


def make_system(name: str, *, entity_types: bool = True, **settings: Any) -> Resolver:
    """A system that is ready to be fitted. `settings` are those of `MaxentResolver`, or of `BestResolver`.

    >>> make_system("base+synt", beam=5).beam
    5
    """
    if name in GROUPS:
        return MaxentResolver(**{"groups": GROUPS[name], **settings}, entity_types=entity_types)
    if name == "best":
        return BestResolver(entity_types=entity_types, **settings)
    if name == "string-match":
        return StringMatch(entity_types, **settings)
    if name == "singletons":
        return Singletons(**settings)
    raise CorefkitError(f"there is no system {name!r}; choose from {', '.join(SYSTEMS)}")
