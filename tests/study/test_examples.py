"""What the trained model does with the paper's examples, and not only which features fire on them."""

from collections import Counter

import pytest

from corefkit import evaluate
from tests.examples import examples

EXAMPLES = list(examples())


@pytest.fixture
def wrong(real_corpus):
    """Call it with a system's name to get the examples that it gets wrong after training on GUM, counted by kind."""

    def count(name):
        model = evaluate([name], real_corpus("gum")).models[name]["devtest", 0]
        return Counter(kind for kind, document, key in EXAMPLES if model.predict([document]) != [key])

    return count


def test_the_model_gets_nine_in_ten_right_and_needs_syntax_for_that(wrong):
    assert len({document.digest for _, document, _ in EXAMPLES}) == 288
    assert wrong("base+synt").total() <= 0.1 * len(EXAMPLES) < wrong("base").total()


def test_it_gets_all_right_that_are_like_figure_1_or_have_a_plain_object(wrong):
    assert not wrong("base+synt").keys() & {"reflexive", "pronoun", "possessive", "object", "apposition"}
