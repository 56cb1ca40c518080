"""The paper's figures and claims, the costly studies, and the work of `corefkit reproduce`.

The modules that version 0.1 offered here, such as `corefkit.study.frames`, lie in `legacy/study/`.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

__all__ = ["start", "versions"]
__path__.append(str(Path(__file__).parents[1] / "legacy" / "study"))


def start(namespace: dict[str, Any]) -> Any:
    """Version 0.1's form of `corefkit.batch.parameters.Parameters.of`."""
    return import_module(f"{__name__}.settings").Settings.from_notebook(namespace)


def versions() -> None:
    """Print what a result was computed with."""
    from corefkit.support.cache import library_versions

    print(", ".join(f"{name} {version}" for name, version in library_versions().items()))
