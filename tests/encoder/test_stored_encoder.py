"""Models of `encoder` that releases wrote."""

import pytest

from corefkit import Resolver
from tests.stored_answers import STORED, assert_answers, assert_whole

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.slow
@pytest.mark.usefixtures("make_encoder")
@pytest.mark.parametrize("name", ["encoder-97db2fd.json", "encoder-ba3f862.json"])
def test_it_keeps_its_answers(name, lacking, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    if not try_to_load_from_cache(SMALL, "model.safetensors"):
        lacking(f"{SMALL} is not here")
    Resolver.load(STORED / name).save(tmp_path / name)
    assert_whole(tmp_path / name, name)
    for folder in (STORED, tmp_path):
        assert_answers(Resolver.load(folder / name), name, tolerance=0.02)  # PyTorch's sums vary with the processor
