"""The one kit for tables, plots, pictures and the explorer. All shows in JupyterLab and in a static page alike."""

from corefkit.display.alignment import show_alignment
from corefkit.display.bell import show_bell_tree
from corefkit.display.decisions import show_decision, show_explanation
from corefkit.display.entities import show_entities
from corefkit.display.explorer import explore
from corefkit.display.glossary import show_glossary
from corefkit.display.markup import text_of
from corefkit.display.nltk_trees import example, from_nltk, parsed, to_nltk, with_tree
from corefkit.display.playground import playground
from corefkit.display.plots import finish, label_points, panels, plot_forest, plot_gains, plot_intervals
from corefkit.display.tables import say, show, show_source, table_view, with_interval
from corefkit.display.trees import show_tree
from corefkit.display.view import COLOURS, beside, note, stack

__all__ = [
    "COLOURS",
    "beside",
    "example",
    "explore",
    "finish",
    "from_nltk",
    "label_points",
    "note",
    "panels",
    "parsed",
    "playground",
    "plot_forest",
    "plot_gains",
    "plot_intervals",
    "say",
    "show",
    "show_alignment",
    "show_bell_tree",
    "show_decision",
    "show_entities",
    "show_explanation",
    "show_glossary",
    "show_source",
    "show_tree",
    "stack",
    "table_view",
    "text_of",
    "to_nltk",
    "with_interval",
    "with_tree",
]
