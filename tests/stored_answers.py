"""What a stored model answers on whole documents.

`answers.json` holds what release 97db2fd gave with this code, and `answers-ba3f862.json` what that release gave.
"""

import json
from pathlib import Path

import pytest

from corefkit import load_corpus
from corefkit.beyond.plain_text import PlainTextResolver, as_text

STORED = Path(__file__).parent / "stored"
ANSWERS = {}
for path in sorted(STORED.glob("answers*.json")):
    ANSWERS |= json.loads(path.read_bytes())
STORY = """Yesterday Tom saw his sister at the harbour. "I have lost my keys, Tom," said Ines. 'You always do,' he
told her. She avoids Robin, the son of the mayor, because he thinks that Ines blames herself. When she woke, Ines rang
the committee in Lisbon. They said that the city would pay. Tom and Robin left, and they took the keys with them."""


def answers(model):
    """For each document, the response, and for each mention the sum of its candidates' scores."""
    sample = load_corpus("sample")
    documents = [annotated.document for annotated in (*sample.train[:2], *sample.devtest)]
    if isinstance(model, PlainTextResolver):
        documents = [model.read(text) for text in (STORY, *(as_text(document)[0] for document in documents[1:3]))]
    found = []
    for document, response in zip(documents, model.predict(documents), strict=True):
        explanations = model.explain_all(document, range(len(document.mentions)))
        scores = [round(sum(candidate.score for candidate in e.candidates), 5) for e in explanations]
        spans = [[m.start, m.end] for m in document.mentions]
        found.append({"mentions": spans, "entities": response.labels(), "scores": scores})
    return found


def assert_answers(model, name, tolerance=1e-4):
    for found, stored in zip(answers(model), ANSWERS[name], strict=True):
        assert found == stored | {"scores": pytest.approx(stored["scores"], abs=tolerance)}


def holds(new, old):
    """Whether a model's file has all that an older one had. A setting may have moved under `settings`."""
    if not isinstance(old, dict):
        return new == old
    return all(holds(new.get(name, new.get("settings", {}).get(name)), value) for name, value in old.items())


def assert_whole(copy, name):
    """`copy` is the file that today's code made of a stored model."""
    new, old = (json.loads(path.read_bytes()) for path in (copy, STORED / name))
    assert holds(new | {"version": old["version"]}, old)
