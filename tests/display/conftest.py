import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from corefkit.corpora import load_corpus
from corefkit.systems import make_system


@pytest.fixture(scope="session")
def english():
    return load_corpus("sample", "en")


@pytest.fixture(scope="session")
def systems(english):
    return {name: make_system(name, log_alpha=-0.8).fit(english.train) for name in ("base", "base+synt")}


@pytest.fixture(scope="session")
def drawn():
    """Call it with a view to get the x of each text in its picture, which must be well-formed XML."""

    def texts(view):
        svg = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]+)', view.html)[1]))
        found = svg.iter("{http://www.w3.org/2000/svg}text")
        return {re.sub("[\u2068\u2069]", "", text.text): float(text.get("x")) for text in found}

    return texts
