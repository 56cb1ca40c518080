"""A response is scored by what the system predicted, and never in silence by the key that it was given."""

import json
import re
from pathlib import Path

import pytest

from corefkit import compare, read, write
from corefkit.cli import main
from corefkit.support.errors import CorefkitError, held_warnings

CASES = Path(__file__).parent / "cases" / "responses"
KEY = json.loads((CASES / "key.jsonl").read_text("utf-8"))
CLUSTERS = [[[0, 0], [2, 2]]]
WRONG = {"clusters": [[[0, 0], [7, 7]]]}


def scored(key, response, **options):
    """The CoNLL average, and the warnings."""
    with held_warnings() as said:
        result = compare(read(key), {"r": read(response)}, **options)
    return result.table("conll").ALL["r"], " ".join(said)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("pred_clusters", []),
        ("predicted_clusters", None),
        ("word_clusters", [[0, 2]]),
        ("prediction", [["Ines", "her"]]),
        ("output", CLUSTERS),
        ("output", [[], [[0, 0, 1]]]),
        ("output", {"mine": CLUSTERS}),
        ("output", {"1": CLUSTERS[0]}),
        ("output", [[{"start": 0, "end": 1}]]),
        ("entities", [{"mentions": CLUSTERS[0]}]),
        ("response", json.dumps(CLUSTERS)),
        ("output", [[0, 0, 1], [2, 2, 1]]),
        ("system", []),
    ],
)
def test_unread_clusters_are_refused_beside_the_key_and_named_beside_others(name, value, save):
    with pytest.raises(CorefkitError, match=f"'{name}' seems to hold clusters, .* under predicted_clusters"):
        scored(CASES / "key.jsonl", save("r.jsonl", json.dumps(KEY | {name: value})))
    figure, said = scored(CASES / "key.jsonl", save("r.jsonl", json.dumps(KEY | WRONG | {name: value})))
    assert figure < 50 and f"'{name}' seems to hold clusters" in said


@pytest.mark.parametrize("clusters", [[], KEY["clusters"][:1], [*KEY["clusters"], [[8, 8]]]])
def test_the_key_is_known_though_it_has_lost_or_gained_mentions(clusters, save, capsys):
    response = save("r.jsonl", json.dumps(KEY | {"clusters": clusters, "pred_clusters": CLUSTERS}))
    assert main(["score", str(CASES / "key.jsonl"), str(response)]) == 1
    assert "r.jsonl: 'pred_clusters' seems to hold clusters" in capsys.readouterr().err


def test_a_perfect_prediction_may_stand_beside_unread_clusters(save):
    response = save("r.jsonl", json.dumps(KEY | {"predicted_clusters": KEY["clusters"], "gold_clusters": CLUSTERS}))
    assert scored(CASES / "key.jsonl", response)[0] == 100


def test_a_response_that_is_empty_because_of_a_further_column_is_refused(save, story):
    response = save("r.conll", re.sub(r"(?m)^(story.*)", r"\1\t-", story[".conll"]))
    with pytest.raises(CorefkitError, match="r.conll: .* column 12 has brackets; move it to the end"):
        scored(save("k.conll", story[".conll"]), response)


def test_other_keys_pass_in_silence(save):
    further = {"genre": "nw", "pos": [["NNP"]], "top_spans": [[0, 0]], "character_offsets": CLUSTERS, "meta": {"a": 1}}
    further["system"] = "a name"
    assert scored(CASES / "key.jsonl", save("r.jsonl", json.dumps(KEY | further))) == (100, "")


@pytest.mark.parametrize("instead", ["", '"clusters": null, '])
def test_a_prediction_counts_in_a_document_that_has_no_key(instead, save):
    given = CASES / "empty-clusters.jsonl"
    response = save("r.jsonl", given.read_text(encoding="utf-8").replace('"clusters": [], ', instead))
    assert [a.predicted.entities for a in read(response)] == [a.predicted.entities for a in read(given)]


def test_the_page_repeats_a_warning(save, tmp_path):
    response = save("r.jsonl", json.dumps(KEY | WRONG | {"my_clusters": []}))
    assert main(["analyse", str(CASES / "key.jsonl"), str(response), "--out", str(tmp_path / "page.html")]) == 0
    assert "seems to hold clusters" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_second_prediction_is_named(save):
    response = save("r.jsonl", json.dumps(KEY | {"predicted_clusters": CLUSTERS, "span_clusters": []}))
    assert "'span_clusters' seems to hold clusters" in scored(CASES / "key.jsonl", response)[1]


def test_an_unread_field_of_conllu_is_refused_beside_the_key(save, story):
    response = save("r.conllu", story[".conllu"].replace("SpaceAfter=No", "coref_chains=unit-id0"))
    with pytest.raises(CorefkitError, match="'coref_chains' seems to hold clusters"):
        scored(save("k.conllu", story[".conllu"]), response)


def test_a_prediction_over_other_words_is_refused(save):
    with pytest.raises(CorefkitError, match=":1: clusters_token_offsets counts the 3 tokens"):
        read(save("r.jsonl", json.dumps(KEY | {"tokens": [*"abc"], "clusters_token_offsets": CLUSTERS})))


@pytest.mark.parametrize("case", ["maverick-beside-key.jsonl", "wl-coref-beside-key.jsonl"])
def test_our_response_does_not_keep_another_tools_prediction(case, tmp_path):
    write(tmp_path / "r.jsonl", read(CASES / case), response=True)
    assert scored(CASES / "key.jsonl", tmp_path / "r.jsonl") == (100, "")


def test_a_span_in_two_entities_warns_of_the_crac_scorer_only_under_its_matching():
    files = CASES / "two-entities.key.conllu", CASES / "two-entities.conllu"
    assert "CRAC scorer" in scored(*files, match="head", drop_singletons=True)[1]
    assert "CRAC scorer" not in scored(*files)[1]
