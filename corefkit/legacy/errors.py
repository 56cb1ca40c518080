"""`corefkit.errors`, by which a filter of warnings names their class, is now `corefkit.support.errors`."""

from corefkit.support.errors import CorefkitError, CorefkitWarning, Unavailable

__all__ = ["CorefkitError", "CorefkitWarning", "Unavailable"]
