"""The plain arrays predict what scikit-learn's trees do, and damaged ones are refused."""

import json

import numpy as np
import pytest

from corefkit.beyond import forest as module
from corefkit.beyond.forest import Forest, bin_edges, to_bins
from corefkit.beyond.ranker import softmax
from corefkit.beyond.reranker import boost


@pytest.fixture(scope="module")
def grown():
    """Three candidates a mention, of which the right one is told by two columns together."""
    random = np.random.default_rng(0)
    rows = np.column_stack([random.normal(size=(1500, 2)), random.integers(3, size=1500), np.ones(1500)])
    mention, linked = np.arange(1500) // 3, (rows[:, 0] > 0.3) & (rows[:, 2] != 1)
    edges = bin_edges(rows)
    return rows, mention, linked, edges, boost(to_bins(rows, edges), mention, np.zeros(1500), linked, 0)


@pytest.mark.slow
def test_the_arrays_agree_with_scikit_learn(grown, monkeypatch):
    rows, _, _, edges, models = grown
    monkeypatch.setattr(module, "BLOCK", 700)
    forest = Forest.from_state(json.loads(json.dumps(Forest.of(models, edges).state())), 4)
    unseen = np.random.default_rng(1).normal(size=(500, 4)) * 3
    for tried in (rows, unseen):
        expected = sum(model.predict(to_bins(tried, edges)) for _, model in models)
        assert np.ptp(expected) > 2
        assert forest.predict(tried) == pytest.approx(expected, abs=1e-9)


def test_boosting_moves_the_probability_to_the_right_candidates(grown):
    rows, mention, linked, edges, models = grown
    probability = softmax(Forest.of(models, edges).predict(rows), mention)
    assert probability[~linked].sum() < probability[linked].sum() / 3  # three times it at the start


def test_no_trees_and_no_rows(grown):
    assert Forest.from_state(Forest.of([], []).state(), 1).predict(np.ones((2, 1))).tolist() == [0, 0]
    assert Forest.of(grown[4], grown[3]).predict(np.ones((0, 4))).shape == (0,)


STUMP = {
    "roots": [0],
    "feature": [0, 0, 0],
    "threshold": [0.5, 0, 0],
    "left": [1, 0, 0],
    "right": [2, 0, 0],
    "value": [0, -1, 1],
}


def test_the_threshold_itself_goes_left():
    assert Forest.from_state(STUMP, 1).predict(np.array([[0.5], [0.51]])).tolist() == [-1, 1]


@pytest.mark.parametrize(
    "damage",
    [
        {"right": [0, 0, 0]},
        {"left": [1, 1, 0], "right": [2, 2, 0]},
        {"left": [-1, 0, 0]},
        {"left": [10**30, 0, 0]},
        {"right": [3, 0, 0]},
        {"roots": [0, 0]},
        {"roots": [[0]]},
        {"feature": [1, 0, 0]},
        {"value": [0, 1]},
        {"value": [0, float("nan"), 1]},
    ],
)
def test_damaged_trees_are_refused(damage):
    with pytest.raises(ValueError, match="tree"):
        Forest.from_state(STUMP | damage, 1)
