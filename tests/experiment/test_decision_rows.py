"""`Result.decisions`, and `show` for its rows and those of `changes`."""

import re
from dataclasses import replace

import pytest

from corefkit import CorefkitError, Partition, annotate, compare, evaluate, make_system
from corefkit.beyond.plain_text import PlainTextResolver
from tests.experiment.test_compare import story

TEXT = "Ann fed her cat. It liked her. Bo saw it."


def plain(view):
    return re.sub("[\u2068\u2069]", "", view.text)


@pytest.fixture(scope="module")
def result(sample):
    return evaluate({("base", 1): make_system("base", log_alpha=-0.8), "match": "string-match"}, sample, "quarters")


def test_each_outcome_in_a_worked_example():
    found = compare([story([0, 1, 2], [3, 4], [5, 6])], {"r": [Partition([[0], [1, 2, 3], [4], [5], [6]])]})
    columns = ["text", "chosen", "antecedent", "outcome", "distance"]
    assert found.decisions("r")[columns].head(5).to_csv(index=False).splitlines()[1:] == [
        "Ann,,,right,",
        "she,,Ann,missed link,0.0",
        "her,she,she,right,0.0",
        "Bo,her,,spurious link,",
        "he,,Bo,missed link,0.0",
    ]


def test_an_earlier_member_that_corefers_makes_a_link_right_and_an_intruder_makes_it_wrong():
    key = [story([0, 1, 2], [3, 4], [5, 6])]
    skips, intrudes = [[0, 2], [1], [3, 4], [5, 6]], [[0, 1, 2], [3, 4], [5], [6]]
    found = compare(key, {"r": [Partition(skips)]}).decisions("r")
    assert found.loc[2, ["chosen", "antecedent", "outcome"]].tolist() == ["Ann", "she", "right"]
    found = compare([story([0, 2], [1], *intrudes[1:])], {"r": [Partition(intrudes)]}).decisions("r")
    assert found.loc[2, ["chosen_mention", "antecedent_mention", "outcome"]].tolist() == [1, 0, "wrong link"]


def test_mentions_that_one_side_lacks_stand_in_the_order_of_the_text():
    key = annotate(TEXT, [[(0, 3), (8, 11), (26, 29)], [(8, 15), (17, 19), (38, 40)]], name="d")
    response = annotate(TEXT, [[(0, 3), (26, 29)], [(8, 15), (17, 19), (31, 33), (38, 40)]], name="d")
    found = compare([key], {"r": [response]})
    rows = found.decisions("r")
    assert rows[["mention", "text", "chosen", "antecedent", "outcome"]].to_csv(index=False).splitlines()[1:] == [
        "0,Ann,,,right",
        "1,her cat,,,right",
        "2,her,,Ann,missing",
        "3,It,her cat,her cat,right",
        "4,her,Ann,her,right",
        ",Bo,It,,extra",
        "5,it,Bo,It,wrong link",
    ]
    assert rows.sentence.iloc[-1] == "Bo saw it." and rows.distance.iloc[-1] == 1
    views = [plain(found.show(row)) for row in rows.itertuples()]
    assert "Missing: the response lacks this mention. The key's antecedent is “Ann”" in views[2]
    assert "Extra: the key lacks this mention." in views[5]
    assert "key: Bo saw [it]2." in views[6] and "response: [Bo]2 saw [it]2." in views[6]
    assert plain(found.show(rows.iloc[5])) == views[5]


def test_there_is_a_row_for_each_mention(result):
    assert result.decisions("match").type.value_counts().to_dict() == result.mentions().drop("ALL").to_dict()


def test_a_row_is_drawn_with_the_model_that_made_it(result):
    rows = result.decisions(("base", 1))
    for _, row in rows.groupby(["split", "outcome"]).head(1).iterrows():
        said = "The decision is right." if row.outcome == "right" else row.outcome.capitalize()
        assert said in (text := plain(result.show(row))) and f"{row.document}, mention {row.mention}," in text
    change = result.changes(("base", 1), over="match").iloc[0]
    assert {"match", "('base', 1)"} <= set(plain(result.show(change)).splitlines())


def test_two_documents_of_one_name_are_told_apart(sample):
    twins = [replace(a, document=replace(a.document, name="twin")) for a in sample.devtest[:2]]
    found = evaluate(["string-match"], replace(sample, devtest=twins))
    first, second = (found.show(row).text for row in found.decisions("string-match").query("mention == 0").itertuples())
    assert first != second


def test_what_is_no_row_is_refused(result):
    rows = result.decisions("match")
    for wrong in (rows.head(1), rows[["text", "outcome"]].iloc[0], result.errors("match").iloc[0], 3):
        with pytest.raises(CorefkitError, match="one whole row"):
            result.show(wrong)
    with pytest.raises(CorefkitError, match="take the row from the same result"):
        result.by("split")[2].show(rows.iloc[0])


def test_without_singletons_the_picture_has_the_outcome_of_its_row(sample):
    found = evaluate(["string-match"], sample, drop_singletons=True)
    rows = found.decisions("string-match").query("outcome != 'right'").groupby("outcome").head(1)
    assert "missing" in set(rows.outcome)
    for row in rows.itertuples():
        assert f"): {row.outcome.capitalize()}" in found.show(row).text


def test_a_model_that_found_the_mentions_is_not_asked_about_those_of_the_key(result):
    row = result.decisions("match").iloc[3]
    models = {"match": dict.fromkeys(result.models["match"], PlainTextResolver(make_system("string-match")))}
    assert "start:" in result.show(row).text and "start:" not in replace(result, models=models).show(row).text
