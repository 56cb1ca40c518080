"""Pictures and explanations, as HTML that shows in JupyterLab and in a static page alike."""

from corefkit.study.display.alignment import show_alignment
from corefkit.study.display.bell import show_bell_tree
from corefkit.study.display.decisions import show_decision, show_explanation
from corefkit.study.display.entities import show_entities, text_of
from corefkit.study.display.explorer import explore
from corefkit.study.display.nltk_trees import example, from_nltk, to_nltk, with_tree
from corefkit.study.display.trees import show_tree
from corefkit.study.display.view import beside, note, stack

__all__ = [
    "beside",
    "example",
    "explore",
    "from_nltk",
    "note",
    "show_alignment",
    "show_bell_tree",
    "show_decision",
    "show_entities",
    "show_explanation",
    "show_tree",
    "stack",
    "text_of",
    "to_nltk",
    "with_tree",
]
