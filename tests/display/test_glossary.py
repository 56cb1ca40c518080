from pathlib import Path

import pandas as pd
import pytest

from corefkit.beyond.conjunctions import conjunctions_for
from corefkit.beyond.features import GROUPS
from corefkit.display import example, glossary, show_explanation, show_tree, table_view
from corefkit.features import BASE, SYNTACTIC, conjunctions_of


def test_every_feature_and_term_has_a_meaning_with_an_example():
    entries = {name: text for section in glossary.sections().values() for name, text in section.items()}
    assert entries.keys() >= GROUPS.keys()
    assert [name for name, text in entries.items() if text.count('"') < 2 or "{}" in text] == []


def test_every_metric_and_the_words_of_the_lessons_are_terms():
    terms = {term for entry in glossary.sections()["Terms"] for term in entry.split(", ")}
    metrics = {"MUC", "B-cubed", "CEAF-m", "CEAF-e", "BLANC", "LEA", "CoNLL average", "ACE-Value"}
    assert terms >= metrics | {"reflexive", "clitic", "copula", "SBAR", "NML", "start penalty", "gain", "event"}


def test_every_feature_is_weighed():
    listed = {name for title, section in glossary.sections().items() if "features" in title.lower() for name in section}
    assert listed == set().union(
        *conjunctions_of(BASE + SYNTACTIC),
        *conjunctions_of(BASE, "luo04"),
        *conjunctions_for(BASE + SYNTACTIC, for_text=True),
    )


def test_the_page_is_that_of_the_docstrings():
    page = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text(encoding="utf-8")
    assert page == glossary.as_markdown(), "run `make glossary`"


def test_tables_and_pictures_explain_a_feature_on_hover(english, systems):
    document = english.devtest[0].document
    assert (
        'title="S_count: If ccmd' in show_tree(example("(S (NP Al) (VP (V likes) (NP him)))", "Al", "him"), 0, 1).html
    )
    assert (
        'title="type1: The mention type of m1' in show_explanation(document, systems["base"].explain(document, 9)).html
    )
    assert "\ntype2: The mention type of m2" in table_view(systems["base"].weights().head(3)).html


@pytest.mark.parametrize(
    ("columns", "explained"), [(["mentions", "PRO"], 1), (["mentions", "ccmd"], 2), (["words"], 0)]
)
def test_a_plain_word_is_a_feature_only_among_features(columns, explained):
    assert table_view(pd.DataFrame(1, [0], columns)).html.count("<abbr") == explained
