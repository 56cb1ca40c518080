import os
import re
import shutil
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from selenium import webdriver

from corefkit.corpora import load_corpus
from corefkit.systems import make_system

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --disable-dev-shm-usage --window-size=1300,1800"""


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


@pytest.fixture(scope="module")
def browser(lacking):
    binary = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not binary or not shutil.which("chromedriver"):
        lacking("Chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * as_root:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver
