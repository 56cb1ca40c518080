"""The bridge to spaCy, which parses what has no trees. It is optional, and imported only when it is needed."""

import dataclasses
import os
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from corefkit.document import Dependency, Document, Sentence, Token
from corefkit.languages import code_of
from corefkit.languages.profile import Profile
from corefkit.support.errors import CorefkitError, Unavailable
from corefkit.support.files import as_path, sha256
from corefkit.support.progress import progress
from corefkit.syntax.align import project
from corefkit.syntax.arcs import check_scheme
from corefkit.syntax.phrases import to_phrases

_LATIN_RUN = re.compile("[A-Za-z]+")
_HAN_WORD = re.compile(r"[\u3400-\u9fff]{2}")
_CLINGS_TO_THE_LEFT = re.compile(r"[.,;:!?)\]}%”]+|['’](?:s|m|d|re|ve|ll)?|n['’]t", re.IGNORECASE)


def with_parser(profile: Profile, parser: str | Path | None) -> Profile:
    """The profile with another spaCy pipeline, by name or path, in the place of its own."""
    return dataclasses.replace(profile, spacy_model=os.path.expanduser(parser)) if parser else profile


def version_of(parser: str | Path | None) -> str:
    """Of a pipeline in a folder, for the cache. That knows the versions of the installed ones."""
    return "".join(sha256(file)[:16] for file in _files_of(parser or ""))


def _files_of(model: str | Path) -> list[Path]:
    folder = as_path(model)
    return sorted(filter(Path.is_file, folder.absolute().rglob("*"))) if model and _is_saved(folder) else []


def _is_saved(model: str | Path) -> bool:
    return os.path.isfile(os.path.join(model, "config.cfg"))


def _is_installed(model: str) -> bool:
    return bool(model.isidentifier() and find_spec(model)) and _says_it_is_a_pipeline(model)


@cache
def _says_it_is_a_pipeline(package: str) -> bool:
    """spaCy would import any package that it is given, and a model file may name one."""
    return package in metadata.entry_points(group="spacy_models").names


def available(profile: Profile) -> bool:
    """Whether spaCy and its model for this language are there."""
    model = profile.spacy_model
    return bool(model and find_spec("spacy") and (_is_installed(model) or _is_saved(model)))


def pipeline(profile: Profile) -> Any:
    model = profile.spacy_model
    if not model:
        remedy = "name a spaCy pipeline with --parser, or give another parser's output with --trees"
        raise Unavailable(f"the text has no trees, and corefkit has no parser for {profile.name}; {remedy}")
    if not available(profile):
        if not _is_saved(model) and not model.isidentifier():
            raise Unavailable(f"{model} is no folder with a spaCy pipeline, which has a config.cfg; check the path")
        steps = [] if find_spec("spacy") else ["`pip install spacy`"]
        steps += [] if _is_saved(model) else [f"`python -m spacy download {model}`"]
        raise Unavailable(f"parsing {profile.name} needs spaCy's {model}; run {' and '.join(steps)}")
    return _load(model, tuple((file, file.stat().st_mtime_ns) for file in _files_of(model)))


@cache
def _load(model: str, stamps: tuple[tuple[Path, int], ...]) -> Any:
    """With the `stamps` of its files, a pipeline that was saved anew is loaded anew."""
    try:
        import spacy

        nlp = spacy.load(model if _is_installed(model) else Path(model), exclude=["ner", "senter", "corefkit"])
    except (ImportError, OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise Unavailable(f"spaCy cannot load {model} ({cause}); run `python -m spacy download {model}`") from error
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise CorefkitError(f"the spaCy pipeline {model} has no dependency parser; name one that has")
    return nlp


def check(profile: Profile) -> None:
    """Load the profile's pipeline, and refuse it if it is for another language or has unknown labels."""
    nlp = pipeline(profile)
    if nlp.lang != "xx" and code_of(nlp.lang) != code_of(profile.code):
        raise CorefkitError(
            f"the spaCy pipeline {profile.spacy_model} is for the language {nlp.lang}, not {profile.code}; "
            f"name a parser for {profile.code}, or train with {nlp.lang} as the language of the text"
        )
    check_scheme(nlp.pipe_labels.get("parser", ()), profile.spacy_model)


def segment(text: str, breaks: Collection[int], profile: Profile) -> list[str]:
    """The words of unspaced text. A word ends at each of `breaks`, and nowhere else inside a run of Latin letters."""
    ends = {token.idx + len(token) for token in pipeline(profile).make_doc(text)}
    for run in _LATIN_RUN.finditer(text):
        ends -= set(range(*run.span()))
        ends |= set(run.span())
    return [text[start:end] for start, end in pairwise(sorted({0, *ends, *breaks, len(text)}))]


def parse(documents: Sequence[Document], profile: Profile, replace: bool = False) -> list[Document]:
    """The documents with a tree for each sentence that has none, and with lemmas and tags where they are empty.

    Tokens and sentences stay as they are. With `replace`, the tags, lemmas and trees already there are discarded.
    """
    check(profile)
    nlp = pipeline(profile)
    if replace:
        documents = [dataclasses.replace(d, sentences=tuple(map(_bare, d.sentences))) for d in documents]
    inputs = (doc for document in documents for doc in _inputs(document, profile))
    total = sum(sentence.tree is None for document in documents for sentence in document.sentences)
    outputs = progress(nlp.pipe(inputs, batch_size=128), "parsing", total)

    def with_tree(sentence: Sentence) -> Sentence:
        return sentence if sentence.tree else project([sentence], [_sentence(next(outputs), profile)], profile)[0]

    return [dataclasses.replace(d, sentences=tuple(map(with_tree, d.sentences))) for d in documents]


def _bare(sentence: Sentence) -> Sentence:
    return sentence._replace(tokens=tuple(Token(t.word, characters=t.characters) for t in sentence.tokens), tree=None)


def _inputs(document: Document, profile: Profile) -> Iterator[Any]:
    """Each sentence without a tree as a Doc that may not be split. Single characters are first joined into words."""
    from spacy.tokens import Doc

    vocabulary = pipeline(profile).vocab
    in_characters = not profile.separator and not any(_HAN_WORD.search(token.word) for token in document.tokens)
    edges = {edge for m in document.mentions for span in (*m.pieces, m.head or ()) for edge in span}
    for sentence, start in zip(document.sentences, document.sentence_starts, strict=False):
        if sentence.tree is not None:
            continue
        words = [token.word or "_" for token in sentence.tokens]
        if in_characters:
            ends = accumulate(map(len, words))
            words = segment("".join(words), [end for i, end in enumerate(ends, start + 1) if i in edges], profile)
        spaces = spaces_after(sentence.tokens) if profile.separator else [False] * len(words)
        starts = [True] + [False] * (len(words) - 1)
        yield Doc(vocabulary, words=words, spaces=spaces, sent_starts=starts)


def spaces_after(tokens: Sequence[Token]) -> list[bool]:
    """Whether a space follows each token. The tagger reads this, so it is guessed where the file does not say."""
    return [
        token.characters[1] < following.characters[0]
        if token.characters and following.characters
        else not (_CLINGS_TO_THE_LEFT.fullmatch(following.word) or token.word in ("(", "[", "$", "“"))
        for token, following in pairwise(tokens)
    ] + [False]


def analysis(span: Any) -> tuple[tuple[Token, ...], list[Dependency]]:
    """What spaCy says of one sentence."""
    tokens = tuple(Token(t.text, t.lemma_, t.tag_, t.pos_, str(t.morph)) for t in span)
    return tokens, [Dependency(t.head.i - span.start, t.dep_) for t in span]


def _sentence(doc: Any, profile: Profile) -> Sentence:
    tokens, arcs = analysis(doc[:])
    return Sentence(tokens, to_phrases(tokens, arcs, profile))
