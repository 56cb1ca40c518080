"""These tests need PyTorch. Most use a tiny encoder with random weights, which is made here."""

from importlib.util import find_spec

import pytest

from corefkit import make_system


@pytest.fixture(scope="session")
def make_encoder(lacking, sample):
    """Call it with a folder and a seed to get an encoder there, whose window holds 44 subwords."""
    if not (find_spec("torch") and find_spec("transformers")):
        lacking("the extra corefkit[encoder] is not installed")
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = sorted({token.word.lower() for a in sample.train for token in a.document.tokens})
    letters = [f"{mark}{letter}" for letter in "abcdefghijklmnopqrstuvwxyz" for mark in ("", "##")]
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *words])

    def make(folder, seed=0):
        torch.manual_seed(seed)
        sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
        config = BertConfig(vocab_size=len(vocabulary), max_position_embeddings=48, initializer_range=0.3, **sizes)
        BertModel(config).save_pretrained(folder)
        BertTokenizer(vocab={word: number for number, word in enumerate(vocabulary)}).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def tiny(make_encoder, tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def model(tiny, sample):
    return make_system("encoder", encoder=tiny).fit(sample.train)
