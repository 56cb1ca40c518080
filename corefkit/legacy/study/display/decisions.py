from corefkit.display.decisions import *  # noqa: F403
