from corefkit.study.errors.kinds import error_table
from hypothesis import given
from hypothesis import strategies as st

from corefkit.display import example
from corefkit.document import Annotated, Partition
from corefkit.metrics import score
from corefkit.metrics.parts import find_errors, mended

sides = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12).map(
    lambda labels: [Partition.from_labels(side) for side in zip(*labels, strict=True)]
)


@given(sides)
def test_the_errors_are_the_links_that_muc_takes_off(sides):
    kinds, muc = [error.kind for error in find_errors(*sides)], score(*sides).muc
    assert kinds.count("divided") == muc.recall_denominator - muc.recall_numerator
    assert kinds.count("conflated") == muc.precision_denominator - muc.precision_numerator


@given(sides)
def test_mending_all_gives_the_key_and_none_the_response(sides):
    assert [mended(*sides, find_errors(*sides)), mended(*sides, [])] == sides


def test_a_worked_table():
    tree = "(S (NP (NNP Al)) (V told) (NP (NNP Bob)) (S (NP (PRP he)) (V saw) (NP (NNS dogs))))"
    story = Annotated(example(tree, "Al", "Bob", "he", "dogs"), Partition([[0, 2], [1], [3]]), source="tale")
    table = error_table([story], [Partition([[0], [1, 2], [3]])])
    # Taking "he" from Bob gains nothing by itself; giving it to Al gains one mention of four.
    for row in (("all", "all"), ("mention type", "PRO"), ("distance", "same sentence"), ("source", "tale")):
        assert table.loc[row].tolist() == [1, 1, 0, 25]
    assert table.conflated.sum() == 4
