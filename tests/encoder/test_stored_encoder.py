"""A model of `encoder` that release 97db2fd wrote."""

import pytest

from corefkit import Resolver
from tests.stored_answers import STORED, assert_answers

NAME, SMALL = "encoder-97db2fd.json", "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.slow
@pytest.mark.usefixtures("make_encoder")
def test_it_keeps_its_answers(lacking, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    if not try_to_load_from_cache(SMALL, "model.safetensors"):
        lacking(f"{SMALL} is not here")
    Resolver.load(STORED / NAME).save(tmp_path / NAME)
    for folder in (STORED, tmp_path):
        assert_answers(Resolver.load(folder / NAME), NAME, tolerance=0.02)  # PyTorch's sums vary with the processor
