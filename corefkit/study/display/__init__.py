"""Pictures and explanations, as HTML that shows in JupyterLab and in a static page alike."""

from corefkit.study.display.entities import show_entities

__all__ = ["show_entities"]
