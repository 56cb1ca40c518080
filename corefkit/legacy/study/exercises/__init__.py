from corefkit.teaching import check

__all__ = ["check"]
