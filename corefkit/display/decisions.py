"""Why a system put a mention where it did."""

from collections.abc import Mapping, Sequence
from math import exp, fsum

from corefkit.beyond.feature_sets import SUPERSEDED
from corefkit.beyond.features import GROUPS
from corefkit.display.entities import show_entities
from corefkit.display.glossary import explained
from corefkit.display.markup import sentences_of, text_of
from corefkit.display.outcomes import RIGHT, Judged, judge
from corefkit.display.svg import isolated
from corefkit.display.trees import show_tree
from corefkit.display.view import BLUE, ORANGE, View, beside, heading, note, quoted, stack, table, with_legend
from corefkit.document import Document, Partition
from corefkit.features import SYNTACTIC
from corefkit.protocol import Resolver
from corefkit.protocol.explanation import RULES, Candidate, Contribution, Explanation

LEGEND = (
    "#0 is the document's first mention, #1 its second. P is the probability of that step; that of a start is "
    "multiplied by the start penalty α. ✓ key marks a right step: a link to an entity whose latest mention corefers, "
    "or a start without an antecedent. Blue weights speak for a link and orange ones against it; syntactic features "
    "are bold. Hover over a feature for its meaning."
)
VERDICTS = {
    RIGHT: "The decision is right.",
    "missing": "Missing: the response lacks this mention.",
    "extra": "Extra: the key lacks this mention.",
}
STRONGEST = 6  # features in plain sight; the others are a click away


def _is_syntactic(contribution: Contribution) -> bool:
    return any(
        (GROUPS.get(name) or SUPERSEDED.groups.get(name)) in SYNTACTIC for name in contribution.feature.split(" & ")
    )


def _weights(candidate: Candidate) -> str:
    """Every feature that fires, the strongest first, then every rule, and their sum."""

    def row(name: str, weight: float) -> list[str]:
        colour, length = BLUE if weight > 0 else ORANGE, min(round(25 * abs(weight)), 40)
        bar = f'<span style="display:inline-block;height:8px;width:{length}px;background-color:{colour}"></span>'
        return [name, f'<span style="white-space:nowrap">{bar} {weight:+.2f}</span>']

    def named(c: Contribution) -> str:
        names, values = c.feature.split(" & "), c.value.split(" & ")
        if len(names) != len(values):  # the text itself has an ampersand
            names, values = [c.feature], [c.value]
        parts = (
            f"{explained(name)}&nbsp;=&nbsp;{quoted(value or '?')}" for name, value in zip(names, values, strict=True)
        )
        text = ", ".join(parts) if c.value else explained(c.feature)
        return f"<b>{text}</b>" if _is_syntactic(c) else text

    learned = [c for c in candidate.contributions if c.feature not in RULES]
    ranked = sorted(learned, key=lambda c: -abs(c.weight))
    rows, rest = [row(named(c), c.weight) for c in ranked[:STRONGEST]], ranked[STRONGEST:]
    for kind, group in (
        ("<b>syntactic</b>", [c for c in rest if _is_syntactic(c)]),
        ("other", [c for c in rest if not _is_syntactic(c)]),
    ):
        if group:
            lines = "<br>".join(f"{c.weight:+.2f} {named(c)}" for c in group)
            name = f"<details><summary>{len(group)} weaker {kind} features</summary>{lines}</details>"
            rows.append(row(name, fsum(c.weight for c in group)))
    for rule in (c for c in candidate.contributions if c.feature in RULES):
        rows.append(row(f"<i>{explained(rule.feature)}, set by hand</i> {quoted(rule.value)}", rule.weight))
    return table(["feature", "weight"], [*rows, ["<b>score: their sum</b>", f"<b>{candidate.score:+.2f}</b>"]], 1)


def _entity(document: Document, entity: Sequence[int]) -> str:
    names = list(dict.fromkeys(text_of(document, m, 24) for m in entity))
    return ", ".join(map(quoted, names[:3])) + (", …" if names[3:] else "")


def _named(document: Document, m: int) -> str:
    return f"“{isolated(text_of(document, m))}” (#{m})"


def _holding(explanation: Explanation, m: int | None) -> Candidate | None:
    return next((c for c in explanation.candidates if m in c.entity), None)


def _judged(document: Document, explanation: Explanation, key: Partition | None) -> Judged | None:
    m = explanation.mention
    return None if key is None else judge(document.mentions, key, [(*explanation.chosen, m)])[m]


def _outcome(document: Document, judged: Judged) -> str:
    """What the key says to a decision."""
    chosen, antecedent, outcome = judged
    said = [VERDICTS.get(outcome, f"{outcome.capitalize()}.")]
    if chosen is not None and outcome != "extra":
        fits = "corefers with it" if outcome == RIGHT else "is something else"
        said.append(f"The latest mention of the entity that it joins, {_named(document, chosen)}, {fits}.")
    if outcome == RIGHT:
        return " ".join(said)
    if antecedent is not None:
        said.append(f"The key's antecedent is {_named(document, antecedent)}.")
    elif outcome != "extra":
        said.append("In the key it has no antecedent.")
    return " ".join(said)


def _cause(document: Document, explanation: Explanation, key: Partition, judged: Judged) -> str:
    """What became of the key's antecedent. Even a right link can lead into an entity that is mixed with another."""
    if judged.outcome == RIGHT:
        earlier = judge(document.mentions, key, [explanation.chosen])
        if wrong := [m for m in explanation.chosen[1:] if earlier[m].outcome != RIGHT]:
            return f" That entity is mixed already: its latest wrong decision is at {_named(document, wrong[-1])}."
    if judged.outcome == RIGHT or judged.antecedent is None:
        return ""
    if judged.antecedent in explanation.chosen:
        return " It is in the same entity, further back."
    if candidate := _holding(explanation, judged.antecedent):
        return f" Its entity had P = {candidate.probability:.2f}."
    return " It was no candidate."


def _verdict(document: Document, explanation: Explanation, key: Partition | None, judged: Judged | None) -> str:
    """The decision in words, and what the key says to it."""
    step, taken = "starts an entity", explanation.start * exp(explanation.log_alpha)
    likeliest = max([taken, *(c.probability for c in explanation.candidates)])
    if explanation.chosen:
        winner = _holding(explanation, explanation.chosen[-1])
        member, taken = (winner.member, winner.probability) if winner else (explanation.chosen[-1], 0.0)
        step = f"joins the entity of the earlier {_named(document, member)}"
    said = f"{_named(document, explanation.mention)} {step}."
    if taken < likeliest:
        said += " That is not the likeliest step here, but it leads to the best whole response."
    if key and judged:
        said += f" {_outcome(document, judged)}{_cause(document, explanation, key, judged)}"
    return said


def _opened(explanation: Explanation, judged: Judged | None, other: int | None = None) -> list[Candidate]:
    """The candidates whose weights are shown.

    One is that of `other`, or else the chosen one, or else the likeliest. A wrong decision adds the key's antecedent.
    """
    ranked = sorted(explanation.candidates, key=lambda c: (c.member != other, c.entity != explanation.chosen))
    wanted = _holding(explanation, judged.antecedent) if judged and judged.outcome != RIGHT else None
    return [c for c in explanation.candidates if c is ranked[0] or c is wanted]


def show_explanation(
    document: Document, explanation: Explanation, key: Partition | None = None, candidates: int = 3
) -> View:
    """One decision of any system: its likeliest `candidates`, and always the chosen one and the key's antecedent."""
    return with_legend(_explanation(document, explanation, key, candidates), LEGEND)


def _explanation(
    document: Document, explanation: Explanation, key: Partition | None, candidates: int, other: int | None = None
) -> View:
    m, chosen, judged = explanation.mention, explanation.chosen, _judged(document, explanation, key)
    coreferent = next((entity for entity in key or () if m in entity), ())
    winner, opened = _holding(explanation, chosen[-1] if chosen else None), _opened(explanation, judged, other)
    correct = _holding(explanation, judged.antecedent if judged else None)
    verdict, start = _verdict(document, explanation, key, judged), explanation.start * exp(explanation.log_alpha)

    def marks(is_chosen: bool, is_right: bool) -> str:
        return ", ".join(mark for mark, holds in (("<b>chosen</b>", is_chosen), ("✓&nbsp;key", is_right)) if holds)

    shown = [c for rank, c in enumerate(explanation.candidates) if rank < candidates or c in (winner, correct, *opened)]
    rows, lines, details = [], [verdict], []
    for c in shown:
        member, right = text_of(document, c.member, 24), c.entity[-1] in coreferent
        name = f"{quoted(member)} <small>{quoted(f'#{c.member}')}</small>"
        rows.append([_entity(document, c.entity), name, marks(c is winner, right), f"{c.probability:.2f}"])
        lines.append(f"  link through {member} (#{c.member}): {c.probability:.2f}")
        details.append(
            f"<details{' open' * (c in opened)}><summary>The link through {name}</summary>{_weights(c)}</details>"
        )
    if hidden := len(explanation.candidates) - len(shown):
        rows.append([f"<i>{hidden} less likely</i>", "", "", ""])
    penalty = f"{explanation.start:.2f} × α {exp(explanation.log_alpha):.2f}"
    rows.append(["<i>start an entity</i>", penalty, marks(not chosen, m in coreferent[:1]), f"{start:.2f}"])
    html = note(verdict).html + table(["entity", "best member", "", "P"], rows, 1) + "".join(details)
    return View(html, "\n".join([*lines, f"  start: {penalty} = {start:.2f}"]))


def _in_context(
    label: str, document: Document, shown: Sequence[int], response: Partition, key: Partition | None
) -> View:
    """The sentences of some mentions, of which the first is in question, and the sentence before that one's."""
    own = [sentence for m in shown for sentence in sentences_of(document, m)]
    context = show_entities(document, response, key, {sentences_of(document, shown[0]).start - 1, *own}, shown[:1])
    return stack(heading(f"{document.name}, mention {shown[0]}, with the response of {label}"), context)


def show_judged(label: str, document: Document, mention: int, key: Partition, response: Partition) -> View:
    """A decision that no model can explain: the mention in its context, and what the key says to it."""
    judged = judge(document.mentions, key, response)[mention]
    shown = [m for m in (mention, judged.chosen, judged.antecedent) if m is not None]
    verdict = note(f"{_named(document, mention)}: {_outcome(document, judged)}")
    return stack(_in_context(label, document, shown, response, key), verdict)


def show_decision(
    document: Document,
    mention: int,
    systems: Mapping[str, Resolver],
    key: Partition | None = None,
    other: int | None = None,
    candidates: int = 3,
    *,
    in_text: str | None = None,
) -> View:
    """A mention in its context, each system's decision side by side, and the tree of each pair whose weights are open.

    Those are the weights of the link through `other`, where that is a candidate, and else of the link that was chosen.
    Where a decision is wrong, those of the key's antecedent are open too. The text has the entities of the system
    `in_text`, which by default is the last.
    """
    in_text = list(systems)[-1] if in_text is None else in_text
    explanations = {name: resolver.explain(document, mention) for name, resolver in systems.items()}
    pairs: dict[int, list[str]] = {} if other is None or other == mention else {other: []}
    named = []  # the mentions that a verdict names
    for name, explanation in explanations.items():
        judged = _judged(document, explanation, key)
        for candidate in _opened(explanation, judged, other):
            pairs.setdefault(candidate.member, []).append(name)
        if judged and judged.outcome != RIGHT:
            named += [m for m in (judged.chosen, judged.antecedent) if m is not None]
    columns = [
        stack(heading(name), _explanation(document, explanation, key, candidates, other))
        for name, explanation in explanations.items()
    ]
    (response,) = systems[in_text].predict([document])
    views = [
        _in_context(in_text, document, [mention, *pairs, *named], response, key),
        with_legend(beside(*columns), LEGEND),
    ]
    for member, names in pairs.items():
        whose = f", as weighed above by {' and '.join(names)}" if names else ""
        views.append(heading(f"The tree of {_named(document, member)} and {_named(document, mention)}{whose}"))
        views.append(show_tree(document, member, mention))
    return stack(*views)
