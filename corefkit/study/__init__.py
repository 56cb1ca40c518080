"""What the notebooks call: cached runs, the claims, tables and pictures, and the runner behind `reproduce`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corefkit.study.settings import Settings

__all__ = ["start", "versions"]


def start(namespace: dict[str, Any]) -> "Settings":
    """A notebook's checked parameters. Call it as ``start(globals())`` in the cell after the parameters cell."""
    from corefkit.progress import collect_rarely
    from corefkit.study import plots
    from corefkit.study.settings import Settings

    collect_rarely()
    plots.use_style()
    return Settings.from_notebook(namespace)


def versions() -> None:
    """Print what a result was computed with."""
    from corefkit.study.cache import library_versions

    print(", ".join(f"{name} {version}" for name, version in library_versions().items()))
