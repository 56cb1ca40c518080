"""A widget to pick a document and a mention, and see all about its decision."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from corefkit.display.alignment import show_alignment
from corefkit.display.bell import show_bell_tree
from corefkit.display.decisions import show_decision
from corefkit.display.entities import show_entities, text_of
from corefkit.display.view import View, heading, note, stack
from corefkit.document import Annotated
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver

TABS = ("Decision", "Bell tree", "Alignment", "Document")


def page(tab: str, annotated: Annotated, mention: int, systems: Mapping[str, Resolver]) -> View:
    """What one tab of the explorer shows."""
    document, key = annotated.document, annotated.entities
    if tab == "Decision":
        return show_decision(document, mention, systems, key, candidates=10)
    name, views = partial(text_of, document, limit=18), []
    for system, resolver in systems.items():
        views.append(heading(system))
        if tab == "Alignment":
            views.append(show_alignment(key, resolver.predict([document])[0], name, around=mention))
        elif tab == "Document":
            text = show_entities(document, resolver.predict([document])[0], key, focus={mention})
            views.append(View(f'<div style="max-height:420px;overflow:auto">{text.html}</div>', text.text))
        elif isinstance(resolver, MaxentResolver):
            search = resolver.log_alpha_, resolver.beam, resolver.prune
            views.append(show_bell_tree(resolver.bell_tree(document), name, *search, range(mention - 2, mention + 1)))
        else:
            views.append(note("This system does not search the Bell tree."))
    return stack(*views)


def explorer(documents: Sequence[Annotated], systems: Mapping[str, Resolver]) -> Any:
    """The widget. It opens each document at its first pronoun that has an antecedent."""
    import ipywidgets

    names = [(a.document.name, index) for index, a in enumerate(documents) if a.document.mentions]
    document = ipywidgets.Dropdown(options=names, description="Document")
    mention = ipywidgets.Dropdown(description="Mention")
    tab = ipywidgets.ToggleButtons(options=TABS)
    shown = ipywidgets.HTML()

    def draw(_: object = None) -> None:
        if mention.value is not None:
            view = page(tab.value, documents[document.value], mention.value, systems)
            shown.value = f'<div class="jp-RenderedHTMLCommon" style="line-height:1.4">{view._repr_html_()}</div>'

    def list_mentions(_: object = None) -> None:
        annotated = documents[document.value]
        mentions = next(iter(systems.values())).mentions(annotated.document)
        anaphors = sorted(m for entity in annotated.entities for m in entity[1:] if mentions[m].type == "PRO")
        mention.value = None
        mention.options = [(f"{m.id} {m.type}: {text_of(annotated.document, m.id)}", m.id) for m in mentions]
        mention.value = anaphors[0] if anaphors else 0

    document.observe(list_mentions, "value")
    mention.observe(draw, "value")
    tab.observe(draw, "value")
    list_mentions()
    return ipywidgets.VBox([ipywidgets.HBox([document, mention]), tab, shown])


def explore(documents: Sequence[Annotated], systems: Mapping[str, Resolver]) -> Any:
    """The explorer where somebody can use it. A batch run gets a note, since a stored widget shows only an error."""
    from IPython import get_ipython

    if not any(annotated.document.mentions for annotated in documents):
        return note("These documents have no mentions to explore.")
    kernel = getattr(get_ipython(), "kernel", None)
    # Only a front end with a person at it offers to take input; papermill, nbconvert and nbval do not.
    if kernel and kernel.get_parent().get("content", {}).get("allow_stdin"):
        return explorer(documents, systems)
    return note("The explorer appears here when you run this cell in JupyterLab.")
