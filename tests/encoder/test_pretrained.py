"""Reading a document with an encoder, against the obvious way."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sentences import document

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pretrained(tiny):
    from corefkit.beyond.encoder import pretrained

    return pretrained


def nouns(text):
    return document(f"(NP {' '.join(f'(NN {word})' for word in text.split())})")


@given(subwords=st.integers(0, 5000), size=st.integers(8, 510))
def test_windows_keep_each_subword_once_and_fit_the_encoder(pretrained, subwords, size):
    windows = pretrained.windows(subwords, size)
    assert (windows[0].first, windows[-1].last) == (0, subwords)
    assert all(one.last == other.first for one, other in pairwise(windows))
    assert all(0 <= w.start <= w.first <= w.last <= w.end <= min(w.start + size, subwords) for w in windows)
    assert (len(windows) == 1) == (subwords <= size)


def test_vectors_and_attention_are_the_models_own(pretrained, tiny):
    import torch

    encoder = pretrained.Encoder(tiny)
    found = encoder.encode(nouns("the zq the"), keep=False)  # [CLS] the z ##q the [SEP]
    ids = torch.tensor([encoder.tokenizer.encode("the zq the").ids])
    with torch.no_grad():
        output = encoder.model(ids, output_hidden_states=True, output_attentions=True)
    states = torch.cat(output.hidden_states[2:], 2)[0]
    assert found.vectors == pytest.approx(torch.stack([states[1], states[2:4].mean(0), states[4]]).numpy(), abs=0.01)
    to_second = torch.cat(output.attentions, 1)[0, :, 4, 2:4].sum(1).numpy()
    kept = found.pairs == 2 * 3 + 1
    assert found.heads[kept].tolist() == np.flatnonzero(to_second > pretrained.FAINT).tolist() != []
    assert found.attention[kept] == pytest.approx(to_second[found.heads[kept]], abs=0.001)


def test_a_long_document_is_read_to_its_end(pretrained, tiny):
    encoder = pretrained.Encoder(tiny)
    one, other = (encoder.encode(nouns("the " * 300 + last), keep=False).vectors for last in "ab")
    assert len(one) == 301 and (one[:200] == other[:200]).all() and (one[-2] != other[-2]).any()


def test_odd_words_get_a_vector_each(pretrained, tiny):
    encoder, text = pretrained.Encoder(tiny), nouns(f"[SEP] \u200b {'z' * 90} 她 \u00ad")
    assert encoder.closing[0] not in encoder._text(text).subwords
    vectors = encoder.encode(text, keep=False).vectors
    assert vectors.shape == (5, 32) and np.isfinite(vectors).all()


def test_a_document_is_encoded_once(pretrained, tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path))
    encoder = pretrained.Encoder(tiny)
    (first,) = encoder.encode_all([nouns("a b")])
    encoder.model = None
    (again,) = encoder.encode_all([nouns("a b")])
    assert (first.vectors == again.vectors).all()
