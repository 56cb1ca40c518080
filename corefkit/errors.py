"""What corefkit raises and warns of. The command line prints each as one line, without a traceback."""

import warnings
from os import PathLike


class CorefkitError(Exception):
    """Something that the user can mend. The message gives the cause and the remedy."""


class Unavailable(CorefkitError):
    """A corpus, or the parser that it needs, cannot be had on this machine."""


class CorefkitWarning(UserWarning):
    """Something was dropped, assumed or done without."""


def bad_input(path: str | PathLike[str], line: int | None, cause: str) -> CorefkitError:
    """The error for a fault in a file: ``dev.conll:1042: entity 17 is closed here but was never opened``."""
    return CorefkitError(f"{path}: {cause}" if line is None else f"{path}:{line}: {cause}")


def warn(message: str) -> None:
    warnings.warn(message, CorefkitWarning, stacklevel=3)
