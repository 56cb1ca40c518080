from corefkit.study.changes import Turn as Change
from corefkit.study.changes import find_changes, walkthrough

__all__ = ["Change", "find_changes", "walkthrough"]
