from corefkit.teaching.solutions import *  # noqa: F403
