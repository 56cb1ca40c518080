"""The paper's figures and claims, and the costly studies."""

__all__ = ["versions"]


def versions() -> None:
    """Print what a result was computed with."""
    from corefkit.support.cache import library_versions

    print(", ".join(f"{name} {version}" for name, version in library_versions().items()))
