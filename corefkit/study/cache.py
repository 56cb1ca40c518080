"""Finished work on disk, keyed by its inputs, the package's source and the libraries' versions."""

import hashlib
import json
import pickle
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TypeVar, cast

import corefkit
from corefkit.errors import CorefkitError, warn
from corefkit.files import cache_folder, write_atomically
from corefkit.formats.reading import no_collection

Value = TypeVar("Value")
LIBRARIES = ("numpy", "scipy", "scikit-learn", "rapidfuzz", "pandas", "matplotlib", "nltk", "papermill")


@cache
def library_versions() -> dict[str, str]:
    from corefkit.languages import profiles

    found = {"python": platform.python_version(), "corefkit": corefkit.__version__}
    models = sorted(profile.spacy_model for profile in profiles().values() if profile.spacy_model)
    for name in (*LIBRARIES, "spacy", "spacy-pkuseg", *models):
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


@cache
def code_digest() -> str:
    package = Path(corefkit.__file__).parent
    digest = hashlib.sha256(json.dumps(library_versions()).encode())
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update(name.encode() + (package / name).read_bytes())
    return digest.hexdigest()[:16]


def cached(key: object, compute: Callable[[], Value]) -> Value:
    """What `compute` gives, from the cache if it is there. A key that holds a user's function is never cached."""
    try:
        name = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:32]
    except TypeError:
        return compute()
    path = cache_folder() / "runs" / code_digest() / name
    with suppress(OSError):
        content = path.read_bytes()
        if hashlib.sha256(content[32:]).digest() == content[:32]:  # a damaged entry is computed again
            with no_collection():
                return cast(Value, pickle.loads(content[32:]))
    value = compute()
    content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    try:
        write_atomically(path, hashlib.sha256(content).digest() + content)
    except CorefkitError as error:
        warn(f"nothing is cached: {str(error).rpartition(': ')[2]}; COREFKIT_CACHE names another folder")
    return value
