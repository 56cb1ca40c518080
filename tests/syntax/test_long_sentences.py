"""Dependencies that no parser should give. The work is counted, since a clock would make the tests flaky."""

import cProfile
import pstats

import pytest

from corefkit.document import Dependency, Token
from corefkit.syntax.phrases import to_phrases


def auxiliaries(size):
    return [Dependency(size - 1, "aux")] * (size - 1) + [Dependency(-1, "root")]


def crossing(size):
    """Half of the words hang from the foot of a chain, and the root cuts them off from every word of it."""
    half = size // 2
    chain = [Dependency(half, "nmod")] + [Dependency(word, "nmod") for word in range(half - 1)]
    return [*chain, Dependency(-1, "root"), *[Dependency(half - 1, "nmod")] * (half - 1)]


def calls(arcs):
    with cProfile.Profile() as profile:
        tree = to_phrases([Token("a", upos="AUX")] * len(arcs), arcs)
    assert len(tree.words) == len(arcs)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", [auxiliaries, crossing])
def test_twice_the_words_take_about_twice_the_work(shape):
    assert calls(shape(600)) < 2.5 * calls(shape(300))
