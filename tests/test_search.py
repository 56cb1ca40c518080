"""The fast search against the obvious one of `bell_tree.py`, and against every leaf of the Bell tree."""

from functools import reduce
from math import exp, prod
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import bell_tree
from corefkit.document import Partition
from corefkit.features.entity import Entity, joined
from corefkit.search import BellTree, EntityOdds, Links, OwnOdds


def alone(gender=""):
    return Entity(frozenset(gender), frozenset(), frozenset(), "PRO", 1)


class Problem:
    def __init__(self, links, pair_scores, entity_score):
        self.links, self.entity_score = links, entity_score
        self.pairs = dict(zip(zip(links.first.tolist(), links.second.tolist(), strict=True), pair_scores, strict=True))
        self.fast = BellTree(links, np.array(pair_scores, float), EntityOdds(entity_score))
        self.size = len(links.alone)

    def p(self, e, member, m):
        """A pair that is no candidate never links."""
        whole = self.entity_score(reduce(joined, (self.links.alone[i] for i in e)), self.links.alone[m])
        return 1 / (1 + exp(-self.pairs[member, m] - whole)) if (member, m) in self.pairs else 0.0

    def steps(self, entities, m, log_alpha):
        return {child: p for p, child in bell_tree.children(entities, m, self.p, exp(log_alpha))}

    def slow(self, log_alpha, beam, prune):
        return bell_tree.search(self.size, self.p, exp(log_alpha), beam, prune)

    def score(self, partition, log_alpha):
        def before(m):
            return tuple(part for e in partition if (part := tuple(i for i in e if i < m)))

        return prod(self.steps(before(m), m, log_alpha).get(before(m + 1), 0) for m in range(self.size))


def partitions(n):
    labels = [[]]
    for _ in range(n):
        labels = [[*so_far, label] for so_far in labels for label in range(max(so_far, default=-1) + 2)]
    return [Partition.from_labels(each) for each in labels]


def random_problem(seed, n):
    random = Random(seed)
    pairs = np.array([(i, j) for j in range(n) for i in range(j) if random.random() < 0.85], int).reshape(-1, 2)
    links = Links(*pairs.T, [alone(random.choice(["", "m", "f"])) for _ in range(n)])

    def entity_score(e, m):
        return Random(f"{seed} {sorted(e.genders)} {e.size} {sorted(m.genders)}").uniform(-3, 1.5)

    return Problem(links, [random.gauss(-1, 2.5) for _ in pairs], entity_score)


def test_equations_1_and_3_by_hand():
    p = {0: 0.2, 1: 0.6, 2: 0.7}
    found = list(bell_tree.children(((0, 2), (1,)), 3, lambda e, member, m: p[member], alpha=0.5))
    assert [child for _, child in found] == [((0, 2, 3), (1,)), ((0, 2), (1, 3)), ((0, 2), (1,), (3,))]
    assert [step for step, _ in found] == pytest.approx([0.7, 0.6, 0.5 * 0.3])


def test_the_leaves_number_bell_n():
    tree = Problem(Links(*np.tril_indices(7, -1)[::-1], [alone()] * 7), [0.0] * 21, lambda e, m: 0).fast
    nodes, sizes = [tree.root()], []
    for m in range(7):
        nodes = tree.grow(nodes, m, tree.children(nodes, m, 1.0, 10_000, 0.0))
        sizes.append(len({tuple(node.entity) for node in nodes}))
    assert sizes == [1, 2, 5, 15, 52, 203, 877]


@pytest.mark.slow
@given(st.integers(0, 10**6), st.integers(0, 6), st.sampled_from([-1.5, -0.8, 0.5]))
def test_a_wide_beam_finds_the_best_of_all_leaves(seed, n, log_alpha):
    problem = random_problem(seed, n)
    best = max(partitions(n), key=lambda partition: problem.score(partition, log_alpha))
    assert problem.fast.search(log_alpha, beam=1000, prune=0) == best


@pytest.mark.slow
@given(st.integers(0, 10**6), st.integers(0, 25), st.sampled_from([1, 2, 5, 20]), st.sampled_from([0, 0.001, 0.3]))
def test_the_fast_search_equals_the_slow_one(seed, n, beam, prune):
    problem = random_problem(seed, n)
    assert problem.fast.search(-0.8, beam, prune) == problem.slow(-0.8, beam, prune)


@pytest.mark.parametrize("clash", [0.0, -8.0])
def test_entity_features_make_the_beam_beat_greedy_search(clash):
    # "Mr. Clinton ... Clinton ... she". Greedy search joins the first two, and then has nowhere to put "she".
    links = Links(np.array([0, 0, 1]), np.array([1, 2, 2]), [alone("m"), alone(), alone("f")])
    problem = Problem(links, [-0.5, -6.0, 4.0], lambda e, m: clash * (len(e.genders | m.genders) > 1))
    greedy, wide = problem.fast.search(-0.8, beam=1), problem.fast.search(-0.8, beam=20)
    if clash:
        assert (greedy, wide) == (Partition([[0, 1], [2]]), Partition([[0], [1, 2]]))
        assert problem.score(wide, -0.8) > problem.score(greedy, -0.8)
    else:
        assert greedy == wide == Partition([[0, 1, 2]])


def test_on_real_scores_too(sample, fitted):
    resolver = fitted("base+synt")
    for annotated in sample.devtest:
        pairs, table = resolver._features(annotated.document)
        model = resolver.model_
        problem = Problem(Links.of(pairs), model.scores(table).tolist(), model.entity_odds.score)
        assert resolver.predict([annotated.document]) == [problem.slow(resolver.log_alpha_, 20, 0.001)]


@given(st.integers(0, 10_000), st.integers(0, 30), st.floats(-3, 1))
def test_greedy_search_breaks_ties_as_a_beam_of_one_does(seed, n, log_alpha):
    problem = random_problem(seed, n)
    tree = BellTree(problem.links, np.round(list(problem.pairs.values())), EntityOdds(lambda e, m: e.size % 2))

    def beam_of_one(log_alpha):
        nodes = [tree.root()]
        for m in range(n):
            nodes = tree.grow(nodes, m, tree.children(nodes, m, exp(log_alpha), 1, 0.001))
        return list(nodes[0].entity)

    rising = [log_alpha + step for step in (0, 0.1, 1, 3)]
    assert tree.greedy(log_alpha) == beam_of_one(log_alpha)
    assert tree.greedy_at(rising) == list(map(beam_of_one, rising))


def test_own_features_get_all_members_of_an_entity_long_after_it_was_last_met():
    n = 2500  # more than are kept at hand
    odds = OwnOdds(EntityOdds(lambda e, m: 0.0), range(n), lambda e, m: 0.0, highest=0.0)
    states = odds.numbers([alone()] * n)[:1]
    for m in range(1, n):
        states.append(odds.joined(states[-1], m))
    for m in [*range(0, n, 2), 1, 0, n - 1]:
        assert odds.members(states[m]) == tuple(range(m + 1))
