"""``nlp.add_pipe("corefkit")``. spaCy imports this module through an entry point, whenever it builds a pipeline."""

import json
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from corefkit.document import Document, Mention, Partition, Sentence, Token, chains
from corefkit.protocol import Resolver, model_file
from corefkit.support.errors import CorefkitError
from corefkit.text import Resolved, plain_text_model, resolve_text
from corefkit.tree import Tree

GROUP = "coref_clusters_"  # as spaCy's own experimental component calls its span groups
KEY = "corefkit"  # in a Doc's user data
MODEL = "model.json"  # in the component's folder of a saved pipeline


class Component:
    """It reads only ``doc.text``, which it parses as its model was trained to. A saved pipeline holds the model."""

    def __init__(self, nlp: Any, name: str, model: str, language: str | None) -> None:
        self.nlp, self.name, self.language = nlp, name, language
        self.model: Resolver | str = model  # not loaded yet: a saved pipeline brings its own, and the file may be gone

    def __call__(self, doc: Any) -> Any:
        self._check_place()
        resolved = resolve_text(self.model, doc.text, self.language)
        for name in [name for name in doc.spans if name.startswith(GROUP)]:
            del doc.spans[name]
        for number, entity in enumerate(chains(resolved.spans()), 1):
            doc.spans[f"{GROUP}{number}"] = [doc.char_span(*span, alignment_mode="expand") for span in entity]
        doc.user_data[KEY] = _as_json(resolved)
        return doc

    def _check_place(self) -> None:
        """spaCy does not move span groups when it merges or splits tokens."""
        for name, _ in takewhile(lambda step: step[1] is not self, reversed(self.nlp.pipeline)):
            if self.nlp.get_pipe_meta(name).retokenizes:
                raise CorefkitError(
                    f"{name} changes the tokens, which would shift the spans of {self.name}; "
                    f'add it with nlp.add_pipe(..., before="{self.name}")'
                )

    def to_bytes(self, exclude: Sequence[str] = ()) -> bytes:
        return model_file.as_json(plain_text_model(self.model).state()).encode()

    def from_bytes(self, data: bytes, exclude: Sequence[str] = ()) -> Self:
        self.model = Resolver.from_state(json.loads(data))
        return self

    def to_disk(self, path: str | Path, exclude: Sequence[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        plain_text_model(self.model).save(Path(path, MODEL))

    def from_disk(self, path: str | Path, exclude: Sequence[str] = ()) -> Self:
        if Path(path).exists():  # a pipeline that corefkit 0.3 saved only names its model
            self.model = Resolver.load(Path(path, MODEL))
        return self


def make(nlp: Any, name: str, model: str, language: str | None) -> Component:
    Doc.set_extension("coref", getter=_resolved, force=True)
    return Component(nlp, name, model, language)


def _as_json(resolved: Resolved) -> str:
    """A Doc holds only plain data when it is saved, or sent to another process."""
    text, d, response = resolved
    return json.dumps([text, d.name, d.sentences, d.mentions, d.language, response.entities, resolved._probabilities])


def _tuples(data: Any) -> Any:
    return tuple(map(_tuples, data)) if isinstance(data, list) else data


def _resolved(doc: Any) -> Resolved | None:
    if KEY not in doc.user_data:
        return None
    text, name, sentences, mentions, language, entities, probabilities = _tuples(json.loads(doc.user_data[KEY]))
    sentences = [Sentence(tuple(map(Token._make, tokens)), Tree(*tree), *rest) for tokens, tree, *rest in sentences]
    document = Document(name, tuple(sentences), tuple(map(Mention._make, mentions)), language)
    resolved = Resolved(text, document, Partition(entities).of(document))
    resolved._probabilities = probabilities
    return resolved


Language.factory(
    "corefkit", default_config={"model": "best", "language": None}, assigns=["doc.spans", "doc._.coref"], func=make
)
if not Doc.has_extension("coref"):  # for a process that reads saved Docs, and never adds the component
    Doc.set_extension("coref", getter=_resolved)
