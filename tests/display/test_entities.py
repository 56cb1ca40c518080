import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.display import show_entities, text_of
from corefkit.document import Document, Mention, Partition, Sentence, Token


def document(words, *mentions, language="en"):
    tokens = tuple(word if isinstance(word, Token) else Token(word) for word in words)
    return Document("story", (Sentence(tokens),), tuple(Mention(pieces) for pieces in mentions), language)


def test_nested_mentions_carry_their_entity_and_singletons_none():
    text = document(["Ann", "saw", "her", "dog"], [(0, 1)], [(2, 4)], [(2, 3)])
    assert repr(show_entities(text, Partition([[0, 2], [1]]))) == "response: [Ann]1 saw [[her]1 dog]"


def test_an_aligned_entity_has_the_number_that_the_key_gives_it():
    text = document("abcdef", *([(i, i + 1)] for i in range(6)))
    view = show_entities(text, Partition.from_labels("pqrrrs"), key=Partition.from_labels("aabbbb"))
    assert repr(view).splitlines() == ["key: [a]1 [b]1 [c]2 [d]2 [e]2 [f]2", "response: [a] [b] [c]2 [d]2 [e]2 [f]"]


def test_crossing_discontinuous_and_empty_mentions_are_all_shown():
    text = document("abcde", [(0, 2)], [(1, 3), (4, 5)], [(4, 4)])
    assert repr(show_entities(text, Partition([[0], [1, 2]]))) == "response: [a [b]1] [c]1 d[∅]1 [e]1"
    assert [text_of(text, m) for m in (1, 2)] == ["b c … e", "∅"]


def test_tokens_that_touch_have_no_space():
    words = [Token("It", characters=(0, 2)), Token("'s", characters=(2, 4)), Token("so", characters=(5, 7))]
    assert repr(show_entities(document(words, [(0, 1)]), Partition([[0]]))) == "response: [It]'s so"


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 3), st.integers(0, 2)), max_size=6))
def test_the_markup_is_balanced_and_keeps_the_text(spans):
    words = ["<script>", "a&b", "$x$", '"q"', "</span>", "y", "z"]
    spans.sort(key=lambda span: (span[0], -span[1]))
    text = document(words, *([(start, start + length)] for start, length, _ in spans))
    view = show_entities(text, Partition.from_labels(span[2] for span in spans))
    html, _legend = ElementTree.fromstring(view._repr_html_())
    assert "".join(c for c in "".join(html.itertext()) if not c.isdigit()) == " ".join(words)


@pytest.mark.slow
def test_the_page_needs_no_heavy_library():
    heavy = "{'pandas', 'matplotlib', 'nltk', 'IPython', 'sklearn'}"
    code = f"import sys, corefkit.display.story; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
