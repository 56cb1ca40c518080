import re
from base64 import b64decode
from itertools import combinations, product
from math import exp

import nbformat
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefkit
from corefkit import CorefkitError, Resolver, compare
from corefkit.display import (
    example,
    explore,
    show_alignment,
    show_decision,
    show_explanation,
    show_tree,
)
from corefkit.display.bell import trace
from corefkit.display.explorer import TABS, explorer, page
from corefkit.document import Annotated, Partition
from corefkit.experiment import cached_fit
from corefkit.protocol.explanation import Explanation
from corefkit.support.files import bundled
from corefkit.systems import SYSTEMS, make_system


@pytest.mark.slow
def test_the_weights_add_up_to_the_score_that_the_search_used(english, systems):
    resolver, document = systems["base+synt"], english.devtest[0].document
    mentions = range(len(document.mentions))
    steps, winners = trace(resolver.bell_tree(document), mentions, resolver.log_alpha_, resolver.beam, resolver.prune)
    path = [level[winner] for level, winner in zip(steps, winners, strict=True)]
    labels = [m if step.joins is None else step.joins for m, step in enumerate(path)]
    assert [Partition.from_labels(labels)] == resolver.predict([document])
    for m in mentions[1:]:
        explanation = resolver.explain(document, m)
        chosen = [c for c in explanation.candidates if c.entity == explanation.chosen]
        factor = explanation.start * exp(explanation.log_alpha)
        if chosen:
            factor = 1 / (1 + exp(-sum(c.weight for c in chosen[0].contributions)))
        assert path[m].score / path[m - 1].score == pytest.approx(factor)


def test_a_narrow_beam_prunes_the_worst_children(english, systems):
    steps, _ = trace(systems["base"].bell_tree(english.devtest[0].document), range(8), -0.8, 2, 0)
    assert any(len(level) > 2 for level in steps)
    for level in steps:
        assert [step.kept for step in level] == [place < 2 for place in range(len(level))]
        assert [step.score for step in level] == sorted((step.score for step in level), reverse=True)


def test_every_active_feature_is_shown(english, systems):
    story = english.devtest[0]
    explanation = systems["base+synt"].explain(story.document, 2)
    html = show_explanation(story.document, explanation, story.entities).html
    shown = re.findall(r"[+-]\d+\.\d\d", html)
    weights = [f"{c.weight:+.2f}" for candidate in explanation.candidates for c in candidate.contributions]
    assert weights and all(shown.count(weight) >= weights.count(weight) for weight in weights)


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_can_be_explored(english, name):
    resolver, story = make_system(name).fit(english.train[:4]), english.devtest[0]
    (response,) = resolver.predict([story.document])
    for mention in (0, 9, len(story.document.mentions) - 1):
        views = {tab: page(tab, story, mention, {name: resolver}, name) for tab in TABS}
        assert ("starts an entity" in views["Decision"].text) == any(entity[0] == mention for entity in response)


@pytest.mark.slow
def test_the_arabic_walkthroughs_of_the_error_notebook_show_what_its_text_says():
    cells = [
        c.source for c in nbformat.read(bundled("notebooks") / "09_errors.ipynb", 4).cells if c.cell_type == "code"
    ]
    first, last = (next(n for n, c in enumerate(cells) if mark in c) for mark in ("arabic_sample =", "corrected ="))
    views, said = [], []
    names = {"corefkit": corefkit, "pd": pd, "show": print, "say": said.append}
    names["show_decision"] = lambda *arguments: views.append(show_decision(*arguments).text)
    exec("\n".join(cells[first : last + 1]), names)
    table_5, jerusalem, split = views
    assert re.findall("Missed link|is right", table_5) == ["Missed link", "is right"] and "Features: ccmd" in table_5
    assert "Features: same_parent" in jerusalem and "adds +" in said[1] and said[1].endswith("holds.")
    assert "Missed link" in split and said[2].endswith("holds.") and "adds -" in said[3] and "is split" in said[3]


def test_the_alignment_of_the_worked_example(drawn):
    view = show_alignment([["m1"], ["m2", "m3"], ["m4"]], [["m1", "m2"], ["m3"], ["m5"], ["m6"]])
    assert "recall 2/4 and precision 2/5" in view.text
    assert drawn(view)["m2, m3"] == drawn(view)["key"] < drawn(view)["m1, m2"]


def test_an_alignment_around_a_mention_leaves_other_entities_out(drawn):
    texts = drawn(show_alignment(["ab", "c", "xy"], ["a", "bc", "xy"], around="b"))
    assert {"▶ b, a", "c", "a", "▶ b, c"} <= set(texts) and "x, y" not in texts


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=40))
def test_in_an_alignment_no_count_covers_another(labels):
    key, response = (Partition.from_labels(side) for side in zip(*labels, strict=True))
    for around in (None, 0):
        svg = b64decode(re.search(r'base64,([^"]+)', show_alignment(key, response, around=around).html)[1]).decode()
        boxes = [tuple(map(int, box)) for box in re.findall(r'x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"', svg)]
        assert len(boxes) >= 3
        for (x1, y1, w1, h1), (x2, y2, w2, h2) in combinations(boxes, 2):
            assert x1 + w1 <= x2 or x2 + w2 <= x1 or y1 + h1 <= y2 or y2 + h2 <= y1


def test_the_widget_lists_and_filters_the_decisions_of_the_result(english, systems):
    pickers, filters, counts, _, shown = explorer(english.devtest, systems).children
    (document, mention), (system, outcome, type) = pickers.children, filters.children
    document.value, mention.value = 1, 4
    story, outcomes = english.devtest[1], outcome.options[1:]
    assert f"{story.document.name}, mention 4," in shown.value
    for system.value, outcome.value, type.value in product(systems, outcomes, ["all", "PRO"]):
        wrong = (
            compare([story], {"r": systems[system.value].predict([story])}).decisions("r").query("outcome != 'right'")
        )
        assert f"{system.value} is wrong in {len(wrong)} of" in counts.value
        wanted = wrong[
            ((wrong.outcome == outcome.value) | (outcome.value == "not right"))
            & ((wrong.type == type.value) | (type.value == "all"))
        ]
        assert [(label.rpartition("✗ ")[2], m) for label, m in mention.options] == list(
            zip(wanted.outcome, wanted.mention, strict=True)
        )
        assert ("No mention of this document" if wanted.empty else f"mention {mention.value},") in shown.value
        assert wanted.empty or f"with the response of {system.value}<" in shown.value


class Given(Resolver):
    """It gives these entities, and explains each step as a link to the latest member."""

    def __init__(self, labels):
        self.labels = labels

    def _fit(self, documents, keys, sources, jobs):
        pass

    def _predict(self, document):
        return Partition.from_labels(self.labels)

    def explain(self, document, mention):
        before = tuple(m for m in range(mention) if self.labels[m] == self.labels[mention])
        return Explanation(mention, (), 1.0, 0.0, before)


@pytest.mark.parametrize(
    ("key", "response", "mention", "verdict"),
    [
        ("aaaaa", "aaabb", 4, "right. The latest mention of the entity that it joins, “D” (#3), corefers with it."),
        ("aabbb", "aaaaa", 4, "with it. That entity is mixed already: its latest wrong decision is at “C” (#2)."),
        ("abbbb", "aaaaa", 0, "The decision is right."),
        ("aaaaa", "aaabb", 3, "Missed link. The key's antecedent is “C” (#2). It was no candidate."),
        ("aaabb", "aaaaa", 3, "“C” (#2), is something else. In the key it has no antecedent."),
        ("aabaa", "aaaaa", 3, "else. The key's antecedent is “B” (#1). It is in the same entity, further back."),
    ],
)
def test_the_verdict_is_about_the_mentions_own_decision(key, response, mention, verdict):
    story = example(f"(S {' '.join(f'(NP (NNP {name}))' for name in 'ABCDE')})", *"ABCDE")
    system = Given(response).fit([Annotated(story, Partition.from_labels(key))])
    text = re.sub("[\u2068\u2069]", "", show_decision(story, mention, {"s": system}, Partition.from_labels(key)).text)
    assert f"{verdict}\n" in text


@pytest.mark.slow
@pytest.mark.parametrize(("name", "window"), [("sample", 3), ("sample", 50), ("gum", 50)])
def test_over_the_devtest_each_wrong_decision_shows_the_antecedent_or_that_it_was_no_candidate(
    name, window, real_corpus
):
    corpus, seen = real_corpus(name), set()
    model = cached_fit(make_system("base+synt", log_alpha=-0.8, window=window), corpus.train)
    for story in corpus.devtest:
        rows = compare([story], {"r": model.predict([story])}).decisions("r")
        rows = rows if name == "sample" else rows.query("outcome != 'right'")
        for row, explanation in zip(rows.itertuples(), model.explain_all(story.document, rows.mention), strict=True):
            view = show_explanation(story.document, explanation, story.entities, candidates=0)
            assert ("<b>chosen</b>, ✓" in view.html) == ("is right" in view.text) == (row.outcome == "right")
            if row.outcome in ("missed link", "wrong link"):
                assert re.search(rf"The key's antecedent is .*? \(#{row.antecedent_mention}\)\.", view.text)
                holding = [c for c in explanation.candidates if row.antecedent_mention in c.entity]
                assert all(f"(#{c.member}): {c.probability:.2f}" in view.text for c in holding)
                assert ("no candidate" in view.text) == (not holding)
                seen.add(bool(holding))
    assert True in seen and (False in seen or (name, window) == ("sample", 50))


def test_across_sentences_both_trees_are_drawn(english):
    document = english.devtest[0].document
    view = show_tree(document, 0, len(document.mentions) - 1)
    first, second = (b64decode(found).decode() for found in re.findall(r'base64,([^"]+)', view.html))
    assert "· m1" in first and "· m2" not in first and "· m2" in second and "different sentences" in view.text


def test_a_picture_is_saved_as_a_page_that_needs_no_other_file(english, systems, tmp_path):
    view = show_decision(english.devtest[0].document, 3, systems)
    view.save(tmp_path / "new" / "a&b.html")
    page = (tmp_path / "new" / "a&b.html").read_text(encoding="utf-8")
    assert view.html in page and "<title>a&amp;b</title>" in page and not re.search(r'(src|href)="(?!data:)', page)
    with pytest.raises(CorefkitError, match="give it the extension .html"):
        view.save(tmp_path / "figure.png")


@pytest.mark.slow
def test_each_tree_is_that_of_the_weights_that_are_open(english, systems):
    story = english.devtest[0]
    for m in range(len(story.document.mentions)):
        html = show_decision(story.document, m, systems, story.entities).html
        opened = re.findall(r"<details open><summary>.*?#(\d+)", html)
        assert re.findall(r"The tree of .*?\(#(\d+)\)", html) == list(dict.fromkeys(opened))
    assert opened


def test_a_headline_says_which_mention_is_which(english, systems):
    document = english.devtest[0].document
    linked = next(e for e in systems["base"].explain_all(document, range(12)) if e.chosen)
    assert re.match(
        rf".* \(#{linked.mention}\) joins the entity of the earlier .* \(#\d+\)",
        show_explanation(document, linked).text,
    )


def test_without_a_front_end_the_widget_is_a_note(english, systems):
    assert "JupyterLab" in repr(explore(english.devtest, systems))
