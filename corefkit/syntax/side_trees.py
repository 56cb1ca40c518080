"""Trees from any parser, in a folder beside the corpus: ``--trees DIR`` holds ``<document>.ptb`` or ``.conllu``."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from os.path import commonprefix
from pathlib import Path

from corefkit.document import Annotated, Sentence, Token
from corefkit.formats import conllu
from corefkit.formats.brackets import UNKNOWN_TAG, parse_trees
from corefkit.formats.size import check_size
from corefkit.formats.text import excerpt, read_text
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.support.errors import bad_input
from corefkit.syntax.align import letters, project, same_words
from corefkit.syntax.heads import with_heads
from corefkit.syntax.phrases import to_phrases

_MULTIWORD_OR_WORD = re.compile(r"^[ \t]*(\d+)(?:-(\d+))?[ \t]+(\S+)", re.MULTILINE)


def attach_trees(
    documents: Sequence[Annotated], folder: str | Path, language: str = "", profile: str = ""
) -> list[Annotated]:
    """The documents with the trees in `folder`, and with its tags and lemmas where they have none."""
    folder = Path(folder)
    if not folder.is_dir():
        raise bad_input(folder, None, "is not a folder; --trees takes a folder of <document>.ptb or <document>.conllu")
    files: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in (".ptb", ".conllu") and not path.name.startswith("._"):
            for name in {path.stem, path.relative_to(folder).with_suffix("").as_posix()}:
                files.setdefault(unicodedata.normalize("NFC", name), []).append(path)
    # The parts of one document may follow one another in one file.
    groups: dict[Path, list[int]] = {}
    for index, annotated in enumerate(documents):
        if annotated.document.sentences:
            groups.setdefault(_file_for(annotated.document.name, files, folder), []).append(index)
    attached = list(documents)
    for path, members in groups.items():
        members.sort(key=lambda index: _whole_and_part(documents[index].document.name))
        parts = [documents[index].document for index in members]
        sentences = [sentence for part in parts for sentence in part.sentences]
        parsed = iter(_with_trees(sentences, path, profile_for(language or parts[0].language, profile)))
        for index, part in zip(members, parts, strict=True):
            document = replace(part, sentences=tuple(next(parsed) for _ in part.sentences))
            attached[index] = replace(documents[index], document=document)
    return attached


def _whole_and_part(name: str) -> tuple[str, int]:
    """The CoNLL-2012 reader calls part 1 of a story story_1."""
    match = re.fullmatch(r"(.+)_([1-9][0-9]{0,2})", name)
    return (match[1], int(match[2])) if match else (name, 0)


def _file_for(name: str, files: dict[str, list[Path]], folder: Path) -> Path:
    name = unicodedata.normalize("NFC", name)
    whole = _whole_and_part(name)[0]
    for candidate in (name, whole, name.rpartition("/")[2], whole.rpartition("/")[2]):
        match files.get(candidate):
            case [path]:
                return path
            case [one, other, *_]:
                raise bad_input(one, None, f"this file and {other} both hold trees for {name}; remove one")
    raise bad_input(folder, None, f"holds no trees for the document {name}; add {name}.ptb or {name}.conllu")


def _with_trees(sentences: Sequence[Sentence], path: Path, profile: Profile) -> tuple[Sentence, ...]:
    text = read_text(path)
    is_conllu = path.suffix.lower() == ".conllu"
    parsed = _read_conllu(text, path, profile) if is_conllu else _read_brackets(text, path)
    if not same_words(sentences, parsed):
        if is_conllu and _letters(parsed) != _letters(sentences):
            as_written = _as_written(parsed, text)
            parsed = max(parsed, as_written, key=lambda side: len(commonprefix([_letters(side), _letters(sentences)])))
        _check_text(sentences, parsed, path)
        if profile.code:
            parsed = [s._replace(tree=s.tree and with_heads(s.tree, profile)) for s in parsed]
    return project(sentences, parsed, profile)


def _read_brackets(text: str, path: Path) -> list[Sentence]:
    sentences = []
    for tree in parse_trees(text, path):
        tags = ("" if tree.labels[leaf] == UNKNOWN_TAG else tree.labels[leaf] for leaf in tree.leaves)
        sentences.append(
            Sentence(tuple(Token(word, "", tag) for word, tag in zip(tree.words, tags, strict=True)), tree)
        )
    return sentences


def _read_conllu(text: str, path: Path, profile: Profile) -> list[Sentence]:
    sentences: list[Sentence] = []
    for annotated in conllu.parse(text, path):
        if annotated.document.sentences and annotated.dependencies is None:
            raise bad_input(path, None, "some words have no head in column 7; give the output of a dependency parser")
        with_arcs = zip(annotated.document.sentences, annotated.dependencies or (), strict=True)
        parsed = tuple(s._replace(tree=to_phrases(s.tokens, arcs, profile)) for s, arcs in with_arcs)
        check_size(replace(annotated, document=replace(annotated.document, sentences=parsed, mentions=())))
        sentences += parsed
    return sentences


def _as_written(parsed: Sequence[Sentence], text: str) -> list[Sentence]:
    """With the spelling of each multiword token shared out among its words: French "du" is parsed as "de le"."""
    spellings, left, last = [], "", 0
    words = (token.word for sentence in parsed for token in sentence.tokens)
    for number, range_end, form in _MULTIWORD_OR_WORD.findall(text):
        if range_end:
            left, last = letters(form), int(range_end)
        elif last:
            length = min(len(letters(next(words))), max(len(left) - (last - int(number)), 0))
            spellings.append(left if int(number) == last else left[:length])
            left, last = left[length:], 0 if int(number) == last else last
        else:
            spellings.append(next(words))
    spelling = iter(spellings)
    return [s._replace(tokens=tuple(t._replace(word=next(spelling, t.word)) for t in s.tokens)) for s in parsed]


def _letters(sentences: Sequence[Sentence]) -> str:
    return "".join(letters(token.word) for sentence in sentences for token in sentence.tokens)


def _check_text(sentences: Sequence[Sentence], parsed: Sequence[Sentence], path: Path) -> None:
    ours, theirs = _letters(sentences), _letters(parsed)
    if ours != theirs or not parsed:
        same = len(commonprefix([ours, theirs]))
        cause = f"the trees do not match the text: {_place(parsed, same, 'the file', 'tree')}"
        raise bad_input(
            path, None, f"{cause}, but {_place(sentences, same, 'the document', 'sentence')}; parse it again"
        )


def _place(sentences: Sequence[Sentence], letter: int, whole: str, part: str) -> str:
    """What stands at this letter, in words."""
    places = [(number, s.tokens, i) for number, s in enumerate(sentences, 1) for i in range(len(s.tokens))]
    index = bisect_right(list(accumulate(len(letters(tokens[i].word)) for _, tokens, i in places)), letter)
    if index == len(places):
        return f"{whole} ends after {part} {len(sentences)}" if sentences else f"{whole} is empty"
    number, tokens, i = places[index]
    return f"{part} {number} of {whole} has {excerpt(' '.join(token.word for token in tokens[i : i + 5]))}"
