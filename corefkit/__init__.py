"""Luo and Zitouni (2005), "Multi-Lingual Coreference Resolution With Syntactic Features".

The names below, and the modules, are imported when they are first used, so that a command starts at once.
"""

from importlib import import_module
from importlib.util import find_spec

from corefkit.support import source  # noqa: F401  (it notes the state of the files before any can be edited)

__version__ = "0.4.0"

_HOMES = {
    "CorefkitError": "support.errors",
    "CorefkitWarning": "support.errors",
    "Document": "document",
    "Partition": "document",
    "Resolver": "protocol",
    "ace_value": "metrics",
    "annotate": "formats",
    "compare": "experiment",
    "evaluate": "experiment",
    "load_corpus": "corpora",
    "make_system": "systems",
    "read": "formats",
    "resolve_text": "text",
    "score": "metrics",
    "score_corpus": "metrics",
    "write": "text.writing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"corefkit.{_HOMES[name]}"), name)
    if name.isidentifier() and not name.startswith("_") and find_spec(f"corefkit.{name}"):
        return import_module(f"corefkit.{name}")
    raise AttributeError(f"module 'corefkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
