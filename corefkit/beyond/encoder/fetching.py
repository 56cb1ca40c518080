"""Gets a pretrained encoder's files from a folder or from the Hugging Face hub, and runs none of its code."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import transformers
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from corefkit.support.errors import Unavailable
from corefkit.support.files import offline


def refusal(name: str, cause: object) -> Unavailable:
    first_line = str(cause).strip().partition("\n")[0]
    remedy = "give a folder or a name on the Hugging Face hub, of a model like BERT with safetensors weights"
    return Unavailable(f"cannot load the encoder {name} ({first_line}); {remedy}")


@cache
def snapshot(name: str, revision: str) -> Path:
    """The folder of a hub's model in Hugging Face's cache, which is named after its commit."""
    find = try_to_load_from_cache if offline() else hf_hub_download
    config = find(name, "config.json", revision=revision or None)
    if not isinstance(config, str):
        raise ValueError(f"its revision {revision or 'main'} has not been downloaded, and COREFKIT_OFFLINE forbids it")
    return Path(config).parent


def fetch(kind: Any, name: str, revision: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()  # it would report the output layers that are not needed
    if os.environ.get("COREFKIT_QUIET"):
        transformers.logging.disable_progress_bar()
    # If a model has no safetensors, transformers would have the hub open a pull request on its owner's repository.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    if revision and offline():
        name = str(snapshot(name, revision))  # given a name, the hub's client makes requests despite local_files_only
    options |= {"revision": revision or "main", "local_files_only": offline(), "trust_remote_code": False}
    return kind.from_pretrained(name, **options)
