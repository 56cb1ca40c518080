"""A widget to type a few sentences, change the model, and see what it then decides."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from corefkit.display.decisions import show_explanation
from corefkit.display.entities import show_entities
from corefkit.display.labels import without_index
from corefkit.display.markup import text_of
from corefkit.display.tables import sentence
from corefkit.display.trees import show_tree
from corefkit.display.view import View, beside, heading, in_widget, is_live, note, stack
from corefkit.document import Document
from corefkit.languages import profile_for
from corefkit.maxent import Maxent
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import Explanation
from corefkit.resolver import MaxentResolver
from corefkit.support.errors import CorefkitError, Unavailable
from corefkit.syntax.marked import parse_marked

HELP = (
    "Put each mention in square brackets. It is a person unless you say otherwise: [the boat|object]. The lower log α "
    "is, the more readily mentions link. A group that is switched off has its weights set to 0; nothing is refitted."
)


class Player:
    """One model of the playground. The caller's model is never changed."""

    def __init__(self, model: Resolver) -> None:
        self.model, self.group_of_weight = model, model.weights().group
        self.is_adjustable = type(model) is MaxentResolver and model.classifier is None
        profile = profile_for(model.language_, model.profile_)
        if not profile.spacy_model:
            raise Unavailable(f"corefkit has no parser for {profile.name}; give `example` a typed tree instead")
        self.read = lru_cache(1)(lambda text: parse_marked(without_index(text), profile, model.entity_types_))

    def adjusted(self, log_alpha: float, off: Collection[str]) -> Resolver:
        """With another start penalty, and with 0 for the weights that `weights` lists under the groups `off`."""
        model = cast(MaxentResolver, copy(self.model))
        weights = model.model_.weights.copy()
        weights[1:][self.group_of_weight.isin(off)] = 0  # the first stands for no feature, and is not listed
        model.model_, model.log_alpha_ = Maxent(model.model_.index, weights, model.model_.bias), log_alpha
        return model


def _tree(document: Document, model: Resolver, explanation: Explanation) -> View:
    """With the likeliest earlier mention of its own sentence, since syntax says nothing of any other."""
    m, mentions = explanation.mention, model.mentions(document)
    ranked = [*(candidate.member for candidate in explanation.candidates), *reversed(range(m))]
    for other in ranked:
        if mentions[other].sentence == mentions[m].sentence:
            return show_tree(document, other, m)
    return note("No earlier mention stands in its sentence, so no syntactic feature fires.")


def _column(name: str, document: Document, model: Resolver, mention: int) -> View:
    explanation = model.explain(document, mention)
    weighed = (c._replace(contributions=tuple(p for p in c.contributions if p.weight)) for c in explanation.candidates)
    decision = show_explanation(document, explanation._replace(candidates=tuple(weighed)))
    entities = show_entities(document, model.predict([document])[0], focus={mention})
    return stack(*[heading(name)] * bool(name), entities, decision, _tree(document, model, explanation))


def _slider(name: str, model: Any) -> Any:
    from ipywidgets import FloatSlider, Layout

    value, style = model.log_alpha_, {"description_width": "initial"}
    label, layout = f"{name}: log α".lstrip(": "), Layout(width="30em", max_width="100%")
    return FloatSlider(value, min=value - 5, max=value + 5, step=0.1, description=label, style=style, layout=layout)


def _widget(players: Mapping[str, Player], typed: str) -> Any:
    from ipywidgets import HTML, Checkbox, Dropdown, HBox, Layout, Textarea, VBox

    text = Textarea(typed, rows=2, layout=Layout(width="98%"))
    mention = Dropdown(description="Mention", style={"description_width": "initial"})
    sliders = {name: _slider(name, player.model) for name, player in players.items() if player.is_adjustable}
    groups = dict.fromkeys(group for name in sliders for group in players[name].group_of_weight.unique())
    switches = [Checkbox(True, description=group, indent=False, layout=Layout(width="8.5em")) for group in groups]
    shown = HTML()

    def draw(_: object = None) -> None:
        off = [switch.description for switch in switches if not switch.value]
        models = {n: p.adjusted(sliders[n].value, off) if n in sliders else p.model for n, p in players.items()}
        try:
            documents = {name: player.read(text.value) for name, player in players.items()}
            list_mentions(next(iter(documents.values())))
            view = beside(*(_column(name, documents[name], models[name], mention.value) for name in players))
        except CorefkitError as error:  # as while a bracket is being typed
            view = sentence(str(error), notice=True)
        shown.value = in_widget(view)

    def list_mentions(document: Document) -> None:
        """If they have changed, the last is picked."""
        options = tuple((f"#{m} {text_of(document, m)}", m) for m in range(len(document.mentions)))
        if options != mention.options:
            mention.unobserve(draw, "value")
            mention.options, mention.value = options, len(options) - 1
            mention.observe(draw, "value")

    for control in (text, mention, *sliders.values(), *switches):
        control.observe(draw, "value")
    draw()
    rows = [HBox(row, layout=Layout(flex_flow="row wrap")) for row in ([*sliders.values()], switches)]
    return VBox([HTML(f'<div style="line-height:1.4">{HELP}</div>'), text, mention, *rows, shown])


@dataclass(frozen=True, repr=False)
class Playground(View):
    """The still picture, over which a live notebook shows the widget."""

    players: Mapping[str, Player]
    typed: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        if is_live():
            return {**_widget(self.players, self.typed)._repr_mimebundle_(), "text/plain": self.text}
        return {}


def playground(models: Resolver | Mapping[str, Resolver], text: str) -> View:
    """Type sentences, move the start penalty and switch groups of features off, and see what is decided.

    models: a fitted model, or a dict of them by name to set side by side. Only the paper's systems can be adjusted.
    text: the first sentences, with their mentions in brackets: "[Ann] sold [[her] boat|object]." A mention is a
        person unless another entity type follows a bar. spaCy parses them; without it, a note says what to install.

    Outside a live notebook, and when saved, it is a still picture of the last mention of `text`.
    """
    named = models if isinstance(models, Mapping) else {"": models}
    if not named or not all(isinstance(model, Resolver) for model in named.values()):
        raise CorefkitError('give a fitted model, or a dict of them, as in playground(model, "[John] likes [him].")')
    try:
        players = {str(name): Player(model) for name, model in named.items()}
        documents = {name: player.read(text) for name, player in players.items()}
    except Unavailable as error:
        return sentence(f"The playground cannot start: {error}.", notice=True)
    still = beside(*(_column(name, d, players[name].model, len(d.mentions) - 1) for name, d in documents.items()))
    return Playground(still.html, still.text, players, text)
