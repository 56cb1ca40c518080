import re

import yaml

from corefkit.corpora import OPEN
from corefkit.corpora.manifest import manifest
from corefkit.languages import profiles
from corefkit.support.files import bundled

PATH = r"\w[\w.~-]*(/\w[\w.~-]*)*"  # never absolute, and never with ".."


def repeated_names(node):
    """YAML would keep the last of them without a word."""
    if not isinstance(node, yaml.MappingNode):
        return []
    names = [key.value for key, _ in node.value]
    below = [name for _, value in node.value for name in repeated_names(value)]
    return [name for name in names if names.count(name) > 1] + below


def test_the_manifest_is_well_formed():
    assert repeated_names(yaml.compose(bundled("data_manifest.yaml").read_bytes())) == []
    assert tuple(manifest()) == OPEN
    for entry in manifest().values():
        assert entry.language in profiles()
        assert "ACE" in entry.description
        assert entry.licence and entry.credit and entry.split and entry.files
        for text in (entry.description, entry.licence, entry.credit, entry.split, entry.notice, entry.texts):
            assert text == " ".join(text.split())
        for file in entry.files:
            assert re.fullmatch(PATH, file.path) and re.fullmatch("[0-9a-f]{64}", file.sha256), file
            owner, repository, path = map(re.escape, file.path.split("/", 2))
            pinned = f"https://raw.githubusercontent.com/{owner}/{repository}/[0-9a-f]{{40}}/{path}"
            assert re.fullmatch(pinned, file.url), file


def test_the_terms_that_limit_a_corpus_are_told():
    assert "no licence" in manifest()["mmc"].notice
    assert "not be redistributed" in manifest()["narc"].notice
    assert "none for the conversations, speeches, textbooks and vlogs" in manifest()["gum"].licence
    assert all("share-alike" in manifest()[name].notice for name in ("korkor", "korkor-overt"))
