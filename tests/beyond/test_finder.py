"""Choosing mentions among scored spans, which both finders leave to `with_mentions`."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import make_system, resolve_text
from corefkit.beyond import finder
from corefkit.beyond.finder import Rated, with_mentions
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.document import Document, Sentence, Token
from corefkit.formats.limits import MAX_NESTED_MENTIONS, MAX_SENTENCE_MENTIONS, check_size
from corefkit.text import obstacle


def chosen(spans, *lengths):
    """The spans that are kept in sentences of these lengths. An earlier span is likelier."""
    text = Document("test", tuple(Sentence((Token("a"),) * length) for length in lengths))
    rated = Rated(spans, -np.arange(len(spans)), [start for start, _ in spans])
    found = with_mentions(text, rated, -np.inf)
    check_size(found)
    return {mention.pieces[0] for mention in found.mentions}


def test_the_least_likely_of_too_many_nested_spans_are_left_out():
    outer_first = [(0, end) for end in range(70, 0, -1)]
    assert chosen(outer_first, 70) == set(outer_first[:MAX_NESTED_MENTIONS])
    inner_first = [(70 - reach, 71 + reach) for reach in range(70)]
    assert chosen(inner_first, 141) == set(inner_first[:MAX_NESTED_MENTIONS])


def test_a_crowded_sentence_loses_only_its_own_spans():
    words = [(word, word + 1) for word in range(MAX_SENTENCE_MENTIONS + 2)]
    assert set(words) - chosen(words, MAX_SENTENCE_MENTIONS + 1, 1) == {words[-2]}


@given(st.lists(st.sets(st.integers(0, 8), min_size=2, max_size=2).map(sorted).map(tuple), max_size=30))
def test_spans_are_chosen_as_in_the_obvious_way(spans):
    kept = []
    for own in (set(range(*span)) for span in spans):
        fits = all(own < other or own > other or not own & other for other in kept)
        if fits and len(kept) < 6 and all(sum(word in other for other in kept) < 3 for word in own):
            kept.append(own)
    with patch.multiple(finder, MAX_NESTED_MENTIONS=3, MAX_SENTENCE_MENTIONS=6):
        assert chosen(spans, 8) == {(min(own), max(own) + 1) for own in kept}


@pytest.mark.slow
def test_a_long_line_of_ancestors_is_resolved(sample, lacking):
    if reason := obstacle("en"):
        lacking(reason)
    model = PlainTextResolver(make_system("string-match")).fit(sample.train)
    model.threshold_ = -1000  # every span that the tree offers
    text = ", the son of ".join(["Al", "Bo", "Cy", "Di", "Ed"] * 14) + ", left."
    spans = [span for entity in resolve_text(model, text).spans() for span in entity]
    around = [sum(start <= place < end for start, end in spans) for place in range(len(text))]
    assert max(around) == MAX_NESTED_MENTIONS
