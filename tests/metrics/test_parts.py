from hypothesis import given
from hypothesis import strategies as st

from corefkit import compare
from corefkit.document import Annotated, Document, Mention, Partition, Sentence, Token
from corefkit.metrics import ceaf, score
from corefkit.metrics.parts import Parts

sides = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12).map(
    lambda labels: [Partition.from_labels(side) for side in zip(*labels, strict=True)]
)


@given(sides)
def test_the_errors_are_the_links_that_muc_takes_off(sides):
    parts, muc = Parts(*sides), score(*sides).muc
    kinds = [kind for part in parts.mentions.values() for kind in parts.kinds(part[0])]
    assert kinds.count("divided") == muc.recall_denominator - muc.recall_numerator
    assert kinds.count("conflated") == muc.precision_denominator - muc.precision_numerator


@given(sides)
def test_every_view_finds_the_same_errors(sides):
    key, response = sides
    size = len(key.labels())
    document = Document("d", (Sentence((Token("w"),) * size),), tuple(Mention(((m, m + 1),)) for m in range(size)))
    result = compare([Annotated(document, key)], {"r": [response]})
    kinds = list(map(Parts(key, response).kind, range(size)))
    aligned = ceaf.align(key, response)
    assert [not kind for kind in kinds] == [
        pair in aligned for pair in zip(key.labels(), response.labels(), strict=True)
    ]
    misplaced = {m: kind for m, kind in enumerate(kinds) if kind}
    assert result.errors("r").set_index("mention").kind.to_dict() == misplaced
    on_the_page = result._answers["r"][0].diagnosis.kinds_of()
    assert {m: min(found).removesuffix(" entity") for m, found in on_the_page.items()} == misplaced


def test_the_main_part_is_the_aligned_one_even_if_another_is_larger():
    parts = Parts(Partition.from_labels("aaaaabb"), Partition.from_labels("aaabbaa"))
    assert [parts.kinds(m) for m in (0, 3, 5)] == [["conflated", "divided"], [], []]


def test_an_entity_outside_the_alignment_has_its_largest_part_as_the_main_one():
    parts = Parts(Partition.from_labels("aaabbbabb"), Partition.from_labels("aaabbbccc"))
    assert [parts.kind(m) for m in (6, 7, 8)] == ["conflated", "divided", "divided"]
