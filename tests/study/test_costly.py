"""The costly studies on the sample, and their stored results on GUM."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from corefkit import make_system
from corefkit.study import costly
from corefkit.text import obstacle

SYSTEMS = {name: make_system(name) for name in ("base", "base+synt", "best")}
STALE = "corefkit/study/gum.json is stale; run `make studies`"


@pytest.fixture(scope="module")
def tables(sample):
    return costly.run_all(sample, SYSTEMS)


@pytest.mark.slow
def test_the_studies_meet_in_the_full_system(tables):
    full = tables["syntax"]["with"]["base+synt"]
    assert tables["groups"]["with"]["binding, added last"] == tables["learning"]["base+synt"].iloc[-1] == full
    assert tables["splits"]["with"]["quarter 4"] == full
    for table in (table for table in tables.values() if "gain" in table):
        assert table.gain.tolist() == pytest.approx((table["with"] - table.without).tolist())


@pytest.mark.slow
@pytest.mark.parametrize("name", costly.TABLES)
def test_the_stored_studies_are_those_of_this_code(name, tables, lacking):
    """The sample's tables were stored with GUM's, so whatever changes a study or a system shows in them."""
    if name in ("parser", "trees") and (reason := obstacle("en")):
        lacking(reason)
    pd.testing.assert_frame_equal(tables[name], costly.stored("sample")[name], atol=1e-3, obj=STALE)
    assert list(costly.stored()[name]) == list(tables[name]) and len(costly.stored()[name]) > 1


def test_the_stored_studies_agree_with_the_stored_scores():
    scores = pd.read_csv(Path(__file__).parents[2] / "docs" / "scores.csv")
    f = scores.query("corpus == 'gum' and split == 'devtest' and mention_type == 'ALL'").set_index("system").f
    syntax = costly.stored()["syntax"]
    assert [syntax.without["base+synt"], *syntax["with"]] == f[list(SYSTEMS)].tolist(), STALE


@pytest.mark.slow
def test_one_training_document_leaves_out_the_studies_that_need_more(sample):
    tables = costly.run_all(replace(sample, train=sample.train[:1], devtest=sample.devtest[:1]), SYSTEMS)
    assert tables["sources"].empty and len(tables["learning"]) == 1
    assert set(tables["syntax"].high) == {100}
