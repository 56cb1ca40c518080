"""A widget to pick a document and a mention, and see all about its decision."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from corefkit.display.alignment import show_alignment
from corefkit.display.bell import show_bell_tree
from corefkit.display.decisions import show_decision
from corefkit.display.entities import show_around
from corefkit.display.markup import sentences_of, text_of
from corefkit.display.outcomes import RIGHT, WRONG, judge
from corefkit.display.view import View, heading, in_widget, is_live, note, stack
from corefkit.document import MENTION_TYPES, Annotated
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver

TABS = ("Decision", "Bell tree", "Alignment", "Document")
EVERY, ANY_WRONG = "all", "not right"


def page(tab: str, annotated: Annotated, mention: int, systems: Mapping[str, Resolver], picked: str) -> View:
    """What one tab of the explorer shows. Where there is room for one response alone, it is that of `picked`."""
    document, key = annotated.document, annotated.entities
    if tab == "Decision":
        return show_decision(document, mention, systems, key, candidates=10, in_text=picked)
    name, views = partial(text_of, document, limit=18), []
    for system, resolver in systems.items():
        views.append(heading(system))
        if tab == "Alignment":
            views.append(show_alignment(key, resolver.predict([document])[0], name, around=mention))
        elif tab == "Document":
            sentence = sentences_of(document, mention).start
            views.append(show_around(document, resolver.predict([document])[0], key, mention, sentence))
        elif isinstance(resolver, MaxentResolver):
            search, levels = (resolver.log_alpha_, resolver.beam, resolver.prune), range(mention - 2, mention + 1)
            views.append(show_bell_tree(resolver.bell_tree(document), name, *search, levels, focus=mention))
        else:
            views.append(note("This system does not search the Bell tree."))
    return stack(*views)


def _outcomes(annotated: Annotated, resolver: Resolver) -> list[str]:
    """Of each mention, as in `Result.decisions`."""
    judged = judge(annotated.document.mentions, annotated.entities, resolver.predict([annotated])[0])
    return [judged[m].outcome for m in sorted(judged)]


def _counts(outcomes: Mapping[str, Sequence[str]]) -> str:
    return " ".join(
        f"{system} is wrong in {len(found) - found.count(RIGHT)} of {len(found)} decisions "
        f"({', '.join(f'{outcome}: {found.count(outcome)}' for outcome in WRONG)})."
        for system, found in outcomes.items()
    )


def explorer(documents: Sequence[Annotated], systems: Mapping[str, Resolver]) -> Any:
    """The widget. It opens each document at its first pronoun that has an antecedent."""
    from ipywidgets import HTML, Dropdown, HBox, Layout, ToggleButtons, VBox

    names = [(a.document.name, index) for index, a in enumerate(documents) if a.document.mentions]
    document = Dropdown(options=names, description="Document")
    mention = Dropdown(description="Mention", layout=Layout(width="34em", max_width="100%"))
    system = Dropdown(options=list(systems), value=list(systems)[-1], description="Errors of")
    outcome = Dropdown(options=[EVERY, ANY_WRONG, *WRONG], description="Outcome")
    type = Dropdown(options=[EVERY, *MENTION_TYPES], description="Type")
    tab, counts, shown = ToggleButtons(options=TABS), HTML(), HTML()
    known: dict[int, tuple[list[str], dict[str, list[str]]]] = {}  # by document: the types, and each system's outcomes

    def draw(_: object = None) -> None:
        view = note("No mention of this document has that outcome and type.")
        if mention.value is not None:
            view = page(tab.value, documents[document.value], mention.value, systems, system.value)
        shown.value = in_widget(view)

    def list_mentions(change: Any = None) -> None:
        annotated = documents[document.value]
        if document.value not in known:
            types = [m.type for m in systems[system.value].mentions(annotated.document)]
            known[document.value] = types, {name: _outcomes(annotated, each) for name, each in systems.items()}
        types, outcomes = known[document.value]
        counts.value, found = note(_counts(outcomes))._repr_html_(), outcomes[system.value]
        wanted = {EVERY: (RIGHT, *WRONG), ANY_WRONG: WRONG}.get(outcome.value, (outcome.value,))
        listed = [m for m, own in enumerate(types) if found[m] in wanted and type.value in (EVERY, own)]
        before = [mention.value] if change and change.owner is not document else []
        anaphors = sorted(m for entity in annotated.entities for m in entity[1:] if types[m] == "PRO")
        labels = {
            m: f"#{m} {types[m]}: {text_of(annotated.document, m)}" + f"  ✗ {found[m]}" * (found[m] != RIGHT)
            for m in listed
        }
        mention.unobserve(draw, "value")
        mention.options = [(label, m) for m, label in labels.items()]
        mention.value = next((m for m in [*before, *anaphors * (outcome.value == EVERY), *listed] if m in labels), None)
        mention.observe(draw, "value")
        draw()

    for picker in (document, system, outcome, type):
        picker.observe(list_mentions, "value")
    for picker in (mention, tab):
        picker.observe(draw, "value")
    list_mentions()
    rows = [HBox(row, layout=Layout(flex_flow="row wrap")) for row in ([document, mention], [system, outcome, type])]
    return VBox([*rows, counts, tab, shown])


def explore(documents: Sequence[Annotated], systems: Mapping[str, Resolver]) -> Any:
    """The explorer where somebody can use it. A batch run gets a note, since a stored widget shows only an error."""
    if not any(annotated.document.mentions for annotated in documents):
        return note("These documents have no mentions to explore.")
    if is_live():
        return explorer(documents, systems)
    return note("The explorer appears here when you run this cell in JupyterLab.")
