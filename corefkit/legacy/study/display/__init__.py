from corefkit.display import *  # noqa: F403
from corefkit.display import __all__ as __all__
